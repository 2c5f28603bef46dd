// A mixture of Student distributions and the prior, over a run of coordinates.
#pragma once

#include <span>

#include "sampler/mixture_fit.hpp"

namespace sasbayes {

class Blend {
public:
    // The prior alone.
    Blend() = default;
    // Fitted to the cloud.
    Blend(const Cloud& cloud, Random& random);

    // Gives a new part this share of the mass, and shrinks all others to make room.
    void add(Student part, double share);
    void keep_prior_share(double least);
    // Adds wider copies of the heaviest part, for what the fit has not seen.
    void add_skirts();

    // Null for the prior alone.
    [[nodiscard]] const Student* heaviest() const;
    // False if the draw fell to the prior, which is the caller's to make.
    bool draw(Random& random, std::span<double> point) const;
    [[nodiscard]] double density(const double* point, double prior_density) const;

    // A step in the shape of a part that is picked by its density at the point, times `size`.
    // Returns ln [q(back) / q(forth)].
    double step(Random& random, double size, std::span<double> point) const;

private:
    StudentMixture mixture_;
};

} // namespace sasbayes
