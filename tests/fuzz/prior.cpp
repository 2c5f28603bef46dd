// The parser of priors: what it accepts prints and parses back, and can be evaluated.
#include "stats/prior.hpp"

#include <cmath>

#include "fuzz.hpp"

using namespace sasbayes;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto prior = unless_refused([&] { return Prior::parse(as_text(data, size)); });
    if (!prior) {
        return 0;
    }
    const Prior again = Prior::parse(prior->text());
    require(again.family() == prior->family() && again.a() == prior->a() && again.b() == prior->b(),
            "a prior's text parses back to it");
    const auto median = unless_refused([&] { return prior->quantile(0.5); });
    require(!median || !std::isnan(*median), "a prior has a median");
    return 0;
}
