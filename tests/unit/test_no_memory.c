/* Fails each allocation of each task in turn. The task must report that memory ran out, or give
 * what it gives with enough memory; either way it must free all that it took. */
#include "allocator.h"
#include "support.h"

#include "base/file.h"

#include <locale.h>
#include <stdio.h>
#include <unistd.h>

static const char *const files[][2] = {
    {"bits.txt", "10 +\n110 +\n011 +\n01 -\n00 -\n0 -\n"},
    {"names.csv", "Some file names\n\nid,text,label\n1,a.c,code\n2,\"b,e\xcc\x81.c\",Code\n"
                  "3,main.c,code\n4,x.c,code\n5,IMG1,photo\n6,IMG22,photo\n7,IMG3,photo\n"
                  "8,IMG40,photo\n9,notes,other\n10,todo,other\n11,,other\n12,read me,other\n"},
    {"strings.txt", "a.c\nIMG7\ne\xcc\x81\n\nAB-12\n"},
    {"inner.rules", "if S[1] then +\nelse -\n"},
    {"own.rules", "if ticket% -> inner then a\nif vowels_RUN[2] -> NOT -> SUFFIX[\".c\"] then b\n"
                  "if inner then b\nelse c\n"},
    {"plain.rules", "if vowels_RUN[2] -> SUFFIX[\".c\"] then code\nif inner then b\nelse c\n"},
    {"own.ini", "[config]\nextends = general\n[predicate ticket]\nplugin = regex\n"
                "pattern = ^[A-Z]+-\ntrim = on\n[predicate inner]\nplugin = concept\n"
                "model = inner.rules\n[predicate vowels]\nplugin = text\ncharacters = aeiou\n"},
    {"ffi.ini", "[config]\nextends = paper\n[predicate digit]\nplugin = ffi\nlibrary = libc.so.6\n"
                "symbol = isdigit\nsignature = int(last char)\n"},
};

/* Made with enough memory, for the tasks to start from. */
typedef struct given {
    char folder[32];
    locale_t locale; /* for ffi: glibc calls a locale missing if it has no memory to load it */
    ctl_config *paper, *exact, *local, *general, *own, *usual;
    ctl_data *bits, *names, *clean, *noisy;
    ctl_model *learned, *written, *plain;
} given;

/* What a task made. It is put into words once memory is back. */
typedef struct outcome {
    ctl_config *config;
    ctl_data *data;
    ctl_model *model;
    char *text;
    const char *file;
    char output[4096];
} outcome;

typedef ctl_status task(const given *given, int variant, outcome *made, ctl_error *error);

static void add_text(buffer *out, char *text) {
    buffer_puts(out, text ? text : "");
    ctl_free(text);
}

/* Frees the outcome. */
static void describe(const given *given, outcome *made, buffer *out) {
    char *text = NULL;
    if (made->config) {
        ASSERT_OK(ctl_config_describe(made->config, true, &text, &test_error));
        add_text(out, text);
        ASSERT_OK(ctl_learn(made->config, given->bits, NULL, &made->model, &test_error));
    }
    if (made->data) {
        for (size_t i = 0; ctl_data_note(made->data, i); i++)
            buffer_puts(out, ctl_data_note(made->data, i));
        ASSERT_OK(ctl_learn(given->general, made->data, NULL, &made->model, &test_error));
    }
    if (made->model) {
        ASSERT_OK(ctl_model_to_text(made->model, &text, &test_error));
        add_text(out, text);
        for (size_t i = 0; ctl_model_note(made->model, i); i++)
            buffer_puts(out, ctl_model_note(made->model, i));
    }
    if (made->file)
        ASSERT_OK(file_read(made->file, 1 << 20, out, &test_error));
    buffer_puts(out, made->output);
    add_text(out, made->text);
    ctl_model_free(made->model);
    ctl_data_free(made->data);
    ctl_config_free(made->config);
}

typedef struct trial {
    const given *given;
    task *task;
    int variant;
    const char *expected;
    size_t allowed;
    bool lasting;
} trial;

static void blame(const trial *trial, const char *fault) {
    fail_msg("variant %d, failing allocation %zu%s: %s", trial->variant, trial->allowed + 1,
             trial->lasting ? " and all after it" : "", fault);
}

/* False if the task needed no more allocations than it was allowed. */
static bool attempt(const trial *trial) {
    outcome made = {0};
    ctl_error error = {0};
    buffer found = {0};
    allocator_fail_after(trial->allowed, trial->lasting);
    ctl_status status = trial->task(trial->given, trial->variant, &made, &error);
    bool starved = allocator_recover();
    describe(trial->given, &made, &found);
    if (status == CTL_OK && strcmp(buffer_text(&found), trial->expected) != 0)
        blame(trial, "a different result");
    if (status != CTL_OK && (error.status != status || !strstr(error.message, "memory")))
        blame(trial, error.message);
    buffer_free(&found);
    return starved;
}

