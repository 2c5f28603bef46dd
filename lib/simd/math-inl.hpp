// Elementary functions on full vectors of doubles, accurate to about 1e-15. Unlike Highway's own,
// they follow libm outside their domains. The polynomials are Chebyshev fits.
#if defined(SASBAYES_SIMD_MATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SASBAYES_SIMD_MATH_INL
#undef SASBAYES_SIMD_MATH_INL
#else
#define SASBAYES_SIMD_MATH_INL
#endif

#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sasbayes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::ScalableTag<double>;
using Integers = hn::RebindToSigned<Doubles>;
using Vec = hn::Vec<Doubles>;
constexpr std::size_t lanes = hn::MaxLanes(Doubles());

// Adding this rounds a number below 2^51 to an integer, which is then in the sum's lowest bits.
constexpr double rounding_shift = 0x1.8p52;

HWY_INLINE Vec Splat(double x) {
    return hn::Set(Doubles(), x);
}

// A sign bit that is set where rounding_shift has left an odd integer.
HWY_INLINE Vec ParityBit(Vec shifted) {
    return hn::BitCast(Doubles(), hn::ShiftLeft<63>(hn::BitCast(Integers(), shifted)));
}

// Neither needs an aligned address.
HWY_INLINE Vec Read(const double* from) {
    return hn::LoadU(Doubles(), from);
}
HWY_INLINE void Write(Vec v, double* to) {
    hn::StoreU(v, Doubles(), to);
}

// These two touch no more than `count` lanes.
HWY_INLINE Vec ReadFirst(const double* from, std::size_t count) {
    if (HWY_LIKELY(count >= lanes)) {
        return Read(from);
    }
    double whole[lanes] = {};
    hn::SafeCopyN(count, Doubles(), from, whole);
    return Read(whole);
}
HWY_INLINE void WriteFirst(Vec v, std::size_t count, double* to) {
    if (HWY_LIKELY(count >= lanes)) {
        Write(v, to);
    } else {
        double whole[lanes];
        Write(v, whole);
        hn::SafeCopyN(count, Doubles(), whole, to);
    }
}

HWY_INLINE double Sum(Vec v) {
    return hn::GetLane(hn::SumOfLanes(Doubles(), v));
}

// c0 + c1 x + c2 x^2 + ...
template <typename... Rest>
HWY_INLINE Vec Polynomial([[maybe_unused]] Vec x, double c0, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return Splat(c0);
    } else {
        return hn::MulAdd(Polynomial(x, rest...), x, Splat(c0));
    }
}

struct SineCosine {
    Vec sin;
    Vec cos;
};

// NaN beyond |x| = 1e15, where a double no longer holds a phase.
HWY_INLINE SineCosine SinCos(Vec x) {
    const Vec shifted = hn::MulAdd(x, Splat(std::numbers::inv_pi), Splat(rounding_shift));
    const Vec half_turns = shifted - Splat(rounding_shift);
#if HWY_NATIVE_FMA
    Vec r = hn::NegMulAdd(half_turns, Splat(std::numbers::pi), x);
#else
    // Pi in two halves, so that each product is exact (Cody and Waite).
    Vec r = hn::NegMulAdd(half_turns, Splat(0x1.921fb5p1), x);
    r = hn::NegMulAdd(half_turns, Splat(std::numbers::pi - 0x1.921fb5p1), r);
#endif
    r = hn::NegMulAdd(half_turns, Splat(1.2246467991473532e-16), r);
    r = hn::IfThenElse(hn::Abs(x) < Splat(1e15), r,
                       Splat(std::numeric_limits<double>::quiet_NaN()));
    const Vec z = r * r;
    const Vec sin =
        r * Polynomial(z, 1.0, -0.1666666666666665, 0.008333333333325933, -0.00019841269836469024,
                       2.7557318055685783e-06, -2.505197292154555e-08, 1.6050972244135628e-10,
                       -7.408054889542514e-13);
    const Vec cos =
        Polynomial(z, 1.0, -0.5, 0.04166666666666634, -0.0013888888888860709,
                   2.4801587292446213e-05, -2.755731776732053e-07, 2.0876630867422994e-09,
                   -1.1464689885720022e-11, 4.627675985018111e-14);
    const Vec sign = ParityBit(shifted);
    return {hn::Xor(sin, sign), hn::Xor(cos, sign)};
}

// 0 below x = -708, so never subnormal, and infinite above 709.
HWY_INLINE Vec Exp(Vec x) {
    const Vec shifted = hn::MulAdd(x, Splat(std::numbers::log2e), Splat(rounding_shift + 1023));
    const Vec octaves = shifted - Splat(rounding_shift + 1023);
    Vec r = hn::NegMulAdd(octaves, Splat(0x1.62e42feep-1), x);
    r = hn::NegMulAdd(octaves, Splat(0x1.a39ef35793c76p-33), r);
    const Vec fraction = Polynomial(
        r, 1.0, 1.0, 0.5000000000000001, 0.16666666666666669, 0.041666666666624164,
        0.008333333333330065, 0.0013888888917196719, 0.00019841269863040564, 2.4801521322368302e-05,
        2.755726848028461e-06, 2.762007588016947e-07, 2.5100375843159697e-08);
    const Vec power = hn::BitCast(Doubles(), hn::ShiftLeft<52>(hn::BitCast(Integers(), shifted)));
    return hn::IfThenElse(x > Splat(709), Splat(std::numeric_limits<double>::infinity()),
                          hn::IfThenZeroElse(x < Splat(-708), fraction * power));
}

