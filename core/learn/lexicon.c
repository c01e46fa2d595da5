/* Interns what node types list. This is the innermost loop of indexing. */
#include "learn/lexicon.h"

#include "base/pages.h"
#include "base/sort.h"

enum { FIRST_SLOTS = 64, ROOMY_SLOTS = 32768 };
enum { ENUMERATION_LIMIT = 1000000, WORK_A_CALL = 8 };

/* A 64-bit hash stands for the whole instance, so a look-up touches one slot and nothing else. */
struct lexicon_slot {
    uint64_t key;
    uint32_t id;
    uint32_t asked; /* the last word that had it; the slot is empty up to lexicon->cleared */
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
    if (bytes > sizeof(uint64_t))
        return long_key(text, bytes);
    memcpy(&first, text, sizeof first);
    memcpy(&last, text + bytes - sizeof last, sizeof last);
    return (uint64_t)first << 32 | last;
}

static inline __attribute__((always_inline)) uint64_t key_of(uint64_t salt, const ctl_args *args) {
    uint64_t numbers = (uint64_t)args->n * UINT64_C(0xff51afd7ed558ccd) +
                       (uint64_t)args->m * UINT64_C(0xc4ceb9fe1a85ec53) +
                       args->text.bytes * UINT64_C(0xd6e8feb86659fd93);
    return (hash_mix(salt, text_key(args->text.text, args->text.bytes)) + numbers) *
           UINT64_C(0x9fb21c651e98df25);
}

static inline bool is_empty(const lexicon *lexicon, const struct lexicon_slot *slot) {
    return slot->asked <= lexicon->cleared;
}

static inline struct lexicon_slot *find_slot(const lexicon *lexicon, uint64_t key) {
    size_t at = key >> 32 & lexicon->mask;
    while (lexicon->slots[at].key != key && !is_empty(lexicon, &lexicon->slots[at]))
        at = (at + 1) & lexicon->mask;
    return &lexicon->slots[at];
}

/* Keeps the table at most half full; or a quarter while it fits the cache, to spare mispredictions.
 */
static bool make_room(lexicon *lexicon) {
    struct lexicon_slot *old = lexicon->slots;
    size_t size = old ? lexicon->mask + 1 : 0;
    if (lexicon->features.count * (size < ROOMY_SLOTS ? 4 : 2) < size)
        return true;
    size_t larger = size ? size * (size < ROOMY_SLOTS / 2 ? 4 : 2) : FIRST_SLOTS;
    struct lexicon_slot *slots =
        pages_prefer_huge(reallocarray(NULL, larger, sizeof *slots), larger * sizeof *slots);
    if (!slots)
        return false;
    /* Unlike calloc, this maps each fresh page once, and not for reading and again for writing. */
    explicit_bzero(slots, larger * sizeof *slots);
    lexicon->slots = slots;
    lexicon->mask = larger - 1;
    for (size_t i = 0; i < size; i++)
        if (!is_empty(lexicon, &old[i]))
            *find_slot(lexicon, old[i].key) = old[i];
    free(old);
    return true;
}

/* Arguments that the type does not have count as zero. */
static inline ctl_args own_args(const lexicon *lexicon, const ctl_args *args) {
    const ctl_node_type *def = &lexicon->type->def;
    return (ctl_args){def->numbers ? args->n : 0, def->numbers > 1 ? args->m : 0,
                      def->text ? args->text : (ctl_word){0}};
}

static bool add_feature(lexicon *lexicon, const ctl_args *args, uint64_t key) {
    if (!make_room(lexicon) || !VEC_RESERVE(lexicon->features, 1) ||
        !feature_make(lexicon->type, args, &lexicon->text,
                      &lexicon->features.at[lexicon->features.count]))
        return false;
    *find_slot(lexicon, key) =
        (struct lexicon_slot){key, (uint32_t)lexicon->features.count++, lexicon->asked};
    return true;
}

/* For an instance that is new, or that finds the hits full. */
static __attribute__((noinline)) void hit_slowly(lexicon *lexicon, const ctl_args *given, int64_t n,
                                                 uint64_t key) {
    ctl_args args = own_args(lexicon, given);
    struct lexicon_slot *slot = find_slot(lexicon, key);
    args.n = n;
    if (is_empty(lexicon, slot)) {
        lexicon->exhausted |= !add_feature(lexicon, &args, key) ||
                              !VEC_PUSH(lexicon->hits, (uint32_t)lexicon->features.count - 1);
    } else if (slot->asked != lexicon->asked) {
        slot->asked = lexicon->asked;
        lexicon->exhausted |= !VEC_PUSH(lexicon->hits, slot->id);
    }
}

/* Adds the instance to the hits of the word in hand, unless it is there. `args` are the type's own.
 */
