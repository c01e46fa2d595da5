"""Accuracy and size of the learned rules: real tasks beside JRip and CART, few-shot suites,
regex golf, and a planted concept under noise."""
import json

import peers
import planted
from harness import ctl, ctl_json, learn, write_examples
from measure import duration, heading, row, verdict

MOST_CONDITIONS = 400
# The least accuracy by default, then a limit on conditions and the least accuracy under it.
REAL_TARGETS = {
    "tictactoe": (99, None, None),
    "english-past": (90, 13, 89),
    "splice": (95, 22, 93.5),
    "names-nltk": (82, 20, 80),
    "mushroom": (100, 9, 100),
    "surnames": (75, 100, 73),
    "names-uci-large": (79.5, 30, 78),
}
# The fewest tasks with every test string right: with -c general, and with no flags.
FEW_SHOT_TARGETS = {"alpharegex": (19, 15), "tomita": (5, None), "mlregtest": (4, None)}
PLANTED_SEEDS = range(1, 6)
MODEL = "model.json"


def tasks(suite):
    return sorted(file.parent for file in suite.glob("*/train.tsv"))


def learn_and_test(task, *flags):
    """The learner's report, and its model's test accuracy in percent. Status 3 is a cover that
    was cut short, which is still a model to score."""
    report = learn(task / "train.tsv", "-o", MODEL, *flags, status=(0, 3))
    return report, 100 * ctl_json("eval", MODEL, task / "test.tsv")["accuracy"]


def figures(accuracy, conditions):
    return f"{accuracy:.2f} / {conditions}"


def our_cells(task, least, most, *flags):
    report, accuracy = learn_and_test(task, *flags)
    met = accuracy >= least and report["conditions"] <= most
    return (figures(accuracy, report["conditions"]), verdict(f"{least} / {most}", met),
            duration(report["fit_seconds"]))


def jrip_cell(train, test):
    score = peers.score_jrip(train, test)
    if score is None:
        return f"no model in {peers.JRIP_SECONDS} s"
    cut = score.features == peers.JRIP_BEST_FEATURES
    return (f"{figures(score.accuracy, score.conditions)} in {duration(score.seconds)}"
            + (f" (best {score.features} features)" if cut else ""))


def real_tasks(folder, with_jrip):
    heading("Real tasks: test accuracy in percent / conditions (targets: at least / at most)",
            "task", "default", "target", "fit", "`--max-conditions`", "target", "fit", "JRip",
            f"CART, {peers.CART_LEAVES} leaves")
    for name, (least, limit, least_limited) in REAL_TARGETS.items():
        task = folder / name
        default = our_cells(task, least, MOST_CONDITIONS)
        limited = ("",) * 3
        if limit:
            limited = our_cells(task, least_limited, limit, "--max-conditions", limit)
        split = [peers.read_examples(task / file) for file in ("train.tsv", "test.tsv")]
        cart = peers.score_cart(*split)
        row(name, *default, *limited, jrip_cell(*split) if with_jrip else "not run",
            figures(cart.accuracy, cart.conditions))


def few_shot(folder):
    heading("Few-shot tasks with every test string right",
            "suite", "flags", "tasks right", "target", "tasks missed (test accuracy)")
    for suite, targets in FEW_SHOT_TARGETS.items():
        for flags, least in zip([("-c", "general"), ()], targets):
            scores = {task.name: learn_and_test(task, *flags)[1] for task in tasks(folder / suite)}
            missed = [f"{name} ({score:.2f})" for name, score in scores.items() if score < 100]
            right = len(scores) - len(missed)
            row(suite, f"`{' '.join(flags)}`" if flags else "none", f"{right} of {len(scores)}",
                verdict(f"at least {least}", right >= least) if least else "", ", ".join(missed))


def regex_golf(folder):
    heading("Regex golf, with `-c general --errors none`", "level", "examples", "outcome", "rules",
            "conditions", "training errors", "target")
    for task in tasks(folder):
        result = ctl("learn", task / "train.tsv", "-c", "general", "--errors", "none", "--json",
                     status=(0, 3))
        report, refused = json.loads(result.out), result.returncode == 3
        errors = report["training_errors"]
        met = bool(errors and result.err) if refused else errors == 0
        row(task.name, report["examples"], "refused" if refused else "fitted",
            len(report["rules"]), report["conditions"], errors,
            verdict("fitted, or refused with a message", met))


def planted_concept():
    heading("Two planted rules, with 5% of 10,000 labels flipped", "seed", "configuration",
            "rules", "conditions", "training errors", "fit", "target")
    for seed in PLANTED_SEEDS:
        report = learn(write_examples(planted.examples(10_000, 0.05, seed)), "-o", MODEL,
                       status=(0, 3))
        row(seed, report["config"], len(report["rules"]), report["conditions"],
            report["training_errors"], duration(report["fit_seconds"]),
            verdict("exactly those two", planted.is_recovered(MODEL)))


def main(options):
    if options.data and all((options.data / name).is_dir() for name in ("real", "few-shot")):
        real_tasks(options.data / "real", not options.no_jrip)
        few_shot(options.data / "few-shot")
        regex_golf(options.data / "few-shot" / "regexgolf")
    else:
        print("\nSkipped accuracy on public data: it needs --data, the folder that holds real/ "
              "and few-shot/.")
    planted_concept()
