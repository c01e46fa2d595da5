/* The Conceptree library: learns short, readable rules from labelled strings.
 *
 * A fallible call returns a status and fills the caller's ctl_error. The library never prints or
 * exits, and has no global state. Objects passed as const may be shared between threads. Every
 * free function accepts NULL. Text is UTF-8, and a path of "-" means standard input. */
#ifndef CONCEPTREE_H
#define CONCEPTREE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum ctl_status {
    CTL_OK,
    CTL_UNCOVERED,    /* a strict run left positives uncovered; the model so far is returned */
    CTL_BAD_ARGUMENT, /* the caller passed a bad option or value */
    CTL_BAD_INPUT,    /* examples or a model that cannot be read, or that exceed a limit */
    CTL_BAD_CONFIG,
    CTL_PLUGIN_FAILED,
    CTL_IO_FAILED,
    CTL_NO_MEMORY,
    CTL_INTERRUPTED
} ctl_status;

typedef struct ctl_error {
    ctl_status status;
    char message[1024];
} ctl_error;

const char *ctl_version(void);

/* Frees text that a function returned through a char **. */
void ctl_free(void *text);

/* ---- Configurations: a vocabulary, a filter and the learner's options ---- */

typedef struct ctl_config ctl_config;
struct ctl_plugin;

/* `name` is a bundled configuration, a path, or NULL to let the data choose between
 * `binary` and `general`. `settings` is NULL or a
 * NULL-terminated array of "SECTION.KEY=VALUE". `own` is NULL or a plugin that lives in the calling
 * program; it must outlive every model that uses it. */
ctl_status ctl_config_open(const char *name, const char *const *settings,
                           const struct ctl_plugin *own, ctl_config **config, ctl_error *error);
void ctl_config_free(ctl_config *config);

/* Lists the plugins, node types and filters that the configuration loads. */
ctl_status ctl_config_describe(const ctl_config *config, bool json, char **text, ctl_error *error);

/* Tests each node type and filter against the ABI's contract, on made-up inputs and on the strings
 * of `examples`, which may be NULL. A failure's message gives the input. */
struct ctl_data;
ctl_status ctl_config_check(const ctl_config *config, const struct ctl_data *examples, char **text,
                            ctl_error *error);

/* The keys of [learn], for programs that offer them as options. False past the last one. */
bool ctl_learn_option(size_t index, const char **name, const char **value, const char **help);

/* ---- Examples ---- */

typedef struct ctl_data ctl_data;

ctl_status ctl_data_new(ctl_data **data, ctl_error *error);
void ctl_data_free(ctl_data *data);

/* Copies one example. An example of weight 0 is counted but not learned from. */
ctl_status ctl_data_add(ctl_data *data, const char *text, size_t bytes, const char *label,
                        double weight, ctl_error *error);
/* Copies many. `texts` is `count` strings with one NUL between each two; string i has the label
 * labels[label_of[i]]. `weights` may be NULL. After a failure, some may have been added. */
ctl_status ctl_data_add_all(ctl_data *data, const char *texts, size_t bytes, size_t count,
                            const char *const *labels, size_t label_count, const uint32_t *label_of,
                            const double *weights, ctl_error *error);
/* Adds the examples of a file: TSV, CSV or `string label` lines. `options` is NULL or a
 * NULL-terminated array of "KEY=VALUE", with the keys encoding, format, separator, text_column,
 * label_column, weight_column and header (yes or no). Each "class=LABEL=FILE" adds a file of bare
 * strings; `path` may then be NULL. Labels from files that differ only in case or outer spaces
 * become one. After a failure, some of the examples may have been added. */
ctl_status ctl_data_read(ctl_data *data, const char *path, const char *const *options,
                         ctl_error *error);
/* Remarks on how the files were read, for people, valid until the next read. NULL past the last. */
const char *ctl_data_note(const ctl_data *data, size_t index);
/* Adds one row to a file in its own layout, and syncs it; creates the file if need be. Refuses,
 * changing nothing, a row that ctl_data_read would not give back. Reads the whole file twice. */
ctl_status ctl_data_append(const char *path, const char *const *options, const char *text,
                           size_t bytes, const char *label, ctl_error *error);
size_t ctl_data_size(const ctl_data *data);

/* ---- Learning ---- */

typedef struct ctl_model ctl_model;

/* Called now and then during long work, on the calling thread. Return true to interrupt it. */
typedef struct ctl_monitor {
    bool (*poll)(void *user, const char *activity);
    void *user;
} ctl_monitor;

/* Sets *model on CTL_OK and on CTL_UNCOVERED. The model outlives the configuration and the data.
 * `monitor` may be NULL. */
