/* What the fuzz targets share. */
#pragma once

#include <conceptree/conceptree.h>
#include <conceptree/plugin.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* libFuzzer's entry points. An input for which the second returns REFUSED is not kept. */
int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
enum { REFUSED = -1 };

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *claim);

/* Whether a call succeeded. If not, requires a message of one line, with the same status. */
bool succeeded(ctl_status status, const ctl_error *error);

/* The input with a NUL after it, in a block of just that size. Free it. */
char *terminated(const uint8_t *bytes, size_t size);

/* Writes a file in the working folder, which tests/fuzz/run makes for the purpose. */
void write_file(const char *name, const void *bytes, size_t size);

/* Loads a model, and shows, exports, runs and saves it. */
void use_model(const uint8_t *bytes, size_t size, const ctl_config *config);
