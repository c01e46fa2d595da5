/* A function of a loaded library, ready to be called as its signature says. */
#ifndef FFI_BINDING_H
#define FFI_BINDING_H

#include "signature.h"

#include <ffi.h>
#include <locale.h>

typedef struct binding {
    signature signature;
    void *library;
    void (*function)(void);
    locale_t locale;
    ffi_cif cif;
    ffi_type *types[ARGUMENT_LIMIT];
} binding;

/* Needs a zeroed binding with its signature set. Returns 0 or CTL_FAILED; close it either way. */
int binding_open(binding *binding, ctl_host *host, const char *library, const char *symbol);
void binding_close(binding *binding);

/* Calls the function on a word or, if it takes a character, on a word of one character. Returns 1
 * with *result set, 0 if the character is outside what the function takes, or CTL_FAILED. A pointer
 * gives 0 or 1, and an unsigned result stops at INT64_MAX. */
int binding_call(const binding *binding, const ctl_call *call, ctl_word word, int64_t *result);

#endif
