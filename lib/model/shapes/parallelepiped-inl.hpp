// A uniform rectangular box.
namespace sasbayes::HWY_NAMESPACE::parallelepiped {

enum { length_a, length_b, length_c, sld, sld_solvent };

constexpr ParameterSpec parameters[] = {
    spec::size("length_a", "First edge", 35, spec::end_to_end),
    spec::size("length_b", "Second edge", 75, spec::end_to_end),
    spec::size("length_c", "Third edge", 400, spec::end_to_end),
    spec::outer_sld("sld", "SLD of the box"),
    spec::solvent_sld(),
};

void kernel(const Job& job) {
    const double* const v = job.values;
    // The inner average is cheapest over the two shorter edges.
    std::array<std::size_t, 3> edges{length_a, length_b, length_c};
    std::sort(edges.begin(), edges.end(),
              [&](std::size_t a, std::size_t b) { return v[a] < v[b]; });
    const auto slab = [&](std::size_t edge, Vec q, double share) HWY_ATTR {
        return SquaredSlab(q * Splat(share), v[edges[edge]], job.fades[edges[edge]]) *
               Splat(1 / square(share));
    };
    const double face_diagonal = std::hypot(v[edges[0]], v[edges[1]]);
    const double diagonal = std::hypot(face_diagonal, v[edges[2]]);
    Evaluate(
        job, intensity_unit * square(8 * (v[sld] - v[sld_solvent])),
        [&](Vec q, Vec inverse_q) HWY_ATTR {
            const Vec mean = AverageAboutAxis(q, diagonal, [&](double sin, double cos) HWY_ATTR {
                return slab(2, q, cos) *
                       AverageInPlane(q, sin * face_diagonal, [&](double y, double x) HWY_ATTR {
                           return slab(0, q, sin * x) * slab(1, q, sin * y);
                       });
            });
            return mean * Square(Cube(inverse_q));
        });
}

constexpr Shape shape{
    .name = "parallelepiped",
    .description = "Uniform rectangular box",
    .formula = "F = contrast V times sin(x) / x for each edge, with x half the edge times q's "
               "component along it",
    .source = "Mittelbach and Porod, Acta Phys. Austriaca 14, 185 (1961)",
    .parameters = parameters,
    .kernel = kernel,
    .detail =
        [](const double* v) {
            return of_diameter(
                std::sqrt(square(v[length_a]) + square(v[length_b]) + square(v[length_c])));
        },
    .volume = [](const double* v) { return v[length_a] * v[length_b] * v[length_c]; },
    .effective_radius =
        [](const double* v) { return box_effective_radius(v[length_a], v[length_b], v[length_c]); },
    .costly = true,
};

} // namespace sasbayes::HWY_NAMESPACE::parallelepiped
