/* Reading and replacing whole files. */
#pragma once

#include "base/buffer.h"

/* How messages name a path: "-" is standard input. */
const char *file_name(const char *path);
ctl_status file_open(const char *path, int *descriptor, ctl_error *error);
void file_close(int descriptor);
/* One read. *count is 0 at the end of the file. */
ctl_status file_read_some(int descriptor, const char *path, char *bytes, size_t room, size_t *count,
                          ctl_error *error);

/* Appends the file to `out`, refusing one of more than `limit` bytes. */
ctl_status file_read(const char *path, size_t limit, buffer *out, ctl_error *error);

/* Writes beside the file, syncs, then renames, so that the path always holds a whole file. Follows
 * a symbolic link and keeps the old file's mode. A device or pipe is written directly. */
ctl_status file_replace(const char *path, const char *bytes, size_t count, ctl_error *error);

/* The size of the byte order mark that starts the text: 3 or 0. */
static inline size_t bom_size(const char *text, size_t bytes) {
    return bytes >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}
