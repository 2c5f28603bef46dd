// The readers of text and XML: any bytes give valid curves or a refusal.
#include <array>
#include <string>

#include "data/curve_checks.hpp"
#include "data/text.hpp"
#include "fuzz.hpp"
#include "io/read.hpp"

using namespace sasbayes;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::array<io::Options, 4> given{{
        {QUnit::unstated, false, {}, 0},
        {QUnit::per_nanometre, true, {}, 1.54},
        {QUnit::unstated, false, io::parse_columns("-,I,2theta,dq"), 6},
        {QUnit::per_angstrom, false, io::parse_columns("q,counts,exposure"), 0},
    }};
    // The length picks the options, so that the seeds can be ordinary files.
    const io::Options& options = given[size % 2 == 0 ? 0 : size / 2 % given.size()];
    auto contents =
        unless_refused([&] { return io::read_bytes(std::string(as_text(data, size)), options); });
    if (!contents) {
        return 0;
    }
    require(!contents->entries.empty(), "a file that is read has a curve");
    for (io::Entry& entry : contents->entries) {
        Curve& curve = entry.curve;
        if (curve.counts) {
            curve.exposure.resize(curve.q.size(), 1);
        }
        check_curve(curve);
        require(curve.title == printable(curve.title), "a title is one line of UTF-8");
    }
    return 0;
}
