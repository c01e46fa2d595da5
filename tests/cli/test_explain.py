"""Explaining answers, reading rules back, and asking for the next example."""
import json
import os
import pty
import random
import subprocess
from statistics import mean

import pytest
from asking import examples_needed, one_of_each
from harness import (BUILD, SAME_ENDS, SOURCE, ctl, ctl_json, learn, paths, predict, write,
                     write_examples)
from paper_sets import SETS, UNIVERSE

NASTY = ["", " ", "a b", '"', "'", "\\", "#", " #;=", "%_", "]", "a->b", "then", "<script>", "É",
         "\x1b[2J", "x\ty", "\u202e"]


def test_explain_gives_the_rule_its_confidence_and_each_residual():
    ctl("learn", "-c", "paper", SAME_ENDS, "-o", "m")
    assert predict("m", ["101", "10"], "--explain") == [
        '+\trule 2, confidence 83.3%: "101" starts with 1 (S[1]%); "01" ends with 1 (E[1]%)',
        "-\tdefault, confidence 87.5%: no rule accepts it"]
    first, second = map(json.loads, predict("m", ["0110", ""], "--explain", "--json"))
    assert [(s["step"], s["residual"]) for s in first["steps"]] == [("S[0]%", "0110"),
                                                                    ("E[0]%", "110")]
    assert (first["rule"], second["rule"], second["label"]) == (1, None, "-")


def test_printed_rules_and_a_saved_model_both_read_back_as_the_same_model():
    chance = random.Random(1)
    labels = [label for label in NASTY if label.strip() == label and label and "\t" not in label]
    for _ in range(8):
        words = list({"".join(chance.choices(NASTY, k=chance.randint(0, 3)))
                      for _ in range(40)} - {""})
        words.sort()
        chosen = chance.sample(labels, 3)
        rows = "".join('"%s","%s"\n' % (word.replace('"', '""'),
                                        chance.choice(chosen).replace('"', '""'))
                       for word in words)
        file = write("examples.csv", "text,label\n" + rows)
        write("rules", ctl("learn", file, "--errors", "none", "-o", "m").out)
        assert "\x1b" not in open("rules").read() and "\u202e" not in open("rules").read()
        assert paths(ctl_json("show", "rules")) == paths(ctl_json("show", "m")) != []
        assert predict("rules", words + NASTY) == predict("m", words + NASTY)


def test_rules_can_be_written_by_hand():
    write("rules.txt", '\ufeff# mine\r\nIF suffix[".c"]->not->prefix[test] THEN "C code"\r\n\r\n'
                       "if S[a]% → LEN[1]% then two  # note\nelse other")
    assert predict("rules.txt", ["x.c", "test.c", "ab"]) == ["C code", "other", "two"]
    assert predict("rules.txt", ["ab"], "--explain")[0].startswith('two\trule 2: "ab" starts')


@pytest.mark.parametrize("text, cause", [
    ("", "ends with a line 'else LABEL'"),
    ("if S[0] then +\n", "ends with a line 'else LABEL'"),
    ("else a\nif S[0] then b\n", "line 2: expected nothing after"),
    ("if PREFX[a] then b\nelse a\n", "line 1: unknown node type 'PREFX'; did you mean 'PREFIX'?"),
    ("if RUN[2,digits] then b\nelse a\n", "did you mean 'digit'?"),
    ("if S[0] E[0] then b\nelse a\n", "expected '->' or 'then'"),
    ("if S[0] then two words\nelse a\n", "put quotes"),
    ("if S[0] then C#\nelse a\n", "put quotes"),
])
def test_a_mistake_in_a_rule_list_is_named(text, cause):
    assert cause in ctl("show", write("rules.txt", text), status=1).err


def test_control_characters_do_not_reach_a_terminal():
    write("rules.txt", 'else "\\u{1b}[2J\\u{9b}"\n')
    ours, theirs = pty.openpty()
    subprocess.run([BUILD / "ctl", "predict", "rules.txt"], input=b"x\n", stdout=theirs, check=True)
    assert os.read(ours, 100) == b"^[[2J?\r\n"


def test_set_5_is_not_settled_and_answering_reaches_length_4():
    result = ctl("learn", SETS[4].path, "--json")
    disputed = json.loads(result.out)["disputed"]
    assert "not settled" in result.err and "LEN[4]%" in result.err
    assert (disputed.count("0") >= 2) != (len(disputed) == 4)
    examples = list(SETS[4].examples)
    while "disputed" in learn(write_examples(examples)):
        word = ctl("ask", "examples.tsv").out.strip()
        examples.append((word, SETS[4].label(word)))
    assert learn("examples.tsv")["rules"][0]["english"] == "has length 4"
    assert len(examples) <= 8


def test_a_concept_that_all_short_strings_pin_down_is_settled():
    file = write_examples((word, SETS[7].label(word)) for word in UNIVERSE[:62])
    assert ctl("learn", file).err == ""


def test_asking_reaches_the_papers_concepts_in_few_examples():
    concepts = [paper_set for paper_set in SETS if paper_set is not SETS[19]]
    assert mean(examples_needed(s, one_of_each(s, 0)) for s in concepts) <= 8


def test_several_questions_are_distinct_unlabelled_and_from_the_pool():
    pool = write("pool.txt", "0011\n1111\n\n1111\n000\n10\n")
    assert sorted(ctl("ask", SETS[4].path, "--pool", pool, "-n", 9).out.split()) == ["000", "10",
                                                                                     "1111"]
    made = ctl("ask", SOURCE / "examples/identifiers/styles.tsv", "-n", 5).out.splitlines()
    assert len(set(made)) == 5


def test_on_noisy_data_the_least_certain_string_is_asked():
    chance = random.Random(1)
    words = ["".join(chance.choices("abcdef", k=8)) for _ in range(3000)]
    file = write_examples((w, "x" if w[0] == "a" and chance.random() < 0.7 else "y") for w in words)
    assert ctl("ask", file, "--pool", write("pool", "bbb\nccc\nabc\nddd\n")).out == "abc\n"


def test_the_dialogue_appends_each_answer_and_shows_the_rules():
    file = write("a.csv", "label,text\r\nyes,10\r\nno,01")
    pool = write("pool", "11\n00\n110\n")
    out = ctl("ask", file, "--pool", pool, "--interactive", stdin="maybe\nYES\n\nno\nq\n").out
    rows = file.read_bytes().decode().split("\r\n")
    assert [row.split(",")[0] for row in rows] == ["label", "yes", "no", "yes", "no", ""]
    assert "not one of the labels" in out and out.count("else no") == 3
