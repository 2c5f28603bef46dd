// The distinct modes that matter, the highest first.
#pragma once

#include <vector>

#include "sampler/climb.hpp"

namespace sasbayes {

constexpr double significant_nats = 3; // a smaller rise of the highest mode is no news
constexpr double negligible_nats = 15; // a mode that has this much less mass does not count

class Modes {
public:
    // False if the mode is known or negligible.
    bool add(Mode mode);

    [[nodiscard]] const std::vector<Mode>& all() const { return modes_; }
    [[nodiscard]] bool empty() const { return modes_.empty(); }
    [[nodiscard]] const Mode& best() const { return modes_.front(); }
    [[nodiscard]] double height() const;
    // A mode below this log density is negligible.
    [[nodiscard]] double floor() const;

private:
    std::vector<Mode> modes_;
};

} // namespace sasbayes
