#include "sampler/blend.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace sasbayes {

Blend::Blend(const Cloud& cloud, Random& random) : mixture_(fit_mixture(cloud, random)) {}

void Blend::add(Student part, double share) {
    for (double& other : mixture_.shares) {
        other *= 1 - share;
    }
    mixture_.prior_share *= 1 - share;
    mixture_.parts.push_back(std::move(part));
    mixture_.shares.push_back(share);
}

void Blend::keep_prior_share(double least) {
    if (mixture_.prior_share < least) {
        for (double& share : mixture_.shares) {
            share *= (1 - least) / (1 - mixture_.prior_share);
        }
        mixture_.prior_share = least;
    }
}

void Blend::add_skirts() {
    if (!mixture_.parts.empty()) {
        const Student core = *heaviest();
        add(core.widened(6), 0.02);
        add(core.widened(36), 0.01);
    }
}

const Student* Blend::heaviest() const {
    const auto index =
        std::max_element(mixture_.shares.begin(), mixture_.shares.end()) - mixture_.shares.begin();
    return mixture_.parts.empty() ? nullptr : &mixture_.parts[static_cast<std::size_t>(index)];
}

bool Blend::draw(Random& random, std::span<double> point) const {
    double choice = random.uniform();
    for (std::size_t part = 0; part < mixture_.parts.size(); ++part) {
        choice -= mixture_.shares[part];
        if (choice < 0) {
            mixture_.parts[part].draw(random, point);
            return true;
        }
    }
    return false;
}

double Blend::density(const double* point, double prior_density) const {
    double total = mixture_.prior_share * prior_density;
    for (std::size_t part = 0; part < mixture_.parts.size(); ++part) {
        total += mixture_.shares[part] * mixture_.parts[part].density(point);
    }
    return total;
}

double Blend::step(Random& random, double size, std::span<double> point) const {
    // One pass picks a part: each replaces the choice with its share of the sum so far.
    std::size_t chosen = mixture_.parts.size();
    double own = 0;
    double total = 0;
    for (std::size_t part = 0; part < mixture_.parts.size(); ++part) {
        const double density = mixture_.shares[part] * mixture_.parts[part].density(point.data());
        total += density;
        if (random.uniform() * total < density) {
            chosen = part;
            own = density;
        }
    }
    if (chosen == mixture_.parts.size()) {
        return -std::numeric_limits<double>::infinity();
    }
    mixture_.parts[chosen].shift(random, size, point);
    const double back = mixture_.shares[chosen] * mixture_.parts[chosen].density(point.data()) /
                        density(point.data(), 0);
    return std::log(back * total / own);
}

} // namespace sasbayes
