"""Learning and predicting beside CART, JRip and grep, and two threads beside one."""
from pathlib import Path

import grep
import jrip
import numpy
import paper
import peers
import planted
from accuracy import tasks
from harness import learn
from measure import (duration, median_seconds, row, speed_heading, speed_row, verdict,
                     warm_fit_seconds)
from processes import CTL, save, seconds, settled
from sklearn.tree import DecisionTreeClassifier

PLANTED_EXAMPLES, PLANTED_LEAVES = 100_000, 16
JRIP_SECONDS, JRIP_TARGET = 30, 50
THREADED_TASK = "names-uci-large"


def planted_features(word):
    """Few columns, which suit the tree, and enough to express the concept."""
    return [len(word), word.count("0"), word.count("1"), *map(int, word[:4] + word[-4:])]


def planted_concept():
    speed_heading(f"Two planted rules in {PLANTED_EXAMPLES:,} strings: the fit from raw strings, "
                  f"against CART's ({PLANTED_LEAVES} leaves) on ready features")
    for noise, target in (0, 5), (0.05, 2):
        examples = planted.examples(PLANTED_EXAMPLES, noise)
        x = numpy.array([planted_features(word) for word, _ in examples], numpy.float32, order="F")
        y = numpy.array([label == "+" for _, label in examples])
        tree = DecisionTreeClassifier(max_leaf_nodes=PLANTED_LEAVES, random_state=0)
        file = save("planted.tsv", examples)
        learn(file, "-o", "model.json")
        recovered = verdict("exactly the two rules", planted.is_recovered("model.json"))
        speed_row(f"{noise:.0%} of labels flipped; {recovered}", warm_fit_seconds(9, "-", file),
                  median_seconds(lambda: tree.fit(x, y), 9), target)


def against_cart(ours):
    speed_heading(f"Real tasks: the whole `ctl learn` process, against CART ({peers.CART_LEAVES} "
                  "leaves) with its feature extraction in a warm process")
    for file in ours:
        examples = peers.read_examples(file)
        ours[file] = seconds(CTL, "learn", file)
        cart = settled(lambda: median_seconds(lambda: peers.fit_cart(*examples), 1))
        speed_row(file.parent.name, ours[file], cart, 2)


def against_jrip(ours):
    """A time-out gives only a bound on the ratio, which may leave the target open."""
    speed_heading("The same against JRip's fit alone")
    for file, elapsed in ours.items():
        words, labels = peers.read_examples(file)
        matrix = peers.Features().fit_transform(words)
        name = file.parent.name
        if matrix.shape[0] * matrix.shape[1] > peers.JRIP_MOST_CELLS:
            matrix = matrix[:, peers.best_features(matrix, labels)]
            name += f" (JRip on its best {matrix.shape[1]} features)"
        [fit] = jrip.fit_all([(matrix, labels, matrix[:1])], JRIP_SECONDS)
        if fit:
            speed_row(name, elapsed, fit.seconds, JRIP_TARGET if fit.seconds > 1 else None)
        else:
            least = JRIP_SECONDS / elapsed
            row(name, duration(elapsed), f"over {JRIP_SECONDS} s", f"over {least:.1f}",
                JRIP_TARGET if least >= JRIP_TARGET else f"{JRIP_TARGET} (not shown)")


def threads(file):
    speed_heading("Two threads against one: the whole `ctl learn` process")
    one, two = (seconds(CTL, "learn", file, "--threads", n, "-o", f"{n}.json") for n in (1, 2))
    same = Path("1.json").read_bytes() == Path("2.json").read_bytes()
    speed_row(f"{file.parent.name}; {verdict('the same model', same)}", two, one, 1.6)


def main(options):
    planted_concept()
    if options.data and (options.data / "real").is_dir():
        ours = dict.fromkeys(task / "train.tsv" for task in tasks(options.data / "real"))
        against_cart(ours)
        if not options.no_jrip:
            against_jrip(ours)
        threads(options.data / "real" / THREADED_TASK / "train.tsv")
    else:
        print("\nSkipped speed on real tasks: it needs --data, the folder that holds real/.")
    grep.main(options)
    paper.main(options)
