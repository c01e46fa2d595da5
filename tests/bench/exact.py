"""The exact filter against CBC, on pools from the learner and on Steiner triple systems."""
import json
import random
import subprocess
from statistics import median

from harness import BUILD, write_examples
from measure import duration, heading, row, verdict

CONCEPTS = {
    "random labels": lambda word, chance: chance.random() < 0.5,
    "holds 0110": lambda word, _: "0110" in word,
    "multiple of 3": lambda word, _: int(word, 2) % 3 == 0,
    "more 1s than 0s": lambda word, _: 2 * word.count("1") > len(word),
}
SIZES = [(1000, 6)] + [(size, 7) for size in (200, 300, 500, 700, 1000)]  # examples, depth


def ask(*arguments):
    command = [BUILD / "ctl", *arguments, "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def compare(concept, size, depth):
    chance = random.Random(size + depth)
    words = sorted({"".join(chance.choices("01", k=chance.randint(6, 16))) for _ in range(size)})
    file = write_examples((word, "+" if concept(word, chance) else "-") for word in words)
    runs = [ask("compare", file, "--depth", str(depth), "--filter", "exact", "--filter", "mip")
            for _ in range(3)]
    results = [result for run in runs for result in run["results"]]
    return [min((result for result in results if result["filter"] == name),
                key=lambda result: result["filter_seconds"]) for name in ("exact", "mip")]


def learner_pools():
    heading("exact against CBC, on the learner's pools that take CBC over 10 ms", "concept",
            "examples", "depth", "rules", "CBC's rules", "bound", "exact", "CBC", "times faster")
    ratios = []
    for name, concept in CONCEPTS.items():
        for size, depth in SIZES:
            ours, peer = compare(concept, size, depth)
            if peer["filter_seconds"] > 0.01:
                ratios.append(peer["filter_seconds"] / ours["filter_seconds"])
                row(name, size, depth, ours["rules"], peer["rules"],
                    ours["bound"], duration(ours["filter_seconds"]),
                    duration(peer["filter_seconds"]), f"{ratios[-1]:.1f}")
    if ratios:
        print(f"\nMedian of {len(ratios)} pools: {median(ratios):.1f} times faster; target:",
              verdict("at least 2", median(ratios) >= 2))


def steiner(folder):
    heading("Steiner triple systems, at the default budget",
            "instance", "filter", "cost", "bound", "time", "target")
    for instance in ("stn27", "stn45"):
        for name in ("exact", "mip"):
            answer = ask("cover", folder / f"{instance}.txt", "--filter", name)
            row(instance, name, answer["cost"], answer["bound"], duration(answer["seconds"]),
                verdict("proved", answer["optimal"]) if name == "exact" else "")


def main(options):
    learner_pools()
    if options.data:
        steiner(options.data / "set-cover")
