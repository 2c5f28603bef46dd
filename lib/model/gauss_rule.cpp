#include "model/gauss_rule.hpp"

#include <memory>
#include <new>

#include <gsl/gsl_integration.h>

namespace sasbayes {

std::vector<GaussNode> gauss_rule(std::size_t count) {
    const std::unique_ptr<gsl_integration_glfixed_table, void (*)(gsl_integration_glfixed_table*)>
        table(gsl_integration_glfixed_table_alloc(count), gsl_integration_glfixed_table_free);
    if (!table) {
        throw std::bad_alloc();
    }
    std::vector<GaussNode> rule(count);
    for (std::size_t i = 0; i < count; ++i) {
        gsl_integration_glfixed_point(0, 1, i, &rule[i].x, &rule[i].weight, table.get());
    }
    return rule;
}

} // namespace sasbayes
