/* Steps that several commands take. */
#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_COUNT = 1000000 };

ctl_status open_config(run *run) {
    return ctl_config_open(given(&run->arguments, FLAG_CONFIG), run->arguments.flags[FLAG_SET].at,
                           NULL, &run->config, &run->error);
}

ctl_status open_model(run *run) {
    if (given(&run->arguments, FLAG_CONFIG) || given(&run->arguments, FLAG_SET))
        TRY(open_config(run));
    return ctl_model_load(operand(&run->arguments, 0), run->config, &run->model, &run->error);
}

ctl_status read_data(run *run, const char *path) {
    TRY(ctl_data_new(&run->data, &run->error));
    TRY(ctl_data_read(run->data, path, run->arguments.reading.at, &run->error));
    const char *note = NULL;
    for (size_t i = 0; (note = ctl_data_note(run->data, i)); i++)
        note_writer.write(NULL, note, strlen(note));
    return CTL_OK;
}

static bool is_among(const struct stat *file, const list *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        struct stat other;
        if (stat(strcmp(paths->at[i], "-") == 0 ? "/dev/stdin" : paths->at[i], &other) == 0 &&
            other.st_dev == file->st_dev && other.st_ino == file->st_ino)
            return true;
    }
    return false;
}

static bool is_class_file(const struct stat *file, const list *classes) {
    for (size_t i = 0; i < classes->count; i++) {
        const char *sign = strchr(classes->at[i], '=');
        if (sign && is_among(file, &(list){(const char *[]){sign + 1}, 1}))
            return true;
    }
    return false;
}

ctl_status check_output(run *run, const char *output) {
    const arguments *arguments = &run->arguments;
    struct stat file;
    if (!output)
        return CTL_OK;
    if (stat(output, &file) == 0 && S_ISREG(file.st_mode) &&
        (is_among(&file, &arguments->operands) ||
         is_among(&file, &(list){(const char *[]){"-"}, 1}) ||
         is_class_file(&file, &arguments->flags[FLAG_CLASS]) ||
         is_among(&file, &arguments->flags[FLAG_CONFIG]) ||
         is_among(&file, &arguments->flags[FLAG_TEST])))
        return fail(run, CTL_BAD_ARGUMENT, "%s is an input, and would be overwritten", output);
    return ctl_check_writable(output, &run->error);
}

ctl_status read_count(run *run, flag flag, const char *name, unsigned least, unsigned *count) {
    const char *text = given(&run->arguments, flag);
    char *end = NULL;
    if (!text)
        return CTL_OK;
    long value = strtol(text, &end, 10);
    if (*end || value < least || value > LARGEST_COUNT)
        return fail(run, CTL_BAD_ARGUMENT, "%s must be a whole number from %u to %d, not '%s'",
                    name, least, LARGEST_COUNT, text);
    *count = (unsigned)value;
    return CTL_OK;
}
