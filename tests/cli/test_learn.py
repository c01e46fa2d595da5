"""Learning, and using a model, from the command line."""
import json
import random

import pytest
from harness import SAME_ENDS, ctl, ctl_json, learn, paths, predict, write, write_examples


def test_learn_prints_each_rule_with_its_english_and_counts():
    out = ctl("learn", "-c", "paper", SAME_ENDS).out.splitlines()
    assert out[0].startswith("if S[0]% -> E[0]% then +  # starts with 0, ends with 0")
    assert out[1].startswith("if S[1]% -> E[1]% then +")
    assert out[1].endswith("(4 examples, confidence 83.3%)")
    assert out[2].startswith("else -") and "configuration paper" in out[3]


def test_the_json_report_has_the_documented_keys():
    report = learn("-c", "paper", SAME_ENDS)
    assert report["rules"][0].items() >= {"label": "+", "path": "S[0]% -> E[0]%", "depth": 3,
                                          "conditions": 2, "covered": 4, "errors": 0}.items()
    assert report.items() >= {"default": "-", "examples": 14, "training_errors": 0,
                              "optimal": False}.items()
    assert report["fit_seconds"] > 0


def test_a_tab_or_a_space_and_either_minus_sign_are_read():
    report = learn("-c", "paper", stdin="10 +\n11\t+\n01 \u2212\n00\t-\n")
    assert (paths(report), report["default"]) == (["S[1]%"], "-")


def test_strings_may_hold_any_characters():
    ctl("learn", "-c", "paper", "-o", "m", stdin='é a +\né"# +\nxé -\ne b -\n')
    assert predict("m", ["été", "e\u0301", "ete", ""]) == ["+", "+", "-", "-"]


def test_many_and_long_examples_are_learned():
    chance = random.Random(2)
    words = ["".join(chance.choices("01", k=chance.randint(3, 40))) for _ in range(3000)]
    words += ["10" + "1" * 20000 + "0", "0" * 30000]
    file = write_examples((w, "+" if w[:2] == "10" and w[-1] == "0" else "-") for w in words)
    assert paths(learn("-c", "paper", file)) == ["S[1]% -> S[0]% -> E[0]%"]


def test_contradictory_examples_give_status_3_and_name_both_lines():
    result = ctl("learn", "-c", "paper", write("a.txt", "10 +\n01 +\n00 -\n01 -\n"), status=3)
    assert 'a.txt: the examples contradict each other: line 2 ("01") against line 4' in result.err
    assert "S[1]%" in result.out


def test_positives_that_no_path_covers_give_status_3_and_are_named():
    result = ctl("learn", "-c", "paper", "--depth", 2, stdin="1 +\n0101 +\n0011 -\n", status=3)
    assert 'no rule of depth 2 or less covers line 2 ("0101")' in result.err


@pytest.mark.parametrize("label", ["+", "-"])
def test_one_label_gives_the_constant_model_and_a_note(label):
    result = ctl("learn", "-o", "m", stdin=f"1 {label}\n00 {label}\n")
    assert "only one label" in result.err
    assert predict("m", ["", "0101"]) == [label, label]


def test_a_cover_filter_refuses_a_third_label():
    assert "two labels" in ctl("learn", "-c", "paper", stdin="1 a\n0 b\n11 c\n", status=1).err


@pytest.mark.parametrize("lines, options, positive", [
    ("10 No\n01 YES\n00 YES\n", [], "YES"),
    ("10 ham\n01 spam\n11 ham\n", [], "spam"),
    ("10 b\n01 a\n", [], "a"),
    ("10 +\n01 -\n", ["--positive", "-"], "-"),
])
def test_the_positive_label_is_the_named_the_usual_or_the_rarer(lines, options, positive):
    assert learn("-c", "paper", *options, stdin=lines)["rules"][0]["label"] == positive


@pytest.mark.parametrize("limit", [["--max-rules", 1], ["--max-conditions", 3]])
def test_a_cover_past_a_size_limit_keeps_what_fits(limit):
    assert paths(learn("-c", "paper", SAME_ENDS, *limit, status=3)) == ["S[0]% -> E[0]%"]


def test_a_search_that_was_cut_says_so():
    result = ctl("learn", "-c", "paper", SAME_ENDS, "--search-budget", 0.001, status=3)
    assert "the search was cut" in result.err


def test_show_gives_the_rules_or_sentences():
    printed = ctl("learn", "-c", "paper", SAME_ENDS, "-o", "m").out
    assert printed.startswith(ctl("show", "m", "--as", "rules").out)
    assert ctl("show", "m", "--as", "english").out.startswith("If the string starts with 0,")
    assert json.load(open("m"))["version"] == 1


def test_eval_reports_precision_recall_and_confusion():
    ctl("learn", "-c", "paper", "-o", "m", stdin="10 +\n11 +\n01 -\n00 -\n")
    test = write("test.txt", "1 +\n10 +\n0 +\n11 -\n00 -\n")
    report = ctl_json("eval", "m", test)
    assert report["accuracy"] == pytest.approx(0.6)
    assert report["confusion"] == {"+": {"+": 2, "-": 1}, "-": {"+": 1, "-": 1}}
    assert report["labels"][0]["precision"] == pytest.approx(2 / 3)
    assert "accuracy 60.0% (3 of 5)" in ctl("eval", "m", test).out


def test_a_model_is_never_written_over_the_examples():
    file = write("a.txt", "1 +\n0 -\n")
    ctl("learn", file, "-o", file, status=2)
    assert file.read_text() == "1 +\n0 -\n"


def test_every_command_has_help():
    overview = ctl("--help").out
    commands = [line.split()[0] for line in overview.splitlines() if line.startswith("  ")]
    assert {"learn", "predict", "eval", "show", "plugins"} <= set(commands)
    for command in commands:
        assert ctl(command, "--help").out.startswith(f"Usage: ctl {command}")
    assert ctl("--version").out.startswith("ctl (Conceptree) ")


@pytest.mark.parametrize("arguments", [
    [], ["lern"], ["learn", "--nope"], ["learn", "--depth"], ["learn", "a", "b"], ["eval", "m"],
    ["show", "m", "--as", "poem"], ["predict", "m", "--depth", 3], ["learn", "--set", "depth"],
])
def test_bad_usage_gives_status_2(arguments):
    assert ctl(*arguments, status=2).err
