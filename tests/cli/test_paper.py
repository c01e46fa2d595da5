"""The paper's results, and the English that goes with them."""
import json
import random
import re

import pytest
from harness import SAME_ENDS, SOURCE, ctl, ctl_json, learn, paths, predict, write, write_examples
from paper_sets import SETS, UNIVERSE


@pytest.mark.parametrize("paper_set", SETS, ids=repr)
def test_each_set_gives_the_expected_response_and_accuracy(paper_set):
    report = learn("-c", "paper", paper_set.path, "-o", "model.json")
    assert " | ".join(paths(report)) == paper_set.expected
    assert report["training_errors"] == 0
    test = write_examples((word, paper_set.label(word)) for word in UNIVERSE)
    assert round(100 * ctl_json("eval", "model.json", test)["accuracy"], 1) == paper_set.accuracy


def test_there_are_29_sets():
    assert len(SETS) == 29


@pytest.mark.parametrize("number, english", [
    (1, "does not have length 5"),
    (6, "has as many zeros as ones"),
    (15, "ends with 0 and has at least 3 ones"),
    (16, "has length 4 and starts with 0"),
    (20, "starts with 0, ends with 0 and has at least 2 characters"),
    (27, "starts with 1 and ends with 00"),
])
def test_rules_read_as_a_person_would_write_them(number, english):
    assert learn("-c", "paper", SETS[number - 1].path)["rules"][0]["english"] == english


CLAUSES = {
    r"starts? with (\d+)": lambda w, text: w.startswith(text),
    r"ends? with (\d+)": lambda w, text: w.endswith(text),
    r"ha(?:s|ve) length (\d+)": lambda w, n: len(w) == int(n),
    r"has at least (\d+) characters": lambda w, n: len(w) >= int(n),
    r"has at least (\d+) (zero|one)s?": lambda w, n, c: w.count("01"[c == "one"]) >= int(n),
    r"has fewer than (\d+) (zero|one)s?": lambda w, n, c: w.count("01"[c == "one"]) < int(n),
    r"ha(?:s|ve) as many zeros as ones": lambda w: w.count("0") == w.count("1"),
    r"ha(?:s|ve) exactly (\d+) more (zero|one)s than \w+":
        lambda w, n, c: 2 * w.count("01"[c == "one"]) - len(w) == int(n),
}
RESIDUALS = {
    "without its first character": lambda w: w[1:],
    "without its last character": lambda w: w[:-1],
    "with every 0 removed": lambda w: w.replace("0", ""),
    "with every 1 removed": lambda w: w.replace("1", ""),
    "with everything removed": lambda w: "",
}


def english_accepts(english, word):
    """Takes the English at its word."""
    for part in english.split("; "):
        residual, _, part = part.rpartition(", it ")
        word = RESIDUALS[residual](word) if residual else word
        for clause in re.split(", | and ", part):
            plain = clause.removeprefix("does not ")
            [holds] = [test(word, *match.groups()) for pattern, test in CLAUSES.items()
                       if (match := re.fullmatch(pattern, plain))]
            if holds != (plain == clause):
                return False
    return True


def test_the_english_of_random_paths_means_exactly_what_they_do():
    tests = ["S[0]", "S[1]", "E[0]", "E[1]"] * 3 + ["HAS[2,0]", "HAS[2,1]", "LEN[2]", "EQ"]
    chance = random.Random(1)
    ctl("learn", "-c", "paper", SAME_ENDS, "-o", "model.json")
    model = json.load(open("model.json"))
    model["types"] = [{"name": name, "plugin": "paper", "revision": 1}
                      for name in "NOT S E HAS LEN EQ".split()]
    words = [""] + UNIVERSE
    for _ in range(150):
        path = " -> ".join(
            ("NOT -> " if chance.random() < 0.25 else "") + chance.choice(tests)
            + ("%" if chance.random() < 0.8 else "") for _ in range(chance.randint(1, 4)))
        model["rules"] = [{**model["rules"][0], "path": path}]
        write("model.json", json.dumps(model))
        english = ctl_json("show", "model.json")["rules"][0]["english"]
        expected = ["+" if english_accepts(english, word) else "-" for word in words]
        assert predict("model.json", words) == expected, (path, english)


def test_the_core_names_no_predicate_and_no_heuristic():
    names = re.compile(r'"(S|E|HAS|LEN|EQ|greedy|rarity|exact|local|mdl|mip)"')
    for source in (SOURCE / "core").rglob("*.[ch]"):
        assert not names.search(source.read_text()), source
