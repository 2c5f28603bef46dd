/* Prints, as JSON, the selection that the Python tests must match bit for bit.
 * Usage: python_reference FILE EXPRESSION */
#include <stdio.h>

#include "sasbayes.h"
#include "sasbayes_io.h"

int main(int argc, char** argv) {
    char message[SASBAYES_MESSAGE_SIZE] = "usage: python_reference FILE EXPRESSION";
    sasbayes_reader* reader = NULL;
    sasbayes_file* file = NULL;
    sasbayes_curve* curve = NULL;
    sasbayes_models* models = NULL;
    sasbayes_priors* priors = NULL;
    sasbayes_settings* settings = NULL;
    sasbayes_result* result = NULL;
    char* json = NULL;

    const int failed = argc != 3 || sasbayes_reader_create(&reader, message) ||
                       sasbayes_reader_set_counts(reader, 1, message) ||
                       sasbayes_reader_set_q_unit(reader, SASBAYES_Q_PER_NANOMETRE, message) ||
                       sasbayes_file_read(argv[1], reader, &file, message) ||
                       sasbayes_file_only_curve(file, &curve, message) ||
                       sasbayes_models_create(&models, message) ||
                       sasbayes_models_add(models, argv[2], 1, message) ||
                       sasbayes_priors_create(&priors, message) ||
                       sasbayes_priors_set(priors, "radius", "gamma(1.2,20)", message) ||
                       sasbayes_priors_fix(priors, "model_error", 0, message) ||
                       sasbayes_settings_create(&settings, message) ||
                       sasbayes_settings_set_seed(settings, UINT64_MAX - 1, message) ||
                       sasbayes_select(1, (const sasbayes_curve* const*)&curve, models, priors,
                                       settings, &result, message) < 0 ||
                       sasbayes_result_to_json(result, "", &json, message);
    (void)fputs(failed ? message : json, failed ? stderr : stdout);

    sasbayes_text_destroy(json);
    sasbayes_result_destroy(result);
    sasbayes_settings_destroy(settings);
    sasbayes_priors_destroy(priors);
    sasbayes_models_destroy(models);
    sasbayes_curve_destroy(curve);
    sasbayes_file_destroy(file);
    sasbayes_reader_destroy(reader);
    return failed;
}
