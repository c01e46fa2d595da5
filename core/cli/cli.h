/* The ctl command: a thin layer over the public API. */
#pragma once

#include "base/try.h"

/* Flags other than the learner's options, which the library lists. */
typedef enum flag {
    FLAG_CONFIG,
    FLAG_SET,
    FLAG_OUTPUT,
    FLAG_AS,
    FLAG_LABEL,
    FLAG_DIALECT,
    FLAG_COLUMN,
    FLAG_CHECK,
    FLAG_FILE_ORDER,
    FLAG_DOT,
    FLAG_HTML,
    FLAG_TEST,
    FLAG_FOLDS,
    FLAG_UNICOST,
    FLAG_EXPLAIN,
    FLAG_QUESTIONS,
    FLAG_POOL,
    FLAG_INTERACTIVE,
    FLAG_CSV,
    FLAG_ENCODING, /* from here to FLAG_CLASS: the reading options */
    FLAG_FORMAT,
    FLAG_SEPARATOR,
    FLAG_TEXT_COLUMN,
    FLAG_LABEL_COLUMN,
    FLAG_WEIGHT_COLUMN,
    FLAG_HEADER,
    FLAG_NO_HEADER,
    FLAG_CLASS,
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
    list reading;           /* the reading options, as the library takes them */
    char *text;             /* holds those, and the settings made from the learner's options */
} arguments;

/* The last value given for a flag, or NULL. */
static inline const char *given(const arguments *arguments, flag flag) {
    const list *values = &arguments->flags[flag];
    return values->count ? values->at[values->count - 1] : NULL;
}

static inline const char *operand(const arguments *arguments, size_t index) {
    return index < arguments->operands.count ? arguments->operands.at[index] : "-";
}

/* The file of examples: an operand, else standard input, or NULL if --class gives the files. */
static inline const char *examples_path(const arguments *arguments, size_t index) {
    return index >= arguments->operands.count && given(arguments, FLAG_CLASS)
               ? NULL
               : operand(arguments, index);
}

/* For commands whose examples are optional: whether that operand or --class names any. */
static inline bool examples_given(const arguments *arguments, size_t index) {
    return index < arguments->operands.count || given(arguments, FLAG_CLASS);
}

/* What a command has open; main frees it all. */
typedef struct run {
    arguments arguments;
    ctl_config *config;
    ctl_data *data;
    ctl_model *model;
    ctl_report *report;
    char *text;
    const ctl_monitor *monitor;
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

/* shared.c: steps that several commands take */
ctl_status open_config(run *run);
ctl_status open_model(run *run);
ctl_status read_data(run *run, const char *path);
/* Refuses an output path that cannot be written, or that is one of the inputs. NULL is fine. */
ctl_status check_output(run *run, const char *output);
/* Leaves *count alone if the flag was not given. */
ctl_status read_count(run *run, flag flag, const char *name, unsigned least, unsigned *count);

/* learning.c */
ctl_status run_learn(run *run);
ctl_status run_plugins(run *run);
/* using.c */
ctl_status run_predict(run *run);
ctl_status run_eval(run *run);
ctl_status run_show(run *run);
/* asking.c */
ctl_status run_ask(run *run);
/* studying.c */
ctl_status run_trace(run *run);
ctl_status run_compare(run *run);
ctl_status run_cover(run *run);
ctl_status run_pool(run *run);

/* progress.c */
/* Makes Ctrl-C end the command. On a terminal, gives a monitor that shows progress after a second.
 */
const ctl_monitor *start_watching(void);
/* Around writing a file, so that no temporary file is left behind. */
void hold_interrupts(bool hold);
void clear_progress(void);

/* terminal.c */
ctl_status fail(run *run, ctl_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
int write_output(void *unused, const char *bytes, size_t count);
extern const ctl_writer note_writer; /* to standard error */
/* Prints run->text if `made` is CTL_OK, and frees it. */
ctl_status print_text(run *run, ctl_status made);
ctl_status print_view(run *run, ctl_view view);
