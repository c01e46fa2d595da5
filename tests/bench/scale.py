"""How the time and memory of whole processes grow with their input, and what other inputs and
commands cost."""
from itertools import islice

import generated
from harness import SAME_ENDS, ctl, ctl_json, learn, write
from measure import duration, heading, row, verdict
from processes import CTL, cost, save, save_repeated, seconds, size

MOST_GROWTH = 12  # for ten times the input
MOST_BYTES = {1_000_000: 2 ** 30}  # by the number of short examples
MOST_STREAM_GROWTH = 1.25  # peaks of a few MiB vary by a tenth from run to run
LONG_EXAMPLES = 2000


def growth(now, before, most):
    return verdict(f"{now / before:.1f}x of at most {most}x", now <= most * before)


def growth_heading(title):
    heading(title, "input", "time", "growth", "peak memory", "growth")


def growth_row(name, now, before, most_memory_growth=MOST_GROWTH):
    row(name, duration(now.seconds), before and growth(now.seconds, before.seconds, MOST_GROWTH),
        size(now.bytes), before and growth(now.bytes, before.bytes, most_memory_growth))


def short_examples():
    growth_heading("`ctl learn` on short examples")
    before = ""
    for count in 100_000, 1_000_000, 10_000_000:
        now = cost(CTL, "learn", save("short.tsv", generated.binary(count)))
        name, most = f"{count:,} examples", MOST_BYTES.get(count)
        if most:
            name += "; " + verdict(f"under {size(most)}", now.bytes < most)
        growth_row(name, now, before)
        before = now


def long_examples():
    growth_heading(f"`ctl learn` on {LONG_EXAMPLES:,} long examples")
    before = ""
    for length in 100, 1000, 10_000:
        now = cost(CTL, "learn", save("long.tsv", generated.long_strings(LONG_EXAMPLES, length)))
        growth_row(f"{length:,} characters", now, before)
        before = now


def streams(examples):
    growth_heading("`ctl predict` and `ctl eval` in constant memory")
    learn(save("train.tsv", examples), "-o", "model.json")
    for command, lines in [("predict", [word for word, _ in examples]),
                           ("eval", list(map("\t".join, examples)))]:
        before = ""
        for times in 10, 100:
            now = cost(CTL, command, "model.json", save_repeated("stream.txt", lines, times))
            growth_row(f"{command}, {len(lines) * times:,} lines", now, before, MOST_STREAM_GROWTH)
            before = now


def other_inputs(short):
    heading("`ctl learn` on other inputs", "input", "time", "peak memory", "rules")
    for name, examples in [
            ("100,000 short strings", short),
            ("the same and one of 2,000,000 characters", [*short, generated.very_long_example()]),
            ("100,000 with 30 rules and 5% noise", generated.many_rules(100_000)),
            ("100,000 in an alphabet of 3,000", generated.large_alphabet(100_000)),
            ("100,000 with 300 labels", generated.many_labels(100_000)),
            ("1,000,000, of which 500 are distinct", generated.duplicates(1_000_000)),
            ("100,000, of which 40 are a rare class", generated.rare_class(100_000))]:
        spent = cost(CTL, "learn", save("other.tsv", examples), "-o", "other.json")
        rules = len(ctl_json("show", "other.json")["rules"])
        row(name, duration(spent.seconds), size(spent.bytes), rules)


def other_commands(short):
    heading("Other commands", "command", "input", "time")
    few, some = (save(f"{count}.tsv", islice(short, count)) for count in (100, 10_000))
    model, empty = "labels.json", write("empty.txt", "")
    rules = len(learn(save("labels.tsv", generated.many_labels(10_000)), "-o", model)["rules"])
    pool = write("pool.txt", ctl("pool", some).out)
    for name, given, arguments in [
            ("start-up", "`--version`", ["--version"]),
            ("learn", "a set from the paper", ["learn", SAME_ENDS]),
            ("model loading", f"{rules} rules, to predict nothing", ["predict", model, empty]),
            ("show", f"{rules} rules", ["show", model]),
            ("show --as html", f"{rules} rules", ["show", model, "--as", "html"]),
            ("ask", "100 examples", ["ask", few]),
            ("ask", "10,000 examples", ["ask", some]),
            ("trace", "100 examples", ["trace", few]),
            ("compare --folds 5", "10,000 examples", ["compare", some, "--folds", 5]),
            ("cover", "the pool of 10,000 examples", ["cover", pool])]:
        row(name, given, duration(seconds(CTL, *arguments)))


def main(_options):
    short_examples()
    long_examples()
    short = list(generated.binary(100_000))
    streams(short)
    other_inputs(short)
    other_commands(short)
