/* Scores a model on a file of examples: accuracy, the confusion matrix, precision and recall. */
#include "base/json.h"
#include "base/number.h"
#include "data/reading.h"
#include "render/grid.h"
#include "render/outcomes.h"

enum { WIDEST_MATRIX = 30 };

typedef struct score {
    const ctl_model *model;
    size_t columns;     /* the model's labels */
    string_set labels;  /* those, then any others in the file */
    VEC(size_t) matrix; /* by true label, then by the outcomes' column */
    size_t examples, right;
    outcomes outcomes; /* the matrix as it is counted, before spellings are merged */
} score;

static ctl_status find_row(score *score, ctl_word label, size_t *row, ctl_error *error) {
    size_t known = score->labels.words.count;
    TRY(allocated(string_set_add(&score->labels, label, row), error));
    if (*row < known)
        return CTL_OK;
    if (known == LABEL_LIMIT)
        return FAIL(error, CTL_BAD_INPUT, "more than the limit of %d labels", LABEL_LIMIT);
    for (size_t i = 0; i < score->outcomes.columns; i++)
        TRY(allocated(VEC_PUSH(score->matrix, 0), error));
    return CTL_OK;
}

static ctl_status merge_spelling(score *score, size_t spelling, ctl_word label, ctl_error *error) {
    size_t actual = 0;
    TRY(find_row(score, label, &actual, error));
    size_t width = score->outcomes.columns;
    const size_t *counts = &score->outcomes.counts.at[spelling * width];
    for (size_t i = 0; i < width; i++) {
        score->matrix.at[actual * width + i] += counts[i];
        score->examples += counts[i];
    }
    score->right += actual < score->columns ? counts[score->outcomes.column_of[actual]] : 0;
    return CTL_OK;
}

static ctl_status count_file(score *score, const char *path, const char *const *options,
                             ctl_error *error) {
    const string_set *known = &score->model->labels;
    outcomes *outcomes = &score->outcomes;
    TRY(outcomes_count(outcomes, score->model, path, options, error));
    for (size_t i = 0, row = 0; i < score->columns; i++)
        TRY(find_row(score, known->words.at[i], &row, error));
    ctl_word *names = calloc(outcomes->spellings.each.count, sizeof *names);
    TRY(allocated(names, error));
    ctl_status status =
        spellings_settle(&outcomes->spellings, known, names, &outcomes->notes, error);
    for (size_t i = 0; status == CTL_OK && i < outcomes->spellings.each.count; i++)
        status = merge_spelling(score, i, names[i], error);
    free(names);
    return status;
}

static size_t cell(const score *score, size_t actual, size_t predicted) {
    const outcomes *outcomes = &score->outcomes;
    size_t column = predicted < score->columns ? outcomes->column_of[predicted] : 0;
    return column ? score->matrix.at[actual * outcomes->columns + column] : 0;
}

typedef struct label_counts {
    size_t right, actual, predicted;
} label_counts;

static label_counts count_label(const score *score, size_t label) {
    label_counts counts = {cell(score, label, label), 0, 0};
    for (size_t other = 0; other < score->labels.words.count; other++) {
        counts.actual += cell(score, label, other);
        counts.predicted += cell(score, other, label);
    }
    return counts;
}

static void write_share(buffer *out, size_t part, size_t whole) {
    if (whole)
        number_write_percent(out, (double)part / (double)whole);
    else
        buffer_puts(out, "n/a");
}

static void write_labels(buffer *out, const score *score) {
    grid grid = {0};
    buffer_puts(grid_row(&grid, ALIGN_LEFT), "label");
    buffer_puts(grid_cell(&grid, ALIGN_RIGHT), "examples");
    buffer_puts(grid_cell(&grid, ALIGN_RIGHT), "precision");
    buffer_puts(grid_cell(&grid, ALIGN_RIGHT), "recall");
    for (size_t i = 0; i < score->labels.words.count; i++) {
        label_counts counts = count_label(score, i);
        word_show(grid_row(&grid, ALIGN_LEFT), score->labels.words.at[i]);
        buffer_printf(grid_cell(&grid, ALIGN_RIGHT), "%zu", counts.actual);
        write_share(grid_cell(&grid, ALIGN_RIGHT), counts.right, counts.predicted);
        write_share(grid_cell(&grid, ALIGN_RIGHT), counts.right, counts.actual);
        if (i >= score->columns)
            buffer_puts(grid_cell(&grid, ALIGN_LEFT), "(the model does not know this label)");
    }
    grid_write(out, &grid);
}

static void write_matrix(buffer *out, const score *score) {
    grid grid = {0};
    buffer_puts(grid_row(&grid, ALIGN_LEFT), "true \\ predicted");
    for (size_t j = 0; j < score->columns; j++)
        word_show(grid_cell(&grid, ALIGN_RIGHT), score->labels.words.at[j]);
    for (size_t i = 0; i < score->labels.words.count; i++) {
        word_show(grid_row(&grid, ALIGN_LEFT), score->labels.words.at[i]);
        for (size_t j = 0; j < score->columns; j++)
            buffer_printf(grid_cell(&grid, ALIGN_RIGHT), "%zu", cell(score, i, j));
    }
    grid_write(out, &grid);
}

static void write_report(buffer *out, const score *score) {
    buffer_puts(out, "accuracy ");
    write_share(out, score->right, score->examples);
    buffer_printf(out, " (%zu of %zu)\n\n", score->right, score->examples);
    write_labels(out, score);
    buffer_puts(out, "\n");
    if (score->columns <= WIDEST_MATRIX)
        write_matrix(out, score);
    else
        buffer_puts(out, "The confusion matrix is too wide to print; --json gives it.\n");
}

static json_t *json_share(size_t part, size_t whole) {
    return whole ? json_real((double)part / (double)whole) : json_null();
}

static json_t *json_report(const score *score) {
    json_t *labels = json_array();
    json_t *confusion = json_object();
    for (size_t i = 0; i < score->labels.words.count; i++) {
        const char *name = score->labels.words.at[i].text;
        label_counts counts = count_label(score, i);
        json_t *label =
            json_with_count(json_pack("{ss}", "label", name), "examples", counts.actual);
        label = json_with_key(label, "precision", json_share(counts.right, counts.predicted));
        label = json_with_key(label, "recall", json_share(counts.right, counts.actual));
        labels = json_with_item(labels, label);
        json_t *row = json_object();
        for (size_t j = 0; j < score->columns; j++)
            if (cell(score, i, j))
                row = json_with_count(row, score->labels.words.at[j].text, cell(score, i, j));
        confusion = json_with_key(confusion, name, row);
    }
    json_t *json = json_with_count(json_object(), "examples", score->examples);
    json = json_with_key(json, "accuracy", json_share(score->right, score->examples));
    return json_with_key(json_with_key(json, "labels", labels), "confusion", confusion);
}

ctl_status ctl_evaluate_file(const ctl_model *model, const char *path, const char *const *options,
                             const ctl_writer *notes, bool json, char **text, ctl_error *error) {
    score score = {.model = model, .columns = ctl_model_label_count(model)};
    buffer out = {0};
    ctl_status status = count_file(&score, path, options, error);
    notes_write(&score.outcomes.notes, notes);
    if (status == CTL_OK && json)
        json_write(&out, json_report(&score));
    else if (status == CTL_OK)
        write_report(&out, &score);
    string_set_free(&score.labels);
    free(score.matrix.at);
    outcomes_free(&score.outcomes);
    return buffer_finish(&out, status, text, error);
}
