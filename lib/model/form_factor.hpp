// The unsmeared intensity of a built-in or a user's shape.
#pragma once

#include <memory>
#include <span>

#include "model/ensemble.hpp"
#include "model/expression.hpp"

namespace sasbayes {

// What a structure factor needs to know of the particles.
struct Packing {
    double effective_radius = 0;
    double swelling = 1; // the volume that they occupy over that of their material
};

// It serves one thread.
class FormFactor {
public:
    virtual ~FormFactor() = default;
    // Sets the values for the calls that follow.
    virtual void prepare(std::span<const double> values, double highest_q, double washed_out) = 0;
    [[nodiscard]] virtual Detail detail() const = 0;
    [[nodiscard]] virtual Packing packing() const = 0;
    // Whether sharp points are better interpolated from a grid.
    [[nodiscard]] virtual bool costly() const = 0;
    virtual void evaluate(Points points, double factor, double* out) = 0;
};

std::unique_ptr<FormFactor> make_form_factor(const Shape& shape,
                                             std::span<const DistributedSize> sizes);
std::unique_ptr<FormFactor> make_form_factor(const UserShape& shape); // which must outlive it

} // namespace sasbayes
