"""The paper's 29 sets: the median fit beside scikit-learn's decision tree."""
from statistics import median

import numpy
from harness import learn
from measure import median_seconds, speed_heading, speed_row, warm_fit_seconds
from paper_sets import SETS, features
from sklearn.tree import DecisionTreeClassifier


def tree_seconds(paper_set):
    """The tree's fit alone, on features that are ready in its own type."""
    x = numpy.array([features(word) for word, _ in paper_set.examples], dtype=numpy.float32)
    y = numpy.array([label == "+" for _, label in paper_set.examples])
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    return median_seconds(lambda: tree.fit(x, y), 101)


def main(_options):
    speed_heading("The paper's 29 sets against CART's fit (medians)")
    tree = median(map(tree_seconds, SETS))
    for config, depth, target in [("paper", 4, 20), ("paper", 6, 4), ("paper", 8, None)]:
        times = [warm_fit_seconds(201, config, s.path, f"learn.depth={depth}") for s in SETS]
        speed_row(f"`{config}`, depth {depth}, warm", median(times), tree, target)
        if depth == 8:
            speed_row("the slowest set at depth 8", max(times), tree)
    cold = [median(learn("-c", "paper", s.path)["fit_seconds"] for _ in range(9)) for s in SETS]
    speed_row("`paper`, `fit_seconds` in a new process", median(cold), tree, 4)
