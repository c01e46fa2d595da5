/* Parses a command's flags, and prints its help, from one table. */
#include "cli/cli.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FLAGS = 64, FIRST_CODE = 256, SETTING_ROOM = 64 };

typedef struct flag_spec {
    char name[32];
    char letter;
    const char *value, *help;
} flag_spec;

static const flag_spec own_flags[FLAG_COUNT] = {
    [FLAG_CONFIG] = {"config", 'c', "NAME|PATH", "a bundled configuration, or an INI file"},
    [FLAG_SET] = {"set", 0, "SECTION.KEY=VALUE", "override one key of the configuration"},
    [FLAG_OUTPUT] = {"output", 'o', "MODEL", "save the model"},
    [FLAG_AS] = {"as", 0, "FORMAT",
                 "rules (the default), english, json, dot, html, regex, sql or python"},
    [FLAG_LABEL] = {"label", 0, "LABEL", "for regex: the label to match; by default the positive"},
    [FLAG_DIALECT] = {"dialect", 0, "NAME", "for sql: sqlite (the default) or postgres"},
    [FLAG_COLUMN] = {"column", 0, "NAME", "for sql: the strings' column; by default text"},
    [FLAG_CHECK] = {"check", 0, NULL, "test them against the contract, on FILE's strings too"},
    [FLAG_FILE_ORDER] = {"file-order", 0, NULL, "take examples as they come, not positives first"},
    [FLAG_DOT] = {"dot", 0, "FILE", "write the whole tree, deleted nodes included, for Graphviz"},
    [FLAG_HTML] = {"html", 0, "FILE", "write a page with the table and its plots"},
    [FLAG_TEST] = {"test", 0, "FILE", "measure accuracy on these examples"},
    [FLAG_FOLDS] = {"folds", 0, "K", "measure accuracy by K-fold cross-validation"},
    [FLAG_EXPLAIN] = {"explain", 0, NULL, "add the rule, its confidence, and what each step saw"},
    [FLAG_QUESTIONS] = {"count", 'n', "K",
                        "how many strings; by default 1, or no limit if interactive"},
    [FLAG_POOL] = {"pool", 0, "FILE", "choose among these strings, one a line"},
    [FLAG_INTERACTIVE] = {"interactive", 0, NULL, "ask here, and append each answer to FILE"},
    [FLAG_UNICOST] = {"unicost", 0, NULL, "give every column the cost 1"},
    [FLAG_CSV] = {"csv", 0, NULL, "print CSV"},
    [FLAG_ENCODING] = {"encoding", 0, "NAME", "the input's encoding, if it is not UTF-8"},
    [FLAG_FORMAT] = {"format", 0, "FORMAT", "tsv, csv or lines (a string, a space, a label)"},
    [FLAG_SEPARATOR] = {"separator", 0, "CHARACTER", "what separates the columns; or tab"},
    [FLAG_TEXT_COLUMN] = {"text-column", 0, "COLUMN", "the strings' column, by name or number"},
    [FLAG_LABEL_COLUMN] = {"label-column", 0, "COLUMN", "the labels' column"},
    [FLAG_WEIGHT_COLUMN] = {"weight-column", 0, "COLUMN", "a column of example weights"},
    [FLAG_HEADER] = {"header", 0, NULL, "the first row names the columns"},
    [FLAG_NO_HEADER] = {"no-header", 0, NULL, "the first row is an example"},
    [FLAG_CLASS] = {"class", 0, "LABEL=FILE", "a file of strings with this label; repeatable"},
    [FLAG_JSON] = {"json", 0, NULL, "print JSON"},
    [FLAG_HELP] = {"help", 'h', NULL, "print this help"},
};

/* Describes flag number `index`: the command's own, then the learner's. False past the last. */
static bool get_flag(size_t index, flag_spec *spec) {
    const char *name = NULL;
    *spec = index < FLAG_COUNT ? own_flags[index] : (flag_spec){0};
    if (index < FLAG_COUNT)
        return true;
    if (!ctl_learn_option(index - FLAG_COUNT, &name, &spec->value, &spec->help))
        return false;
    for (size_t i = 0; name[i] && i + 1 < sizeof spec->name; i++)
        spec->name[i] = (char)(name[i] == '_' ? '-' : name[i]);
    return true;
}

static bool takes(const command *command, size_t index) {
    return index == FLAG_HELP ||
           (command->flags & TAKES(index < FLAG_COUNT ? index : FLAG_LEARNER));
}

