#include "simd/target.hpp"

#include "support/error.hpp"

#include "simd/dispatch.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/target.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sasbayes::HWY_NAMESPACE {

const char* target_name() {
    return hwy::TargetName(HWY_TARGET);
}

} // namespace sasbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sasbayes {

HWY_EXPORT(target_name);

std::string vector_target() {
    return HWY_DYNAMIC_DISPATCH(target_name)();
}

std::vector<std::string> vector_targets() {
    std::vector<std::string> names;
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        names.emplace_back(hwy::TargetName(target));
    }
    return names;
}

void force_vector_target(const std::string& name) {
    hwy::SetSupportedTargetsForTest(0);
    if (name.empty()) {
        return;
    }
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        if (name == hwy::TargetName(target)) {
            hwy::SetSupportedTargetsForTest(target);
            return;
        }
    }
    throw Error(Fault::invalid_argument, "this machine has no vector target " + name);
}

} // namespace sasbayes
#endif
