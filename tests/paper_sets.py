"""The paper's 29 concepts, written from their names in its Table 6, and their training sets."""
import csv
import itertools
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "examples" / "paper"
UNIVERSE = ["".join(bits) for n in range(1, 7) for bits in itertools.product("01", repeat=n)]

CONCEPTS = [
    lambda w: len(w) != 5,
    lambda w: w[0] == "1",
    lambda w: w[-1] == "0",
    lambda w: w.count("1") >= 3,
    lambda w: len(w) == 4,
    lambda w: w.count("0") == w.count("1"),
    lambda w: len(w) != 3,
    lambda w: w.startswith("10"),
    lambda w: w.endswith("01"),
    lambda w: w.count("0") >= 4,
    lambda w: w[0] == "1" or w[-1] == "0",
    lambda w: len(w) in (3, 5),
    lambda w: w.startswith("00"),
    lambda w: w.endswith("11"),
    lambda w: w.count("1") >= 3 and w[-1] == "0",
    lambda w: w[0] == "0" and len(w) == 4,
    lambda w: (w[0] == "1" and w[-1] == "0") or (w[0] == "0" and w.count("1") >= 3),
    lambda w: w[0] == "1" or len(w) == 3,
    lambda w: w.count("0") >= 3 or w.count("1") >= 3,
    lambda w: w[0] == w[-1],
    lambda w: w.endswith("00"),
    lambda w: w.endswith("000"),
    lambda w: w.endswith("100"),
    lambda w: w[-1] == "0" and len(w) == 5,
    lambda w: w[0] == "1" and len(w) == 4,
    lambda w: w[0] == "1" and w[-1] == "0" and len(w) == 5,
    lambda w: w[0] == "1" and w.endswith("00"),
    lambda w: w.endswith("00") or (w[-1] == "1" and len(w) == 5),
    lambda w: (w[-1], len(w)) in (("0", 4), ("1", 5)) or len(w) == 3,
]


class PaperSet:
    def __init__(self, row, concept):
        self.name, self.published, self.expected, accuracy, converges = row
        self.accuracy, self.converges = float(accuracy), int(converges)
        self.path = FOLDER / self.name
        self.concept = concept
        self.examples = [tuple(line.split()) for line in self.path.read_text().splitlines()]

    def label(self, word):
        return "+" if self.concept(word) else "-"

    def __repr__(self):
        return self.name


def features(word):
    """What the paper gives its baselines: both ends, both counts, the length and equality."""
    zeros, ones = word.count("0"), word.count("1")
    return [word[0] == "0", word[0] == "1", word[-1] == "0", word[-1] == "1",
            zeros, ones, len(word), zeros == ones]


with open(FOLDER / "expected.tsv", newline="") as table:
    SETS = [PaperSet(*pair) for pair in zip(list(csv.reader(table, delimiter="\t"))[1:], CONCEPTS)]
