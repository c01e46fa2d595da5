/* Splits blocks of input into lines. */
#include "data/lines.h"

#include "base/file.h"

enum { BLOCK_SIZE = 64 << 10 };

ctl_status lines_open(lines *lines, const char *path, ctl_error *error) {
    *lines = (struct lines){.path = path};
    return file_open(path, &lines->descriptor, error);
}

void lines_close(lines *lines) {
    file_close(lines->descriptor);
    free(lines->block.at);
    buffer_free(&lines->room);
}

ctl_status lines_locate(const lines *lines, ctl_error *error) {
    return FAIL_AT(error, error->status, "%s:%zu", file_name(lines->path), lines->number);
}

ctl_status lines_fill(lines *lines, ctl_error *error) {
    size_t kept = lines->block.count - lines->start;
    if (kept > WORD_LIMIT)
        return FAIL(error, CTL_BAD_INPUT, "%s:%zu: the line is longer than the limit of %d MiB",
                    file_name(lines->path), lines->number + 1, WORD_LIMIT >> 20);
    if (lines->start) {
        memmove(lines->block.at, lines->block.at + lines->start, kept);
        lines->plain = is_plain_ascii(lines->block.at, kept);
    }
    lines->block.count = lines->scanned = kept;
    lines->start = 0;
    TRY(allocated(VEC_RESERVE(lines->block, BLOCK_SIZE), error));
    size_t count = 0;
    char *fresh = lines->block.at + kept;
    TRY(file_read_some(lines->descriptor, lines->path, fresh, BLOCK_SIZE, &count, error));
    lines->plain = (lines->plain || !kept) && is_plain_ascii(fresh, count);
    lines->block.count += count;
    lines->ended = count == 0;
    return CTL_OK;
}

ctl_status lines_take(lines *lines, ctl_word *line, ctl_error *error) {
    const char *text = lines->block.at + lines->start;
    size_t left = lines->block.count - lines->start;
    const char *end =
        memchr(lines->block.at + lines->scanned, '\n', lines->block.count - lines->scanned);
    line->text = NULL;
    if (!end && !(lines->ended && left))
        return CTL_OK;
    size_t bytes = end ? (size_t)(end - text) : left;
    lines->scanned = lines->start += end ? bytes + 1 : bytes;
    bytes -= bytes && text[bytes - 1] == '\r';
    *line = (ctl_word){text, bytes, bytes};
    lines->number++;
    if (lines->plain)
        return CTL_OK;
    size_t mark = lines->number == 1 ? bom_size(text, bytes) : 0;
    if (word_make(text + mark, bytes - mark, &lines->room, line, error) != CTL_OK)
        return lines_locate(lines, error);
    return CTL_OK;
}
