#include "model/orientation_rule.hpp"

#include <cmath>
#include <vector>

namespace sasbayes {
namespace {

constexpr std::size_t most_nodes = 128;

struct Rules {
    std::vector<std::vector<Direction>> rules;
    std::vector<std::vector<GaussNode>> whole_rules; // with twice as many nodes
    std::vector<std::size_t> with_at_least;          // by number of nodes
    std::vector<GaussNode> panel = gauss_rule(panel_nodes);

    Rules() {
        for (std::size_t count = 2; count <= most_nodes; count += 1 + count / 12) {
            const std::vector<GaussNode>& whole = whole_rules.emplace_back(gauss_rule(2 * count));
            with_at_least.resize(count + 1, rules.size());
            std::vector<Direction>& rule = rules.emplace_back();
            for (const GaussNode& node : std::span(whole).last(count)) {
                const double cos = 2 * node.x - 1;
                rule.push_back({std::sqrt((1 - cos) * (1 + cos)), cos, 2 * node.weight});
            }
        }
    }
};

const Rules& rules() {
    static const Rules constant;
    return constant;
}

} // namespace

std::span<const Direction> orientation_rule(double phase) {
    // n nodes are exact to degree 4n - 1, and the Legendre coefficients j_l(phase) die away once l
    // passes the phase by a few times its cube root.
    const double count = 0.25 * phase + 0.5 * std::sqrt(phase) + 4;
    const Rules& all = rules();
    if (!(count < static_cast<double>(all.with_at_least.size()))) {
        return {};
    }
    return all.rules[all.with_at_least[static_cast<std::size_t>(count)]];
}

std::span<const GaussNode> interval_rule(double count) {
    const Rules& all = rules();
    return all.whole_rules[all.with_at_least[static_cast<std::size_t>(count / 2) + 1]];
}

std::span<const GaussNode> panel_rule() {
    return rules().panel;
}

} // namespace sasbayes