// For x >= 0, to 1e-11.
HWY_INLINE Vec Atan(Vec x) {
    const auto steep = x > Splat(1);
    const Vec t = hn::IfThenElse(steep, Splat(1) / x, x);
    const Vec angle =
        t * Polynomial(t * t, 0.9999999999887381, -0.3333333295165722, 0.19999978336217084,
                       -0.1428522560816021, 0.11105306732424464, -0.09049179093720577,
                       0.07495262378099696, -0.06022196387937433, 0.04364658944281667,
                       -0.02600599597760862, 0.011427633277375594, -0.0031954252407363944,
                       0.00041922786011272897);
    return hn::IfThenElse(steep, Splat(std::numbers::pi / 2) - angle, angle);
}

#if HWY_TARGET == HWY_AVX3

// The error is absolute near x = 1. The mantissa m picks c = 15 / (15 + i) from a table that two
// registers hold, and ln m = ln(m c) - ln c with |m c - 1| <= 1/30.
HWY_INLINE Vec Log(Vec x) {
    alignas(64) static constexpr double inverses[16] = {
        15. / 15, 15. / 16, 15. / 17, 15. / 18, 15. / 19, 15. / 20, 15. / 21, 15. / 22,
        15. / 23, 15. / 24, 15. / 25, 15. / 26, 15. / 27, 15. / 28, 15. / 29, 15. / 30};
    alignas(64) static constexpr double logarithms[16] = {
        0.0000000000000000, 0.06453852113757118, 0.12516314295400605, 0.1823215567939546,
        0.2363887780642304, 0.2876820724517809,  0.3364722366212129,  0.38299225225610584,
        0.4274440148269396, 0.4700036292457356,  0.5108256237659907,  0.5500463369192721,
        0.587786664902119,  0.6241543090729939,  0.6592456288842639,  0.6931471805599453};
    // The masked forms spare GCC 12 a false warning about the plain ones.
    const Vec exponent{_mm512_maskz_getexp_pd(0xFF, x.raw)};
    const Vec mantissa{_mm512_maskz_getmant_pd(0xFF, x.raw, _MM_MANT_NORM_1_2, _MM_MANT_SIGN_nan)};
    const auto index =
        hn::BitCast(Integers(), hn::MulAdd(mantissa, Splat(15), Splat(rounding_shift - 15))).raw;
    const Vec inverse{_mm512_permutex2var_pd(Read(inverses).raw, index, Read(inverses + 8).raw)};
    const Vec table{_mm512_permutex2var_pd(Read(logarithms).raw, index, Read(logarithms + 8).raw)};
    const Vec r = hn::MulSub(mantissa, inverse, Splat(1));
    const Vec series =
        Polynomial(r, 1.0, -0.5, 0.33333333335003035, -0.2500000000150276, 0.19999987979504272,
                   -0.1666665584797851, 0.1430734380109797, -0.1251946693480516);
    return hn::MulAdd(series, r, hn::MulAdd(exponent, Splat(std::numbers::ln2), table));
}

#else

// ln x - offset ln 2 for a positive normal x, from ln m = 2 atanh((m - 1) / (m + 1)). Narrow
// vectors cannot hold a table, and their one division overlaps with the polynomial.
HWY_INLINE Vec LogOfNormal(Vec x, Vec offset) {
    constexpr std::int64_t one = 0x3FF0000000000000;
    constexpr std::int64_t root_half = 0x3FE6A09E667F3BCD;
    const auto bits = hn::BitCast(Integers(), x) + hn::Set(Integers(), one - root_half);
    const auto biased = hn::ShiftRight<52>(hn::BitCast(hn::RebindToUnsigned<Doubles>(), bits));
    const Vec exponent =
        hn::Or(hn::BitCast(Doubles(), biased), Splat(0x1p52)) - (offset + Splat(0x1p52 + 1023));
    const auto fraction = hn::And(bits, hn::Set(Integers(), (std::int64_t{1} << 52) - 1));
    const Vec mantissa = hn::BitCast(Doubles(), fraction + hn::Set(Integers(), root_half));
    const Vec s = (mantissa - Splat(1)) / (mantissa + Splat(1));
    const Vec series =
        Polynomial(s * s, 2.0, 0.6666666666666208, 0.4000000001121182, 0.2857142413663627,
                   0.22222862463799167, 0.181401857729546, 0.16621938471848074);
    return hn::MulAdd(exponent, Splat(std::numbers::ln2), s * series);
}

HWY_INLINE Vec Log(Vec x) {
    using Limits = std::numeric_limits<double>;
    const auto finite = x <= Splat(Limits::max());
    if (HWY_LIKELY(hn::AllTrue(Doubles(), hn::And(x >= Splat(Limits::min()), finite)))) {
        return LogOfNormal(x, Splat(0));
    }
    const auto tiny = x < Splat(Limits::min());
    Vec result = LogOfNormal(hn::IfThenElse(tiny, x * Splat(0x1p54), x),
                             hn::IfThenElseZero(tiny, Splat(54)));
    result = hn::IfThenElse(x == Splat(0), Splat(-Limits::infinity()), result);
    result = hn::IfThenElse(x < Splat(0), Splat(Limits::quiet_NaN()), result);
    return hn::IfThenElse(finite, result, x);
}

#endif

// ln x, with its relative accuracy kept near x = 1 by `excess`, which is x - 1.
HWY_INLINE Vec LogNearOne(Vec x, Vec excess) {
    return hn::IfThenElse(hn::Abs(excess) < Splat(1e-3),
                          excess * Polynomial(excess, 1, -0.5, 1. / 3, -0.25, 0.2), Log(x));
}

} // namespace sasbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
