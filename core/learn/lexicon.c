/* Interns what node types list. This is the innermost loop of indexing. */
#include "learn/lexicon.h"

#include "base/sort.h"
#include "base/word.h"

enum { HEAD_BYTES = 8, FIRST_SLOTS = 16, ENUMERATION_LIMIT = 1000000, WORK_A_CALL = 8 };

/* A key is the whole instance: exactly if its text and numbers are short, and otherwise by a 64-bit
 * hash. So a look-up touches one slot, and nothing else. */
struct lexicon_slot {
    uint64_t text, rest; /* rest is 0 in an empty slot */
    uint32_t id;
    uint32_t asked; /* the last word that had it */
};

static __attribute__((noinline)) uint64_t long_key(const char *text, size_t bytes) {
    return hash_bytes(text, bytes);
}

static inline __attribute__((always_inline)) uint64_t text_key(const char *text, size_t bytes) {
    const unsigned char *at = (const unsigned char *)text;
    uint32_t first = 0;
    uint32_t last = 0;
    if (bytes < sizeof first)
        return bytes ? at[0] | (uint64_t)at[bytes / 2] << 8 | (uint64_t)at[bytes - 1] << 16 : 0;
    if (bytes > HEAD_BYTES)
        return long_key(text, bytes);
    memcpy(&first, text, sizeof first);
    memcpy(&last, text + bytes - sizeof last, sizeof last);
    return (uint64_t)first << 32 | last;
}

static inline uint64_t rest_key(int64_t n, int64_t m, size_t bytes) {
    if ((uint64_t)n >> 24 | (uint64_t)m >> 8)
        return hash_mix(hash_mix(bytes, (uint64_t)n), (uint64_t)m) | UINT64_C(1) << 63;
    return UINT64_C(1) << 36 | (uint64_t)n << 12 | (uint64_t)m << 4 | size_min(bytes, 15);
}

static inline struct lexicon_slot *find_slot(const struct lexicon_table *table, uint64_t text,
                                             uint64_t rest) {
    size_t at = hash_mix(text * UINT64_C(0xff51afd7ed558ccd), rest) >> 24 & table->mask;
    while (((table->slots[at].text ^ text) | (table->slots[at].rest ^ rest)) &&
           table->slots[at].rest)
        at = (at + 1) & table->mask;
    return &table->slots[at];
}

/* Keeps the table at most half full. Outgrown tables stay in the arena: they add up to less than
 * the last one. */
static bool make_room(struct lexicon_table *table, arena *arena) {
    size_t size = table->slots ? table->mask + 1 : 0;
    if (2 * table->count < size)
        return true;
    size_t larger = size ? size * 2 : FIRST_SLOTS;
    struct lexicon_table grown = {ARENA_NEW(arena, struct lexicon_slot, larger), larger - 1,
                                  table->count};
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < size; i++)
        if (table->slots[i].rest)
            *find_slot(&grown, table->slots[i].text, table->slots[i].rest) = table->slots[i];
    *table = grown;
    return true;
}

static __attribute__((noinline)) struct lexicon_slot *
add_feature(lexicon *lexicon, const ctl_args *args, uint64_t text, uint64_t rest) {
    feature fresh = {lexicon->type, *args};
    for (size_t i = 0; i < args->text.bytes && i < HEAD_BYTES; i++)
        fresh.head |= (uint64_t)(unsigned char)args->text.text[i] << (56 - 8 * i);
    fresh.args.text.text = arena_text(&lexicon->text, args->text.text, args->text.bytes);
    if (!fresh.args.text.text || !make_room(lexicon->table, &lexicon->text) ||
        !VEC_PUSH(lexicon->features, fresh))
        return NULL;
    lexicon->table->count++;
    struct lexicon_slot *slot = find_slot(lexicon->table, text, rest);
    *slot = (struct lexicon_slot){text, rest, (uint32_t)lexicon->features.count - 1, 0};
    return slot;
}

/* Arguments that the type does not have count as zero. NULL when out of memory. */
static inline __attribute__((always_inline)) struct lexicon_slot *
intern(lexicon *lexicon, int64_t n, const ctl_args *args) {
    const node_type *type = lexicon->type;
    size_t bytes = type->def.text ? args->text.bytes : 0;
    int64_t m = type->def.numbers > 1 ? args->m : 0;
    uint64_t text = text_key(args->text.text, bytes);
    uint64_t rest = rest_key(n, m, bytes);
    struct lexicon_slot *slot =
        lexicon->table->slots ? find_slot(lexicon->table, text, rest) : NULL;
    if (slot && slot->rest)
        return slot;
    return add_feature(lexicon,
                       &(ctl_args){n, m, {args->text.text, bytes, bytes ? args->text.chars : 0}},
                       text, rest);
}

static void on_instance(ctl_listing *listing, const ctl_args *args) {
    lexicon *lexicon = (struct lexicon *)listing;
    const ctl_node_type *def = &lexicon->type->def;
    int64_t n = def->numbers ? args->n : 0;
    n = def->at_least && n > listing->max ? listing->max : n;
    int64_t ranged = def->numbers ? n : (int64_t)args->text.chars;
    if ((def->numbers || def->text == CTL_STRING) &&
        (ranged < listing->min || ranged > listing->max))
        return;
    struct lexicon_slot *slot = intern(lexicon, n, args);
    if (!slot || !VEC_RESERVE(lexicon->hits, 1)) {
        lexicon->exhausted = true;
        return;
    }
    /* Whether it is a repeat is hard to predict, so there is no branch on that. */
    lexicon->hits.at[lexicon->hits.count] = slot->id;
    lexicon->hits.count += slot->asked != lexicon->asked;
    slot->asked = lexicon->asked;
}

