// A cylinder in a shell that covers its ends too.
namespace sasbayes::HWY_NAMESPACE::core_shell_cylinder {

enum { radius, thickness, length, sld_core, sld_shell, sld_solvent };

constexpr ParameterSpec parameters[] = {
    spec::size("radius", "Radius of the core", 20, spec::visible),
    spec::size("thickness", "Thickness of the shell", 20, spec::thin),
    spec::size("length", "Length of the core", 400, spec::end_to_end),
    spec::inner_sld("sld_core", "SLD of the core"),
    spec::outer_sld("sld_shell", "SLD of the shell"),
    spec::solvent_sld(),
};

double outer_radius(const double* v) {
    return v[radius] + v[thickness];
}

double outer_length(const double* v) {
    return v[length] + 2 * v[thickness];
}

double diagonal(const double* v) {
    return std::hypot(2 * outer_radius(v), outer_length(v));
}

void kernel(const Job& job) {
    const double* const v = job.values;
    const Layers across = LayersOf(v, job.fades, radius, thickness);
    const Layers along{v[length] / 2, v[thickness], job.fades[length], job.fades[thickness]};
    const Vec inner_step = Splat((v[sld_core] - v[sld_shell]) * square(v[radius]));
    const Vec outer_step = Splat((v[sld_shell] - v[sld_solvent]) * square(outer_radius(v)));
    const double extent = diagonal(v);
    Evaluate(job, intensity_unit * square(2 * pi), [&](Vec q, Vec inverse_q) HWY_ATTR {
        const Vec mean = AverageAboutAxis(q, extent, [&](double sin, double cos) HWY_ATTR {
            const Vec radial = q * Splat(sin);
            const Vec axial = q * Splat(cos);
            const Layers::Products discs = across.products(
                radial, Scaled(DiscWave(radial * Splat(across.core)), inner_step),
                Scaled(DiscWave(radial * Splat(across.core + across.shell)), outer_step));
            const Layers::Products slabs = along.products(
                axial, SlabWave(axial, along.core), SlabWave(axial, along.core + along.shell));
            return Splat(1 / square(cos)) *
                   (discs.inner * slabs.inner + Splat(2) * discs.cross * slabs.cross +
                    discs.outer * slabs.outer);
        });
        return mean * Square(inverse_q);
    });
}

constexpr Shape shape{
    .name = "core_shell_cylinder",
    .description = "Cylinder with a shell on its side and ends",
    .formula =
        "F is the sum of two cylinders' amplitudes, each with the step in SLD at its surface",
    .source = "Livsey, J. Chem. Soc. Faraday Trans. 2, 83, 1445 (1987)",
    .parameters = parameters,
    .kernel = kernel,
    .detail = [](const double* v) { return of_diameter(diagonal(v)); },
    .volume = [](const double* v) { return pi * square(outer_radius(v)) * outer_length(v); },
    .effective_radius =
        [](const double* v) { return cylinder_effective_radius(outer_radius(v), outer_length(v)); },
    .costly = true,
};

} // namespace sasbayes::HWY_NAMESPACE::core_shell_cylinder
