/* File input and atomic output, on POSIX descriptors. */
#include "base/file.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

const char *file_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

ctl_status file_open(const char *path, int *descriptor, ctl_error *error) {
    *descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                         : open(path, O_RDONLY | O_CLOEXEC);
    return *descriptor < 0 ? fail_errno(error, file_name(path)) : CTL_OK;
}

void file_close(int descriptor) {
    if (descriptor >= 0)
        close(descriptor);
}

ctl_status file_read_some(int descriptor, const char *path, char *bytes, size_t room, size_t *count,
                          ctl_error *error) {
    ssize_t got = 0;
    do
        got = read(descriptor, bytes, room);
    while (got < 0 && errno == EINTR);
    *count = got < 0 ? 0 : (size_t)got;
    return got < 0 ? fail_errno(error, file_name(path)) : CTL_OK;
}

static ctl_status read_all(int descriptor, const char *path, size_t limit, buffer *out,
                           ctl_error *error) {
    char block[16 << 10];
    for (size_t count = 1; count > 0;) {
        TRY(file_read_some(descriptor, path, block, sizeof block, &count, error));
        buffer_add(out, block, count);
        TRY(allocated(!out->failed, error));
        if (out->bytes.count > limit)
            return FAIL(error, CTL_BAD_INPUT, "%s: larger than the limit of %zu MiB",
                        file_name(path), limit >> 20);
    }
    return CTL_OK;
}

ctl_status file_read(const char *path, size_t limit, buffer *out, ctl_error *error) {
    int descriptor = -1;
    TRY(file_open(path, &descriptor, error));
    ctl_status status = read_all(descriptor, path, limit, out, error);
    file_close(descriptor);
    return status;
}

/* Where a replacement goes. */
typedef struct target {
    char path[PATH_MAX];
    bool exists;
    struct stat info;
} target;

static bool find_target(const char *path, target *target) {
    target->exists = stat(path, &target->info) == 0;
    if (!target->exists && (errno != ENOENT || !*path))
        return false;
    if (target->exists && S_ISDIR(target->info.st_mode)) {
        errno = EISDIR;
        return false;
    }
    if (target->exists && access(path, W_OK) != 0)
        return false;
    if (target->exists && S_ISREG(target->info.st_mode))
        return realpath(path, target->path);
    snprintf(target->path, sizeof target->path, "%s", path);
    return true;
}

static bool is_special(const target *target) {
    return target->exists && !S_ISREG(target->info.st_mode);
}

enum { TEMPORARY_SIZE = PATH_MAX + 32 };

static int create_beside(const target *target, char temporary[TEMPORARY_SIZE]) {
    mode_t mode = target->exists ? target->info.st_mode & 0777 : 0666;
    for (unsigned attempt = 0;; attempt++) {
        snprintf(temporary, TEMPORARY_SIZE, "%s.%d-%u.tmp", target->path, getpid(), attempt);
        int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0 && target->exists)
            fchmod(descriptor, mode); /* undoes the umask; some file systems have no modes */
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

static bool write_and_close(int descriptor, const char *bytes, size_t count, bool sync) {
    bool written = true;
    while (written && count > 0) {
        ssize_t done = write(descriptor, bytes, count);
        written = done >= 0 || errno == EINTR;
        bytes += done > 0 ? done : 0;
        count -= done > 0 ? (size_t)done : 0;
    }
    written = written && (!sync || fsync(descriptor) == 0);
    return close(descriptor) == 0 && written;
}

ctl_status file_replace(const char *path, const char *bytes, size_t count, ctl_error *error) {
    target target;
    char temporary[TEMPORARY_SIZE];
    if (!find_target(path, &target))
        return fail_errno(error, path);
    bool direct = is_special(&target);
    int descriptor = direct ? open(path, O_WRONLY | O_CLOEXEC) : create_beside(&target, temporary);
    if (descriptor < 0)
        return fail_errno(error, path);
    if (write_and_close(descriptor, bytes, count, !direct) &&
        (direct || rename(temporary, target.path) == 0))
        return CTL_OK;
    ctl_status status = fail_errno(error, path);
    if (!direct)
        unlink(temporary);
    return status;
}

ctl_status ctl_check_writable(const char *path, ctl_error *error) {
    target target;
    char temporary[TEMPORARY_SIZE];
    if (!find_target(path, &target))
        return fail_errno(error, path);
    if (is_special(&target))
        return CTL_OK;
    int descriptor = create_beside(&target, temporary);
    if (descriptor < 0)
        return fail_errno(error, path);
    close(descriptor);
    unlink(temporary);
    return CTL_OK;
}

ctl_status ctl_save_text(const char *text, const char *path, ctl_error *error) {
    return file_replace(path, text, strlen(text), error);
}
