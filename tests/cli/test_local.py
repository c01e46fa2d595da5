"""The local filter, on problems whose least cost is known by construction."""
import itertools
import random

import pytest

from harness import ctl_json, learn, write, write_examples


def write_problem(rows, columns):
    """Writes (cost, rows covered) pairs in the OR-Library format."""
    lines = [[rows, len(columns)], [cost for cost, _ in columns]]
    for row in range(rows):
        holders = [number for number, (_, held) in enumerate(columns, 1) if row in held]
        lines.append([len(holders), *holders])
    return write("problem.txt", "".join(" ".join(map(str, line)) + "\n" for line in lines))


def plant(seed, most_cost, blocks=15, size=8):
    """A partition of the rows, among larger decoys. Each block has a key row, and no column holds
    two keys or holds one for less than its block costs, so no cover beats the partition."""
    chance = random.Random(seed)
    rows = chance.sample(range(blocks * size), blocks * size)
    keys, others = rows[:blocks], rows[blocks:]
    costs = [chance.randint(1, most_cost) for _ in keys]
    columns = [(costs[i], {keys[i], *others[i::blocks]}) for i in range(blocks)]
    for i in chance.choices(range(blocks), k=150):
        columns.append((costs[i], {keys[i], *chance.sample(others, size)}))
    chance.shuffle(columns)
    return write_problem(len(rows), columns), sum(costs)


def affine_lines(dimensions):
    """Choose points of a space over GF(3) that meet every line. The quick bounds are far off."""
    points = list(itertools.product(range(3), repeat=dimensions))
    lines = sorted({tuple(sorted((a, b, tuple(-(x + y) % 3 for x, y in zip(a, b)))))
                    for a, b in itertools.combinations(points, 2)})
    return write_problem(len(lines), [(1, {i for i, line in enumerate(lines) if point in line})
                                      for point in points])


def cover(file, *flags, filter="local"):
    """The host refuses an answer that is not a cover."""
    return ctl_json("cover", file, "--filter", filter, *flags)


@pytest.mark.parametrize("most_cost", [1, 9])
@pytest.mark.parametrize("seed", range(5))
def test_finds_a_planted_optimum_that_greedy_misses(seed, most_cost):
    file, optimum = plant(seed, most_cost)
    report = cover(file, "--filter-budget", 100)
    assert report["bound"] <= report["cost"] == optimum < cover(file, filter="greedy")["cost"]


def test_the_seed_decides_the_answer():
    file = affine_lines(4)
    first, again = ([tuple(cover(file, "--seed", seed, "--filter-budget", 10)["columns"])
                     for seed in range(4)] for _ in range(2))
    assert first == again and len(set(first)) > 1


def test_gives_up_on_a_small_problem_and_claims_no_proof():
    report = cover(affine_lines(3), "--filter-budget", 1_000_000)
    assert report["cost"] == 27 - 9  # the largest set without a line has 9 points
    assert not report["optimal"]


def test_a_cover_that_meets_the_bound_is_optimal_and_in_greedy_order():
    report = cover(write_problem(7, [(1, {0, 1, 2}), (1, {1, 2, 3, 4, 5}), (1, {3, 4, 5, 6})]))
    assert (report["cost"], report["optimal"], report["columns"]) == (2, True, [3, 1])


@pytest.mark.parametrize("limit", [("--time-limit", 0.05, "--filter-budget", 1_000_000),
                                   ("--filter-budget", 0.001)])
def test_a_limit_still_gives_a_cover_as_good_as_greedy(limit):
    file = affine_lines(5)
    report = cover(file, *limit)
    assert 243 - 45 <= report["cost"] <= cover(file, filter="greedy")["cost"]
    assert not report["optimal"]


def test_prefers_shallower_rules_among_covers_of_one_size():
    depths = []
    for seed in range(13):
        chance = random.Random(seed)
        words = [f"{number:b}"[1:] for number in chance.sample(range(8, 128), 30)]
        file = write_examples(zip(words, "+" * 15 + "-" * 15))
        # Status 3 is for a positive that no rule covers, which both filters leave out.
        local, greedy = (learn(file, "-c", "paper", "--filter", name, status=(0, 3))["rules"]
                         for name in ("local", "greedy"))
        assert len(local) <= len(greedy)
        if len(local) == len(greedy):
            depths.append([sum(rule["depth"] for rule in rules) for rules in (local, greedy)])
    assert all(ours <= theirs for ours, theirs in depths)
    assert any(ours < theirs for ours, theirs in depths)
