/* Splits blocks of input into lines. */
#include "data/lines.h"

#include "base/file.h"
#include "data/scan.h"

enum { BLOCK_SIZE = 64 << 10, DECODED_SIZE = 16 * BLOCK_SIZE };

ctl_status lines_open(lines *lines, const char *path, const char *encoding, ctl_error *error) {
    *lines = (struct lines){.path = path, .descriptor = -1, .ending = '\n', .encoding = encoding};
    if (encoding) {
        iconv_t decoder = iconv_open("UTF-8", encoding);
        bool failed = (intptr_t)decoder == -1;
        if (failed && errno == ENOMEM)
            return FAIL_MEMORY(error);
        if (failed)
            return FAIL(error, CTL_BAD_ARGUMENT, "unknown encoding '%s'; 'iconv -l' lists them",
                        encoding);
        lines->decoder = decoder;
    }
    return file_open(path, &lines->descriptor, error);
}

void lines_close(lines *lines) {
    file_close(lines->descriptor);
    if (lines->decoder)
        iconv_close(lines->decoder);
    free(lines->raw.at);
    free(lines->block.at);
    buffer_free(&lines->room);
}

static ctl_status lines_locate(const lines *lines, ctl_error *error) {
    return FAIL_AT(error, error->status, "%s:%zu", file_name(lines->path), lines->number);
}

static size_t count_endings(const lines *lines, size_t from) {
    size_t count = 0;
    for (size_t i = from; i < lines->block.count; i++)
        count += lines->block.at[i] == lines->ending;
    return count;
}

static ctl_status read_block(lines *lines, char *into, size_t *count, ctl_error *error) {
    TRY(file_read_some(lines->descriptor, lines->path, into, BLOCK_SIZE, count, error));
    if (!*count && lines->suffix.bytes) {
        *count = lines->suffix.bytes < BLOCK_SIZE ? lines->suffix.bytes : BLOCK_SIZE;
        memcpy(into, lines->suffix.text, *count);
        lines->suffix = (ctl_word){lines->suffix.text + *count, lines->suffix.bytes - *count};
    }
    lines->ended = *count == 0;
    return CTL_OK;
}

/* A bad byte is reported by the call after the one that meets it, so that the lines before it can
 * be taken first. */
static ctl_status decode_block(lines *lines, char *into, size_t room, size_t *count,
                               ctl_error *error) {
    size_t got = 0;
    TRY(allocated(VEC_RESERVE(lines->raw, BLOCK_SIZE), error));
    if (!lines->stuck)
        TRY(read_block(lines, lines->raw.at + lines->raw.count, &got, error));
    if (lines->stuck || (lines->ended && lines->raw.count))
        return FAIL(error, CTL_BAD_INPUT, "%s:%zu: byte 0x%02X is not valid %s; check --encoding",
                    file_name(lines->path), lines->number + count_endings(lines, 0) + 1,
                    (unsigned char)lines->raw.at[0], lines->encoding);
    char *from = lines->raw.at;
    char *to = into;
    lines->raw.count += got;
    /* With no input, iconv gives up a last letter that it was holding for an accent. */
    size_t done = iconv(lines->decoder, lines->ended ? NULL : &from, &lines->raw.count, &to, &room);
    lines->stuck = done == (size_t)-1 && errno != EINVAL;
    memmove(lines->raw.at, from, lines->raw.count);
    *count = (size_t)(to - into);
    return CTL_OK;
}

/* Lines end with CR alone if the start of the file has a CR within it, and no LF. */
static void choose_ending(lines *lines) {
    const char *text = lines->block.at;
    size_t bytes = lines->block.count;
    if (bytes && bytes <= BLOCK_SIZE && !memchr(text, '\n', bytes) && memchr(text, '\r', bytes - 1))
        lines->ending = '\r';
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
    size_t room = lines->decoder ? DECODED_SIZE : BLOCK_SIZE;
    TRY(allocated(VEC_RESERVE(lines->block, room + SCAN_BYTES), error));
    size_t count = 0;
    char *fresh = lines->block.at + kept;
    TRY(lines->decoder ? decode_block(lines, fresh, room, &count, error)
                       : read_block(lines, fresh, &count, error));
    lines->plain = (lines->plain || !kept) && is_plain_ascii(fresh, count);
    lines->block.count += count;
    memset(fresh + count, 0, SCAN_BYTES);
    if (!lines->number)
        choose_ending(lines);
    return CTL_OK;
}

ctl_status lines_look_ahead(lines *lines, size_t count, ctl_error *error) {
    for (size_t held = 0; held < count && !lines->ended && lines->block.count <= WORD_LIMIT;) {
        size_t from = lines->block.count;
        TRY(lines_fill(lines, error));
        held += count_endings(lines, from);
    }
    lines_rewind(lines);
    return CTL_OK;
}

void lines_rewind(lines *lines) {
    lines->start = lines->scanned = lines->number = 0;
}

size_t lines_take_plain(lines *lines, ctl_word *words, size_t most) {
    if (!lines->plain)
        return 0;
    const char *block = lines->block.at;
    size_t size = lines->block.count;
    size_t start = lines->start;
    size_t count = 0;
    bool crlf = lines->crlf;
    for (size_t at = lines->scanned; at < size && count < most; at += SCAN_BYTES) {
        for (uint64_t ends = scan_for(block + at, size - at, lines->ending); ends && count < most;
             ends &= ends - 1) {
            size_t end = at + (size_t)__builtin_ctzll(ends);
            crlf = end > start && block[end - 1] == '\r';
            words[count++] = (ctl_word){block + start, end - start - crlf, end - start - crlf};
            start = end + 1;
        }
    }
    if (count) {
        lines->scanned = lines->start = start;
        lines->number += count;
        lines->crlf = crlf;
        lines->unended = false;
    }
    return count;
}

ctl_status lines_take(lines *lines, ctl_word *line, ctl_error *error) {
    line->text = NULL;
    if (!lines->block.count)
        return CTL_OK;
    const char *text = lines->block.at + lines->start;
    size_t left = lines->block.count - lines->start;
    const char *end = memchr(lines->block.at + lines->scanned, lines->ending,
                             lines->block.count - lines->scanned);
    if (!end && !(lines->ended && left))
        return CTL_OK;
    size_t bytes = end ? (size_t)(end - text) : left;
    lines->scanned = lines->start += end ? bytes + 1 : bytes;
    bool has_return = bytes && text[bytes - 1] == '\r';
    bytes -= has_return;
    lines->crlf = end ? has_return : lines->crlf;
    lines->unended = !end;
    *line = (ctl_word){text, bytes, bytes};
    lines->number++;
    if (lines->plain)
        return CTL_OK;
    size_t mark = lines->number == 1 ? bom_size(text, bytes) : 0;
    if (word_make(text + mark, bytes - mark, &lines->room, line, error) == CTL_OK)
        return CTL_OK;
    if (error->status == CTL_BAD_INPUT && bytes <= WORD_LIMIT) {
        ctl_error cause = *error;
        error_set(error, CTL_BAD_INPUT,
                  "%s; if the file has another encoding, name it with "
                  "--encoding (such as windows-1252 or utf-16)",
                  cause.message);
    }
    return lines_locate(lines, error);
}
