/* Words, bitsets, tables, arenas and numbers. */
#include "support.h"

#include "base/number.h"
#include "base/string_set.h"
#include "base/word.h"

#include <conceptree/bits.h>
#include <stdio.h>

static void a_slice_never_splits_a_character(void **state) {
    (void)state;
    ctl_word word = word_of_string("aé€😀z");
    assert_int_equal(word.chars, 5);
    assert_true(word_equal(ctl_slice(word, 1, 2), word_of_string("é€")));
    assert_true(word_equal(ctl_slice(word, 3, 1), word_of_string("😀")));
    assert_true(word_equal(ctl_slice(word, 4, 1), word_of_string("z")));
    assert_int_equal(ctl_slice(word, 5, 0).bytes, 0);
}

static void words_are_composed_and_bad_bytes_refused(void **state) {
    (void)state;
    buffer room = {0};
    ctl_word word;
    ASSERT_OK(word_make("e\xcc\x81", 3, &room, &word, &test_error));
    assert_true(word_equal(word, word_of_string("\xc3\xa9")));
    assert_int_equal(word_make("a\xff", 2, &room, &word, &test_error), CTL_BAD_INPUT);
    assert_contains(test_error.message, "0xFF");
    assert_int_equal(word_make("a\0b", 3, &room, &word, &test_error), CTL_BAD_INPUT);
    assert_contains(test_error.message, "NUL");
    buffer_free(&room);
}

static void a_message_cannot_carry_terminal_codes(void **state) {
    (void)state;
    error_set(&test_error, CTL_BAD_INPUT, "%s", "a\x1b[2J\xffé");
    assert_string_equal(test_error.message, "a?[2J?é");
}

static void a_bitset_is_walked_in_order_across_words(void **state) {
    (void)state;
    static const size_t members[] = {0, 63, 64, 190};
    uint64_t set[3] = {0};
    uint64_t all[3];
    size_t seen = 0;
    for (size_t i = 0; i < CTL_COUNT(members); i++)
        ctl_bits_add(set, members[i]);
    for (ctl_bit bit = ctl_bits_of(set, 3); ctl_bits_next(&bit) && seen < 4; seen++)
        assert_int_equal(bit.at, members[seen]);
    assert_int_equal(seen, 4);
    ctl_bits_fill(all, 190);
    assert_int_equal(ctl_bits_count(all, 3), 190);
    assert_false(ctl_bits_subset(set, all, 3));
}

static void a_string_set_keeps_its_numbers_as_it_grows(void **state) {
    (void)state;
    string_set set = {0};
    for (size_t i = 0; i < 6000; i++) {
        char text[32];
        size_t id = 0;
        snprintf(text, sizeof text, "%zu", i % 3000);
        assert_true(string_set_add(&set, word_of_string(text), &id));
        assert_int_equal(id, i % 3000);
    }
    string_set_free(&set);
}

static void an_arena_refuses_a_size_that_overflows(void **state) {
    (void)state;
    arena arena = {0};
    assert_null(arena_array(&arena, SIZE_MAX / 2, 4));
    assert_non_null(arena_bytes(&arena, 3));
    assert_int_equal((uintptr_t)arena_array(&arena, 1, 8) % ARENA_ALIGN, 0);
    arena_free(&arena);
}

static void only_a_perfect_share_prints_as_100_percent(void **state) {
    (void)state;
    buffer out = {0};
    number_write_percent(&out, 0.99999);
    number_write_percent(&out, 1);
    number_write_percent(&out, 124.0 / 126);
    assert_string_equal(buffer_text(&out), "99.9%100.0%98.4%");
    buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slice_never_splits_a_character),
        cmocka_unit_test(words_are_composed_and_bad_bytes_refused),
        cmocka_unit_test(a_message_cannot_carry_terminal_codes),
        cmocka_unit_test(a_bitset_is_walked_in_order_across_words),
        cmocka_unit_test(a_string_set_keeps_its_numbers_as_it_grows),
        cmocka_unit_test(an_arena_refuses_a_size_that_overflows),
        cmocka_unit_test(only_a_perfect_share_prints_as_100_percent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
