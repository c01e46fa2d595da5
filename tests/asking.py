"""Plays the teacher to `ctl ask`, for the tests and the benchmark."""
import random

from harness import ctl, predict, write, write_examples
from paper_sets import UNIVERSE


def examples_needed(paper_set, examples, choose=None, most=40):
    """Adds answers until the model is the concept on every string of length 1 to 6."""
    truth = [paper_set.label(word) for word in UNIVERSE]
    pool = write("pool.txt", "".join(word + "\n" for word in UNIVERSE))
    examples = list(examples)
    while len(examples) < most:
        file = write_examples(examples)
        ctl("learn", file, "-o", "model.json")
        if predict("model.json", UNIVERSE) == truth:
            break
        word = choose(examples) if choose else ctl("ask", file, "--pool", pool).out.strip()
        examples.append((word, paper_set.label(word)))
    return len(examples)


def one_of_each(paper_set, seed):
    chance = random.Random(f"{seed} {paper_set.name}")
    return [(chance.choice([w for w in UNIVERSE if paper_set.label(w) == label]), label)
            for label in "+-"]
