/* Joins the phrases that node types supply. */
#include "render/english.h"

#include <inttypes.h>

/* Writes a phrase, with the arguments in place of {n}, {m} and {text}. */
static void write_phrase(context *context, const char *phrase, const ctl_args *args) {
    while (*phrase) {
        if (strncmp(phrase, "{n}", 3) == 0 || strncmp(phrase, "{m}", 3) == 0) {
            buffer_printf(context->out, "%" PRId64, phrase[1] == 'n' ? args->n : args->m);
            phrase += 3;
        } else if (strncmp(phrase, "{text}", 6) == 0) {
            context->host.quote(&context->host, CTL_ENGLISH, args->text);
            phrase += 6;
        } else {
            buffer_add(context->out, phrase++, 1);
        }
    }
}

static void write_negation(context *context, const step *step) {
    static const char *const verbs[][2] = {{"is ", "is not "},
                                           {"has ", "does not have "},
                                           {"matches ", "does not match "},
                                           {"passes ", "fails "},
                                           {"contains ", "does not contain "},
                                           {"starts ", "does not start "},
                                           {"ends ", "does not end "}};
    const char *phrase = step->type->def.english;
    for (size_t i = 0; i < CTL_COUNT(verbs); i++)
        if (strncmp(phrase, verbs[i][0], strlen(verbs[i][0])) == 0) {
            buffer_puts(context->out, verbs[i][1]);
            write_phrase(context, phrase + strlen(verbs[i][0]), &step->args);
            return;
        }
    buffer_puts(context->out, "is not one that ");
    write_phrase(context, phrase, &step->args);
}

/* Offers the steps to their types' own wording, if they all have the same. */
static bool write_described(context *context, path path) {
    ctl_step steps[PATH_LIMIT];
    const ctl_node_type *first = &path.steps[0].type->def;
    for (size_t i = 0; i < path.count; i++) {
        const step *step = &path.steps[i];
        if (!first->describe || step->type->def.describe != first->describe)
            return false;
        steps[i] = (ctl_step){step->type->def.state, step->args, step->negated, step_trims(step)};
    }
    size_t before = context->out->bytes.count;
    bool described = first->describe(&context->host, steps, path.count);
    if (!described)
        buffer_truncate(context->out, before);
    return described;
}

static void write_step(context *context, const step *step) {
    const ctl_node_type *def = &step->type->def;
    if (write_described(context, (path){step, 1}))
        return;
    if (step->negated && !def->english_not)
        write_negation(context, step);
    else
        write_phrase(context, step->negated ? def->english_not : def->english, &step->args);
}

/* "A and B; without its first character, it C, D and E". */
static void write_steps(context *context, path path) {
    for (size_t i = 0; i < path.count; i++) {
        const step *step = &path.steps[i];
        if (i > 0 && step_trims(step - 1)) {
            const char *rest = step[-1].type->def.english_rest;
            buffer_puts(context->out, "; ");
            write_phrase(context, rest ? rest : "with that trimmed", &step[-1].args);
            buffer_puts(context->out, ", it ");
        } else if (i > 0) {
            buffer_puts(context->out, i + 1 == path.count || step_trims(step) ? " and " : ", ");
        }
        write_step(context, step);
    }
}

void english_path(buffer *out, path path) {
    ctl_error ignored;
    context context;
    context_init(&context, &ignored);
    context.out = out;
    if (path.count == 0)
        buffer_puts(out, "is anything");
    else if (!write_described(&context, path))
        write_steps(&context, path);
    out->failed |= context.failed && ignored.status == CTL_NO_MEMORY;
    context_free(&context);
}

void english_step(buffer *out, const step *step) {
    english_path(out, (path){step, 1});
}
