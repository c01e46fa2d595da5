"""Studying the learner: trace, compare, cover and pool."""
import csv
import io
import re
from pathlib import Path

import pytest
from harness import SAME_ENDS, SOURCE, ctl, ctl_json, learn, paths, predict, write, write_examples
from paper_sets import SETS, UNIVERSE

# Column 1 is the largest, but 2 and 3 cover everything.
TRAP = "6 3\n5 1 1\n2 1 2\n2 1 2\n1 2\n2 1 3\n2 1 3\n1 3\n"


def test_the_trace_of_table_3_gives_the_papers_answers():
    report = ctl_json("trace", "-c", "paper", SAME_ENDS)
    answers = [set(step["paths"]) for step in report["steps"]]
    assert answers[:8] == [{"ANY"}] * 8
    assert answers[9] == {"E[0]%", "HAS[2,1]%"}
    assert answers[10] == {"S[1]%", "E[0]%"}
    assert answers[11:] == [{"S[0]% -> E[0]%", "S[1]% -> E[1]%"}] * 3
    assert report["converged_at"] == 12
    assert [step["deleted"] > 0 for step in report["steps"]] == [False] * 8 + [True] * 6
    assert "F = 12" in ctl("trace", "-c", "paper", SAME_ENDS).out


@pytest.mark.parametrize("paper_set", SETS, ids=repr)
def test_each_set_converges_at_the_expected_line(paper_set):
    report = ctl_json("trace", "-c", "paper", paper_set.path)
    assert report["converged_at"] == paper_set.converges
    assert " | ".join(report["steps"][-1]["paths"]) == paper_set.expected


def test_a_trace_takes_positives_first_unless_asked_for_the_files_order():
    file = write("a.txt", "01 -\n10 +\n00 -\n11 +\n")
    first, given = (ctl_json("trace", file, *flag)["steps"] for flag in ([], ["--file-order"]))
    assert [step["word"] for step in first] == ["10", "11", "01", "00"]
    assert [step["word"] for step in given] == ["01", "10", "00", "11"]
    assert given[0]["paths"] == [] and given[-1]["paths"] == first[-1]["paths"] == ["S[1]%"]


def test_the_dot_file_holds_every_node_with_its_status():
    last = ctl_json("trace", SAME_ENDS, "--depth", 3, "--dot", "tree.dot")["steps"][-1]
    dot = Path("tree.dot").read_text()
    assert len(re.findall(r"n\d+ \[label", dot)) == last["nodes"] == dot.count(" -> ") + 1
    assert dot.count("class=deleted") == last["deleted"] == last["nodes"] - last["active"]


def test_compare_gives_each_filter_the_same_pool_and_the_model_that_learn_gives():
    file = SETS[28].path
    results = ctl_json("compare", file, "-c", "paper", "--filter", "greedy", "--filter", "rarity")
    results = results["results"]
    assert [result["filter"] for result in results] == ["greedy", "rarity"]
    assert len({(result["pool"], result["search_seconds"]) for result in results}) == 1
    for result in results:
        assert result["paths"] == paths(learn("-c", "paper", "--filter", result["filter"], file))


def test_compare_measures_held_out_accuracy():
    test = write_examples((word, SETS[19].label(word)) for word in UNIVERSE)
    [result] = ctl_json("compare", SAME_ENDS, "--filter", "greedy", "--test", test)["results"]
    assert result["accuracy"] == pytest.approx(124 / 126)
    easy = write_examples(((word, SETS[7].label(word)) for word in UNIVERSE), "easy.tsv")
    assert ctl_json("compare", easy, "--folds", 5)["results"][0]["accuracy"] == 1
    alone = ctl_json("compare", write("two.txt", "0 +\n1 -\n"), "--folds", 2)["results"][0]
    assert alone["accuracy"] == 0  # each fold has seen only the other label


def test_compare_crosses_files_with_configurations_and_its_csv_stays_text():
    odd = write('=1+1,"x".txt', SAME_ENDS.read_text())
    shallow = write("shallow.ini", "[config]\nextends = paper\n[learn]\ndepth = 2\n")
    arguments = ["compare", odd, SETS[0].path, "-c", "paper", "-c", shallow, "--filter", "greedy"]
    rows = list(csv.DictReader(io.StringIO(ctl(*arguments, "--csv").out)))
    assert [row["config"] for row in rows] == ["paper", "shallow.ini"] * 2
    assert (rows[0]["file"], rows[0]["rules"], rows[0]["depth"]) == (f"'{odd}", "2", "6")
    assert int(rows[1]["training_errors"]) > 0
    assert len(ctl(*arguments).out.splitlines()) == 5


def test_cover_runs_a_filter_with_the_files_costs_or_with_unit_costs():
    file = write("trap.txt", TRAP)
    assert ctl_json("cover", file, "--filter", "greedy")["cost"] == 2
    report = ctl_json("cover", file, "--filter", "greedy", "--unicost")
    assert (report["cost"], report["columns"], report["optimal"]) == (3, [1, 2, 3], False)
    assert ctl("cover", file, "--filter", "greedy").out.endswith("columns 2 3\n")


@pytest.mark.parametrize("text, cause", [
    ("", "line 1: the file ends"),
    ("2 1000000000\n1 1\n", "more than the file can hold"),
    (TRAP.replace("1 3\n", "1 4\n"), "line 6: a column must be from 1 to 3, not '4'"),
    (TRAP.replace("5", "1.5"), "line 2: a cost"),
    (TRAP + "7\n", "more after the last row"),
])
def test_a_bad_set_cover_file_is_refused(text, cause):
    assert cause in ctl("cover", write("bad.txt", text), status=1).err


def test_a_written_pool_has_the_cover_that_learn_finds():
    for paper_set in SETS[16], SETS[28]:
        pool = write("pool.txt", ctl("pool", "-c", "paper", paper_set.path).out)
        assert ctl_json("cover", pool, "--filter", "greedy")["cost"] == len(
            paper_set.expected.split("|"))


def test_the_shipped_example_has_three_different_covers_and_their_gaps():
    results = ctl_json("compare", SOURCE / "examples/filters/diverge.txt", "-c", "paper")["results"]
    assert len({frozenset(result["paths"]) for result in results[:3]}) == 3
    assert [(result["filter"], result["gap"]) for result in results[:3]] == [
        ("greedy", 2), ("rarity", 1), ("exact", 0)]


@pytest.mark.parametrize("paper_set", SETS, ids=repr)
def test_with_no_configuration_each_set_keeps_its_classifier(paper_set):
    report = learn(paper_set.path, "-o", "default")
    assert (report["config"], report["optimal"]) == ("binary", True)
    ctl("learn", "-c", "paper", paper_set.path, "-o", "paper")
    assert predict("default", UNIVERSE) == predict("paper", UNIVERSE)
