/* cmocka with the headers that it needs first, for C and C++. In C++, include this last: its macros
 * `fail` and `skip` clash with the standard library. */
#ifndef SASBAYES_TESTS_CMOCKA_H
#define SASBAYES_TESTS_CMOCKA_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#include <cmocka.h>
#ifdef __cplusplus
}
#endif

/* In double precision, which cmocka 1.1 lacks. NaN fails. */
#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        const double actual_ = (actual);                                                           \
        const double expected_ = (expected);                                                       \
        const double tolerance_ = (tolerance);                                                     \
        if (!(fabs(actual_ - expected_) <= tolerance_)) {                                          \
            fail_msg("%s is %.12g, not %.12g +- %.3g", #actual, actual_, expected_, tolerance_);   \
        }                                                                                          \
    } while (0)

#endif
