/* Parses JSON with jansson, working round its handling of failed allocations.
 *
 * When jansson 2.14 cannot grow its buffer for a token it drops the byte and goes on, so it
 * misreads a string, or overruns it if that byte was the closing quote. The buffer doubles and
 * never shrinks. So the text is given a first member "":0.000... as long as any line, which grows
 * the buffer once and for all at a point where a failure can be seen in errno. */
#include "model/parse_json.h"

enum { HEAD, KEY, ZEROS, COMMA, REST, PARTS };

typedef struct feed {
    struct part {
        const char *text; /* NULL for zeros */
        size_t bytes;
    } parts[PARTS];
    size_t current;
    bool starved; /* errno does not last: jansson clears it to read a number */
} feed;

static size_t feed_more(void *out, size_t room, void *user) {
    feed *feed = user;
    while (feed->current < REST && feed->parts[feed->current].bytes == 0)
        feed->current++;
    feed->starved |= feed->current < REST && errno == ENOMEM;
    if (feed->starved)
        return (size_t)-1;
    struct part *part = &feed->parts[feed->current];
    size_t count = part->bytes < room ? part->bytes : room;
    if (part->text) {
        memcpy(out, part->text, count);
        part->text += count;
    } else {
        memset(out, '0', count); // NOLINT(bugprone-suspicious-memset-usage): digits, not NULs
    }
    part->bytes -= count;
    return count;
}

/* A power of two, so that the comma after the number needs no more room. */
static size_t longest_token_bound(const char *text, const char *end) {
    size_t bound = 32;
    for (const char *stop = NULL; text < end; text = stop + (stop < end)) {
        stop = memchr(text, '\n', (size_t)(end - text));
        stop = stop ? stop : end;
        while (bound < (size_t)(stop - text))
            bound *= 2;
    }
    return bound;
}

ctl_status parse_json(const char *text, size_t bytes, json_t **object, ctl_error *error) {
    size_t head = strspn(text, " \t\r\n") + 1;
    feed feed = {.parts[REST] = {text, bytes}};
    bool padded = text[head - 1] == '{' && text[head + strspn(text + head, " \t\r\n")] != '}';
    if (padded)
        feed = (struct feed){{[HEAD] = {text, head},
                              [KEY] = {"\"\":0.", 5},
                              [ZEROS] = {NULL, longest_token_bound(text, text + bytes) - 2},
                              [COMMA] = {",", 1},
                              [REST] = {text + head, bytes - head}}};
    json_error_t fault;
    errno = 0;
    *object = json_load_callback(feed_more, &feed, JSON_REJECT_DUPLICATES, &fault);
    if (!*object && (feed.starved || errno == ENOMEM))
        return FAIL_MEMORY(error);
    if (!*object)
        return FAIL(error, CTL_BAD_INPUT, "line %d: not a whole model: %s", fault.line, fault.text);
    json_object_del(*object, "");
    return CTL_OK;
}
