"""Seeded streams of (word, label) pairs, each hard on the learner in its own way."""
import random
from itertools import product
from string import ascii_lowercase

import planted

RARE_PREFIX = "#"
IDEOGRAPHS = [chr(0x4E00 + i) for i in range(3000)]


def words(count, chance, alphabet=ascii_lowercase, shortest=6, longest=14):
    for _ in range(count):
        yield "".join(chance.choices(alphabet, k=chance.randint(shortest, longest)))


def sign(truth):
    return "+" if truth else "-"


def binary(count):
    """The planted concept without noise, made fast enough for millions."""
    chance = random.Random(1)
    for _ in range(count):
        word = bin(chance.getrandbits(32) | 1 << 32)[3:11 + int(25 * chance.random())]
        yield word, planted.label(word)


def many_rules(count, noise=0.05):
    """Positive with one of 15 prefixes or 15 suffixes of two letters."""
    chance = random.Random(2)
    pairs = ["".join(pair) for pair in product(ascii_lowercase[:12], repeat=2)]
    starts, ends = (tuple(chance.sample(pairs, 15)) for _ in range(2))
    for word in words(count, chance, ascii_lowercase[:12]):
        truth = word.startswith(starts) or word.endswith(ends)
        yield word, sign(truth != (chance.random() < noise))


def long_strings(count, length):
    """Positive with a marker anywhere, or with a given first letter."""
    chance = random.Random(3)
    for word in words(count, chance, ascii_lowercase, length, length):
        if chance.random() < 0.3:
            at = chance.randrange(length - 2)
            word = word[:at] + "x7q" + word[at + 3:]
        yield word, sign("x7q" in word or word[0] == "a")


def large_alphabet(count):
    """3,000 characters, of which ten make a word positive."""
    marks = set(IDEOGRAPHS[:10])
    for word in words(count, random.Random(4), IDEOGRAPHS):
        yield word, sign(marks.intersection(word))


def many_labels(count, labels=300):
    """Each label has its own first two letters."""
    chance = random.Random(5)
    starts = chance.sample(["".join(pair) for pair in product(ascii_lowercase, repeat=2)], labels)
    for word in words(count, chance):
        label = chance.randrange(labels)
        yield starts[label] + word, f"class{label}"


def duplicates(count, distinct=500):
    return random.Random(6).choices(list(binary(distinct)), k=count)


def rare_class(count, rare=40, noise=0.05):
    """`rare` words have a prefix and a label of their own. The others have a noisy rule."""
    chance = random.Random(7)
    chosen = set(chance.sample(range(count), rare))
    for i, word in enumerate(words(count, chance)):
        common = "early" if (word[0] < "i") != (chance.random() < noise) else "late"
        yield (RARE_PREFIX + word, "rare") if i in chosen else (word, common)


def very_long_example(length=2_000_000):
    """One example of the planted concept."""
    word = bin(random.Random(8).getrandbits(length) | 1 << length)[3:]
    return word, planted.label(word)
