/* Interns strings. */
#include "base/string_set.h"

#include "base/word.h"

static bool find(const string_set *set, ctl_word word, uint64_t hash, size_t *id) {
    for (table_probe probe = table_find(&set->index, hash); table_next(&set->index, &probe);) {
        *id = probe.id;
        if (word_equal(set->words.at[probe.id], word))
            return true;
    }
    return false;
}

bool string_set_find(const string_set *set, ctl_word word, size_t *id) {
    return find(set, word, hash_bytes(word.text, word.bytes), id);
}

bool string_set_add(string_set *set, ctl_word word, size_t *id) {
    uint64_t hash = hash_bytes(word.text, word.bytes);
    if (find(set, word, hash, id))
        return true;
    *id = set->words.count;
    word.text = arena_text(&set->text, word.text, word.bytes);
    return word.text && VEC_RESERVE(set->words, 1) && table_add(&set->index, hash, *id) &&
           VEC_PUSH(set->words, word);
}

void string_set_free(string_set *set) {
    free(set->words.at);
    table_free(&set->index);
    arena_free(&set->text);
    *set = (string_set){0};
}
