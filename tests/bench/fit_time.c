/* Prints the median seconds that ctl_learn takes on a file, in a warm process.
 * Usage: fit_time RUNS CONFIG FILE [SECTION.KEY=VALUE]...    (a CONFIG of - is the default) */
#include <conceptree/conceptree.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_RUNS = 10000 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int count, char **words) {
    static double times[MOST_RUNS];
    size_t runs = count > 3 ? strtoul(words[1], NULL, 10) : 0;
    ctl_error error = {.message = "usage: fit_time RUNS CONFIG FILE [SETTING]..."};
    ctl_config *config = NULL;
    ctl_data *data = NULL;
    bool ready = runs > 0 && runs <= MOST_RUNS &&
                 !ctl_config_open(strcmp(words[2], "-") ? words[2] : NULL,
                                  (const char *const *)words + 4, NULL, &config, &error) &&
                 !ctl_data_new(&data, &error) && !ctl_data_read(data, words[3], NULL, &error);
    for (size_t i = 0; ready && i < runs; i++) {
        ctl_model *model = NULL;
        double start = now();
        ctl_learn(config, data, NULL, &model, &error);
        times[i] = now() - start;
        ready = model;
        ctl_model_free(model);
    }
    if (ready) {
        qsort(times, runs, sizeof *times, rising);
        printf("%.9f\n", times[runs / 2]);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    ctl_data_free(data);
    ctl_config_free(config);
    return !ready;
}
