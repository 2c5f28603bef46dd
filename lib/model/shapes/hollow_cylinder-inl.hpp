// A tube with open ends.
namespace sasbayes::HWY_NAMESPACE::hollow_cylinder {

enum { radius, thickness, length, sld, sld_solvent };

constexpr ParameterSpec parameters[] = {
    spec::size("radius", "Inner radius", 20, spec::visible),
    spec::size("thickness", "Thickness of the wall", 10, spec::thin),
    spec::size("length", "Length", 400, spec::end_to_end),
    spec::outer_sld("sld", "SLD of the wall"),
    spec::solvent_sld(),
};

double outer_radius(const double* v) {
    return v[radius] + v[thickness];
}

double diagonal(const double* v) {
    return std::hypot(2 * outer_radius(v), v[length]);
}

void kernel(const Job& job) {
    const double* const v = job.values;
    const Layers wall = LayersOf(v, job.fades, radius, thickness);
    const double outer = outer_radius(v);
    const double extent = diagonal(v);
    Evaluate(job, intensity_unit * square(2 * pi * (v[sld] - v[sld_solvent])),
             [&](Vec q, Vec inverse_q) HWY_ATTR {
                 const Vec mean = AverageAboutAxis(q, extent, [&](double sin, double cos) HWY_ATTR {
                     const Vec radial = q * Splat(sin);
                     const Vec ring = wall.squared_sum(
                         radial,
                         Scaled(DiscWave(radial * Splat(wall.core)), Splat(-square(wall.core))),
                         Scaled(DiscWave(radial * Splat(outer)), Splat(square(outer))));
                     return ring * SquaredSlab(q * Splat(cos), v[length], job.fades[length]) *
                            Splat(1 / square(cos));
                 });
                 return mean * Square(inverse_q);
             });
}

constexpr Shape shape{
    .name = "hollow_cylinder",
    .description = "Tube with open ends",
    .formula = "F is the difference of two cylinders' amplitudes; V is the wall's",
    .source =
        "Feigin and Svergun, Structure Analysis by Small-Angle X-Ray and Neutron Scattering (1987)",
    .parameters = parameters,
    .kernel = kernel,
    .detail = [](const double* v) { return of_diameter(diagonal(v)); },
    .volume =
        [](const double* v) {
            return pi * v[thickness] * (v[radius] + outer_radius(v)) * v[length];
        },
    .outer_volume = [](const double* v) { return pi * square(outer_radius(v)) * v[length]; },
    .effective_radius =
        [](const double* v) { return cylinder_effective_radius(outer_radius(v), v[length]); },
    .costly = true,
};

} // namespace sasbayes::HWY_NAMESPACE::hollow_cylinder
