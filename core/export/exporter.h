/* What the files of an export share. Plugins write each step; these files join the steps. */
#pragma once

#include "model/model.h"

/* The residual at some step of a path, as the target sees it. */
typedef struct residual {
    bool whole;
    /* SQL and Python: `base` without so many characters at each end, which `subject` spells. Runs
     * of trims are summed, so that they don't nest. */
    const char *base, *subject;
    size_t front, back;
    /* PCRE: as in ctl_form, and the removed characters as the inside of a class. */
    const char *gap, *end, *removed;
} residual;

typedef struct exporter {
    context context; /* first, so that a ctl_host pointer is an exporter pointer */
    ctl_language language;
    const residual *residual; /* of the step being written */
    arena text;
    bool out_of_memory;
    size_t models; /* how many have been given a name */

    string_set set_names;
    VEC(const char *) set_forms; /* what stands for each of those sets */
    string_set defined;          /* what is in `definitions` already */
    buffer definitions;          /* large sets, and Python's helpers */
} exporter;

/* steps.c */
/* Moves the buffer's text into the exporter. Running out of memory is noted, and gives "". */
const char *export_keep(exporter *exporter, buffer *text);
const char *export_format(exporter *exporter, const char *format, ...) CTL_PRINTF(2);
residual residual_whole(const char *subject);
ctl_status export_test(exporter *exporter, buffer *out, const step *step, const residual *residual);
/* Asks for the step's trim: form->cuts, or else the expression in `written`. */
ctl_status export_trim(exporter *exporter, const step *step, const residual *residual,
                       ctl_form *form, const char **written);
/* Writes a path as a condition in SQL or Python. */
ctl_status export_condition(exporter *exporter, buffer *out, path path, residual residual);

/* literals.c */
/* A string; in PCRE, a pattern for it. */
void export_literal(buffer *out, ctl_language language, ctl_word word);
/* One character of a regular expression, in a class or outside. */
void export_regex_code(buffer *out, ctl_language language, int32_t code);
void export_utf8(buffer *out, int32_t code);
/* A finished pattern, as the target takes it. Frees `pattern`. */
void export_pattern(buffer *out, ctl_language language, buffer *pattern);
void export_quote_pattern(ctl_host *host, ctl_word word);

/* sets.c */
void export_quote_set(ctl_host *host, const ctl_character_set *set);

/* One file a target: the whole export, and the test that an inner model gives a label. */
ctl_status pcre_export(exporter *exporter, buffer *out, const ctl_model *model, const char *name);
ctl_status pcre_inner(exporter *exporter, buffer *out, const ctl_model *model, size_t label);
ctl_status sql_export(exporter *exporter, buffer *out, const ctl_model *model, const char *name);
ctl_status sql_inner(exporter *exporter, buffer *out, const ctl_model *model, size_t label);
ctl_status python_export(exporter *exporter, buffer *out, const ctl_model *model, const char *name);
ctl_status python_inner(exporter *exporter, buffer *out, const ctl_model *model, size_t label);
void python_define(ctl_host *host, const char *code);
