/* Groups the spellings of labels, and picks one for each group. */
#include "data/spellings.h"

#include "data/reading.h"

#include <utf8proc.h>

static const char no_break_space[] = "\u00a0";

/* The size of the space at one end of a cell, or 0. */
static size_t space_size(ctl_word cell, bool at_end) {
    if (!cell.bytes)
        return 0;
    char byte = cell.text[at_end ? cell.bytes - 1 : 0];
    if (byte == ' ' || byte == '\t')
        return 1;
    return cell.bytes >= 2 && !memcmp(cell.text + (at_end ? cell.bytes - 2 : 0), no_break_space, 2)
               ? 2
               : 0;
}

ctl_word cell_trim(ctl_word cell) {
    for (size_t size = 0; (size = space_size(cell, false));)
        cell = (ctl_word){cell.text + size, cell.bytes - size, cell.chars - 1};
    for (size_t size = 0; (size = space_size(cell, true));)
        cell = (ctl_word){cell.text, cell.bytes - size, cell.chars - 1};
    return cell;
}

ctl_word label_name(ctl_word cell) {
    cell = cell_trim(cell);
    return word_equal(cell, word_of_string("\u2212")) ? word_of_string("-") : cell;
}

/* The caller frees the result, which is NULL when out of memory. */
static char *fold(ctl_word name) {
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map((const utf8proc_uint8_t *)name.text, (utf8proc_ssize_t)name.bytes, &folded,
                 UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    return (char *)folded;
}

static ctl_status add(spellings *spellings, ctl_word typed, size_t *id, ctl_error *error) {
    if (spellings->each.count == LABEL_LIMIT)
        return FAIL(error, CTL_BAD_INPUT, "more than the limit of %d labels", LABEL_LIMIT);
    size_t group = 0;
    char *folded = fold(label_name(typed));
    bool added = folded && string_set_add(&spellings->groups, word_of_string(folded), &group) &&
                 VEC_RESERVE(spellings->each, 1) && string_set_add(&spellings->typed, typed, id);
    free(folded);
    TRY(allocated(added, error));
    spellings->each.at[spellings->each.count++] =
        (spelling){label_name(spellings->typed.words.at[*id]), group, 0};
    return CTL_OK;
}

ctl_status spellings_find(spellings *spellings, ctl_word typed, size_t *id, ctl_error *error) {
    return string_set_find(&spellings->typed, typed, id) ? CTL_OK
                                                         : add(spellings, typed, id, error);
}

static bool is_commoner(const spelling *a, const spelling *b) {
    return a->rows != b->rows ? a->rows > b->rows : word_compare(a->name, b->name) < 0;
}

/* Sets by_group[group] to the name that each group goes by. */
static ctl_status name_groups(const spellings *spellings, const string_set *known,
                              spelling *by_group, ctl_error *error) {
    for (size_t i = 0; i < spellings->each.count; i++) {
        const spelling *each = &spellings->each.at[i];
        if (!by_group[each->group].name.text || is_commoner(each, &by_group[each->group]))
            by_group[each->group] = *each;
    }
    for (size_t i = known ? known->words.count : 0, group = 0; i-- > 0;) {
        char *folded = fold(label_name(known->words.at[i]));
        TRY(allocated(folded, error));
        if (string_set_find(&spellings->groups, word_of_string(folded), &group))
            by_group[group].name = known->words.at[i];
        free(folded);
    }
    return CTL_OK;
}

ctl_status spellings_settle(const spellings *spellings, const string_set *known, ctl_word *names,
                            string_set *notes, ctl_error *error) {
    spelling *by_group = calloc(spellings->groups.words.count + 1, sizeof *by_group);
    TRY(allocated(by_group, error));
    ctl_status status = name_groups(spellings, known, by_group, error);
    for (size_t i = 0, id = 0; status == CTL_OK && i < spellings->each.count; i++) {
        const spelling *each = &spellings->each.at[i];
        ctl_word typed = spellings->typed.words.at[i];
        bool is_known = known && string_set_find(known, each->name, &id);
        names[i] = is_known ? each->name : by_group[each->group].name;
        bool spaced = cell_trim(typed).bytes < typed.bytes;
        if (spaced || !word_equal(names[i], each->name))
            status = note_add(notes, error, "the label \"%.80s\" is read as \"%.*s\"", typed.text,
                              SHOWN(names[i]));
    }
    free(by_group);
    return status;
}

void spellings_free(spellings *spellings) {
    string_set_free(&spellings->typed);
    string_set_free(&spellings->groups);
    free(spellings->each.at);
}
