"""Weka's JRip (RIPPER) as a peer: many fits in one JVM, through JRipDriver.java."""
import struct
import subprocess
import tempfile
from collections import namedtuple
from pathlib import Path

import numpy
from scipy.sparse import csr_matrix

WEKA = "/usr/share/java/weka.jar"
DRIVER = Path(__file__).resolve().with_name("JRipDriver.java")
NO_LIMIT = 2 ** 62

# `rules` leaves out the default rule, and `seconds` is the fit alone.
Fit = namedtuple("Fit", "predictions rules conditions seconds")


def sparse(rows):
    matrix = csr_matrix(rows, dtype=float, copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    return matrix


def write_rows(file, matrix, classes):
    file.write(struct.pack(">i", matrix.shape[0]))
    columns, values = matrix.indices.astype(">i4"), matrix.data.astype(">f8")
    for label, start, end in zip(classes, matrix.indptr, matrix.indptr[1:]):
        file.write(struct.pack(">ii", label, end - start))
        file.write(columns[start:end].tobytes() + values[start:end].tobytes())


def write_job(path, train, labels, test):
    """Returns the labels in the order of the class numbers that the driver sees."""
    train, test = sparse(train), sparse(test)
    if train.shape != (len(labels), test.shape[1]):
        raise ValueError(f"{len(labels)} labels for {train.shape} training and {test.shape} test")
    names, classes = numpy.unique(labels, return_inverse=True)
    # JRip sorts a numeric column at every split, so columns of 0s and 1s go to it as nominal.
    binary = numpy.ones(train.shape[1], dtype=bool)
    for matrix in train, test:
        binary[matrix.indices[matrix.data != 1]] = False
    with open(path, "wb") as file:
        # Weka refuses a class attribute with one value.
        file.write(struct.pack(">ii", train.shape[1], max(len(names), 2)) + binary.tobytes())
        write_rows(file, train, classes)
        write_rows(file, test, [0] * test.shape[0])
    return names.tolist()


def read_fit(reply, names):
    if reply == "timeout":
        return None
    seconds, rules, conditions, *classes = reply.split()
    return Fit([names[int(c)] for c in classes], int(rules), int(conditions), float(seconds))


def fit_all(jobs, timeout=None):
    """Takes (training matrix, labels, test matrix) jobs, dense or sparse, and returns a Fit for
    each, or None where the fit took over `timeout` seconds. The first fits warm the JVM."""
    limit = NO_LIMIT if timeout is None else round(timeout * 1000)
    command = ["java", "-XX:MaxRAMPercentage=50", "-cp", WEKA, DRIVER, str(limit)]
    with tempfile.TemporaryDirectory() as folder:
        names = [write_job(f"{folder}/{i}", *job) for i, job in enumerate(jobs)]
        replies = []
        while len(replies) < len(names):  # a time-out ends the JVM
            files = "\n".join(f"{folder}/{i}" for i in range(len(replies), len(names)))
            replies += subprocess.run(command, input=files, stdout=subprocess.PIPE, text=True,
                                      check=True).stdout.splitlines()
    return list(map(read_fit, replies, names))