static inline __attribute__((always_inline)) void hit(lexicon *lexicon, const ctl_args *given,
                                                      ctl_args args) {
    uint64_t key = key_of(lexicon->salt, &args);
    struct lexicon_slot *slot = find_slot(lexicon, key);
    if (is_empty(lexicon, slot) || lexicon->hits.count == lexicon->hits.capacity) {
        hit_slowly(lexicon, given, args.n, key);
        return;
    }
    /* Whether it is a repeat is hard to predict, so there is no branch on that. */
    lexicon->hits.at[lexicon->hits.count] = slot->id;
    lexicon->hits.count += slot->asked != lexicon->asked;
    slot->asked = lexicon->asked;
}

static inline bool in_range(const ctl_listing *listing, int64_t value) {
    return value >= listing->min && value <= listing->max;
}

/* Each form of arguments has its own function, as the tests for them would be a third of the work.
 */
static void on_string(ctl_listing *listing, const ctl_args *args) {
    if (in_range(listing, (int64_t)args->text.chars))
        hit((lexicon *)listing, args, (ctl_args){.text = args->text});
}

static void on_number_and_text(ctl_listing *listing, const ctl_args *args) {
    if (in_range(listing, args->n))
        hit((lexicon *)listing, args, (ctl_args){args->n, .text = args->text});
}

static void on_instance(ctl_listing *listing, const ctl_args *given) {
    lexicon *lexicon = (struct lexicon *)listing;
    const ctl_node_type *def = &lexicon->type->def;
    ctl_args args = own_args(lexicon, given);
    args.n = def->at_least && args.n > listing->max ? listing->max : args.n;
    if (!def->numbers || in_range(listing, args.n))
        hit(lexicon, given, args);
}

void lexicon_init(lexicon *lexicon, context *context, const vocabulary *vocabulary) {
    *lexicon = (struct lexicon){.context = context, .vocabulary = vocabulary, .asked = 1};
}

void lexicon_free(lexicon *lexicon) {
    universe_free(&lexicon->universe);
    free(lexicon->features.at);
    free(lexicon->hits.at);
    free(lexicon->slots);
    arena_free(&lexicon->text);
}

void lexicon_clear(lexicon *lexicon) {
    if (lexicon->mask >= 2 * ROOMY_SLOTS || lexicon->asked > INT32_MAX) {
        free(lexicon->slots); /* few features would lie too far apart in it for the cache */
        lexicon->slots = NULL;
        lexicon->mask = lexicon->asked = 0;
    }
    lexicon->cleared = lexicon->asked++;
    lexicon->features.count = lexicon->hits.count = 0;
    arena_free(&lexicon->text);
}

ctl_status lexicon_admit(lexicon *lexicon, word_span words) {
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
    for (size_t i = 0; i < words.count; i++) {
        ctl_word word = span_word(words, i);
        lexicon->universe.longest = size_max(lexicon->universe.longest, word.chars);
        TRY(allocated(!needs_alphabet || universe_add(&lexicon->universe, word), error));
    }
    return CTL_OK;
}

static inline ctl_status select_type(lexicon *lexicon, const node_type *type) {
    const ctl_node_type *def = &type->def;
    lexicon->type = type;
    lexicon->listing.add = !def->numbers && def->text == CTL_STRING           ? on_string
                           : def->numbers == 1 && def->text && !def->at_least ? on_number_and_text
                                                                              : on_instance;
    lexicon->salt = hash_mix(type->order, UINT32_MAX);
    lexicon->listing.min = type->min;
    lexicon->listing.max = lexicon->ceilings ? lexicon->ceilings[type->order] : type->max;
    return allocated(lexicon->slots || make_room(lexicon), lexicon->context->error);
}

static ctl_status test_each(lexicon *lexicon, const node_type *type, ctl_word word) {
    size_t tried = 0;
    for (instances each = instances_of(type, &lexicon->universe); instances_next(&each);) {
        bool accepted = false;
        TRY(type_test(lexicon->context, type, &each.args, word, &accepted));
        if (accepted)
            lexicon->listing.add(&lexicon->listing, &each.args);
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
        if (type->def.role == CTL_ROLE_TEST && !lexicon_skips(lexicon, type))
            TRY(list_type(lexicon, type, word));
    }
    lexicon->work += WORK_A_CALL * (lexicon->hits.count - before);
    return allocated(!lexicon->exhausted, lexicon->context->error);
}

ctl_status lexicon_include(lexicon *lexicon, const node_type *type, const ctl_args *args) {
    TRY(select_type(lexicon, type));
    ctl_args own = own_args(lexicon, args);
    uint64_t key = key_of(lexicon->salt, &own);
    return allocated(!is_empty(lexicon, find_slot(lexicon, key)) || add_feature(lexicon, &own, key),
                     lexicon->context->error);
}
