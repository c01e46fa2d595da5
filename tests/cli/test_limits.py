"""Past each limit there is a clear refusal, or a model with a note."""
import json
import random
import resource

import generated
import pytest
from harness import (SAME_ENDS, SANITIZED, SOURCE, ctl, ctl_json, predict, write, write_examples)

CUT = "the time limit cut the run"


def within(megabytes):
    """Options that cap a command's address space, which a sanitizer cannot bear."""
    limit = (megabytes << 20,) * 2
    return {} if SANITIZED else {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, limit)}


def random_examples(count, length, alphabet="abcdefghijklmnopqrstuvwxyz", noise=0.0):
    """Positive if it starts with the alphabet's first character, but for the noise."""
    chance = random.Random(1)
    words = ("".join(chance.choices(alphabet, k=length)) for _ in range(count))
    return [(w, "-+"[(w[0] == alphabet[0]) != (chance.random() < noise)]) for w in words]


@pytest.mark.parametrize("command, flag", [
    *(("learn", flag) for flag in ("--depth", "--max-rules", "--max-conditions", "--time-limit",
                                   "--threads", "--search-budget", "--filter-budget", "--seed")),
    ("ask", "--count"), ("compare", "--folds")])
def test_a_number_out_of_range_is_refused(command, flag):
    for value in ["0"] * (flag != "--seed") + ["-1", "1e99", "nan", "inf", "0x10", "two", "2x"]:
        assert f"'{value}'" in ctl(command, SAME_ENDS, flag, value, status=(1, 2)).err


def test_depth_50_is_refused():
    assert "1 to 32" in ctl("learn", SAME_ENDS, "--depth", 50, status=(1, 2)).err


def test_a_30_megabyte_string_is_refused_by_its_line():
    file = write_examples([*random_examples(10000, 8), ("a" * (30 << 20), "+")])
    error = ctl("learn", file, status=1, **within(300)).err
    assert ":10001:" in error and "16 MiB" in error


def test_too_many_labels_are_refused():
    file = write_examples((f"w{i}", f"label{i}") for i in range(10001))
    assert "10000 labels" in ctl("learn", file, "--no-header", status=1, **within(300)).err


def test_a_header_that_claims_a_billion_columns_is_refused():
    for header in ("1 1000000000", "1000000000 1000000000"):
        error = ctl("cover", write("big.txt", header + "\n1 1\n"), status=1, **within(300)).err
        assert "big.txt" in error and "memory" not in error


def test_a_rule_of_too_many_tests_is_refused():
    rules = write("rules.txt", f"if {' -> '.join(['S[a]'] * 257)} then a\nelse b\n")
    assert "256 tests" in ctl("show", rules, status=1).err


def nested(levels, path):
    """A model whose one rule is `path`, in which `inner` is such a model again."""
    model = json.loads((SOURCE / "tests/fixtures/format-1-paper.json").read_text())
    for _ in range(levels):
        model = {**model, "rules": [{**model["rules"][0], "path": path}], "types": [
            {"name": "inner", "plugin": "concept", "revision": 1, "predicate": "inner",
             "settings": {"model": model}}]}
    return write("nested.json", json.dumps(model))


def test_models_nest_to_the_limit_and_no_further():
    assert predict(nested(100, "inner"), ["00", "01"]) == ["+", "-"]
    assert "limit of 100" in ctl("show", nested(101, "inner"), status=1).err
    assert "depth" in ctl("show", write("deep.json", '{"a":' * 100000), status=1).err


def test_a_model_that_doubles_its_work_at_each_level_is_refused():
    assert predict(nested(10, "inner -> inner"), ["00"]) == ["+"]
    result = ctl("predict", nested(60, "inner -> inner"), stdin="00\n", status=1, **within(300))
    assert "limit of 1000000 tests" in result.err


def test_a_trace_past_its_limits_is_refused():
    assert "10000 examples" in ctl("trace", write_examples(random_examples(10001, 20, "01")),
                                   status=1).err
    if not SANITIZED:
        assert "5000000 nodes" in ctl("trace", write_examples(random_examples(60, 20, "abcdefgh")),
                                      "-c", "general", "--filter", "greedy", status=1,
                                      **within(1500)).err


def test_the_time_limit_stops_a_trace_within_an_example():
    file = write_examples([("01", "+"), ("01" * 50000, "-")])
    report = ctl_json("trace", file, "-c", "paper", "--time-limit", 0.3, "--html", "t.html")
    assert report["cut"] and len(report["steps"]) == 1


def test_a_run_cut_while_indexing_still_has_rules():
    file = write_examples(random_examples(100, 4, "abc"))
    result = ctl("learn", file, "--time-limit", 1e-6)
    assert CUT in result.err and result.out.startswith("if ")


def test_a_cut_run_keeps_the_promise_of_no_false_positives():
    examples = random_examples(25000, 8, "abcdefgh", noise=0.003)
    result = ctl("learn", write_examples(examples), "--errors", "no-false-positives",
                 "--time-limit", 1e-6, "-o", "m.json")
    assert CUT in result.err
    assert set(predict("m.json", [word for word, label in examples if label == "-"])) == {"-"}


@pytest.mark.parametrize("name", ["greedy", "rarity", "exact", "local"])
def test_a_cut_cover_at_depth_32_is_saved_and_has_no_false_positive(name):
    examples = random_examples(200, 30, "01", noise=0.5)
    result = ctl("learn", write_examples(examples), "--filter", name, "--depth", 32,
                 "--time-limit", 0.05, "-o", "m.json", status=(0, 3))
    assert CUT in result.err
    assert set(predict("m.json", [word for word, label in examples if label == "-"])) == {"-"}


@pytest.mark.parametrize("count, length", [(20000, 40), (6, 50000)])
def test_the_time_limit_stops_a_cover_search_over_a_large_vocabulary(count, length):
    file = write_examples(random_examples(count, length, noise=0.5))
    assert CUT in ctl("learn", file, "-c", "general", "--filter", "greedy", "--time-limit", 0.05,
                      status=(0, 3), **within(2000)).err


def test_a_list_that_reaches_its_default_size_says_so():
    file = write_examples(generated.many_rules(3000, noise=0))
    capped = ctl("learn", file, "--set", "filter.mdl.conditions=10")
    assert "see filter.mdl.conditions" in capped.err
    for flags in (), ("--max-conditions", 5):
        assert "filter.mdl" not in ctl("learn", file, *flags).err


def test_a_cover_that_the_budget_left_unproved_says_so():
    file = SOURCE / "examples/filters/diverge.txt"
    assert "see --filter-budget" in ctl("learn", file, "-c", "binary", "--filter-budget", 1e-6).err
    assert "--filter-budget" not in ctl("learn", file, "-c", "binary").err
