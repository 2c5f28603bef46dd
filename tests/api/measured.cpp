// The verdict on public measured curves.
#include <cstdlib>

#include <sasbayes_io.h>

#include "api/checks.hpp"

using namespace client;

namespace {

Result judge(const char* name, std::initializer_list<const char*> expressions,
             int unit = SASBAYES_Q_PER_ANGSTROM) {
    const std::string path = std::string(std::getenv("SASBAYES_DATA_DIR")) + "/" + name;
    sasbayes_file* file = nullptr;
    call(sasbayes_file_read, path.c_str(), nullptr, &file);
    const Curve curve = make<sasbayes_curve>(sasbayes_file_only_curve, file);
    sasbayes_file_destroy(file);
    call(sasbayes_curve_set_q_unit, curve, unit);
    return select(curve, models(expressions), nullptr, settings(0, 0.3));
}

void a_polymer_blend_is_a_coil_and_no_spheres(void**) {
    const Result with_coil = judge("cansas11_tk49.xml", {"mono_gauss_coil", "sphere"});
    assert_near(number(with_coil, "/verdict/winner"), 0, 0);
    assert_text(judge("cansas11_tk49.xml", {"1..4*sphere"}), "/verdict/outcome",
                "no_candidate_fits");
}

void bimodal_gold_reads_as_two_sizes_and_not_four(void**) {
    const Result result =
        judge("rr1_gold_bimodal.dat", {"1..4*sphere(radius~lognormal)"}, SASBAYES_Q_PER_NANOMETRE);
    assert_true(json(result, candidate(0, "adequate")) == "false");
    assert_near(number(result, "/verdict/simpler_adequate"), 1, 0);
    assert_near(number(result, "/size_distribution/main_modes"), 2, 0);
    assert_text(result, "/verdict/outcome", "ambiguous");
    assert_text(result, "/advice/action", "indistinguishable");
    assert_contains(text(result, "/verdict/text"), "2 main sizes, near 14.5 and 28.7 nm");
    assert_contains(summary(result), "Parameters of 2*sphere");
}

void volume_shares_are_those_that_were_simulated(void**) {
    const Result result =
        judge("cansas11_bimodal_simulated.xml", {"1..2*sphere(radius~lognormal)"});
    assert_near(number(result, "/verdict/winner"), 1, 0);
    assert_near(number(result, candidate(1, "components/0/volume_share/median")), 0.6, 0.05);
    assert_near(number(result, "/size_distribution/modes/1/share/median"), 0.4, 0.05);
}

} // namespace

int main() {
    const char* const folder = std::getenv("SASBAYES_DATA_DIR");
    if (folder == nullptr || *folder == '\0') {
        return 77;
    }
    const CMUnitTest tests[] = {
        cmocka_unit_test(a_polymer_blend_is_a_coil_and_no_spheres),
        cmocka_unit_test(bimodal_gold_reads_as_two_sizes_and_not_four),
        cmocka_unit_test(volume_shares_are_those_that_were_simulated),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
