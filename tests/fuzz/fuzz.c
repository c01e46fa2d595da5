/* Sets up a fuzz target, and checks what holds for every call. */
#include "fuzz.h"

#include <dlfcn.h>
#include <glob.h>
#include <stdio.h>

/* libFuzzer keeps pointers into each module's counters, so plugins must never be unloaded. */
int LLVMFuzzerInitialize(int *count, char ***arguments) { // NOLINT(readability-non-const-parameter)
    (void)count, (void)arguments;
    const char *home = getenv("CONCEPTREE_HOME");
    char pattern[PATH_MAX];
    glob_t plugins;
    REQUIRE(home);
    snprintf(pattern, sizeof pattern, "%s/plugins/*.so", home);
    REQUIRE(glob(pattern, 0, NULL, &plugins) == 0);
    for (size_t i = 0; i < plugins.gl_pathc; i++)
        REQUIRE(dlopen(plugins.gl_pathv[i], RTLD_NOW | RTLD_LOCAL));
    globfree(&plugins);
    return 0;
}

void fuzz_fail(const char *file, int line, const char *claim) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, claim);
    abort();
}

bool succeeded(ctl_status status, const ctl_error *error) {
    if (status == CTL_OK)
        return true;
    REQUIRE(error->status == status);
    REQUIRE(error->message[0] && !strpbrk(error->message, "\r\n\033"));
    return false;
}

char *terminated(const uint8_t *bytes, size_t size) {
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    return memcpy(text, bytes, size);
}

void write_file(const char *name, const void *bytes, size_t size) {
    remove(name); /* some file systems flush a file that is truncated and written again */
    FILE *file = fopen(name, "wbx");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}
