/* Splits a batch of strings. */
#include "base/texts.h"

texts texts_of(const char *bytes, size_t size, size_t count) {
    unsigned char high = 0;
    for (size_t i = 0; i < size; i++)
        high |= (unsigned char)bytes[i];
    bytes = size ? bytes : "";
    return (texts){bytes, bytes + size, 0, count, high < 0x80};
}

ctl_status texts_take(texts *texts, arena *arena, ctl_word *word, ctl_error *error) {
    const char *text = texts->next;
    const char *stop = memchr(text, '\0', (size_t)(texts->end - text));
    if (!stop != (++texts->taken == texts->count))
        return FAIL(error, CTL_BAD_INPUT, "there are not %zu strings; does one hold a NUL?",
                    texts->count);
    size_t bytes = (size_t)((stop ? stop : texts->end) - text);
    texts->next = stop ? stop + 1 : texts->end;
    *word = (ctl_word){text, bytes, bytes};
    if (texts->plain && bytes <= WORD_LIMIT)
        return CTL_OK;
    ctl_status status = word_make(text, bytes, &texts->room, word, error);
    if (status != CTL_OK)
        return FAIL_AT(error, status, "string %zu", texts->taken);
    if (word->text != text)
        word->text = arena_text(arena, word->text, word->bytes);
    return allocated(word->text, error);
}

void texts_free(texts *texts) {
    buffer_free(&texts->room);
}
