"""The Python package: a small fit beside the decision tree's, and what predict adds to C."""
import random
import sys
from statistics import median

import numpy
from harness import BUILD
from measure import duration, heading, median_seconds, row, speed_heading, speed_row, verdict
from paper import tree_seconds
from paper_sets import SETS


def fit_seconds(model, paper_set):
    words, labels = map(list, zip(*paper_set.examples))
    return median_seconds(lambda: model.fit(words, labels), 201)


def predict_row(name, model, words):
    from conceptree._library import call, ffi, lib
    texts = "\0".join(words).encode()
    rules = ffi.from_buffer("uint32_t[]", numpy.zeros(len(words), dtype=numpy.uint32))
    library = median_seconds(lambda: call(lib.ctl_predict_all, model._model.pointer, texts,
                                          len(texts), len(words), rules), 9)
    encoding = median_seconds(lambda: "\0".join(words).encode(), 9)
    ours, limit = median_seconds(lambda: model.predict(words), 9), 2 * library + encoding
    row(name, *map(duration, (ours, library, encoding)), verdict(duration(limit), ours <= limit))


def main(_options):
    sys.path.insert(0, str(BUILD / "python"))
    from conceptree import ConceptTreeClassifier
    speed_heading("Python: the paper's 29 sets against CART's fit (medians)")
    tree = median(map(tree_seconds, SETS))
    for config in ("paper", None):
        ours = median(fit_seconds(ConceptTreeClassifier(config), each) for each in SETS)
        speed_row(f"`config={config!r}`", ours, tree, 4)

    heading("Python: a million strings", "model", "`predict`", "`ctl_predict_all`", "encoding",
            "target: twice C, plus encoding")
    generator = random.Random(1)
    words = [f"{generator.getrandbits(16):b}" for _ in range(10 ** 6)]
    for paper_set in (SETS[1], SETS[19]):
        model = ConceptTreeClassifier("paper").fit(*zip(*paper_set.examples))
        predict_row(paper_set.name, model, words)
