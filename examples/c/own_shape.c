/* A shape of your own competes with a built-in one.
 *
 *     cc examples/c/own_shape.c $(pkg-config --cflags --libs sasbayes) && ./a.out */
#include <stdio.h>
#include <stdlib.h>

#include <sasbayes.h>

enum { POINTS = 100 };

static char message[SASBAYES_MESSAGE_SIZE];

static void check(sasbayes_status status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", message);
        exit(EXIT_FAILURE);
    }
}

/* A random two-phase medium (Debye and Bueche). The library adds the scale and the background. */
static int two_phase(void* user, size_t points, const double* q, size_t parameter_count,
                     const double* parameters, double* intensity, char* cause) {
    (void)user;
    if (parameter_count != 1) {
        snprintf(cause, SASBAYES_MESSAGE_SIZE, "two_phase takes one parameter");
        return 1;
    }
    for (size_t i = 0; i < points; ++i) {
        const double x = q[i] * parameters[0];
        intensity[i] = 1 / ((1 + x * x) * (1 + x * x));
    }
    return 0;
}

/* Stands in for a measurement: the shape itself, with 2% noise. */
static sasbayes_curve* measure(const sasbayes_models* sample) {
    double q[POINTS];
    const double unused[POINTS] = {0};
    sasbayes_curve* layout = NULL;
    sasbayes_curve* curve = NULL;
    for (int i = 0; i < POINTS; ++i) {
        q[i] = 0.002 * (i + 1);
    }
    check(sasbayes_curve_create_counts(POINTS, q, unused, NULL, &layout, message));
    check(sasbayes_curve_set_q_unit(layout, SASBAYES_Q_PER_ANGSTROM, message));
    check(
        sasbayes_simulate(layout, sample, NULL, SASBAYES_NOISE_RELATIVE, 0.02, 1, &curve, message));
    sasbayes_curve_destroy(layout);
    return curve;
}

int main(void) {
    sasbayes_models* models = NULL;
    const int thread_safe = 1;
    const int is_a_length = 1;
    check(sasbayes_models_create(&models, message));
    check(sasbayes_models_define_shape(models, "two_phase", two_phase, NULL, thread_safe, message));
    /* 40 A in a simulation; in a fit, uniform from 1 to 200 A. */
    check(sasbayes_models_define_parameter(models, "two_phase", "cor_length", is_a_length, 40, 1,
                                           200, message));
    check(sasbayes_models_add(models, "two_phase", 1, message));
    sasbayes_curve* curve = measure(models);

    sasbayes_result* result = NULL;
    char* table = NULL;
    double length = 0;
    check(sasbayes_models_add(models, "sphere", 1, message));
    check(
        sasbayes_select(1, (const sasbayes_curve*[]){curve}, models, NULL, NULL, &result, message));
    check(sasbayes_result_summary(result, &table, message));
    check(sasbayes_result_parameter(result, 0, "cor_length", NULL, &length, NULL, NULL, message));
    printf("%s\ncorrelation length: %.1f A\n", table, length);

    sasbayes_text_destroy(table);
    sasbayes_result_destroy(result);
    sasbayes_curve_destroy(curve);
    sasbayes_models_destroy(models);
    return EXIT_SUCCESS;
}