void print_help(const command *command) {
    printf("Usage: ctl %s %s [OPTION]...\n%s.\n\n", command->name, command->operands,
           command->summary);
    flag_spec spec;
    for (size_t i = 0; get_flag(i, &spec); i++) {
        if (!takes(command, i))
            continue;
        int width = spec.letter ? printf("  -%c, ", spec.letter) : printf("      ");
        width += printf("--%s %s", spec.name, spec.value ? spec.value : "");
        printf("%*s  %s\n", width < 30 ? 30 - width : 0, "", spec.help);
    }
}

/* The flags of one command, as getopt_long wants them. */
typedef struct grammar {
    flag_spec specs[MOST_FLAGS];
    struct option options[MOST_FLAGS + 1];
    char letters[2 * MOST_FLAGS + 3];
    size_t by_letter[FIRST_CODE];
} grammar;

static void build_grammar(const command *command, grammar *grammar) {
    struct option *option = grammar->options;
    char *letters = stpcpy(grammar->letters, "-:"); /* operands in place; no messages */
    for (size_t i = 0; i < MOST_FLAGS && get_flag(i, &grammar->specs[i]); i++) {
        const flag_spec *spec = &grammar->specs[i];
        if (!takes(command, i))
            continue;
        *option++ = (struct option){spec->name, spec->value != NULL, NULL, FIRST_CODE + (int)i};
        grammar->by_letter[(unsigned char)spec->letter] = i;
        if (spec->letter)
            letters += snprintf(letters, 3, "%c%s", spec->letter, spec->value ? ":" : "");
    }
}

static bool make_room(arguments *arguments, int count, char **words) {
    size_t bytes = 1;
    for (int i = 0; i < count; i++)
        bytes += strlen(words[i]) + SETTING_ROOM;
    size_t most = bytes; /* a word such as -hhh gives a flag for each byte */
    const char **all = calloc((FLAG_COUNT + 2) * most, sizeof *all);
    arguments->operands.at = all;
    for (size_t i = 0; all && i < FLAG_COUNT; i++)
        arguments->flags[i].at = all + (i + 1) * most;
    arguments->reading.at = all ? all + (FLAG_COUNT + 1) * most : NULL;
    arguments->text = malloc(bytes);
    return all && arguments->text;
}

static void append(list *list, const char *value) {
    list->at[list->count++] = value;
}

/* Writes a reading flag at `text` as an option, and returns the room after it. */
static char *add_reading(arguments *arguments, size_t index, const char *value, char *text) {
    if (index == FLAG_HEADER || index == FLAG_NO_HEADER) {
        append(&arguments->reading, index == FLAG_HEADER ? "header=yes" : "header=no");
        return text;
    }
    append(&arguments->reading, text);
    return text + 1 +
           snprintf(text, strlen(value) + SETTING_ROOM, "%s=%s", own_flags[index].name, value);
}

static ctl_status read_flags(const grammar *grammar, int count, char **words, run *run) {
    arguments *arguments = &run->arguments;
    char *text = arguments->text;
    for (;;) {
        const char *word = words[optind];
        int code = getopt_long(count, words, grammar->letters, grammar->options, NULL);
        if (code == -1)
            return CTL_OK;
        if (code == '?' || code == ':')
            return fail(run, CTL_BAD_ARGUMENT,
                        code == '?' ? "unknown option '%s'" : "option '%s' needs a value", word);
        size_t index = code < FIRST_CODE ? grammar->by_letter[code] : (size_t)code - FIRST_CODE;
        const char *value = optarg ? optarg : "";
        if (code == 1) {
            append(&arguments->operands, value);
        } else if (index < FLAG_COUNT) {
            append(&arguments->flags[index], value);
            if (index >= FLAG_ENCODING && index <= FLAG_CLASS)
                text = add_reading(arguments, index, value, text);
        } else {
            append(&arguments->flags[FLAG_SET], text);
            text += 1 + snprintf(text, strlen(value) + SETTING_ROOM, "learn.%s=%s",
                                 grammar->specs[index].name, value);
        }
    }
}

ctl_status parse_arguments(const command *command, int count, char **words, run *run) {
    grammar grammar = {0};
    build_grammar(command, &grammar);
    if (!make_room(&run->arguments, count, words))
        return fail(run, CTL_NO_MEMORY, "out of memory");
    TRY(read_flags(&grammar, count, words, run));
    list *operands = &run->arguments.operands;
    while (optind < count)
        append(operands, words[optind++]);
    /* --class stands in for FILE, the last operand, where that is required. */
    size_t by_class = given(&run->arguments, FLAG_CLASS) && command->fewest == command->most;
    if (given(&run->arguments, FLAG_HELP) ||
        (operands->count + by_class >= command->fewest && operands->count <= command->most))
        return CTL_OK;
    return fail(run, CTL_BAD_ARGUMENT, "usage: ctl %s %s", command->name, command->operands);
}

void free_arguments(arguments *arguments) {
    free(arguments->operands.at);
    free(arguments->text);
}
