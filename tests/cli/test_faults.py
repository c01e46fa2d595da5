"""Damaged models, failing outputs and odd input: a right answer or a clear error, never a loss."""
import json
import os
import re
import resource
import signal
import subprocess
from pathlib import Path

import pytest

from harness import (BUILD, CC, SAME_ENDS, SOURCE, build_library, ctl, ctl_json, learn, paths,
                     predict, write, write_examples)

PAPER = SOURCE / "tests/fixtures/format-1-paper.json"
GENERAL = SOURCE / "tests/fixtures/format-1-general.json"


@pytest.mark.parametrize("model, answers", [
    (PAPER, {"00": "+", "0110": "+", "101": "+", "0": "-", "01": "-", "110": "-", "": "-"}),
    (GENERAL, {"a b": "marked", "oak": "open", "CT-9": "ticket", "ct-9": "café", "hey!": "shout",
               "oh!": "open", "!x": "café", "": "café"})])
def test_a_model_of_format_1_gives_the_same_answers_for_ever(model, answers):
    assert predict(model, answers) == list(answers.values())


def places(value):
    """Each (container, key) in a JSON value; of a list, only the first item."""
    keys = list(value) if isinstance(value, dict) else [0] if value and type(value) is list else []
    for key in keys:
        yield value, key
        yield from places(value[key])


def refusal(model):
    result = ctl("show", write("bad.json", json.dumps(model)), status=1)
    assert result.out == "" and "bad.json" in result.err
    return result.err


def test_a_wrong_type_anywhere_in_a_model_is_refused():
    model = json.loads(GENERAL.read_text())
    for turn in range(2):  # a nested model first, and then a character set
        model["types"].insert(0, model["types"].pop(-1 - turn))
        for i, (holder, key) in enumerate(places(model["types"] if turn else model)):
            right = holder[key]
            kinds = (int, float) if type(right) is float else (type(right),)
            wrong = [v for v in (None, True, 1, 0.5, "1", [], {}) if type(v) not in kinds]
            holder[key] = wrong[i % len(wrong)]
            refusal(model)
            holder[key] = right


def test_an_unknown_key_anywhere_in_a_model_is_refused():
    model = json.loads(GENERAL.read_text())
    nested = model["types"][3]["settings"]
    for holder in (model, model["rules"][0], model["default"], model["default"]["weights"],
                   model["mistakes"][0], model["types"][0], nested, nested["model"]):
        holder["stray"] = "1"
        assert "stray" in refusal(model)
        del holder["stray"]


def test_a_newer_version_or_an_unknown_predicate_is_named():
    model = json.loads(PAPER.read_text())
    assert "upgrade" in refusal({**model, "version": 2, "novelty": 1})
    model["rules"][0]["path"] = "NOVEL[1]"
    assert "NOVEL" in refusal(model)


def test_absurd_arguments_in_written_rules_never_crash():
    tests = ["AT[{},a]", "AT_END[{},a]", "REPEATS[{},a]", "FIRST[{},digit]", "LAST[{},digit]",
             "RUN[{},digit]", "COUNT[{},digit]", "CLASS_AT[{},digit]", "CLASS_AT_END[{},digit]",
             "CLASS_MOD[{},digit]", "LENGTH[{}]", "LENGTH_MOD[{},1]", "LENGTH_MOD[2,{}]",
             "COUNT_MOD[{},a]", "HAS[{},a]% -> S[a]", "LEN[{}]% -> S[a]"]
    words = ["", "a", "aa1", "1a1", "12"]
    for test in tests:
        for number in (-2**63, -1, 0, 2**32 + 1, 2**63 - 1):
            rules = write("rules.txt", f"if {test.format(number)} then yes\nelse no\n")
            answers = ctl("predict", rules, "--explain", stdin="\n".join(words), status=(0, 1))
            if answers.returncode:
                assert "line 1" in answers.err
                continue
            for form in ("english", "regex", "sql"):
                ctl("show", rules, "--as", form, *["--label", "yes"] * (form == "regex"),
                    status=(0, 1))
            exported = {}
            exec(ctl("show", rules, "--as", "python", status=(0, 1)).out, exported)
            if len(exported) > 1:  # more than the builtins
                assert [exported["classify"](word) for word in words] == [
                    line.split("\t")[0] for line in answers.out.splitlines()], rules.read_text()
    write("rules.txt", f"if LENGTH[{2**63}] then yes\nelse no\n")
    assert "whole number" in ctl("show", "rules.txt", status=1).err


def test_predict_gives_a_line_for_each_line_from_a_file_or_a_pipe():
    text = "\n00\n\n\n01\r\n11"
    expected = "-\n+\n-\n-\n-\n+\n"
    assert ctl("predict", PAPER, stdin=text).out == expected
    assert ctl("predict", PAPER, write("in.txt", text)).out == expected
    assert ctl("predict", PAPER).out == ""
    for bad in (b"00\n11\na\0b\n", b"00\n11\na\xffb\n"):
        assert ":3:" in ctl("predict", PAPER, stdin=bad, status=1).err


def test_a_default_only_model_prints_predicts_and_exports_one_label():
    ctl("learn", write_examples([("a", "only"), ("b", "only")]), "-o", "m.json")
    exported = {}
    exec(ctl("show", "m.json", "--as", "python").out, exported)
    assert ctl("show", "m.json").out.startswith("else only")
    assert predict("m.json", ["z"]) == ["only"] == [exported["classify"]("z")]
    assert "'only'" in ctl("show", "m.json", "--as", "sql").out


@pytest.mark.parametrize("examples", [
    [("a", "+"), ("b", "+")], [("", "+"), ("a", "-")], [("", "+"), ("", "-")], [("", "+")],
    [("ab" * 600, "+"), ("ba" * 600, "-")]])
