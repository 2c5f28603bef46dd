#include "sampler/blend.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace sasbayes {

Blend::Blend(const Cloud& cloud, Random& random) {
    StudentMixture fitted = fit_mixture(cloud, random);
    parts_ = std::move(fitted.parts);
    shares_ = std::move(fitted.shares);
    prior_share_ = fitted.prior_share;
}

void Blend::add(Student part, double share) {
    for (double& other : shares_) {
        other *= 1 - share;
    }
    prior_share_ *= 1 - share;
    parts_.push_back(std::move(part));
    shares_.push_back(share);
}

void Blend::keep_prior_share(double least) {
    if (prior_share_ < least) {
        for (double& share : shares_) {
            share *= (1 - least) / (1 - prior_share_);
        }
        prior_share_ = least;
    }
}

void Blend::add_skirts() {
    if (!parts_.empty()) {
        const Student core = *heaviest();
        add(core.widened(6), 0.02);
        add(core.widened(36), 0.01);
    }
}

const Student* Blend::heaviest() const {
    const auto index = std::max_element(shares_.begin(), shares_.end()) - shares_.begin();
    return parts_.empty() ? nullptr : &parts_[static_cast<std::size_t>(index)];
}

bool Blend::draw(Random& random, std::span<double> point) const {
    double choice = random.uniform();
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        choice -= shares_[part];
        if (choice < 0) {
            parts_[part].draw(random, point);
            return true;
        }
    }
    return false;
}

double Blend::density(const double* point, double prior_density) const {
    double total = prior_share_ * prior_density;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        total += shares_[part] * parts_[part].density(point);
    }
    return total;
}

double Blend::step(Random& random, double size, std::span<double> point) const {
    // One pass picks a part: each replaces the choice with its share of the sum so far.
    std::size_t chosen = parts_.size();
    double own = 0;
    double total = 0;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        const double density = shares_[part] * parts_[part].density(point.data());
        total += density;
        if (random.uniform() * total < density) {
            chosen = part;
            own = density;
        }
    }
    if (chosen == parts_.size()) {
        return -std::numeric_limits<double>::infinity();
    }
    parts_[chosen].shift(random, size, point);
    const double back =
        shares_[chosen] * parts_[chosen].density(point.data()) / density(point.data(), 0);
    return std::log(back * total / own);
}

} // namespace sasbayes
