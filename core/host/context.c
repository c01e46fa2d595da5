/* The services that plugins get from the host. */
#include "host/context.h"

#include "base/number.h"
#include "base/word.h"

#include <math.h>

#define POLL_SECONDS 0.02
#define GRACE_SHARE 0.25
#define LEAST_GRACE_SECONDS 0.1

__attribute__((format(printf, 2, 3))) static int host_fail(ctl_host *host, const char *format,
                                                           ...) {
    context *context = (struct context *)host;
    va_list args;
    va_start(args, format);
    if (!context->failed)
        error_set_list(context->error, CTL_PLUGIN_FAILED, format, args);
    va_end(args);
    context->failed = true;
    return CTL_FAILED;
}

static void *host_scratch(ctl_host *host, size_t count, size_t size) {
    context *context = (struct context *)host;
    void *memory = arena_zeroed(&context->scratch, count, size);
    context->failed |= allocated(memory, context->error) != CTL_OK;
    return memory;
}

static bool host_cancelled(ctl_host *host) {
    context *context = (struct context *)host;
    if (!context->monitor && context->deadline == 0)
        return false;
    double now = clock_seconds();
    context->timed_out |= context->deadline > 0 && now > context->deadline;
    if (context->monitor && !context->interrupted && now >= context->next_poll) {
        context->interrupted = context->monitor->poll(context->monitor->user, context->activity);
        context->next_poll = now + POLL_SECONDS;
    }
    return context->interrupted || context->timed_out;
}

__attribute__((format(printf, 2, 3))) static void host_write(ctl_host *host, const char *format,
                                                             ...) {
    context *context = (struct context *)host;
    va_list args;
    va_start(args, format);
    if (context->out)
        buffer_vprintf(context->out, format, args);
    va_end(args);
}

/* In English a run of digits stands bare, as in "starts with 10". */
static void quote_english(buffer *out, ctl_word word) {
    size_t digits = 0;
    while (digits < word.bytes && word.text[digits] >= '0' && word.text[digits] <= '9')
        digits++;
    if (digits && digits == word.bytes)
        buffer_add(out, word.text, word.bytes);
    else
        word_quote(out, word);
}

static void host_quote(ctl_host *host, ctl_language language, ctl_word word) {
    context *context = (struct context *)host;
    if (context->out && language == CTL_ENGLISH)
        quote_english(context->out, word);
}

/* An export replaces these three. Elsewhere they have nowhere to write. */
static void ignore_pattern(ctl_host *host, ctl_word word) {
    (void)host, (void)word;
}

static void ignore_set(ctl_host *host, const ctl_character_set *set) {
    (void)host, (void)set;
}

static void ignore_code(ctl_host *host, const char *code) {
    (void)host, (void)code;
}

void context_init(context *context, ctl_error *error) {
    memset(context, 0, offsetof(struct context, first_scratch));
    context->host = (ctl_host){host_fail,  host_scratch,   host_cancelled, host_write,
                               host_quote, ignore_pattern, ignore_set,     ignore_code};
    context->error = error;
    context->scratch = arena_on(context->first_scratch, sizeof context->first_scratch);
}

void context_free(context *context) {
    arena_free(&context->scratch);
}

void context_start_clock(context *context, double seconds) {
    context->deadline = seconds > 0 ? clock_seconds() + seconds : 0;
    context->time_limit = seconds;
    context->timed_out = false;
}

double context_begin_grace(context *context) {
    double deadline = context->deadline;
    if (deadline > 0)
        context->deadline = fmax(deadline, clock_seconds() + fmax(GRACE_SHARE * context->time_limit,
                                                                  LEAST_GRACE_SECONDS));
    context->timed_out = false;
    return deadline;
}

void context_end_grace(context *context, double deadline) {
    context->deadline = deadline;
    context->timed_out = deadline > 0 && clock_seconds() > deadline;
}

ctl_status context_poll(context *context) {
    if (host_cancelled(&context->host) && context->interrupted)
        return FAIL(context->error, CTL_INTERRUPTED, "interrupted");
    return CTL_OK;
}

ctl_status context_failure(context *context, const char *what, const char *name) {
    if (!context->failed)
        error_set(context->error, CTL_PLUGIN_FAILED, "failed without giving a cause");
    context->failed = false;
    error_locate(context->error, "%s %s", what, name);
    return context->error->status ? context->error->status : CTL_PLUGIN_FAILED;
}
