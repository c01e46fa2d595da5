/* Interns what node types list. This is the innermost loop of indexing. */
#include "learn/lexicon.h"

#include "base/sort.h"
#include "base/word.h"

enum { HEAD_BYTES = 8, ENUMERATION_LIMIT = 1000000, WORK_A_CALL = 8 };

static bool add_feature(lexicon *lexicon, feature *feature, uint64_t hash) {
    ctl_word *text = &feature->args.text;
    text->text = arena_text(&lexicon->text, text->text, text->bytes);
    return text->text && VEC_RESERVE(lexicon->features, 1) &&
           table_add(&lexicon->index, hash, lexicon->features.count) &&
           VEC_PUSH(lexicon->features, *feature);
}

static inline feature *intern(lexicon *lexicon, int64_t n, int64_t m, ctl_word text) {
    const node_type *type = lexicon->type;
    uint64_t head = 0;
    for (size_t i = 0; i < text.bytes && i < HEAD_BYTES; i++)
        head |= (uint64_t)(unsigned char)text.text[i] << (56 - 8 * i);
    uint64_t hash = hash_mix(((uint64_t)n << 20) + ((uint64_t)m << 10) + type->order, head >> 8);
    hash = hash_mix(hash, text.bytes < HEAD_BYTES ? 0 : hash_bytes(text.text, text.bytes));
    for (table_probe probe = table_find(&lexicon->index, hash);
         table_next(&lexicon->index, &probe);) {
        feature *known = &lexicon->features.at[probe.id];
        if (known->head == head && known->type == type && known->args.n == n &&
            known->args.m == m && (text.bytes < HEAD_BYTES || word_equal(known->args.text, text)))
            return known;
    }
    feature fresh = {type, {n, m, text}, head, 0, 0};
    return add_feature(lexicon, &fresh, hash) ? &lexicon->features.at[lexicon->features.count - 1]
                                              : NULL;
}

static void on_instance(ctl_listing *listing, const ctl_args *args) {
    lexicon *lexicon = (struct lexicon *)listing;
    const ctl_node_type *def = &lexicon->type->def;
    ctl_word text = def->text ? args->text : (ctl_word){"", 0, 0};
    int64_t n = def->numbers ? args->n : 0;
    n = def->at_least && n > listing->max ? listing->max : n;
    int64_t ranged = def->numbers ? n : (int64_t)text.chars;
    if ((def->numbers || def->text == CTL_STRING) &&
        (ranged < listing->min || ranged > listing->max))
        return;
    feature *found = intern(lexicon, n, def->numbers > 1 ? args->m : 0, text);
    if (found && found->asked == lexicon->asked)
        return;
    lexicon->exhausted |=
        !found || !VEC_PUSH(lexicon->hits, (uint32_t)(found - lexicon->features.at));
    if (found)
        found->asked = lexicon->asked;
}

void lexicon_init(lexicon *lexicon, context *context, const vocabulary *vocabulary) {
    *lexicon = (struct lexicon){
        .listing.add = on_instance, .context = context, .vocabulary = vocabulary, .asked = 1};
}

void lexicon_free(lexicon *lexicon) {
    universe_free(&lexicon->universe);
    free(lexicon->features.at);
    free(lexicon->hits.at);
    table_free(&lexicon->index);
    arena_free(&lexicon->text);
}

ctl_status lexicon_admit(lexicon *lexicon, const ctl_word *words, size_t count) {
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
        lexicon->universe.longest = size_max(lexicon->universe.longest, words[i].chars);
        TRY(allocated(!needs_alphabet || universe_add(&lexicon->universe, words[i]), error));
    }
    return CTL_OK;
}

static void select_type(lexicon *lexicon, const node_type *type) {
    lexicon->type = type;
    lexicon->listing.min = type->min;
    lexicon->listing.max = lexicon->maxima ? lexicon->maxima[type->order] : type->max;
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
    select_type(lexicon, type);
    if (lexicon->listing.max < lexicon->listing.min)
        return CTL_OK;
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
    for (size_t i = 0; i < lexicon->vocabulary->types.count; i++)
        if (lexicon->vocabulary->types.at[i]->def.role == CTL_ROLE_TEST)
            TRY(list_type(lexicon, lexicon->vocabulary->types.at[i], word));
    lexicon->work += WORK_A_CALL * (lexicon->hits.count - before);
    return allocated(!lexicon->exhausted, lexicon->context->error);
}

ctl_status lexicon_include(lexicon *lexicon, const node_type *type, const ctl_args *args) {
    select_type(lexicon, type);
    return allocated(intern(lexicon, args->n, args->m, args->text), lexicon->context->error);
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
