"""A known concept of two rules, hidden in random binary strings with some labels flipped."""
import json
import random
from pathlib import Path

from harness import predict

FRESH_WORDS = 20_000


def label(word):
    first = word.startswith("10") and word.endswith("0")
    second = word.endswith("11") and word.count("1") >= 12
    return "+" if first or second else "-"


def random_words(count, chance):
    return ["".join(chance.choices("01", k=chance.randint(8, 32))) for _ in range(count)]


def examples(count=10_000, noise=0.05, seed=1):
    """(word, label) pairs, of which the share `noise` has the wrong label. Words may repeat."""
    chance = random.Random(seed)
    words = random_words(count, chance)
    labels = list(map(label, words))
    for i in chance.sample(range(count), round(count * noise)):
        labels[i] = "+" if labels[i] == "-" else "-"
    return list(zip(words, labels))


def is_recovered(model):
    """Whether the model file has two rules, and labels fresh words just as the concept does."""
    if len(json.loads(Path(model).read_text())["rules"]) != 2:
        return False
    words = random_words(FRESH_WORDS, random.Random("fresh"))
    return predict(model, words) == list(map(label, words))
