// The parser of model expressions: each candidate's text parses back to that candidate.
#include "model/expression.hpp"

#include "fuzz.hpp"

using namespace sasbayes;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto candidates = unless_refused([&] { return parse_expression(as_text(data, size)); });
    if (!candidates) {
        return 0;
    }
    require(!candidates->empty(), "an expression has a candidate");
    for (const Mixture& candidate : *candidates) {
        require(candidate.terms.size() <= max_terms, "a candidate is within the limit of terms");
        const std::vector<Mixture> again = parse_expression(candidate.text);
        require(again.size() == 1 && again[0].text == candidate.text &&
                    again[0].terms.size() == candidate.terms.size(),
                "a candidate's text parses back to it");
    }
    return 0;
}
