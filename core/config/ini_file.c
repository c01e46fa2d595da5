/* Feeds inih one line at a time. On its own inih gives no line numbers, parses the rest of a long
 * line as a new one, cuts long section names and hides empty sections. */
#include "config/ini_file.h"

#include "base/file.h"
#include "base/word.h"

#include <ini.h>
#include <stdio.h>

enum { FILE_LIMIT = 1 << 20, TITLE_LIMIT = 49 };

typedef struct feed {
    const char *path;
    const char *next, *end; /* the text not yet fed */
    char ending;            /* LF, or CR in a file that has none */
    size_t line;
    const char *raw; /* the line being parsed */
    size_t raw_bytes;
    bool awaited;   /* inih has yet to report that line */
    bool is_header; /* it is a [section], to be followed by a made-up key */
    entry pattern;
    arena *arena;
    entry_list *entries;
    buffer room;
    ctl_status status;
    ctl_error *error;
} feed;

ctl_status ini_split_title(const char *title, size_t length, arena *arena, entry *entry,
                           ctl_error *error) {
    char *copy = arena_text(arena, title, length);
    TRY(allocated(copy, error));
    while (length > 0 && strchr(" \t", copy[length - 1]))
        copy[--length] = '\0';
    copy += strspn(copy, " \t");
    char *name = copy + strcspn(copy, " \t.");
    if (*name)
        *name++ = '\0';
    entry->section = copy;
    entry->name = name + strspn(name, " \t");
    return CTL_OK;
}

static bool has_comment(const char *line, size_t bytes) {
    return memmem(line, bytes, " ;", 2) || memmem(line, bytes, "\t;", 2);
}

static ctl_status record(feed *feed, const char *title, const char *key, const char *value) {
    entry entry = feed->pattern;
    buffer place = {0};
    buffer_printf(&place, "%s:%zu", feed->path, feed->line);
    entry.place = place.failed ? NULL : arena_string(feed->arena, buffer_text(&place));
    buffer_free(&place);
    if (!*title)
        return FAIL(feed->error, CTL_BAD_CONFIG, "expected a [section] first");
    TRY(ini_split_title(title, strlen(title), feed->arena, &entry, feed->error));
    bool is_header = feed->raw[0] == '[';
    entry.key = is_header ? NULL : arena_string(feed->arena, key);
    entry.value = arena_string(feed->arena, value);
    entry.commented = has_comment(feed->raw, feed->raw_bytes);
    return allocated(entry.place && entry.value && (is_header || entry.key) &&
                         VEC_PUSH(*feed->entries, entry),
                     feed->error);
}

static int on_entry(void *user, const char *title, const char *key, const char *value) {
    feed *feed = user;
    feed->awaited = false;
    feed->status = record(feed, title, key, value);
    return 1;
}

static ctl_status check_header(const char *line, size_t bytes, ctl_error *error) {
    const char *close = memchr(line, ']', bytes);
    if (!close || has_comment(line, (size_t)(close - line)))
        return FAIL(error, CTL_BAD_CONFIG, "the section's name has no closing ']'");
    if (close - line - 1 > TITLE_LIMIT)
        return FAIL(error, CTL_BAD_CONFIG, "a section's name can have %d bytes at most",
                    TITLE_LIMIT);
    const char *after = close + 1 + strspn(close + 1, " \t");
    if (after < line + bytes && !strchr(";#", *after))
        return FAIL(error, CTL_BAD_CONFIG, "unexpected text after the section's name");
    return CTL_OK;
}

/* Indentation is dropped, unless the line can only be one more value for the key above it. */
static ctl_status take_line(feed *feed, char *out, size_t room) {
    const char *start = feed->next;
    const char *end = memchr(start, feed->ending, (size_t)(feed->end - start));
    end = end ? end : feed->end;
    feed->next = end + (end < feed->end);
    feed->line++;
    ctl_word checked;
    TRY(word_make(start, (size_t)(end - start), &feed->room, &checked, feed->error));
    const char *line = checked.text;
    size_t bytes = checked.bytes;
    while (bytes > 0 && strchr(" \t\r", line[bytes - 1]))
        bytes--;
    size_t indent = bytes ? strspn(line, " \t") : 0;
    feed->raw = line += indent;
    feed->raw_bytes = bytes -= indent;
    feed->awaited = bytes > 0 && !strchr(";#", line[0]);
    feed->is_header = feed->awaited && line[0] == '[';
    bool continues = indent && !feed->is_header && !memchr(line, '=', bytes);
    if (feed->awaited && bytes + continues >= room)
        return FAIL(feed->error, CTL_BAD_CONFIG, "a line can have %zu bytes at most", room - 1);
    snprintf(out, room, "%s%.*s", continues ? " " : "", feed->awaited ? (int)bytes : 0, line);
    return feed->is_header ? check_header(line, bytes, feed->error) : CTL_OK;
}

static char *next_line(char *out, int room, void *user) {
    feed *feed = user;
    if (feed->status == CTL_OK && feed->is_header) {
        feed->is_header = false;
        snprintf(out, (size_t)room, "=");
        return out;
    }
    if (feed->status == CTL_OK && feed->awaited)
        feed->status = FAIL(feed->error, CTL_BAD_CONFIG, "expected KEY = VALUE or [SECTION]");
    if (feed->status != CTL_OK || feed->next == feed->end)
        return NULL;
    feed->status = take_line(feed, out, (size_t)room);
    return feed->status == CTL_OK ? out : NULL;
}

static ctl_status parse(feed *feed, const buffer *text) {
    feed->next = buffer_text(text) + bom_size(buffer_text(text), text->bytes.count);
    feed->end = buffer_text(text) + text->bytes.count;
    feed->ending = memchr(buffer_text(text), '\n', text->bytes.count) ? '\n' : '\r';
    feed->pattern.folder =
        arena_text(feed->arena, feed->path, (size_t)(strrchr(feed->path, '/') - feed->path));
    TRY(allocated(feed->pattern.folder, feed->error));
    TRY(allocated(ini_parse_stream(next_line, feed, on_entry, feed) >= 0, feed->error));
    if (feed->status == CTL_BAD_INPUT)
        feed->status = feed->error->status = CTL_BAD_CONFIG;
    return feed->status ? FAIL_AT(feed->error, feed->status, "%s:%zu", feed->path, feed->line)
                        : CTL_OK;
}

ctl_status ini_read(const char *real_path, arena *arena, entry_list *entries, ctl_error *error) {
    buffer text = {0};
    feed feed = {.path = real_path, .arena = arena, .entries = entries, .error = error};
    ctl_status status = file_read(real_path, FILE_LIMIT, &text, error);
    if (status == CTL_OK)
        status = parse(&feed, &text);
    buffer_free(&feed.room);
    buffer_free(&text);
    return status;
}
