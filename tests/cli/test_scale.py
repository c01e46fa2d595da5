"""Large inputs: streaming, threads, and what sampling might miss. Nothing here is timed."""
import json
import random
import resource
import select
import subprocess
from pathlib import Path

import generated
import planted
import pytest
from harness import (BUILD, SANITIZED, build_library, ctl, ctl_json, learn, paths, predict, write,
                     write_examples)

STREAM_BYTES, ADDRESS_SPACE = 60_000_000, 32 << 20
PATIENCE = 60  # seconds, only so that a failure does not hang


@pytest.fixture
def model():
    learn(write_examples(generated.binary(5000)), "-o", "model.json")
    return "model.json"


def test_predict_answers_each_line_of_a_pipe_before_the_next(model):
    with subprocess.Popen([BUILD / "ctl", "predict", model], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, bufsize=0) as process:
        for word in "10000000", "00000000", "1" * 20:
            process.stdin.write(f"{word}\n".encode())
            assert select.select([process.stdout], [], [], PATIENCE)[0]
            assert process.stdout.readline().decode() == planted.label(word) + "\n"
    assert process.returncode == 0


@pytest.mark.parametrize("command", ["predict", "eval"])
def test_a_stream_larger_than_memory_is_answered(model, command):
    def limit():  # AddressSanitizer reserves terabytes, so there only the answers are checked
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))

    examples = list(generated.binary(5000))
    block = "".join(f"{w}\t{label}\n" if command == "eval" else f"{w}\n" for w, label in examples)
    times = 3 if SANITIZED else STREAM_BYTES // len(block)
    flags = ["--json"] if command == "eval" else []
    out = ctl(command, model, "-", *flags, stdin=block * times, preexec_fn=limit).out
    if command == "eval":
        assert (json.loads(out)["examples"], json.loads(out)["accuracy"]) == (5000 * times, 1)
    else:
        same = out == "".join(label + "\n" for _, label in examples) * times
        assert same  # pytest would take minutes to show a difference


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_lines_of_every_length_are_cut_alike(model, ending):
    words = [("10" + "1" * n)[:n] + end for n in [*range(8, 140), 40_000] for end in ("0", "01")]
    labels = list(map(planted.label, words))
    assert ctl("predict", model, stdin=ending.join(words)).out.split() == labels
    for separator in "\t,":
        file = write("rows.txt", ending.join(map(separator.join, zip(words, labels))))
        report = ctl_json("eval", model, file)
        assert (report["examples"], report["accuracy"]) == (len(words), 1)


@pytest.mark.parametrize("line", [700, 1499])
def test_eval_names_the_line_at_which_a_predicate_fails(line):
    build_library("p", """#include <conceptree/plugin.h>
        static int test(const ctl_call *call, ctl_word word) {
            return word.bytes > 9 ? call->host->fail(call->host, "too long") : word.bytes % 2;
        }
        static const ctl_node_type type = {.name = "ODD", .english = "is odd", .test = test};
        CTL_PLUGIN(.name = "p", .types = &type, .type_count = 1);""")
    config = write("p.ini", "[config]\nextends = paper\n[plugins]\nload = ./p.so\n")
    examples = [("a" * n, generated.sign(n % 2)) for n in range(1, 7)]
    assert paths(learn(write_examples(examples), "-c", config, "-o", "m.json")) == ["ODD"]
    rows = examples * 250
    rows[line - 1] = ("a" * 10, "-")
    error = ctl("eval", "m.json", write_examples(rows), "-c", config, status=1).err
    assert f"examples.tsv:{line}: " in error and error.count("tsv") == 1 and "too long" in error


def test_threads_do_not_change_the_model():
    file = write_examples(generated.many_rules(30_000))
    for threads in 1, 2, 5:
        assert len(learn(file, "--threads", threads, "-o", f"{threads}.json")["rules"]) >= 20
    assert Path("1.json").read_bytes() == Path("2.json").read_bytes() == Path("5.json").read_bytes()


def test_a_rare_class_with_a_clean_rule_is_found_among_noise():
    learn(write_examples(generated.rare_class(60_000, rare=40)), "-o", "model.json")
    fresh = list(generated.rare_class(2000, rare=200))
    answers = predict("model.json", [word for word, _ in fresh])
    assert [answer == "rare" for answer in answers] == [label == "rare" for _, label in fresh]


