/* A trimming predicate with an argument: DIV[n] accepts a string that starts with a decimal number
 * divisible by n, and DIV[n]% removes that number. The learner tries each n from 2 to 12. */
#include <conceptree/plugin.h>

static size_t count_digits(ctl_word word) {
    size_t count = 0;
    while (count < word.bytes && word.text[count] >= '0' && word.text[count] <= '9')
        count++;
    return count;
}

static int test(const ctl_call *call, ctl_word word) {
    if (call->args.n < 1 || call->args.n > INT32_MAX)
        return call->host->fail(call->host, "the divisor is out of range");
    size_t digits = count_digits(word);
    int64_t remainder = 0;
    for (size_t i = 0; i < digits; i++)
        remainder = (remainder * 10 + word.text[i] - '0') % call->args.n;
    return digits > 0 && remainder == 0;
}

static int trim(const ctl_call *call, ctl_word word, ctl_word *rest) {
    (void)call;
    size_t digits = count_digits(word);
    *rest = ctl_slice(word, digits, word.chars - digits);
    return 0;
}

static const ctl_node_type type = {
    .name = "DIV",
    .english = "starts with a number divisible by {n}",
    .english_rest = "after that number",
    .test = test,
    .trim = trim,
    .revision = 1,
    .numbers = 1,
    .min = 2,
    .max = 12,
};

CTL_PLUGIN(.name = "divisible", .types = &type, .type_count = 1);
