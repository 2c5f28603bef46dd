/* select_once FILE EXPRESSION [TIMINGS]: prints one selection as JSON. It then repeats the
 * selection TIMINGS times, and prints the seconds of each on standard error. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <sasbayes_io.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(int argc, char** argv) {
    char message[SASBAYES_MESSAGE_SIZE] = "usage: select_once FILE EXPRESSION [TIMINGS]";
    const long timings = argc > 3 ? strtol(argv[3], NULL, 10) : 0;
    sasbayes_file* file = NULL;
    sasbayes_curve* curve = NULL;
    sasbayes_models* models = NULL;
    sasbayes_settings* settings = NULL;
    int failed = argc < 3 || sasbayes_file_read(argv[1], NULL, &file, message) < 0 ||
                 sasbayes_file_only_curve(file, &curve, message) < 0 ||
                 sasbayes_settings_create(&settings, message) < 0 ||
                 sasbayes_settings_set_seed(settings, UINT64_MAX - 2, message) < 0 ||
                 sasbayes_models_create(&models, message) < 0 ||
                 sasbayes_models_add(models, argv[2], 1, message) < 0;
    for (long round = 0; round <= timings && !failed; ++round) {
        sasbayes_result* result = NULL;
        char* json = NULL;
        const double start = now();
        failed = sasbayes_select(1, (const sasbayes_curve*[]){curve}, models, NULL, settings,
                                 &result, message) < 0;
        if (round > 0) {
            fprintf(stderr, "%.6f\n", now() - start);
        } else {
            failed =
                failed || sasbayes_result_to_json(result, "", &json, message) < 0 || puts(json) < 0;
        }
        sasbayes_text_destroy(json);
        sasbayes_result_destroy(result);
    }
    if (failed) {
        fprintf(stderr, "%s\n", message);
    }
    sasbayes_settings_destroy(settings);
    sasbayes_models_destroy(models);
    sasbayes_curve_destroy(curve);
    sasbayes_file_destroy(file);
    return failed;
}
