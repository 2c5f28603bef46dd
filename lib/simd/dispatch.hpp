// The vector targets that the library is built for. A source file with vector code starts:
//
//     #include "simd/dispatch.hpp"
//     #undef HWY_TARGET_INCLUDE
//     #define HWY_TARGET_INCLUDE "layer/this_file.cpp"
//     #include <hwy/foreach_target.h>
//
//     #include "simd/math-inl.hpp"
//
// simd/target.cpp is the smallest whole example. The baseline target may have a single lane.
// Give a std::array of vectors braces: on NEON, GCC cannot compile its default constructor.
#pragma once

// Each further target would add a third to the compile time, and no speed.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_NEON | (HWY_BASELINE_TARGETS)))
