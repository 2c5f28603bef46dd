// The mean cost of one intensity over a model's default prior, on typical instruments.
#include <benchmark/benchmark.h>

#include "model/catalogue.hpp"
#include "model/samples.hpp"

using namespace sasbayes;
using namespace sasbayes::test;

namespace {

struct Setup {
    std::string name;
    Numbers q;
    Resolution resolution;
    Numbers width;
};

void over_the_prior(benchmark::State& state, const std::string& expression, const Setup& setup) {
    const auto term = term_of(expression);
    const auto curve = term->on(make_instrument(setup.q, setup.resolution, setup.width));
    constexpr int draws = 200;
    Random random{1};
    std::vector<Numbers> cases;
    Numbers result(setup.q.size());
    for (int i = 0; i < draws; ++i) {
        cases.push_back(ordered(*term, draw(*term, setup.q.front(), setup.q.back(), random)));
        curve->evaluate(cases.back(), result); // builds the grids
    }
    while (state.KeepRunningBatch(draws)) {
        for (const Numbers& values : cases) {
            curve->evaluate(values, result);
            benchmark::ClobberMemory();
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    const Numbers sans = log_spaced(0.003, 0.4, 200);
    const std::vector<Setup> setups{
        {"sharp_400", even_spaced(0.003, 0.3, 400), Resolution::none, {}},
        {"sharp_1000", even_spaced(0.002, 0.5, 1000), Resolution::none, {}},
        {"pinhole_200", sans, Resolution::pinhole, times(sans, 0.07)},
        {"slit_80", log_spaced(4e-5, 5e-3, 80), Resolution::slit, Numbers(80, 0.117)}};
    std::vector<std::pair<std::string, std::string>> models;
    for (const std::string& expression : default_expressions()) {
        models.emplace_back("default", expression);
    }
    for (const CatalogueEntry& shape : shape_catalogue()) {
        models.emplace_back("shape", shape.name);
        if (!shape.sizes.empty()) {
            models.emplace_back("polydisperse",
                                shape.name + "(" + shape.sizes.front() + "~schulz)");
        }
    }
    for (const Setup& setup : setups) {
        for (const auto& [group, expression] : models) {
            const std::string name = std::string(group).append("/" + setup.name + "/" + expression);
            benchmark::RegisterBenchmark(name.c_str(), over_the_prior, expression, setup)
                ->Unit(benchmark::kMicrosecond);
        }
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
