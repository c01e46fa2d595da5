/* Collects the alphabet, and enumerates instances over it. */
#include "learn/universe.h"

#include "base/sort.h"

bool universe_add(universe *universe, ctl_word word) {
    universe->longest = size_max(universe->longest, word.chars);
    for (size_t at = 0, id = 0; at < word.bytes; at += ctl_char_size(word.text + at)) {
        ctl_word character = {word.text + at, ctl_char_size(word.text + at), 1};
        size_t known = universe->characters.words.count;
        if (!string_set_add(&universe->characters, character, &id))
            return false;
        if (id == known)
            buffer_add(&universe->alphabet, character.text, character.bytes);
    }
    return !universe->alphabet.failed;
}

void universe_free(universe *universe) {
    string_set_free(&universe->characters);
    buffer_free(&universe->alphabet);
}

instances instances_of(const node_type *type, const universe *universe) {
    instances each = {.args = {.n = -1, .text = {"", 0, 0}}, .next = ""};
    if (type->def.numbers) {
        each.args.n = type->min - 1;
        each.last = type->max == UNBOUNDED ? (int64_t)universe->longest : type->max;
    }
    if (type->def.text)
        each.alphabet = type->def.alphabet ? type->def.alphabet : buffer_text(&universe->alphabet);
    return each;
}

bool instances_next(instances *each) {
    if (!*each->next) {
        if (each->args.n >= each->last || (each->alphabet && !*each->alphabet))
            return false;
        each->args.n++;
        each->next = each->alphabet ? each->alphabet : "";
    }
    if (each->alphabet) {
        each->args.text = (ctl_word){each->next, ctl_char_size(each->next), 1};
        each->next += each->args.text.bytes;
    }
    return true;
}
