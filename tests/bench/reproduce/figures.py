"""The data of Figures 13 to 18, each as curves that the page both plots and tabulates."""
from collections import defaultdict, namedtuple
from statistics import fmean, median

from . import published
from .experiments import CURVE_SAMPLES, CURVE_SIZES, LENGTH_EXAMPLES, RUNS, SAME_ENDS
from .learners import LEARNERS

# `curves` and `stated` map a name to {x: y}. `stated` has the paper's numbers.
Figure = namedtuple("Figure", "number title note x y log curves stated")


def same_ends(results):
    runs = [traced["steps"] for traced in results.traces[SAME_ENDS]]
    lines = dict(enumerate(zip(*runs), 1))
    counts = {name: {line: steps[0][key] for line, steps in lines.items()}
              for name, key in [("all nodes", "nodes"), ("active", "active"),
                                ("deleted", "deleted")]}
    yield Figure("13", "Growth of the tree", "Set 20, positives first.", "line", "nodes", False,
                 counts, {"published": {len(lines): published.ROWS[SAME_ENDS]["nodes"]}})
    times = {line: 1e3 * median(s["seconds"] for s in steps) for line, steps in lines.items()}
    yield Figure("14", "Time for each line", f"Set 20, the median of {RUNS} runs.", "line", "ms",
                 True, {"Conceptree": times},
                 {"published mean": dict.fromkeys(lines, 1e3 * published.LINE_SECONDS)})


def time_by_length(results):
    times = defaultdict(lambda: defaultdict(list))
    for runs in results.traces:
        for step in (step for traced in runs for step in traced["steps"]):
            kind = "positive" if step["label"] == "+" else "negative"
            times[kind][len(step["word"])].append(1e3 * step["seconds"])
    curves = {kind: {length: median(by_length[length]) for length in sorted(by_length)}
              for kind, by_length in times.items()}
    stated = {length: 1e3 * s for length, s in published.LONGEST_WORD_SECONDS.items()}
    return Figure("15", "Time for a line, by word length", "Medians over the lines of all sets.",
                  "length", "ms", True, curves, {"published, about": stated})


def learning_curve(results):
    curves = {name: {size: fmean(score.accuracy for score in results.scores[size][name])
                     for size in CURVE_SIZES} for name in LEARNERS}
    note = (f"Means over {CURVE_SAMPLES} class-balanced random samples of each concept at each "
            "size. The paper's text gives neither numbers nor a sampling method for this figure.")
    return Figure("16", "Accuracy by training size", note, "examples", "accuracy (%)", False,
                  curves, {})


def tree_sizes(results):
    yield Figure("17", "Tree size by depth", "The mean of all sets. Figure 18c has the same data.",
                 "depth", "nodes", True,
                 {"Conceptree": {depth: row.mean_nodes for depth, row in results.depths.items()}},
                 {"published": {depth: row[0] for depth, row in published.DEPTHS.items()}})
    note = "Set 29, adding one node type at a time. In the paper, NOT adds the most nodes."
    yield Figure("18a", "Tree size by vocabulary", note, "node types", "nodes", False,
                 {"Conceptree": results.vocabularies},
                 {"published": published.NODES_BY_VOCABULARY})
    note = (f'"Ends with 0": the mean of {RUNS} class-balanced samples of {LENGTH_EXAMPLES} words '
            "of one length. The paper does not list its words.")
    yield Figure("18b", "Tree size by word length", note, "length", "nodes", False,
                 {"Conceptree": results.lengths}, {"published, about": published.NODES_BY_LENGTH})


def build(results):
    return [*same_ends(results), time_by_length(results), learning_curve(results),
            *tree_sizes(results)]
