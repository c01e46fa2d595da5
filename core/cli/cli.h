/* The ctl command: a thin layer over the public API. */
#pragma once

#include "base/try.h"

/* Flags other than the learner's options, which the library lists. */
typedef enum flag {
    FLAG_CONFIG,
    FLAG_SET,
    FLAG_OUTPUT,
    FLAG_AS,
    FLAG_CHECK,
    FLAG_JSON,
    FLAG_HELP,
    FLAG_COUNT,
    FLAG_LEARNER = FLAG_COUNT /* in a command's set: it takes the learner's options */
} flag;

#define TAKES(flag) (UINT64_C(1) << (flag))

/* Strings, with a NULL after the last. */
typedef struct list {
    const char **at;
    size_t count;
} list;

typedef struct arguments {
    list operands;
    list flags[FLAG_COUNT]; /* each value given; "" for a flag that takes none */
    char *text;             /* holds the settings made from the learner's options */
} arguments;

/* The last value given for a flag, or NULL. */
static inline const char *given(const arguments *arguments, flag flag) {
    const list *values = &arguments->flags[flag];
    return values->count ? values->at[values->count - 1] : NULL;
}

static inline const char *operand(const arguments *arguments, size_t index) {
    return index < arguments->operands.count ? arguments->operands.at[index] : "-";
}

/* What a command has open; main frees it all. */
typedef struct run {
    arguments arguments;
    ctl_config *config;
    ctl_data *data;
    ctl_model *model;
    char *text;
    ctl_error error;
} run;

typedef struct command {
    const char *name, *operands, *summary;
    size_t fewest, most; /* operands */
    uint64_t flags;
    ctl_status (*execute)(run *run);
} command;

extern const command commands[]; /* ends with a NULL name */

/* arguments.c */
ctl_status parse_arguments(const command *command, int count, char **words, run *run);
void free_arguments(arguments *arguments);
void print_help(const command *command);

/* terminal.c */
ctl_status fail(run *run, ctl_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
int write_output(void *unused, const char *bytes, size_t count);
/* Prints run->text if `made` is CTL_OK, and frees it. */
ctl_status print_text(run *run, ctl_status made);
