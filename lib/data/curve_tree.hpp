// A curve as part of a result, and back.
#pragma once

#include <string>

#include "data/curve.hpp"
#include "data/value.hpp"

namespace sasbayes {

Value curve_tree(const Curve& curve);
Curve curve_from_tree(const Value& tree); // throws Error unless it is a valid curve

Value q_unit_tree(QUnit unit);

// "nm" for length_power 1, "1/nm" for -1 and "" for 0.
std::string unit_name(QUnit unit, int length_power);

} // namespace sasbayes
