/* The ask command, and its dialogue. */
#include "cli/cli.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct dialogue {
    unsigned skipped; /* since the last answer; they are the first questions to come up again */
    bool over;
    char *line;
    size_t room;
} dialogue;

/* Reads the file again, and learns from it. */
static ctl_status learn_afresh(run *run) {
    ctl_model_free(run->model);
    ctl_data_free(run->data);
    run->model = NULL;
    TRY(read_data(run, operand(&run->arguments, 0)));
    ctl_status learned = ctl_learn(run->config, run->data, run->monitor, &run->model, &run->error);
    return learned == CTL_UNCOVERED ? CTL_OK : learned;
}

/* Leaves the questions in run->text. */
static ctl_status find_questions(run *run, unsigned count, ctl_view view) {
    ctl_report_free(run->report);
    ctl_free(run->text);
    run->text = NULL;
    TRY(ctl_ask(run->config, run->data, run->model, given(&run->arguments, FLAG_POOL),
                run->arguments.reading.at, count, run->monitor, &run->report, &run->error));
    return ctl_report_show(run->report, view, &run->text, &run->error);
}

static void say(const char *text) {
    write_output(NULL, text, strlen(text));
}

static void prompt(const run *run, const char *question) {
    enum { MOST_LISTED = 10 };
    size_t count = ctl_model_label_count(run->model);
    say("\"");
    say(question);
    say("\" [");
    for (size_t i = 0; i < count && i < MOST_LISTED; i++) {
        say(i ? ", " : "");
        say(ctl_model_label(run->model, i));
    }
    say(count > MOST_LISTED ? ", ...]? " : "]? ");
}

/* A mistyped label would go into the user's file, so a new one must be asked for with '='. */
static const char *find_label(const run *run, const char *answer) {
    for (size_t i = 0; i < ctl_model_label_count(run->model); i++)
        if (strcasecmp(answer, ctl_model_label(run->model, i)) == 0)
            return ctl_model_label(run->model, i);
    return answer[0] == '=' && answer[1] ? answer + 1 : NULL;
}

/* NULL if the question is skipped, or the dialogue is over. */
static const char *read_label(const run *run, dialogue *dialogue, const char *question) {
    for (;;) {
        prompt(run, question);
        dialogue->over = getline(&dialogue->line, &dialogue->room, stdin) < 0;
        if (dialogue->over)
            return NULL;
        char *answer = dialogue->line + strspn(dialogue->line, " \t");
        for (size_t end = strlen(answer); end > 0 && strchr(" \t\r\n", answer[end - 1]);)
            answer[--end] = '\0';
        const char *label = find_label(run, answer);
        dialogue->over = !label && (strcmp(answer, "q") == 0 || strcmp(answer, "quit") == 0);
        if (label || dialogue->over || !*answer)
            return label;
        say("That is not one of the labels; =NAME adds a new one.\n");
    }
}

static ctl_status ask_one(run *run, dialogue *dialogue) {
    TRY(find_questions(run, dialogue->skipped + 1, CTL_VIEW_TEXT));
    char *rest = run->text;
    char *question = NULL;
    for (unsigned i = 0; i <= dialogue->skipped; i++)
        question = strsep(&rest, "\n");
    dialogue->over = !rest;
    if (dialogue->over)
        say("There is nothing more to ask.");
    const char *label = dialogue->over ? NULL : read_label(run, dialogue, question);
    dialogue->skipped = label ? 0 : dialogue->skipped + 1;
    if (!label)
        return CTL_OK;
    hold_interrupts(true);
    ctl_status appended = ctl_data_append(operand(&run->arguments, 0), run->arguments.reading.at,
                                          question, strlen(question), label, &run->error);
    hold_interrupts(false);
    TRY(appended);
    ctl_free(run->text);
    run->text = NULL;
    TRY(learn_afresh(run));
    return print_view(run, CTL_VIEW_TEXT);
}

static ctl_status converse(run *run, unsigned most) {
    const char *pool = given(&run->arguments, FLAG_POOL);
    if (strcmp(operand(&run->arguments, 0), "-") == 0 || (pool && strcmp(pool, "-") == 0))
        return fail(run, CTL_BAD_ARGUMENT,
                    "--interactive reads answers from standard input, so it needs files");
    TRY(ctl_check_writable(operand(&run->arguments, 0), &run->error));
    TRY(learn_afresh(run));
    TRY(print_view(run, CTL_VIEW_TEXT));
    say("Answer with a label; an empty line skips, and q ends.\n");
    dialogue dialogue = {0};
    ctl_status status = CTL_OK;
    for (unsigned i = 0; i < most && !dialogue.over && status == CTL_OK; i++)
        status = ask_one(run, &dialogue);
    say(dialogue.over ? "\n" : "");
    free(dialogue.line);
    return status;
}

ctl_status run_ask(run *run) {
    bool interactive = given(&run->arguments, FLAG_INTERACTIVE);
    unsigned count = interactive ? UINT_MAX : 1;
    TRY(read_count(run, FLAG_QUESTIONS, "-n", 1, &count));
    TRY(open_config(run));
    if (interactive)
        return converse(run, count);
    TRY(learn_afresh(run));
    return print_text(
        run, find_questions(run, count,
                            given(&run->arguments, FLAG_JSON) ? CTL_VIEW_JSON : CTL_VIEW_TEXT));
}