def test_one_very_long_string_changes_no_rule():
    short = list(generated.binary(5000))
    mixed = [*short[:2500], generated.very_long_example(2_000_000), *short[2500:]]
    assert paths(learn(write_examples(mixed))) == paths(learn(write_examples(short)))


SCREENED = {
    "PREFIX[ab]": lambda w: w.startswith("ab"),
    "ISUFFIX[éa]": lambda w: w.lower().endswith("éa"),
    "AT[3,aé]": lambda w: w[2:4] == "aé",
    "AT_END[2,ba]": lambda w: w[:-1].endswith("ba"),
    "IS[ab]": lambda w: w == "ab",
    "CONTAINS[x]": lambda w: "x" in w,
    "ICONTAINS[axb]": lambda w: "axb" in w.lower(),
    "SUBSEQUENCE[xb]": lambda w: "b" in w.partition("x")[2],
    "REPEATS[2,xa]": lambda w: w.count("xa") >= 2,
}


@pytest.mark.parametrize("step", SCREENED)
def test_screening_a_block_changes_no_answer(step):
    chance = random.Random(1)
    words = [*generated.words(6000, chance, "aaaabbbABxé", 0, 20),
             *("a" * before + "x" + "b" * after for before in range(18) for after in range(18))]
    for negation in "", "NOT -> ":
        rules = write("one.rules", f"if {negation}{step} then +\nelse -\n")
        expected = [generated.sign(SCREENED[step](word) != bool(negation)) for word in words]
        assert len(set(expected)) == 2 and predict(rules, words) == expected


def test_a_few_counterexamples_among_many_rows_get_their_rule():
    examples = [(word, generated.sign(word.startswith("10")))
                for word, _ in generated.binary(60_000)]
    report = learn(write_examples([*examples, ("000", "+"), ("001", "+"), ("011", "+")]),
                   "-c", "binary")
    assert (report["training_errors"], len(report["rules"]), report["optimal"]) == (0, 2, True)


def test_a_contradiction_among_many_rows_is_named():
    examples = list(generated.binary(60_000))
    word = max(word for word, label in examples if label == "-")
    file = write_examples([*examples, (word, "+")])
    assert "line 60001" in ctl("learn", file, "-c", "binary", status=3).err
    assert "1 string has contradictory labels" in ctl("learn", file, "-c", "general").err


def test_noise_adds_no_condition_to_thirty_plain_rules():
    report = learn(write_examples(generated.many_rules(10_000)))
    assert (len(report["rules"]), report["conditions"]) == (30, 30)


def test_past_the_limit_on_the_index_a_sample_gives_the_same_rules_on_any_threads():
    build_library("p", """#include <conceptree/plugin.h>
        static int test(const ctl_call *call, ctl_word word) { return 1; }
        static int list(const ctl_call *call, ctl_word word, ctl_listing *to) {
            for (int64_t n = 1; n <= 1200; n++)
                to->add(to, &(ctl_args){n});
            return 0;
        }
        static const ctl_node_type type = {"MANY", "is it", test, .numbers = 1, .list = list};
        CTL_PLUGIN(.name = "p", .types = &type, .type_count = 1);""")
    config = write("p.ini", "[config]\nextends = general\n[plugins]\nload = ./p.so\n")
    file = write_examples(generated.many_rules(11_000, noise=0))
    one, two = (ctl("learn", file, "-c", config, "--threads", n) for n in (1, 2))
    assert "to keep within memory, the rules come from 99" in one.err
    assert one.out == two.out and "11000 of 11000 examples right" in one.out


def test_a_cover_filter_copes_with_the_general_vocabulary():
    result = ctl("learn", write_examples(generated.long_strings(300, 40)), "-c", "general",
                 "--filter", "greedy", "--search-budget", 300)
    assert "2 rules, 2 conditions; 300 of 300" in result.out and "search was cut" in result.err


@pytest.mark.parametrize("seed", range(3))
def test_sampling_does_not_take_a_small_exception_for_noise(seed):
    def label(word):
        return word[0] < "d" and not (word[2] == "a" and word[-1] == "b")

    chance = random.Random(seed)
    words = list(generated.words(60_000, chance, "abcdefghij"))
    learn(write_examples((word, generated.sign(label(word) != (chance.random() < 0.05)))
                         for word in words), "-o", "model.json")
    assert predict("model.json", ["acaccb", "acacca", "acbccb"]) == ["-", "+", "+"]