def test_odd_examples_still_give_a_model_and_a_new_question(examples):
    file = write_examples(examples)
    ctl("learn", file, "-o", "m.json")
    assert json.loads(Path("m.json").read_text())["labels"] == sorted({y for _, y in examples})
    asked = {question["text"] for question in ctl_json("ask", file)["questions"]}
    assert asked.isdisjoint(dict(examples))
    assert asked or examples == [("", "+")]  # which has no character to make a string from


def run_into(output, *arguments):
    return subprocess.run([BUILD / "ctl", *arguments], stdout=output, stderr=subprocess.PIPE,
                          input="0\n" * 20000, text=True)


COMMANDS = [("learn", SAME_ENDS), ("predict", PAPER), ("show", GENERAL, "--as", "html"),
            ("eval", PAPER, SAME_ENDS), ("ask", SAME_ENDS), ("trace", SAME_ENDS),
            ("compare", SAME_ENDS), ("pool", SAME_ENDS, "-c", "paper"), ("plugins",), ("--help",),
            ("learn", "--help"), ("--version",)]


@pytest.mark.parametrize("arguments", COMMANDS)
def test_a_full_disk_is_an_error_and_a_closed_pipe_is_quiet(arguments):
    with open("/dev/full", "w") as full:
        result = run_into(full, *arguments)
    assert result.returncode == 1 and "No space" in result.stderr
    reading, writing = os.pipe()
    os.close(reading)
    result = run_into(writing, *arguments)
    os.close(writing)
    assert result.returncode == -signal.SIGPIPE
    assert all(line.startswith("ctl: note") for line in result.stderr.splitlines())


def test_a_model_that_does_not_fit_on_the_disk_leaves_the_old_one():
    write("m.json", "old")
    result = ctl("learn", SAME_ENDS, "-o", "m.json", status=1,
                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert "m.json" in result.err
    assert os.listdir() == ["m.json"] and Path("m.json").read_text() == "old"
    os.symlink("/dev/full", "full.json")
    assert "No space" in ctl("learn", SAME_ENDS, "-o", "full.json", status=1).err


@pytest.mark.parametrize("output", ["missing/m.json", ".", "file/m.json", ""])
def test_an_unwritable_output_is_found_before_the_examples_are_read(output):
    write("file", "")
    assert "unread" not in ctl("learn", "unread.tsv", "-o", output, status=1).err


@pytest.mark.parametrize("call", ["write", "fsync", "rename"])
def test_a_kill_at_each_step_of_saving_leaves_the_old_model(call):
    killer = build_library("killer", "int raise(int);\n" f"int {call}(void) {{ return raise(9); }}")
    write("m.json", "old")
    ctl("learn", SAME_ENDS, "-o", "m.json", status=-signal.SIGKILL, env={
        **os.environ, "LD_PRELOAD": str(killer), "ASAN_OPTIONS": "verify_asan_link_order=0"})
    assert Path("m.json").read_text() == "old"
    ctl("learn", SAME_ENDS, "-o", "m.json")
    assert predict("m.json", ["00"]) == ["+"]


def test_threads_do_not_change_the_rules():
    words = [f"{i * 7919 % 100003:x}-{i * 31 % 997}" for i in range(3000)]
    file = write_examples((w, "yes" if "a" in w or w.endswith("7") else "no") for w in words)
    assert paths(learn(file, "--threads", 1)) == paths(learn(file, "--threads", 5)) != []


IN_A_LOCALE = r"""
#include <conceptree/conceptree.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    ctl_error e;
    ctl_config *config;
    ctl_data *data;
    ctl_model *model, *loaded;
    char *json, *again, *rules;
    const char *settings[] = {"learn.class_weight=+=1.5", "filter.mdl.penalty=0.5", NULL};
    if (!setlocale(LC_ALL, ""))
        return 2;
    printf("%.1f\n", 0.5);
    if (ctl_config_open("general", settings, NULL, &config, &e) || ctl_data_new(&data, &e) ||
        ctl_data_read(data, "w.tsv", (const char *[]){"weight-column=3", NULL}, &e) ||
        ctl_learn(config, data, NULL, &model, &e) || ctl_model_to_text(model, &json, &e) ||
        ctl_model_from_text(json, strlen(json), NULL, &loaded, &e) ||
        ctl_model_to_text(loaded, &again, &e) || ctl_model_show(loaded, CTL_VIEW_HTML, &rules, &e))
        return fputs(e.message, stderr), 1;
    printf("%s%s%s", json, again, rules);
    ctl_free(json), ctl_free(again), ctl_free(rules);
    ctl_model_free(model), ctl_model_free(loaded), ctl_data_free(data), ctl_config_free(config);
}
"""


def test_a_programs_comma_locale_changes_nothing():
    write("comma.def", 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\n'
                       "END LC_NUMERIC\n")
    subprocess.run("localedef -c -i ./comma.def ./comma", shell=True, capture_output=True)
    if not Path("comma/LC_NUMERIC").exists():
        pytest.skip("localedef cannot make a locale here")
    write("w.tsv", "ab\t+\t0.25\nac\t+\t1.5\nbb\t-\t2.125\ncb\t-\t1\n")
    subprocess.run([*CC, f"-I{SOURCE / 'include'}", write("main.c", IN_A_LOCALE), f"-L{BUILD}",
                    "-lconceptree", f"-Wl,-rpath,{BUILD}", "-o", "main"], check=True)
    plain, comma = (ctl(program="./main", env={"LOCPATH": os.getcwd(), "LC_NUMERIC": name}).out
                    for name in ("C", "comma"))
    assert plain.startswith("0.5\n") and comma.startswith("0,5\n")
    assert plain[4:] == comma[4:] and re.search(r": \d\.[1-9]", plain)