/* The C library keeps some blocks for reuse, so a leak is growth that comes again and again. */
static bool leaks(const trial *trial) {
    for (int i = 0; i < 3; i++) {
        long before = allocator_live_blocks();
        attempt(trial);
        if (allocator_live_blocks() <= before)
            return false;
    }
    return true;
}

enum { WITH_FFI = 2 };

static ctl_status configure(const given *given, int variant, outcome *made, ctl_error *error) {
    (void)given;
    const char *const settings[] = {"learn.depth=3", NULL};
    const char *const names[] = {NULL, "own.ini", [WITH_FFI] = "ffi.ini"};
    return ctl_config_open(names[variant], settings, NULL, &made->config, error);
}

/* Large enough for samples, a pilot and threads. */
static ctl_status learn_from_many(const given *given, int noisy, outcome *made, ctl_error *error) {
    return ctl_learn(given->usual, noisy ? given->noisy : given->clean, NULL, &made->model, error);
}

static ctl_status learn_in_steps(const given *given, int variant, outcome *made, ctl_error *error) {
    (void)variant;
    ctl_learner *learner = NULL;
    ctl_status status = ctl_learner_new(given->paper, NULL, &learner, error);
    for (size_t i = 0; status == CTL_OK && i < 3; i++)
        status = ctl_learner_add(learner, &"1100"[i], 2, i < 2 ? "+" : "-", 1, error);
    if (status == CTL_OK)
        status = ctl_learner_model(learner, &made->model, error);
    ctl_learner_free(learner);
    return status;
}

static void fail_each_allocation(const given *given, task *task, int variant) {
    if (!allocator_is_replaced())
        skip();
    allocator_keep_chunks(task == learn_from_many || task == learn_in_steps);
    outcome made = {0};
    buffer expected = {0};
    ASSERT_OK(task(given, variant, &made, &test_error));
    describe(given, &made, &expected);
    /* The ffi plugin calls newlocale, in which glibc leaks if two allocations in a row fail. */
    bool once_only = task == configure && variant == WITH_FFI;
    for (int lasting = 0; lasting <= !once_only; lasting++) {
        trial trial = {given, task, variant, buffer_text(&expected), 0, lasting};
        for (long before = allocator_live_blocks(); attempt(&trial); trial.allowed++) {
            if (allocator_live_blocks() > before && leaks(&trial))
                blame(&trial, "a leak");
            before = allocator_live_blocks();
        }
        assert_true(trial.allowed > 0);
    }
    buffer_free(&expected);
}

static ctl_status read_examples(const given *given, int variant, outcome *made, ctl_error *error) {
    (void)given;
    const char *const options[] = {"class=more=strings.txt", "encoding=latin1", NULL};
    ctl_data *data = NULL;
    TRY(ctl_data_new(&data, error));
    ctl_status status =
        ctl_data_read(data, variant ? "bits.txt" : "names.csv", variant ? options : NULL, error);
    if (status == CTL_OK)
        made->data = data;
    else
        ctl_data_free(data);
    return status;
}

static ctl_status learn(const given *given, int variant, outcome *made, ctl_error *error) {
    const ctl_config *configs[] = {given->paper, given->exact, given->general, given->own,
                                   given->local};
    return ctl_learn(configs[variant], variant == 2 ? given->names : given->bits, NULL,
                     &made->model, error);
}

static ctl_status save(const given *given, int variant, outcome *made, ctl_error *error) {
    made->file = "saved.json";
    return ctl_model_save(variant ? given->written : given->learned, made->file, error);
}

static ctl_status load(const given *given, int variant, outcome *made, ctl_error *error) {
    const char *const paths[] = {"learned.json", "written.json", "own.rules"};
    return ctl_model_load(paths[variant], variant == 2 ? given->own : NULL, &made->model, error);
}

static ctl_status show(const given *given, int variant, outcome *made, ctl_error *error) {
    ctl_view view = (ctl_view)(variant < CTL_VIEW_CSV ? variant : variant + 1);
    return ctl_model_show(given->learned, view, &made->text, error);
}

static ctl_status export(const given *given, int target, outcome *made, ctl_error *error) {
    return ctl_model_export(given->plain, (ctl_target)target, "code", &made->text, error);
}

static int keep_output(void *user, const char *bytes, size_t count) {
    outcome *made = user;
    if (strlen(made->output) + count >= sizeof made->output)
        return ENOSPC;
    strncat(made->output, bytes, count);
    return 0;
}

static ctl_status predict(const given *given, int answer, outcome *made, ctl_error *error) {
    return ctl_predict_file(given->written, "strings.txt", NULL, (ctl_answer)answer,
                            &(ctl_writer){keep_output, made}, error);
}

static ctl_status evaluate(const given *given, int json, outcome *made, ctl_error *error) {
    return ctl_evaluate_file(given->learned, "names.csv", NULL, &(ctl_writer){keep_output, made},
                             json, &made->text, error);
}

