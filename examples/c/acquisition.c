/* An acquisition loop that stops counting when the answer is in. The detector is simulated.
 *
 *     cc examples/c/acquisition.c $(pkg-config --cflags --libs sasbayes) && ./a.out */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sasbayes.h>

enum { BINS = 200, MOST_FRAMES = 400 };

static char message[SASBAYES_MESSAGE_SIZE];

static sasbayes_status check(sasbayes_status status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", message);
        exit(EXIT_FAILURE);
    }
    return status;
}

/* ---- The instrument: replace this part with your own ---- */

typedef struct {
    double q[BINS]; /* 1/nm */
    sasbayes_curve* layout;
    sasbayes_models* sample;
    sasbayes_priors* values;
    uint64_t frames;
} Detector;

/* Spheres of 10 nm with a trace of 3 nm ones, which one frame is too short to show. */
static void open_detector(Detector* detector) {
    const double no_counts[BINS] = {0};
    for (int i = 0; i < BINS; ++i) {
        detector->q[i] = 0.1 + 0.01 * i;
    }
    detector->frames = 0;
    check(sasbayes_curve_create_counts(BINS, detector->q, no_counts, NULL, &detector->layout,
                                       message));
    check(sasbayes_curve_set_q_unit(detector->layout, SASBAYES_Q_PER_NANOMETRE, message));
    check(sasbayes_models_create(&detector->sample, message));
    check(sasbayes_models_add(detector->sample, "2*sphere", 1, message));
    check(sasbayes_priors_create(&detector->values, message));
    check(sasbayes_priors_fix(detector->values, "sphere_1.radius", 3, message));
    check(sasbayes_priors_fix(detector->values, "sphere_1.scale", 0.05, message));
    check(sasbayes_priors_fix(detector->values, "sphere_2.radius", 10, message));
    check(sasbayes_priors_fix(detector->values, "sphere_2.scale", 2, message));
    check(sasbayes_priors_fix(detector->values, "background", 1, message));
}

static void read_frame(Detector* detector, double* counts) {
    sasbayes_curve* frame = NULL;
    sasbayes_result* description = NULL;
    check(sasbayes_simulate(detector->layout, detector->sample, detector->values,
                            SASBAYES_NOISE_POISSON, 0, ++detector->frames, &frame, message));
    check(sasbayes_curve_describe(frame, &description, message));
    check(sasbayes_result_numbers(description, "/intensity", BINS, counts, message));
    sasbayes_result_destroy(description);
    sasbayes_curve_destroy(frame);
}

static void close_detector(Detector* detector) {
    sasbayes_priors_destroy(detector->values);
    sasbayes_models_destroy(detector->sample);
    sasbayes_curve_destroy(detector->layout);
}

/* ---- The loop ---- */

/* The priors say what is looked for. The default ones expect components of like strength, and
 * would settle for one population before a trace of another could show. */
static sasbayes_priors* priors_for_a_trace(void) {
    sasbayes_priors* priors = NULL;
    check(sasbayes_priors_create(&priors, message));
    check(sasbayes_priors_set(priors, "radius", "loguniform(1,20)", message));
    check(sasbayes_priors_set(priors, "scale", "loguniform(0.01,5)", message));
    return priors;
}

/* The run is in the background, so this thread stays free for the instrument. */
static sasbayes_result* analyse(const sasbayes_curve* curve, const sasbayes_models* models,
                                const sasbayes_priors* priors, const sasbayes_settings* settings) {
    sasbayes_run* run = NULL;
    sasbayes_result* result = NULL;
    check(sasbayes_run_start(1, &curve, models, priors, settings, &run, message));
    while (check(sasbayes_run_wait(run, 0.05, &result, message)) == SASBAYES_RUNNING) {
        /* Serve the instrument here. The run has its own copy of the curve. */
    }
    sasbayes_run_destroy(run);
    return result;
}

/* Prints the advice, and the winner if there is one. Returns whether that is decided. */
static int report(const sasbayes_result* result, int frames) {
    const char* action = NULL;
    const char* text = NULL;
    double best = 0;
    check(sasbayes_result_text(result, "/advice/action", &action, message));
    check(sasbayes_result_text(result, "/advice/text", &text, message));
    printf("frame %3d: %s\n", frames, text);
    if (strcmp(action, "decided") != 0) {
        return 0;
    }
    check(sasbayes_result_number(result, "/best", &best, message));
    check(sasbayes_result_candidate(result, (size_t)best, &text, NULL, NULL, NULL, message));
    printf("Stopped after %d frames: %s\n", frames, text);
    return 1;
}

int main(void) {
    Detector detector;
    double counts[BINS];
    sasbayes_curve* curve = NULL;
    sasbayes_models* models = NULL;
    sasbayes_settings* settings = NULL;
    sasbayes_priors* priors = priors_for_a_trace();
    open_detector(&detector);
    check(sasbayes_models_create(&models, message));
    check(sasbayes_models_add(models, "1..2*sphere", 1, message));
    check(sasbayes_settings_create(&settings, message));

    read_frame(&detector, counts);
    check(sasbayes_curve_create_counts(BINS, detector.q, counts, NULL, &curve, message));
    check(sasbayes_curve_set_q_unit(curve, SASBAYES_Q_PER_NANOMETRE, message));
    int decided = 0;
    for (int frames = 1; frames <= MOST_FRAMES && !decided; ++frames) {
        if (frames > 1) {
            read_frame(&detector, counts);
            check(sasbayes_curve_add_frame(curve, BINS, counts, NULL, message));
        }
        sasbayes_result* result = analyse(curve, models, priors, settings);
        decided = report(result, frames);
        /* The next run continues from this one, which is cheaper than starting cold. */
        check(sasbayes_settings_set_previous(settings, result, message));
        sasbayes_result_destroy(result);
    }

    sasbayes_settings_destroy(settings);
    sasbayes_priors_destroy(priors);
    sasbayes_models_destroy(models);
    sasbayes_curve_destroy(curve);
    close_detector(&detector);
    return decided ? EXIT_SUCCESS : EXIT_FAILURE;
}
