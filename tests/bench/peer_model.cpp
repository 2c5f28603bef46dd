// What the peer samplers get: the library's likelihood through the C ABI, and a prior transform
// with ordered radii. Both are compiled, so that the benchmark times the peers and not Python.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "sasbayes.h"

namespace {

// A gamma quantile costs more than a likelihood, so each is tabulated against logit(u).
constexpr std::size_t nodes = 8001;
constexpr double reach = 30;

struct PeerModel {
    sasbayes_problem* problem;
    std::size_t size;
    std::vector<double> quantiles;
};

} // namespace

#pragma GCC visibility push(default)
extern "C" {

// The problem's values are radius and scale for each sphere, then the background.
void* peer_create(sasbayes_problem* problem, std::size_t size) {
    auto* model = new PeerModel{problem, size, std::vector<double>(nodes * size)};
    for (std::size_t node = 0; node < nodes; ++node) {
        const double logit = reach * (2 * static_cast<double>(node) / (nodes - 1) - 1);
        const std::vector<double> unit(size, 1 / (1 + std::exp(-logit)));
        sasbayes_problem_from_unit(problem, size, unit.data(), &model->quantiles[node * size],
                                   nullptr);
    }
    return model;
}

// In place. The radii become the order statistics of uniform numbers.
void peer_transform(const void* context, double* cube) {
    const auto& model = *static_cast<const PeerModel*>(context);
    double ceiling = 1;
    for (std::size_t rank = model.size / 2; rank > 0; --rank) {
        double& unit = cube[2 * (rank - 1)];
        unit = ceiling *= std::pow(unit, 1 / static_cast<double>(rank));
    }
    for (std::size_t i = 0; i < model.size; ++i) {
        const double logit = std::log(cube[i] / (1 - cube[i]));
        const double place = std::clamp((logit / reach + 1) / 2 * (nodes - 1), 0.0, nodes - 1.001);
        const auto node = static_cast<std::size_t>(place);
        cube[i] =
            std::lerp(model.quantiles[node * model.size + i],
                      model.quantiles[(node + 1) * model.size + i], place - std::floor(place));
    }
}

double peer_log_likelihood(const void* context, const double* values) {
    const auto& model = *static_cast<const PeerModel*>(context);
    double result = -1e300;
    sasbayes_problem_log_likelihood(model.problem, model.size, values, &result, nullptr);
    return std::max(result, -1e300);
}

// MultiNest's callback.
void peer_multinest(double* cube, int* /*dimensions*/, int* /*parameters*/, double* result,
                    void* context) {
    peer_transform(context, cube);
    *result = peer_log_likelihood(context, cube);
}
}
#pragma GCC visibility pop