void lexicon_init(lexicon *lexicon, context *context, const vocabulary *vocabulary) {
    *lexicon = (struct lexicon){
        .listing.add = on_instance, .context = context, .vocabulary = vocabulary, .asked = 1};
}

void lexicon_free(lexicon *lexicon) {
    universe_free(&lexicon->universe);
    free(lexicon->features.at);
    free(lexicon->hits.at);
    arena_free(&lexicon->text);
}

ctl_status lexicon_admit(lexicon *lexicon, const ctl_word *first, size_t count, size_t stride) {
    ctl_error *error = lexicon->context->error;
    bool needs_alphabet = false;
    for (size_t i = 0; i < lexicon->vocabulary->types.count; i++) {
        const node_type *type = lexicon->vocabulary->types.at[i];
        if (type->def.list)
            continue;
        needs_alphabet |= type->def.text && !type->def.alphabet;
        if (type->def.numbers && type->max != UNBOUNDED &&
            type->max - ENUMERATION_LIMIT > type->min)
            return FAIL(error, CTL_BAD_CONFIG, "the range of %s is past the limit of %d values",
                        type->def.name, ENUMERATION_LIMIT);
    }
    for (size_t i = 0; i < count; i++) {
        const ctl_word *word = (const ctl_word *)((const char *)first + i * stride);
        lexicon->universe.longest = size_max(lexicon->universe.longest, word->chars);
        TRY(allocated(!needs_alphabet || universe_add(&lexicon->universe, *word), error));
    }
    return CTL_OK;
}

static inline ctl_status select_type(lexicon *lexicon, const node_type *type) {
    if (!lexicon->tables)
        lexicon->tables = ARENA_NEW(&lexicon->text, struct lexicon_table,
                                    vocabulary_order_limit(lexicon->vocabulary));
    TRY(allocated(lexicon->tables, lexicon->context->error));
    lexicon->table = &lexicon->tables[type->order];
    lexicon->type = type;
    lexicon->listing.min = type->min;
    lexicon->listing.max = lexicon->maxima ? lexicon->maxima[type->order] : type->max;
    return CTL_OK;
}

static ctl_status test_each(lexicon *lexicon, const node_type *type, ctl_word word) {
    size_t tried = 0;
    for (instances each = instances_of(type, &lexicon->universe); instances_next(&each);) {
        bool accepted = false;
        TRY(type_test(lexicon->context, type, &each.args, word, &accepted));
        if (accepted)
            on_instance(&lexicon->listing, &each.args);
        lexicon->work += WORK_A_CALL + word.bytes;
        if (++tried % 1024 == 0)
            TRY(context_poll(lexicon->context));
    }
    return CTL_OK;
}

static inline ctl_status list_type(lexicon *lexicon, const node_type *type, ctl_word word) {
    context *context = lexicon->context;
    TRY(select_type(lexicon, type));
    if (!type->def.list)
        return test_each(lexicon, type, word);
    arena mark = context->scratch;
    ctl_call call = {&context->host, type->def.state, {0}};
    if (type->def.list(&call, word, &lexicon->listing) < 0)
        return context_failure(context, "predicate", type->def.name);
    context_rewind(context, &mark);
    lexicon->work += WORK_A_CALL + word.bytes / 2;
    return CTL_OK;
}

ctl_status lexicon_ask_type(lexicon *lexicon, const node_type *type, ctl_word word) {
    lexicon->asked++;
    TRY(list_type(lexicon, type, word));
    return allocated(!lexicon->exhausted, lexicon->context->error);
}

ctl_status lexicon_ask(lexicon *lexicon, ctl_word word) {
    size_t before = lexicon->hits.count;
    lexicon->asked++;
    for (size_t i = 0; i < lexicon->vocabulary->types.count; i++) {
        const node_type *type = lexicon->vocabulary->types.at[i];
        if (type->def.role == CTL_ROLE_TEST &&
            !(lexicon->maxima && lexicon->maxima[type->order] < type->min))
            TRY(list_type(lexicon, type, word));
    }
    lexicon->work += WORK_A_CALL * (lexicon->hits.count - before);
    return allocated(!lexicon->exhausted, lexicon->context->error);
}

ctl_status lexicon_include(lexicon *lexicon, const node_type *type, const ctl_args *args) {
    TRY(select_type(lexicon, type));
    return allocated(intern(lexicon, args->n, args), lexicon->context->error);
}

static int compare_families(const feature *a, const feature *b) {
    if (a->type != b->type)
        return COMPARE(a->type->order, b->type->order);
    if (a->args.m != b->args.m)
        return COMPARE(a->args.m, b->args.m);
    if (a->head != b->head || a->args.text.bytes < HEAD_BYTES)
        return COMPARE(a->head, b->head);
    return word_compare(a->args.text, b->args.text);
}

int feature_compare(const feature *a, const feature *b) {
    int order = compare_families(a, b);
    return order ? order : COMPARE(a->args.n, b->args.n);
}

bool feature_same_family(const feature *a, const feature *b) {
    return a->type->def.at_least && compare_families(a, b) == 0;
}
