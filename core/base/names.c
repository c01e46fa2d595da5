/* Compares names, and suggests corrections by edit distance. */
#include "base/names.h"

#include "base/sort.h"

#include <stdio.h>

enum { LONGEST_NAME = 63 };

static int fold(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c == '-' ? '_' : c;
}

bool name_is_valid(const char *name) {
    size_t length = name ? strspn(name, NAME_CHARACTERS) : 0;
    return length > 0 && length <= LONGEST_NAME && !name[length] && name[0] != '-' &&
           name[length - 1] != '-';
}

bool name_equal(const char *a, const char *b) {
    for (; *a && fold(*a) == fold(*b); a++)
        b++;
    return fold(*a) == fold(*b);
}

static size_t edit_distance(const char *a, const char *b) {
    size_t row[LONGEST_NAME + 1];
    size_t width = strnlen(b, LONGEST_NAME);
    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (size_t i = 0; a[i] && i < LONGEST_NAME; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            size_t replaced = diagonal + (fold(a[i]) != fold(b[j - 1]));
            diagonal = row[j];
            row[j] = size_min(replaced, size_min(row[j], row[j - 1]) + 1);
        }
    }
    return row[width];
}

void suggestion_offer(suggestion *suggestion, const char *name) {
    size_t distance = edit_distance(suggestion->wrong, name);
    if (!suggestion->best[0] || distance < suggestion->distance) {
        snprintf(suggestion->best, sizeof suggestion->best, "%s", name);
        suggestion->distance = distance;
    }
}

void suggestion_report(const suggestion *suggestion, const char *what, ctl_status status,
                       ctl_error *error) {
    if (suggestion->best[0])
        error_set(error, status, "unknown %s '%.80s'; did you mean '%s'?", what, suggestion->wrong,
                  suggestion->best);
    else
        error_set(error, status, "unknown %s '%.80s'", what, suggestion->wrong);
}
