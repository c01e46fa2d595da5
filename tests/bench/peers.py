"""CART and JRip on labelled strings, with the usual string features built by array operations."""
import time
from collections import namedtuple

import jrip
import numpy
from scipy.sparse import csc_matrix
from sklearn.feature_selection import chi2
from sklearn.tree import DecisionTreeClassifier

LONGEST_AFFIX, LONGEST_SUBSTRING = 4, 3
CART_LEAVES = 32
CART_DENSE_SHARE = 0.05  # of cells set, from which the tree is faster on a dense matrix
JRIP_SECONDS = 120
JRIP_MOST_CELLS, JRIP_BEST_FEATURES = 10 ** 8, 300

# `accuracy` is in percent, and `features` counts the columns that the fit saw.
Score = namedtuple("Score", "accuracy conditions seconds features")


def read_examples(path):
    """The words and the labels of a file of `string<TAB>label` lines."""
    lines = path.read_bytes().decode().removesuffix("\n").split("\n")
    words, labels = zip(*(line.rsplit("\t", 1) for line in lines))
    return words, numpy.array(labels)


def code_points(words):
    return numpy.frombuffer("".join(words).encode("utf-32-le"), dtype=numpy.uint32)


def distinct(keys):
    small = keys.size and keys.max() < 4 * keys.size  # counting then beats sorting
    return numpy.flatnonzero(numpy.bincount(keys)) if small else numpy.unique(keys)


def places(known, keys):
    """The index of each key in the sorted array `known`, or -1."""
    if not known.size:
        return numpy.full(keys.size, -1)
    if known[-1] < 4 * keys.size:
        table = numpy.full(known[-1] + 2, -1)
        table[known] = numpy.arange(known.size)
        return table.take(keys, mode="clip")
    found = numpy.searchsorted(known, keys)
    return numpy.where(known.take(found, mode="clip") == keys, found, -1)


class Features:
    """A word's length, then a 0 or 1 for each prefix, suffix and substring seen in training, and
    for each character at each position if the training words have one length."""

    def fit_transform(self, words):
        self.alphabet = distinct(code_points(words))
        if (self.alphabet.size + 1) ** LONGEST_AFFIX >= 2 ** 63:
            raise ValueError(f"an alphabet of {self.alphabet.size} overflows the features' keys")
        lengths = numpy.fromiter(map(len, words), int)
        self.positional = lengths.min() == lengths.max()
        families = list(self._families(words, lengths))
        self.known = [distinct(keys) for _, keys in families]
        return self._matrix(families, lengths)

    def transform(self, words):
        lengths = numpy.fromiter(map(len, words), int)
        return self._matrix(self._families(words, lengths), lengths)

    def _families(self, words, lengths):
        """Yields (rows, keys) for each kind of feature. A key spells its substring in base
        `base`, where the digit 0 is a character that training did not see."""
        base = self.alphabet.size + 1
        grams = digits = places(self.alphabet, code_points(words)) + 1
        ends = lengths.cumsum()
        starts = ends - lengths
        rows = numpy.arange(lengths.size).repeat(lengths)
        if self.positional:
            yield rows, (numpy.arange(rows.size) - starts[rows]) * base + digits
        for size in range(1, LONGEST_AFFIX + 1):
            long = numpy.flatnonzero(lengths >= size)
            yield long, grams[starts[long]]
            yield long, grams[ends[long] - size]
            if size <= LONGEST_SUBSTRING:
                inside = numpy.flatnonzero(rows[:grams.size] == rows[size - 1:])
                yield rows[inside], grams[inside]
            grams = grams[:-1] * base + digits[size:]

    def _matrix(self, families, lengths):
        rows, columns, width = [numpy.arange(lengths.size)], [numpy.zeros_like(lengths)], 1
        for (where, keys), known in zip(families, self.known):
            found = places(known, keys)
            rows.append(where[found >= 0])
            columns.append(found[found >= 0] + width)
            width += known.size
        cells = numpy.concatenate(rows), numpy.concatenate(columns)
        # As booleans, a substring's repeats add up to 1.
        matrix = csc_matrix((numpy.ones(cells[0].size, bool), cells), shape=(lengths.size, width),
                            dtype=bool).astype(numpy.float32)
        matrix.data[:lengths.size] = lengths
        return matrix


def percent_right(predictions, labels):
    return 100 * numpy.mean(numpy.asarray(predictions) == labels)


def fit_cart(words, labels):
    """All of CART's work from words in memory to a model: returns its Features and its tree."""
    features = Features()
    matrix = features.fit_transform(words)
    if matrix.nnz >= CART_DENSE_SHARE * matrix.shape[0] * matrix.shape[1]:
        matrix = matrix.toarray()
    tree = DecisionTreeClassifier(max_leaf_nodes=CART_LEAVES, random_state=0)
    return features, tree.fit(matrix, labels)


def score_cart(train, test):
    """Takes two (words, labels) pairs. A condition is a split; the time includes the features."""
    start = time.perf_counter()
    features, tree = fit_cart(*train)
    seconds = time.perf_counter() - start
    accuracy = percent_right(tree.predict(features.transform(test[0])), test[1])
    return Score(accuracy, tree.get_n_leaves() - 1, seconds, tree.n_features_in_)


def best_features(matrix, labels):
    ranked = numpy.argsort(-chi2(matrix, labels)[0], kind="stable")
    return numpy.sort(ranked[:JRIP_BEST_FEATURES])


def run_jrip(seen, labels, unseen, answers):
    [fit] = jrip.fit_all([(seen, labels, unseen)], JRIP_SECONDS)
    if fit is None:
        return None
    return Score(percent_right(fit.predictions, answers), fit.conditions, fit.seconds,
                 seen.shape[1])


def score_jrip(train, test):
    """As score_cart, but the time leaves out the features, and a time-out gives None. A table
    that is too large, or on which JRip times out, is cut to its best features by chi-squared."""
    features = Features()
    seen, unseen = features.fit_transform(train[0]), features.transform(test[0])
    rows, columns = seen.shape
    if rows * columns <= JRIP_MOST_CELLS:
        score = run_jrip(seen, train[1], unseen, test[1])
        if score or columns <= JRIP_BEST_FEATURES:
            return score
    best = best_features(seen, train[1])
    return run_jrip(seen[:, best], train[1], unseen[:, best], test[1])