ctl_status ctl_learn(const ctl_config *config, const ctl_data *data, const ctl_monitor *monitor,
                     ctl_model **model, ctl_error *error);

/* ---- Learning one example at a time, in a concept tree ---- */

typedef struct ctl_learner ctl_learner;

/* Needs a cover filter. The configuration and the monitor, which may be NULL, are borrowed. */
ctl_status ctl_learner_new(const ctl_config *config, const ctl_monitor *monitor,
                           ctl_learner **learner, ctl_error *error);
void ctl_learner_free(ctl_learner *learner);

/* Grows the tree in place. Examples may come in any order. A refused example changes nothing;
 * after any other failure the learner can only be freed. */
ctl_status ctl_learner_add(ctl_learner *learner, const char *text, size_t bytes, const char *label,
                           double weight, ctl_error *error);
/* What ctl_learn would give for the examples so far. */
ctl_status ctl_learner_model(ctl_learner *learner, ctl_model **model, ctl_error *error);
void ctl_learner_count_nodes(const ctl_learner *learner, size_t *active, size_t *deleted);

/* ---- Models: an ordered list of rules and a default label ---- */

void ctl_model_free(ctl_model *model);

/* Replaces the file in one step, so that it never holds part of a model. It holds examples and
 * mistakes only if the model was learned with learn.keep_examples=on. */
ctl_status ctl_model_save(const ctl_model *model, const char *path, ctl_error *error);
/* Saves text, such as a view, in the same way. */
ctl_status ctl_save_text(const char *text, const char *path, ctl_error *error);
/* Whether ctl_model_save could write there; worth asking before a long run. */
ctl_status ctl_check_writable(const char *path, ctl_error *error);
/* Reads a saved model, or a rule list as CTL_VIEW_TEXT prints it. `config` supplies the node types
 * that are not bundled, and those of a rule list; NULL is the default configuration. */
ctl_status ctl_model_load(const char *path, const ctl_config *config, ctl_model **model,
                          ctl_error *error);

/* The same in memory. */
ctl_status ctl_model_to_text(const ctl_model *model, char **json, ctl_error *error);
ctl_status ctl_model_from_text(const char *text, size_t bytes, const ctl_config *config,
                               ctl_model **model, ctl_error *error);

/* Replaces the model's counts, examples and mistakes with those on the data. A learned rule keeps
 * its confidence, and a hand-written one gets it from the data. The data's labels are respelled as
 * the model's, and one that the model lacks is refused. After any other failure the model can only
 * be freed. */
ctl_status ctl_model_recount(ctl_model *model, ctl_data *data, ctl_error *error);

/* Labels are numbered in byte order. */
size_t ctl_model_label_count(const ctl_model *model);
const char *ctl_model_label(const ctl_model *model, size_t label);

/* For bindings whose labels have types: records in the model file that the labels are strings,
 * though they may spell numbers. */
void ctl_model_mark_text_labels(ctl_model *model);
bool ctl_model_has_text_labels(const ctl_model *model);

/* Rules are numbered in the order tried. Number ctl_model_rule_count stands for the default. */
size_t ctl_model_rule_count(const ctl_model *model);
size_t ctl_model_rule_label(const ctl_model *model, size_t rule);

/* The chance that a string decided by the rule has the label: its share of the rule's training
 * weight, smoothed. For the rule's own label, that is the rule's confidence. */
double ctl_model_probability(const ctl_model *model, size_t rule, size_t label);

/* Remarks on how the model was learned, for people to read. NULL past the last one. */
const char *ctl_model_note(const ctl_model *model, size_t index);

typedef enum ctl_view {
    CTL_VIEW_TEXT,    /* for a model: the notation, with English and counts as comments */
    CTL_VIEW_ENGLISH, /* sentences */
    CTL_VIEW_SUMMARY, /* comments on its size, how it was learned, and what it gets wrong */
    CTL_VIEW_JSON,
    CTL_VIEW_CSV,
    CTL_VIEW_DOT,
    CTL_VIEW_HTML /* one self-contained page */
} ctl_view;

ctl_status ctl_model_show(const ctl_model *model, ctl_view view, char **text, ctl_error *error);

typedef enum ctl_target {
    CTL_TARGET_PCRE,
    CTL_TARGET_SQLITE,
    CTL_TARGET_POSTGRES,
    CTL_TARGET_PYTHON
} ctl_target;

/* Writes the model as code that gives the same answers on NFC text, or fails with CTL_BAD_INPUT and
 * names a step that has no exact form. For PCRE `name` is the label to match, by default the
 * positive one; for SQL it is the column, by default "text". NULL gives the default. */
