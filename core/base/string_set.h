/* A set of distinct strings, numbered in the order added. A zeroed set is empty. */
#pragma once

#include "base/arena.h"
#include "base/table.h"
#include "base/vec.h"

#include <conceptree/plugin.h>

typedef struct string_set {
    VEC(ctl_word) words; /* each is NUL-terminated */
    table index;
    arena text;
} string_set;

/* Sets *id to the word's number, adding a copy if it is new. False when out of memory. */
bool string_set_add(string_set *set, ctl_word word, size_t *id);
bool string_set_find(const string_set *set, ctl_word word, size_t *id);
void string_set_free(string_set *set);
