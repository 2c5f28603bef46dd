/* The main job: prints the probabilities of one and of two populations of spheres in a file. */
#include <stdio.h>
#include <stdlib.h>

#include <sasbayes_io.h>

static char message[SASBAYES_MESSAGE_SIZE];

static void check(sasbayes_status status) {
    if (status != SASBAYES_OK) {
        fprintf(stderr, "%s\n", message);
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char** argv) {
    sasbayes_file* file = NULL;
    sasbayes_curve* curve = NULL;
    sasbayes_models* models = NULL;
    sasbayes_result* result = NULL;

    check(sasbayes_file_read(argv[argc - 1], NULL, &file, message));
    check(sasbayes_file_only_curve(file, &curve, message));
    check(sasbayes_models_create(&models, message));
    check(sasbayes_models_add(models, "1..2*sphere", 1, message));
    const sasbayes_curve* curves[] = {curve};
    check(sasbayes_select(1, curves, models, NULL, NULL, &result, message));
    for (size_t candidate = 0; candidate < 2; ++candidate) {
        double probability = 0;
        check(
            sasbayes_result_candidate(result, candidate, NULL, NULL, NULL, &probability, message));
        printf("%g\n", probability);
    }

    sasbayes_result_destroy(result);
    sasbayes_models_destroy(models);
    sasbayes_curve_destroy(curve);
    sasbayes_file_destroy(file);
    return 0;
}
