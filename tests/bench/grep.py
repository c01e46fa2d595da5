"""`ctl predict` beside `grep -P` on the same model's exported regex."""
import subprocess

import generated
from harness import ctl, learn, predict, write
from measure import speed_heading, speed_row
from processes import CTL, OUTPUT, run_seconds, save, save_repeated, seconds

DISTINCT, REPEATS = 100_000, 100
GREP = ("grep", "-P", "-f", "pattern")


def best_locale(words, matches):
    """The faster of the locales in which grep prints just the matches."""
    sample, times = save_repeated("sample.txt", words, 1), {}
    for locale in "C", "C.UTF-8":
        try:
            elapsed = min(run_seconds([*GREP, sample], LC_ALL=locale) for _ in range(3))
        except subprocess.SubprocessError:
            continue
        if OUTPUT.read_text().splitlines() == matches:
            times[locale] = elapsed
    if not times:
        raise ValueError("grep disagrees with the model in every locale")
    return min(times, key=times.get)


def race(examples, least_rules, most_rules, target):
    rules = len(learn(save("train.tsv", examples), "-o", "model.json")["rules"])
    if not least_rules <= rules <= most_rules:
        raise ValueError(f"the model has {rules} rules, not {least_rules} to {most_rules}")
    write("pattern", ctl("show", "model.json", "--as", "regex", "--label", "+").out)
    words = [word for word, _ in examples]
    labels = predict("model.json", words)
    locale = best_locale(words, [word for word, label in zip(words, labels) if label == "+"])
    lines = save_repeated("lines.txt", words, REPEATS)
    speed_row(f"{rules} rule{'s' * (rules > 1)}; grep in the {locale} locale",
              seconds(CTL, "predict", "model.json", lines), seconds(*GREP, lines, LC_ALL=locale),
              target)


def main(_options):
    speed_heading(f"`ctl predict` against `grep -P`, on {DISTINCT * REPEATS:,} lines, to a file")
    race([(word, generated.sign(word.startswith("10") and word.endswith("0")))
          for word, _ in generated.binary(DISTINCT)], 1, 1, 1)
    race(list(generated.many_rules(DISTINCT, noise=0)), 20, 100, 2)
