/* Words a path as statements about the whole string: S[0]% -> LEN[3]% "has length 4 and starts
 * with 0". A test on a residual is restated by adding back the ends that were trimmed before it.
 * Where that cannot be done exactly, the path is left to be read step by step. */
#include "paper.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_STEPS = 32, END_ROOM = 4 * (MOST_STEPS + 1) };

/* One end of the string: the characters known to be there, of which the outer ones are trimmed. */
typedef struct end {
    char text[END_ROOM];
    size_t bytes, chars, trimmed;
} end;

typedef struct clause {
    kind kind;
    bool negated;
    int64_t n; /* for EQUAL, how many more ones than zeros */
    ctl_word character;
    end end; /* for a negated STARTS or ENDS */
} clause;

typedef struct reading {
    end ends[2]; /* by STARTS and ENDS */
    size_t shortest;
    clause clauses[MOST_STEPS + 2];
    size_t count;
} reading;

static ctl_word end_word(const end *end) {
    return (ctl_word){end->text, end->bytes, end->chars};
}

static ctl_word trimmed_part(const reading *reading, kind side) {
    const end *end = &reading->ends[side];
    return ctl_slice(end_word(end), side == STARTS ? 0 : end->chars - end->trimmed, end->trimmed);
}

static int64_t count_trimmed(const reading *reading, ctl_word character) {
    return (int64_t)(count_character(trimmed_part(reading, STARTS), character) +
                     count_character(trimmed_part(reading, ENDS), character));
}

static void extend(end *end, kind side, ctl_word character) {
    if (side == ENDS)
        memmove(end->text + character.bytes, end->text, end->bytes);
    memcpy(side == ENDS ? end->text : end->text + end->bytes, character.text, character.bytes);
    end->bytes += character.bytes;
    end->chars++;
}

static bool read_end(reading *reading, const ctl_step *step) {
    kind side = kind_of(step->state);
    end *own = &reading->ends[side];
    size_t taken = reading->ends[STARTS].trimmed + reading->ends[ENDS].trimmed;
    if (own->chars > own->trimmed)
        return false;
    if (!step->negated) {
        extend(own, side, step->args.text);
        own->trimmed += step->trims;
        reading->shortest = taken + 1 > reading->shortest ? taken + 1 : reading->shortest;
        return true;
    }
    /* With an empty residual, the character in question belongs to the other end. */
    ctl_word other = trimmed_part(reading, side == STARTS ? ENDS : STARTS);
    if (other.chars && reading->shortest <= taken &&
        count_character(ctl_slice(other, side == STARTS ? 0 : other.chars - 1, 1), step->args.text))
        return false;
    clause *clause = &reading->clauses[reading->count++];
    *clause = (struct clause){.kind = side, .negated = true, .end = *own};
    extend(&clause->end, side, step->args.text);
    return true;
}

static bool read_step(reading *reading, const ctl_step *step, bool is_last) {
    kind kind = kind_of(step->state);
    if (kind == STARTS || kind == ENDS)
        return read_end(reading, step);
    clause clause = {kind, step->negated, step->args.n, step->args.text};
    if (clause.n < 0 || clause.n > INT32_MAX || (step->trims && !is_last))
        return false;
    if (kind == LENGTH)
        clause.n += (int64_t)(reading->ends[STARTS].trimmed + reading->ends[ENDS].trimmed);
    else if (kind == HAS)
        clause.n += count_trimmed(reading, step->args.text);
    else
        clause.n = count_trimmed(reading, (ctl_word){"1", 1, 1}) -
                   count_trimmed(reading, (ctl_word){"0", 1, 1});
    reading->clauses[reading->count++] = clause;
    return true;
}

/* Whether the clauses would let in a string that is too short, its two ends overlapping. */
static bool must_state_length(const reading *reading) {
    ctl_word prefix = end_word(&reading->ends[STARTS]);
    ctl_word suffix = end_word(&reading->ends[ENDS]);
    for (size_t i = 0; i < reading->count; i++) {
        const clause *clause = &reading->clauses[i];
        if (!clause->negated && (clause->kind == LENGTH || clause->kind == HAS) &&
            clause->n >= (int64_t)reading->shortest)
            return false;
    }
    for (size_t shared = 1; shared <= prefix.chars && shared <= suffix.chars; shared++) {
        ctl_word tail = ctl_slice(prefix, prefix.chars - shared, shared);
        if (prefix.chars + suffix.chars - shared < reading->shortest &&
            tail.bytes <= suffix.bytes && memcmp(tail.text, suffix.text, tail.bytes) == 0)
            return true;
    }
    return false;
}

static void write_has(ctl_host *host, const clause *clause) {
    const char *bound = clause->negated ? "fewer than" : "at least";
    const char *plural = clause->n == 1 ? "" : "s";
    char first = clause->character.text[0];
    if (first == '0' || first == '1') {
        host->write(host, "has %s %" PRId64 " %s%s", bound, clause->n,
                    first == '0' ? "zero" : "one", plural);
        return;
    }
    host->write(host, "contains ");
    host->quote(host, CTL_ENGLISH, clause->character);
    host->write(host, " %s %" PRId64 " time%s", bound, clause->n, plural);
}

static void write_clause(ctl_host *host, const clause *clause) {
    const char *has = clause->negated ? "does not have" : "has";
    int64_t excess = clause->n < 0 ? -clause->n : clause->n;
    if (clause->kind == STARTS || clause->kind == ENDS) {
        host->write(host, clause->negated ? "does not %s with " : "%ss with ",
                    clause->kind == STARTS ? "start" : "end");
        host->quote(host, CTL_ENGLISH, end_word(&clause->end));
    } else if (clause->kind == LENGTH) {
        host->write(host, "%s length %" PRId64, has, clause->n);
    } else if (clause->kind == HAS) {
        write_has(host, clause);
    } else if (excess == 0) {
        host->write(host, "%s as many zeros as ones", has);
    } else {
        host->write(host, "%s exactly %" PRId64 " more %s than %s", has, excess,
                    clause->n > 0 ? "ones" : "zeros", clause->n > 0 ? "zeros" : "ones");
    }
}

/* People give a length first, then the ends, then the rest, and what is not so last. */
static int rank(const clause *clause) {
    return clause->negated          ? 4
           : clause->kind == LENGTH ? 0
           : clause->kind > ENDS    ? 3
                                    : 1 + (int)clause->kind;
}

bool describe_path(ctl_host *host, const ctl_step *steps, size_t count) {
    reading reading = {0};
    for (size_t i = 0; i < count; i++)
        if (i == MOST_STEPS || !read_step(&reading, &steps[i], i + 1 == count))
            return false;
    bool with_length = must_state_length(&reading);
    for (kind side = STARTS; side <= ENDS; side++)
        if (reading.ends[side].chars)
            reading.clauses[reading.count++] = (clause){.kind = side, .end = reading.ends[side]};
    size_t left = reading.count + with_length;
    for (int turn = 0; turn <= 4; turn++)
        for (size_t i = 0; i < reading.count; i++)
            if (rank(&reading.clauses[i]) == turn) {
                write_clause(host, &reading.clauses[i]);
                left--;
                host->write(host, "%s", left > 1 ? ", " : left ? " and " : "");
            }
    if (with_length)
        host->write(host, "has at least %zu characters", reading.shortest);
    return true;
}