ctl_status ctl_model_export(const ctl_model *model, ctl_target target, const char *name,
                            char **text, ctl_error *error);

/* ---- Using a model ---- */

/* Finds the rule that decides a string. */
ctl_status ctl_predict(const ctl_model *model, const char *text, size_t bytes, size_t *rule,
                       ctl_error *error);

/* The same for `count` strings with one NUL between each two, which is much quicker. */
ctl_status ctl_predict_all(const ctl_model *model, const char *texts, size_t bytes, size_t count,
                           uint32_t *rules, ctl_error *error);

/* Takes a piece of output. Returns 0, or an errno value to stop. */
typedef struct ctl_writer {
    int (*write)(void *user, const char *bytes, size_t count);
    void *user;
} ctl_writer;

typedef enum ctl_answer {
    CTL_ANSWER_LABEL,
    CTL_ANSWER_EXPLAINED, /* then a tab, the rule, its confidence, and what each step saw */
    CTL_ANSWER_JSON       /* the same as one JSON object */
} ctl_answer;

/* One line that explains the model's answer for a string. */
ctl_status ctl_explain(const ctl_model *model, const char *text, size_t bytes, bool json,
                       char **explanation, ctl_error *error);

/* Writes one answer a line for each line of a file, in constant memory. All answers so far are
 * written before each wait for more input. Of ctl_data_read's options, only encoding applies. */
ctl_status ctl_predict_file(const ctl_model *model, const char *path, const char *const *options,
                            ctl_answer answer, const ctl_writer *writer, ctl_error *error);

/* Reports accuracy, the confusion matrix, precision and recall on a file of examples, in constant
 * memory. `path` and `options` are as for ctl_data_read. `notes` is NULL, or takes each of the
 * reader's remarks in one call. */
ctl_status ctl_evaluate_file(const ctl_model *model, const char *path, const char *const *options,
                             const ctl_writer *notes, bool json, char **text, ctl_error *error);

/* ---- Studying the learner ---- */

/* The result of a study. It borrows the configuration that it was made with. */
typedef struct ctl_report ctl_report;

void ctl_report_free(ctl_report *report);
/* Every report has a text and a JSON view. A comparison also has CSV and HTML, and a trace has DOT
 * and HTML. */
ctl_status ctl_report_show(const ctl_report *report, ctl_view view, char **text, ctl_error *error);

/* The concept tree and the answer after each example: positives first, or in the order given. */
ctl_status ctl_trace(const ctl_config *config, const ctl_data *data, bool in_given_order,
                     const ctl_monitor *monitor, ctl_report **report, ctl_error *error);

/* After a small run without errors, looks for another model that fits and is as simple. If there is
 * one, the model gets a note with a string on which they disagree. The arguments are those that it
 * was learned with. */
ctl_status ctl_check_settled(const ctl_config *config, const ctl_data *data,
                             const ctl_monitor *monitor, ctl_model *model, ctl_error *error);

/* The `count` unlabelled strings most worth labelling next, given the model learned from the data.
 * They come from the lines of `pool_path` or, if that is NULL, are made up. Of ctl_data_read's
 * options, only encoding applies. The report's text has one a line, and fewer if there are no more.
 */
ctl_status ctl_ask(const ctl_config *config, const ctl_data *data, const ctl_model *model,
                   const char *pool_path, const char *const *options, size_t count,
                   const ctl_monitor *monitor, ctl_report **report, ctl_error *error);

/* Each array ends with NULL, and a NULL array is an empty one. */
typedef struct ctl_comparison {
    const char *const *files;
    const char *const *configs;  /* none: the default */
    const char *const *filters;  /* none: all that each configuration loads */
    const char *const *settings; /* as for ctl_config_open */
    const char *test_file;       /* for held-out accuracy; or NULL */
    unsigned folds;              /* for the same by cross-validation; or 0 */
    const char *const *reading;  /* options for every file, as for ctl_data_read */
    const ctl_writer *notes;     /* as for ctl_evaluate_file */
} ctl_comparison;

/* Runs each filter with each configuration on each file. Cover filters share one search. */
ctl_status ctl_compare(const ctl_comparison *comparison, const ctl_monitor *monitor,
                       ctl_report **report, ctl_error *error);

/* Runs the configuration's filter on a set-cover file in OR-Library format. */
ctl_status ctl_cover_file(const ctl_config *config, const char *path, bool unit_costs,
                          const ctl_monitor *monitor, ctl_report **report, ctl_error *error);
/* Writes the examples' pool in that format. */
ctl_status ctl_pool_text(const ctl_config *config, const ctl_data *data, const ctl_monitor *monitor,
                         char **text, ctl_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