static ctl_status recount(const given *given, int variant, outcome *made, ctl_error *error) {
    TRY(load(given, variant, made, error));
    ctl_status status = ctl_model_recount(made->model, given->names, error);
    if (status != CTL_OK) {
        ctl_model_free(made->model);
        made->model = NULL;
    }
    return status;
}

static ctl_status check_settled(const given *given, int variant, outcome *made, ctl_error *error) {
    TRY(learn(given, variant, made, error));
    return ctl_check_settled(given->paper, given->bits, NULL, made->model, error);
}

#define SURVIVES(task, variants)                                                                   \
    static void task##_survives_each_failed_allocation(void **state) {                             \
        for (int variant = 0; variant < (variants); variant++)                                     \
            fail_each_allocation(*state, task, variant);                                           \
    }

SURVIVES(configure, 3)
SURVIVES(read_examples, 2)
SURVIVES(learn, 5)
SURVIVES(learn_from_many, 2)
SURVIVES(learn_in_steps, 1)
SURVIVES(save, 2)
SURVIVES(load, 3)
SURVIVES(show, CTL_VIEW_HTML) /* a model has every view but CSV */
SURVIVES(export, CTL_TARGET_PYTHON + 1)
SURVIVES(predict, CTL_ANSWER_JSON + 1)
SURVIVES(evaluate, 2)
SURVIVES(recount, 1)
SURVIVES(check_settled, 1)

static ctl_data *data_in(const char *path) {
    ctl_data *data = NULL;
    ASSERT_OK(ctl_data_new(&data, &test_error));
    ASSERT_OK(ctl_data_read(data, path, NULL, &test_error));
    return data;
}

/* Binary strings, positive if they start with 10, but for every `flip`th. */
static ctl_data *many_examples(uint32_t count, uint32_t flip) {
    enum { DIGITS = 16 };
    ctl_data *data = NULL;
    ASSERT_OK(ctl_data_new(&data, &test_error));
    for (uint32_t i = 0; i < count; i++) {
        char text[DIGITS];
        uint32_t bits = i * UINT32_C(2654435761);
        for (int j = 0; j < DIGITS; j++)
            text[j] = bits >> (31 - j) & 1 ? '1' : '0';
        bool positive = (bits >> 30 == 2) != (i % flip == flip - 1);
        ASSERT_OK(ctl_data_add(data, text, DIGITS, positive ? "+" : "-", 1, &test_error));
    }
    return data;
}

static int set_up(void **state) {
    static given given = {"/tmp/conceptree-XXXXXX"};
    assert_true(mkdtemp(given.folder) && chdir(given.folder) == 0);
    for (size_t i = 0; i < CTL_COUNT(files); i++)
        ASSERT_OK(ctl_save_text(files[i][1], files[i][0], &test_error));
    given.locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    given.paper = open_config("paper", NULL);
    given.exact = open_config("paper", "learn.filter=exact", NULL);
    given.local = open_config("paper", "learn.filter=local", NULL);
    given.general = open_config("general", "learn.keep_examples=on", NULL);
    given.own = open_config("own.ini", NULL);
    given.usual = open_config(NULL, "learn.threads=2", NULL);
    given.clean = many_examples(10000, UINT32_MAX);
    given.noisy = many_examples(21000, 53);
    given.bits = data_in("bits.txt");
    given.names = data_in("names.csv");
    ASSERT_OK(ctl_learn(given.general, given.names, NULL, &given.learned, &test_error));
    ASSERT_OK(ctl_model_load("own.rules", given.own, &given.written, &test_error));
    ASSERT_OK(ctl_model_load("plain.rules", given.own, &given.plain, &test_error));
    ASSERT_OK(ctl_model_save(given.learned, "learned.json", &test_error));
    ASSERT_OK(ctl_model_save(given.written, "written.json", &test_error));
    *state = &given;
    return 0;
}

static int tear_down(void **state) {
    const char *const saved[] = {"learned.json", "written.json", "saved.json"};
    for (size_t i = 0; i < CTL_COUNT(files); i++)
        remove(files[i][0]);
    for (size_t i = 0; i < CTL_COUNT(saved); i++)
        remove(saved[i]);
    return rmdir(((given *)*state)->folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(configure_survives_each_failed_allocation),
        cmocka_unit_test(read_examples_survives_each_failed_allocation),
        cmocka_unit_test(learn_survives_each_failed_allocation),
        cmocka_unit_test(learn_from_many_survives_each_failed_allocation),
        cmocka_unit_test(learn_in_steps_survives_each_failed_allocation),
        cmocka_unit_test(check_settled_survives_each_failed_allocation),
        cmocka_unit_test(save_survives_each_failed_allocation),
        cmocka_unit_test(load_survives_each_failed_allocation),
        cmocka_unit_test(show_survives_each_failed_allocation),
        cmocka_unit_test(export_survives_each_failed_allocation),
        cmocka_unit_test(predict_survives_each_failed_allocation),
        cmocka_unit_test(evaluate_survives_each_failed_allocation),
        cmocka_unit_test(recount_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
