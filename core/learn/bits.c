/* The code for tests, rules and models. */
#include "learn/bits.h"

#include "base/error_bits.h"
#include "base/sort.h"

#include <math.h>

#define RULE_BITS 2.0   /* a label, and that there is one more rule */
#define UNSEEN_RIVALS 8 /* a few examples say little about which texts there are */
enum { SAMPLE_BYTES = 16 << 10, LENGTHS = 32 };

/* The bits for a sequence with these counts, of which there are `total`. */
static double entropy_bits(const uint32_t *counts, size_t kinds, double total) {
    double bits = 0;
    for (size_t i = 0; i < kinds; i++)
        if (counts[i])
            bits += counts[i] * log2(total / counts[i]);
    return bits;
}

/* A character costs the entropy of the sample's bytes, for each byte that it has on average. */
code_book code_book_for(const vocabulary *vocabulary, const items *items) {
    uint32_t counts[256] = {0};
    uint32_t lengths[LENGTHS] = {0};
    double words = 0;
    double bytes = 0;
    double characters = 0;
    for (size_t i = 0; i < size_min(items->count, FIRST_ITEMS) && bytes < SAMPLE_BYTES; i++) {
        ctl_word word = items->at[i].word;
        lengths[word.chars % LENGTHS]++;
        words++;
        word = ctl_slice(word, 0, size_min(word.chars, SAMPLE_BYTES / 16));
        for (size_t j = 0; j < word.bytes; j++)
            counts[(unsigned char)word.text[j]]++;
        bytes += (double)word.bytes;
        characters += (double)word.chars;
    }
    size_t tests = 0;
    for (size_t i = 0; i < vocabulary->types.count; i++)
        tests += vocabulary->types.at[i]->def.role == CTL_ROLE_TEST;
    return (code_book){
        log2((double)size_max(tests, 2)),
        fmax(entropy_bits(counts, CTL_COUNT(counts), bytes) / fmax(characters, 1), 1),
        entropy_bits(lengths, LENGTHS, words) / fmax(words, 1),
        fmax(characters / fmax(words, 1), 1)};
}

/* Small numbers are likelier: the chance of the k-th is about 1 / 2k. */
static double number_bits(double place) {
    return 1 + log2(1 + fabs(place));
}

double instance_bits(const code_book *book, const node_type *type, const ctl_args *args,
                     size_t rivals) {
    const ctl_node_type *def = &type->def;
    double bits = book->type_bits + fmax(def->extra_bits, -1);
    double length = (double)args->text.chars;
    if (def->numbers > 0)
        bits += number_bits((double)args->n - (double)type->min);
    if (def->numbers > 1)
        bits += number_bits((double)args->m) - 1;
    if (def->positions)
        bits += book->length_bits * fmax(length, 1);
    if (def->text == CTL_CHOICE) {
        size_t count = 0;
        while (def->choices[count])
            count++;
        return bits + log2((double)count);
    }
    double spelled = length * book->character_bits;
    if (rivals)
        spelled = fmin(spelled, log2((double)rivals + UNSEEN_RIVALS));
    return bits + spelled + (def->text == CTL_STRING ? 2 * log2(fmax(length, 1)) + 0.5 : 0);
}

double unit_bits(const code_book *book, const node_type *type, double share) {
    return book->type_bits + fmax(type->def.extra_bits, -1) - log2(share);
}

double path_bits(const code_book *book, path path) {
    double bits = RULE_BITS;
    for (size_t i = 0; i < path.count; i++) {
        const step *step = &path.steps[i];
        bits += instance_bits(book, step->type, &step->args, 0) + step->negated * NEGATION_BITS +
                step->type->trims;
    }
    return bits;
}

double model_bits(const code_book *book, const ctl_model *model) {
    model_totals totals = model_total(model);
    double bits =
        error_bits((double)totals.examples, (double)totals.errors, ctl_model_label_count(model));
    for (size_t i = 0; i < ctl_model_rule_count(model); i++)
        bits += path_bits(book, model->rules.at[i].path);
    return bits;
}
