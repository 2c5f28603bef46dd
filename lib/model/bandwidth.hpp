// How fast a function of q oscillates, once a distribution has wiped out what it can.
#pragma once

#include <algorithm>

#include "model/shape.hpp"

namespace sasbayes {

struct Bandwidth {
    Detail detail;
    double quiet_q = unbounded; // beyond it, only what lasts is left

    // In radians a unit of ln q.
    [[nodiscard]] double at(double q) const {
        return std::min(q * detail.extent, (q < quiet_q ? detail.phase : 0) + q * detail.lasting);
    }
};

} // namespace sasbayes
