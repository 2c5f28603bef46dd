/* Statistical tests run this many times longer when the variable SASBAYES_TEST_EFFORT says so. */
#ifndef SASBAYES_TESTS_EFFORT_H
#define SASBAYES_TESTS_EFFORT_H

#include <stdlib.h>

static inline int test_effort(void) {
    const char* text = getenv("SASBAYES_TEST_EFFORT");
    return text != NULL && atoi(text) > 1 ? atoi(text) : 1;
}

#endif
