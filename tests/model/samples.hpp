// Terms, values and curves for the model tests and benchmarks.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "model/expression.hpp"
#include "support/random.hpp"

namespace sasbayes::test {

using Values = std::map<std::string, double>;
using Numbers = std::vector<double>;

std::shared_ptr<const Term> term_of(const std::string& expression);

// In the term's order. A parameter that is not named takes its catalogue value.
Numbers ordered(const Term& term, const Values& values);

// From the default priors for this range of q.
Values draw(const Term& term, double q_min, double q_max, Random& random);

Numbers intensity(const std::string& expression, const Values& values, const Numbers& q,
                  Resolution resolution = Resolution::none, const Numbers& width = {});

Numbers log_spaced(double low, double high, std::size_t count);
Numbers even_spaced(double low, double high, std::size_t count);
Numbers times(Numbers numbers, double factor);

std::string describe(const std::string& expression, const Values& values);

} // namespace sasbayes::test
