// The one kind of Term: a shape with its size distributions and structure factor.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "model/ensemble.hpp"
#include "model/expression.hpp"

namespace sasbayes {

// Shapes are held by their place in the registry, which is the same for every vector target.
struct Recipe {
    std::size_t shape = 0;
    std::optional<UserShape> user_shape; // instead
    std::vector<DistributedSize> sizes;  // in the order of the shape's parameters
    std::optional<std::size_t> structure_factor;
};

// Its parameters are the shape's, then a width per distributed size, then the structure factor's.
class Component final : public Term, public std::enable_shared_from_this<Component> {
public:
    explicit Component(Recipe recipe);

    [[nodiscard]] std::string shape_name() const override;
    [[nodiscard]] std::string text() const override;
    [[nodiscard]] const std::vector<Parameter>& parameters() const override { return parameters_; }
    [[nodiscard]] bool thread_safe() const override;
    [[nodiscard]] std::unique_ptr<Intensity>
    on(std::shared_ptr<const Instrument> instrument) const override;

    [[nodiscard]] const Recipe& recipe() const { return recipe_; }
    [[nodiscard]] const Shape* shape() const;            // null for a user's
    [[nodiscard]] const Shape* structure_factor() const; // null for none
    // Where each of the structure factor's parameters is among this term's.
    [[nodiscard]] const std::vector<std::size_t>& structure_places() const {
        return structure_places_;
    }
    // The shape's own formula has the factor `volfraction`, which a structure factor then shares.
    [[nodiscard]] bool has_own_volfraction() const { return has_own_volfraction_; }
    [[nodiscard]] bool within_limits(std::span<const double> values) const;

private:
    void add_structure_parameters(const Shape& structure);

    Recipe recipe_;
    std::vector<Parameter> parameters_;
    std::vector<std::size_t> structure_places_;
    bool has_own_volfraction_ = false;
};

Parameter to_parameter(const ParameterSpec& spec);

} // namespace sasbayes
