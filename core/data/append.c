/* Adds a row to a file of examples, having first read the file as it would then be. */
#include "base/file.h"
#include "data/read.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* What one reading of the file found. */
typedef struct contents {
    size_t count;
    uint64_t hash; /* of all the rows */
    layout layout;
    dialect dialect;
    const char *ending;
    bool unended;
} contents;

typedef struct addition {
    const char *path;
    reading reading;
    ctl_word text, label;
    buffer text_room, label_room, row, encoded;
} addition;

static uint64_t hash_row(uint64_t hash, ctl_word text, ctl_word label) {
    return hash_mix(hash_mix(hash, hash_bytes(text.text, text.bytes)),
                    hash_bytes(label.text, label.bytes));
}

static ctl_status visit(void *user, const row *row, ctl_error *error) {
    (void)error;
    contents *contents = user;
    contents->hash = hash_row(contents->hash, row->word, row->label);
    return CTL_OK;
}

/* Reads the file, followed by what has been encoded so far. */
static ctl_status inspect(const addition *addition, const char *path, contents *contents,
                          ctl_error *error) {
    spellings spellings = {0};
    string_set notes = {0};
    reader reader = {visit, NULL, contents, &spellings, &notes};
    records records;
    ctl_status status = records_open(&records, path, addition->reading.encoding, error);
    records.lines.suffix = (ctl_word){addition->encoded.bytes.at, addition->encoded.bytes.count};
    if (status == CTL_OK)
        status = read_table(&reader, &addition->reading, &records, &contents->layout,
                            &contents->count, error);
    const lines *lines = &records.lines;
    contents->dialect = records.dialect;
    contents->ending = lines->ending == '\r' ? "\r" : lines->crlf ? "\r\n" : "\n";
    contents->unended = lines->unended;
    records_close(&records);
    spellings_free(&spellings);
    string_set_free(&notes);
    return status;
}

static void write_cell(buffer *out, ctl_word cell, dialect dialect) {
    bool quoted = false;
    for (size_t i = 0; dialect.quoting && i < cell.bytes; i++)
        quoted |= cell.text[i] == dialect.separator || strchr("\"\r\n", cell.text[i]);
    if (!quoted) {
        buffer_add(out, cell.text, cell.bytes);
        return;
    }
    size_t start = out->bytes.count;
    size_t size = csv_write(NULL, 0, cell.text, cell.bytes);
    buffer_repeat(out, '"', size);
    if (!out->failed)
        csv_write(out->bytes.at + start, size, cell.text, cell.bytes);
}

static void write_row(addition *addition, const contents *file) {
    const ctl_word cells[ROLE_COUNT] = {addition->text, addition->label, word_of_string("1")};
    const layout *layout = &file->layout;
    buffer *out = &addition->row;
    buffer_puts(out, file->unended ? file->ending : "");
    for (size_t column = 0; column < layout->cells || column < layout->width; column++) {
        buffer_repeat(out, file->dialect.separator, column > 0);
        for (size_t role = 0; role < ROLE_COUNT; role++)
            if (layout->columns[role] == column)
                write_cell(out, cells[role], file->dialect);
    }
    buffer_puts(out, file->ending);
}

/* Returns false if the encoding lacks a character. */
static bool convert(iconv_t encoder, char *from, size_t left, buffer *out) {
    while (left > 0) {
        char block[256];
        char *to = block;
        size_t room = sizeof block;
        if (iconv(encoder, &from, &left, &to, &room) == (size_t)-1 && errno != E2BIG)
            return false;
        buffer_add(out, block, sizeof block - room);
    }
    return true;
}

static ctl_status encode(addition *addition, bool at_start, ctl_error *error) {
    const char *encoding = addition->reading.encoding ? addition->reading.encoding : "UTF-8";
    iconv_t encoder = iconv_open(encoding, "UTF-8");
    if ((intptr_t)encoder == -1)
        return fail_errno(error, encoding);
    /* An encoder may open with a byte order mark, which only belongs at the start. */
    convert(encoder, (char[]){"\n"}, !at_start, &addition->encoded);
    buffer_truncate(&addition->encoded, 0);
    bool converted =
        convert(encoder, addition->row.bytes.at, addition->row.bytes.count, &addition->encoded);
    iconv_close(encoder);
    if (!converted)
        return FAIL(error, CTL_BAD_INPUT, "%s: %s cannot hold this example", addition->path,
                    encoding);
    return allocated(!addition->row.failed && !addition->encoded.failed, error);
}

/* A failed write is taken back, so that no part of a row stays. */
static ctl_status write_end(const char *path, const buffer *bytes, off_t size, ctl_error *error) {
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return fail_errno(error, path);
    errno = ENOSPC; /* a short write sets none */
    bool written =
        write(descriptor, bytes->bytes.at, bytes->bytes.count) == (ssize_t)bytes->bytes.count &&
        fsync(descriptor) == 0;
    ctl_status status = written ? CTL_OK : fail_errno(error, path);
    if (!written && ftruncate(descriptor, size) != 0)
        error_locate(error, "the last row may be incomplete");
    close(descriptor);
    return status;
}

static ctl_status append(addition *addition, ctl_error *error) {
    const char *path = addition->path;
    struct stat info = {0};
    bool exists = stat(path, &info) == 0;
    if (strcmp(path, "-") == 0 || (exists && !S_ISREG(info.st_mode)) ||
        addition->reading.has_classes)
        return FAIL(error, CTL_BAD_ARGUMENT, "%s: examples can only be added to one regular file",
                    file_name(path));
    const char *source = exists ? path : "/dev/null";
    contents before = {0};
    contents after = {0};
    TRY(inspect(addition, source, &before, error));
    if (!info.st_size && !addition->reading.dialect.separator && !before.dialect.quoting) {
        const char *extension = strrchr(path, '.');
        before.dialect =
            extension && !strcmp(extension, ".csv") ? (dialect){',', true} : (dialect){'\t'};
    }
    write_row(addition, &before);
    TRY(encode(addition, !info.st_size, error));
    ctl_status status = inspect(addition, source, &after, error);
    if (status != CTL_OK)
        return FAIL_AT(error, status, "the example was not added to %s, which would then not read",
                       path);
    if (after.count != before.count + 1 ||
        after.hash != hash_row(before.hash, addition->text, addition->label))
        return FAIL(error, CTL_BAD_INPUT,
                    "the example was not added to %s: it would not be read back the same", path);
    return write_end(path, &addition->encoded, info.st_size, error);
}

ctl_status ctl_data_append(const char *path, const char *const *options, const char *text,
                           size_t bytes, const char *label, ctl_error *error) {
    addition addition = {path};
    ctl_status status = reading_parse(options, &addition.reading, error);
    if (status == CTL_OK)
        status = word_make(text, bytes, &addition.text_room, &addition.text, error);
    if (status == CTL_OK)
        status = word_make(label, strlen(label), &addition.label_room, &addition.label, error);
    if (status == CTL_OK)
        status = append(&addition, error);
    buffer_free(&addition.text_room);
    buffer_free(&addition.label_room);
    buffer_free(&addition.row);
    buffer_free(&addition.encoded);
    return status;
}
