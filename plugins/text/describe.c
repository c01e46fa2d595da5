/* Words one step of a shape, minding plurals and negation. */
#include "classes.h"

#include <inttypes.h>

static const char *const nouns[CLASS_COUNT] = {"digit",        "letter",   "capital letter",
                                               "small letter", "space",    "punctuation mark",
                                               "vowel",        "consonant"};

/* "a digit", "3 digits" or, with n below 0, "digits". */
static void write_members(ctl_host *host, const ctl_step *step, int64_t n) {
    const shape *shape = step->state;
    const char *noun =
        shape->unit == CLASS ? nouns[__builtin_ctz(shape_class(shape, &step->args))] : "character";
    if (is_spelled(shape)) {
        host->quote(host, CTL_ENGLISH, step->args.text);
        return;
    }
    if (n == 1)
        host->write(host, "a ");
    else if (n >= 0)
        host->write(host, "%" PRId64 " ", n);
    host->write(host, "%s%s", noun, n == 1 ? "" : "s");
    if (shape->unit == SET)
        host->write(host, " of the set %s", shape->set_name);
}

static void write_verb(ctl_host *host, const ctl_step *step, const char *plain, const char *third) {
    host->write(host, "%s%s ", step->negated ? "does not " : "", step->negated ? plain : third);
}

static void write_modulus(ctl_host *host, const ctl_step *step) {
    const shape *shape = step->state;
    bool multiple = (shape->place == REMAINDER && step->args.m == 0) != step->negated;
    bool by_parity = step->args.n == 2 && step->args.m >= 0 && step->args.m < 2;
    host->write(host, by_parity ? multiple ? "has an even " : "has an odd " : "has a ");
    host->write(host, shape->unit == ANYTHING ? "length" : "number of ");
    if (shape->unit != ANYTHING)
        write_members(host, step, -1);
    if (by_parity)
        return;
    if (step->args.m == 0)
        host->write(host, " that is %sa multiple of %" PRId64, multiple ? "" : "not ",
                    step->args.n);
    else
        host->write(host, " that %s %" PRId64 " when divided by %" PRId64,
                    step->negated ? "does not leave" : "leaves", step->args.m, step->args.n);
}

static void write_count(ctl_host *host, const ctl_step *step) {
    const shape *shape = step->state;
    if (step->args.n == 1 && shape->unit == ANYTHING) {
        host->write(host, step->negated ? "is empty" : "is not empty");
        return;
    }
    if (step->args.n == 1)
        write_verb(host, step, "contain", "contains");
    else
        host->write(host, step->negated ? "has fewer than " : "has at least ");
    write_members(host, step, step->args.n);
}

static void write_repeats(ctl_host *host, const ctl_step *step) {
    host->write(host, "contains ");
    write_members(host, step, 1);
    host->write(host, " %s %" PRId64 " times", step->negated ? "fewer than" : "at least",
                step->args.n);
}

static void write_position(ctl_host *host, const ctl_step *step) {
    bool from_end = ((const shape *)step->state)->place == AT_END;
    write_verb(host, step, "have", "has");
    write_members(host, step, 1);
    host->write(host, " %sat position %" PRId64 "%s",
                from_end && is_spelled(step->state) && step->args.text.chars > 1 ? "ending " : "",
                step->args.n, from_end ? " from the end" : "");
}

static void write_placed(ctl_host *host, const ctl_step *step) {
    static const char *const verbs[][2] = {
        [START] = {"start with", "starts with"}, [END] = {"end with", "ends with"},
        [ANYWHERE] = {"contain", "contains"},    [WORD] = {"contain the word", "contains the word"},
        [SCATTERED] = {"contain", "contains"},   [ONLY] = {"consist of", "consists of"}};
    const shape *shape = step->state;
    if (shape->place == WHOLE)
        host->write(host, step->negated ? "is not " : "is ");
    else
        write_verb(host, step, verbs[shape->place][0], verbs[shape->place][1]);
    write_members(host, step, shape->place == ONLY ? -1 : step->args.n);
    if (shape->place == ANYWHERE && !is_spelled(shape) && step->args.n != 1)
        host->write(host, " in a row");
    host->write(host, "%s", shape->place == ONLY ? " only" : "");
    host->write(host, "%s", shape->place == SCATTERED ? " with any gaps" : "");
    host->write(host, "%s", shape->unit == FOLDED ? " in any case" : "");
}

bool shape_describe(ctl_host *host, const ctl_step *steps, size_t count) {
    const shape *shape = steps->state;
    if (count != 1)
        return false;
    if (shape->place == REMAINDER || shape->place == INDIVISIBLE)
        write_modulus(host, steps);
    else if (shape->place == REPEATED)
        write_repeats(host, steps);
    else if (shape->place == AT || shape->place == AT_END)
        write_position(host, steps);
    else if (shape->place == SCATTERED && !is_spelled(shape))
        write_count(host, steps);
    else
        write_placed(host, steps);
    return true;
}
