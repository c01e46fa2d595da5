"""Fits each learner to training sets, and scores it on all words of length 1 to 6."""
import os
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import jrip
import numpy
from harness import learn, paths, predict, write_examples
from paper_sets import UNIVERSE, features
from sklearn.tree import DecisionTreeClassifier

EXACT = "exact"
LEARNERS = ("greedy", "exact", "CART", "JRip")
FEATURES = numpy.array([features(word) for word in UNIVERSE], dtype=numpy.float32)


class Score:
    """A task is a PaperSet, for its concept, and examples of that. Accuracies are percentages."""

    def __init__(self, task, predictions, rules, seconds, answer=None):
        paper_set, examples = task
        self.predictions, self.rules, self.seconds = list(predictions), rules, seconds
        self.answer = answer
        right = {word: 100 * (label == paper_set.label(word))
                 for word, label in zip(UNIVERSE, predictions, strict=True)}
        seen = dict(examples)
        self.accuracy = fmean(right.values())
        self.training = fmean(right[word] for word in seen)
        self.unseen = fmean(right[word] for word in UNIVERSE if word not in seen)
        self.balanced = fmean(fmean(right[w] for w in UNIVERSE if paper_set.label(w) == label)
                              for label in "+-")


def conceptree(tasks, *options):
    def score(number, task):
        model = f"{number}.json"
        # Status 3 still saves a model, which leaves some positives uncovered.
        report = learn("-c", "paper", write_examples(task[1], f"{number}.tsv"), "-o", model,
                       *options, status=(0, 3))
        return Score(task, predict(model, UNIVERSE), len(report["rules"]), report["fit_seconds"],
                     paths(report))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(score, range(len(tasks)), tasks))


def matrix_and_labels(task):
    words, labels = zip(*task[1])
    return FEATURES[[UNIVERSE.index(word) for word in words]], numpy.array(labels)


def cart(task):
    matrix, labels = matrix_and_labels(task)
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    start = time.perf_counter()
    tree.fit(matrix, labels)
    seconds = time.perf_counter() - start
    return Score(task, tree.predict(FEATURES).tolist(), int(tree.get_n_leaves()), seconds)


def score_all(groups):
    """Turns {group: tasks} into {group: {learner: scores}}. JRip runs the groups in order."""
    tasks = [task for group in groups.values() for task in group]
    fits = jrip.fit_all((*matrix_and_labels(task), FEATURES) for task in tasks)
    ripper = (Score(task, f.predictions, f.rules, f.seconds) for task, f in zip(tasks, fits))
    return {name: {"greedy": conceptree(group, "--filter", "greedy"),
                   "exact": conceptree(group, "--filter", EXACT),
                   "CART": [cart(task) for task in group],
                   "JRip": [next(ripper) for _ in group]} for name, group in groups.items()}
