"""How many examples `ctl ask` needs to reach the paper's concepts, from one of each label."""
import random
from statistics import mean

from asking import examples_needed, one_of_each
from measure import heading, row, verdict
from paper_sets import SETS, UNIVERSE

SEEDS = 5


def main(_options):
    # Set 20's concept holds of one-character strings, which its rules cannot say at depth 4.
    starts = [(s, one_of_each(s, seed)) for s in SETS if s is not SETS[19] for seed in range(SEEDS)]
    chance = random.Random(1)

    def at_random(examples):
        return chance.choice([word for word in UNIVERSE if word not in dict(examples)])

    heading(f"Examples to reach 28 concepts, the first two included ({SEEDS} random starts each)",
            "chosen by", "mean", "most", "target")
    for name, choose in ("`ctl ask`", None), ("chance", at_random):
        needed = [examples_needed(s, start, choose, most=126) for s, start in starts]
        row(name, f"{mean(needed):.1f}", max(needed),
            "" if choose else verdict("at most 8", mean(needed) <= 8))
