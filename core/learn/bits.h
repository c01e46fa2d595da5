/* Description lengths: the bits that it takes to tell a rule to someone who has the strings and the
 * vocabulary, but not the labels. */
#pragma once

#include "host/vocabulary.h"
#include "learn/items.h"

typedef struct code_book {
    double type_bits;
    double character_bits;
    double length_bits, mean_length; /* of a word */
} code_book;

code_book code_book_for(const vocabulary *vocabulary, const items *items);

/* `rivals` is the number of the type's instances in the examples with a text of this length, where
 * that is known, or 0. Pointing at one of those may be shorter than spelling it. */
double instance_bits(const code_book *book, const node_type *type, const ctl_args *args,
                     size_t rivals);
/* For a type of units: an instance that makes up this share of all the units in the examples. */
double unit_bits(const code_book *book, const node_type *type, double share);
/* What NOT adds to a test. */
#define NEGATION_BITS 0.5

double path_bits(const code_book *book, path path);
/* The rules, and then which training examples they get wrong. */
double model_bits(const code_book *book, const ctl_model *model);
