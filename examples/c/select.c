/* How many populations of spheres does a curve show?
 *
 *     cc examples/c/select.c $(pkg-config --cflags --libs sasbayes_io) && ./a.out [FILE] */
#include <stdio.h>

#include <sasbayes.h>
#include <sasbayes_io.h>

int main(int argc, char** argv) {
    const char* path = argc > 1 ? argv[1] : "examples/two_populations.dat";
    char message[SASBAYES_MESSAGE_SIZE];
    sasbayes_file* file = NULL;
    sasbayes_curve* curve = NULL;
    sasbayes_models* models = NULL;
    sasbayes_result* result = NULL;
    char* table = NULL;
    const char* model = NULL;
    double best = 0;

    /* A negative status is a failure. For arrays of your own, see sasbayes_curve_create. */
    const int failed =
        sasbayes_file_read(path, NULL, &file, message) < 0 ||
        sasbayes_file_only_curve(file, &curve, message) < 0 ||
        sasbayes_models_create(&models, message) < 0 ||
        sasbayes_models_add(models, "1..3*sphere", 1, message) < 0 ||
        sasbayes_select(1, (const sasbayes_curve*[]){curve}, models, NULL, NULL, &result, message) <
            0 ||
        sasbayes_result_summary(result, &table, message) < 0 ||
        sasbayes_result_number(result, "/best", &best, message) < 0 ||
        sasbayes_result_candidate(result, (size_t)best, &model, NULL, NULL, NULL, message) < 0;
    if (failed) {
        fprintf(stderr, "%s: %s\n", path, message);
    } else {
        printf("%s\nMost probable: %s\n", table, model);
    }

    sasbayes_text_destroy(table);
    sasbayes_result_destroy(result);
    sasbayes_models_destroy(models);
    sasbayes_curve_destroy(curve);
    sasbayes_file_destroy(file);
    return failed;
}
