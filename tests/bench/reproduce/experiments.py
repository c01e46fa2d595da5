"""Runs the paper's experiments, and the ones on random samples."""
import itertools
import random
from statistics import fmean, median
from types import SimpleNamespace

from harness import ctl_json, write_examples
from measure import warm_fit_seconds
from paper_sets import SETS, UNIVERSE

from . import published
from .learners import conceptree, score_all

SAME_ENDS, THREE_TIERS = 19, 28  # indexes of the sets of Figures 13 and 14, and of 18a
RUNS = 9  # of each timed trace, as in Figure 14
SAMPLES, CURVE_SAMPLES = 20, 4  # for each concept
CURVE_SIZES = (4, 8, 12, 16, 24)
VOCABULARY = {"S, E": "root any s e", "+HAS": "has", "+LEN": "len", "+EQ": "eq", "+NOT": "not"}
LENGTHS, LENGTH_EXAMPLES = range(3, 9), 8


def trace(path, *options):
    return ctl_json("trace", "-c", "paper", path, *options, status=(0, 3))


def nodes(traced):
    return traced["steps"][-1]["nodes"]


def seconds(traced):
    return sum(step["seconds"] for step in traced["steps"])


def balanced_sample(paper_set, size, seed, words=UNIVERSE):
    """Distinct words, half of them positive. A class that runs out is made up from the other."""
    rng = random.Random(f"{paper_set.name} {size} {seed}")
    positive, negative = ([w for w in words if paper_set.label(w) == label] for label in "+-")
    count = max(min((size + 1) // 2, len(positive)), size - len(negative))
    chosen = rng.sample(positive, count) + rng.sample(negative, size - count)
    return [(word, paper_set.label(word)) for word in chosen]


def accuracy_groups():
    """The timed sets come last, when the JVM is warm."""
    groups = {size: [(s, balanced_sample(s, size, seed))
                     for seed in range(CURVE_SAMPLES) for s in SETS] for size in CURVE_SIZES}
    groups["random"] = [(s, balanced_sample(s, len(s.examples), seed))
                        for seed in range(SAMPLES) for s in SETS]
    groups["sets"] = [(s, s.examples) for s in SETS]
    return groups


def at_depth(depth, reference):
    """A row of Table 7. `reference` has the scores at depth 4."""
    traces = [trace(s.path, "--depth", depth) for s in SETS]
    scores = conceptree([(s, s.examples) for s in SETS], "--depth", depth)
    return SimpleNamespace(
        mean_nodes=fmean(map(nodes, traces)), most_nodes=max(map(nodes, traces)),
        tree_seconds=fmean(map(seconds, traces)),
        fit_seconds=fmean(warm_fit_seconds(51, "paper", s.path, f"learn.depth={depth}")
                          for s in SETS),
        recovered=sum(a.predictions == b.predictions for a, b in zip(scores, reference)),
        correct=sum(score.accuracy == 100 for score in scores))


def nodes_by_vocabulary():
    uses = itertools.accumulate(VOCABULARY.values(), lambda a, b: f"{a} {b}")
    return {name: nodes(trace(SETS[THREE_TIERS].path, "--set", f"vocabulary.use={use}"))
            for name, use in zip(VOCABULARY, uses)}


def nodes_at_length(length):
    words = ["".join(bits) for bits in itertools.product("01", repeat=length)]
    ends_with_0 = SETS[2]
    samples = (balanced_sample(ends_with_0, LENGTH_EXAMPLES, seed, words) for seed in range(RUNS))
    return fmean(nodes(trace(write_examples(sample))) for sample in samples)


def run():
    scores = score_all(accuracy_groups())
    traces = [[trace(s.path) for _ in range(RUNS)] for s in SETS]
    return SimpleNamespace(
        scores=scores, traces=traces,
        tree_seconds=[median(map(seconds, runs)) for runs in traces],
        fit_seconds=[warm_fit_seconds(201, "paper", s.path) for s in SETS],
        depths={depth: at_depth(depth, scores["sets"]["greedy"]) for depth in published.DEPTHS},
        vocabularies=nodes_by_vocabulary(),
        lengths={length: nodes_at_length(length) for length in LENGTHS})
