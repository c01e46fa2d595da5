/* Digits are 0 to 9. Letters and their case are Unicode's, and punctuation includes symbols. Vowels
 * (a, e, i, o, u, with any accent) and consonants are Latin letters. */
#include "classes.h"

#include <string.h>
#include <utf8proc.h>

const char *const class_names[CLASS_COUNT + 1] = {"digit", "letter",      "upper", "lower",
                                                  "space", "punctuation", "vowel", "consonant"};

enum {
    D = 1 << DIGIT,
    S = 1 << SPACE,
    P = 1 << PUNCTUATION,
    UV = 1 << LETTER | 1 << UPPER | 1 << VOWEL,
    UC = 1 << LETTER | 1 << UPPER | 1 << CONSONANT,
    LV = 1 << LETTER | 1 << LOWER | 1 << VOWEL,
    LC = 1 << LETTER | 1 << LOWER | 1 << CONSONANT
};

/* clang-format off */
const mask ascii_classes[128] = {
    0,  0,  0,  0,  0,  0,  0,  0,  0,  S,  S,  S,  S,  S,  0,  0,
    0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,
    S,  P,  P,  P,  P,  P,  P,  P,  P,  P,  P,  P,  P,  P,  P,  P,
    D,  D,  D,  D,  D,  D,  D,  D,  D,  D,  P,  P,  P,  P,  P,  P,
    P,  UV, UC, UC, UC, UV, UC, UC, UC, UV, UC, UC, UC, UC, UC, UV,
    UC, UC, UC, UC, UC, UV, UC, UC, UC, UC, UC, P,  P,  P,  P,  P,
    P,  LV, LC, LC, LC, LV, LC, LC, LC, LV, LC, LC, LC, LC, LC, LV,
    LC, LC, LC, LC, LC, LV, LC, LC, LC, LC, LC, P,  P,  P,  P,  0,
};
/* clang-format on */

int32_t code_at(const char *text) {
    utf8proc_int32_t code = 0;
    utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)ctl_char_size(text), &code);
    return code;
}

static mask sound_of(int32_t code) {
    if ((code < 0xc0 || code > 0x24f) && (code < 0x1e00 || code > 0x1eff))
        return 0;
    utf8proc_int32_t parts[4] = {0};
    utf8proc_decompose_char(code, parts, CTL_COUNT(parts), UTF8PROC_DECOMPOSE, NULL);
    int32_t base = fold_code(parts[0]);
    bool vowel = base < 0x80 ? ascii_classes[base] & 1 << VOWEL
                             : base == U'æ' || base == U'ø' || base == U'œ' || base == U'ı';
    return vowel ? 1 << VOWEL : 1 << CONSONANT;
}

mask classes_of_wide(int32_t code) {
    utf8proc_category_t category = utf8proc_category(code);
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO)
        return (mask)(1 << LETTER | (category == UTF8PROC_CATEGORY_LU) << UPPER |
                      (category == UTF8PROC_CATEGORY_LL) << LOWER | sound_of(code));
    if (category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC)
        return 1 << LETTER; /* in many scripts, the vowels of a word are marks */
    if (category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_SO)
        return P;
    return category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP ? S : 0;
}

bool set_holds(const char *set, const char *character) {
    size_t size = ctl_char_size(character);
    return size == 1 ? strchr(set, *character) : memmem(set, strlen(set), character, size);
}

mask shape_class(const shape *shape, const ctl_args *args) {
    for (int i = 0; shape->unit == CLASS && i < CLASS_COUNT; i++)
        if (memcmp(class_names[i], args->text.text, 2) == 0) /* the host admits only the names */
            return (mask)(1 << i);
    return 1;
}

int32_t fold_code(int32_t code) {
    return utf8proc_tolower(code);
}

bool fold_word(ctl_host *host, char room[FOLD_ROOM], ctl_word *word) {
    bool ascii = word->bytes == word->chars;
    size_t most = ascii ? word->bytes : 4 * word->chars;
    char *lower = most <= FOLD_ROOM ? room : host->scratch(host, most, 1);
    const char *text = word->text;
    size_t bytes = 0;
    if (!lower)
        return false;
    for (; ascii && bytes < most; bytes++)
        lower[bytes] = (char)(text[bytes] | ((unsigned char)(text[bytes] - 'A') < 26) << 5);
    for (size_t at = 0; !ascii && at < word->bytes; at += ctl_char_size(text + at))
        bytes += (size_t)utf8proc_encode_char(fold_code(code_at(text + at)),
                                              (utf8proc_uint8_t *)lower + bytes);
    *word = (ctl_word){lower, bytes, word->chars};
    return true;
}
