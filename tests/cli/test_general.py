"""Learning from real strings: any alphabet, wrong labels, many classes, and the controls."""
import json
import os
import pty
import random
import signal
import string
import subprocess

import planted
import pytest
from harness import (BUILD, SOURCE, build_library, ctl, ctl_json, learn, paths, predict, write,
                     write_examples)


def words(count, seed=1, alphabet=string.ascii_lowercase, lengths=(4, 10)):
    chance = random.Random(seed)
    return ["".join(chance.choices(alphabet, k=chance.randint(*lengths))) for _ in range(count)]


def three_labels(count, flip_every=None):
    def label(word):
        return "vowel" if word[0] in "aeiou" else "z" if "z" in word else "other"
    rows = [(word, label(word)) for word in words(count)]
    for i in range(0, count, flip_every) if flip_every else []:
        rows[i] = (rows[i][0], "z" if rows[i][1] == "other" else "other")
    return rows


def test_a_small_clean_set_is_fitted_exactly():
    report = learn(stdin="a.png\timage\nbc.png\timage\nd.txt\ttext\nef.txt\ttext\n"
                         "Makefile\tcode\nmain.c\tcode\n")
    assert (report["config"], report["training_errors"]) == ("general", 0)


def test_wrong_labels_are_not_learned_and_are_listed():
    rows = three_labels(2000, flip_every=40)
    result = ctl("learn", write_examples(rows))
    report = learn("examples.tsv")
    assert report["conditions"] == 2
    assert {mistake["text"] for mistake in report["mistakes"]} == {row[0] for row in rows[::40]}
    first = report["mistakes"][0]
    assert f'{first["place"]}: "{first["text"]}" is labelled {first["label"]}' in result.out
    assert rows[int(first["place"].split()[1]) - 1][0] == first["text"]


def test_one_wrong_label_in_two_hundred_is_left_wrong():
    assert learn(write_examples(three_labels(200, flip_every=200)))["training_errors"] == 1


@pytest.mark.parametrize("noise", [None, 20])
def test_a_rare_class_with_a_clean_rule_is_found(noise):
    rows = three_labels(995, noise) + [(f"#{word}", "rare") for word in words(5, seed=2)]
    ctl("learn", write_examples(rows), "-o", "m")
    assert predict("m", ["#new", "new"]) == ["rare", "other"]


@pytest.mark.parametrize("count, labels", [(100, "ab"), (300, "abc"), (1000, "ab"), (1000, "aaaab"),
                                           (4000, "abcde")])
@pytest.mark.parametrize("seed", range(4))
def test_random_labels_give_no_rules(count, labels, seed):
    chance = random.Random(seed)
    file = write_examples((word, chance.choice(labels)) for word in words(count, seed + 10))
    assert learn(file)["rules"] == []


@pytest.mark.parametrize("noise", [0, 0.05])
def test_a_planted_concept_is_recovered_exactly(noise):
    ctl("learn", write_examples(planted.examples(10_000, noise, 1)), "-o", "m")
    assert planted.is_recovered("m")


def test_a_general_rule_is_preferred_to_a_list_of_literals():
    chance = random.Random(3)
    rows = [(f"{word[:2]}{chance.randrange(10 ** (n - 1), 10 ** n)}{word[2:]}"
             f"-{chance.randrange(999)}", "zip" if n == 5 else "other")
            for word in words(200) for n in [chance.randint(3, 5)]]
    assert [rule["english"] for rule in learn(write_examples(rows))["rules"]] == [
        "contains 5 digits in a row"]


def test_case_is_ignored_where_that_is_simpler():
    forms = ["École", "éCOLE", "ÉCOLE", "école", "E\u0301cole"]
    rows = [(f"{a} {forms[i % 5] if i % 2 else b} {b}", "school" if i % 2 else "other")
            for i, (a, b) in enumerate(zip(words(60, 1, "écolÉCOL"), words(60, 2, "écolÉCOLeE")))]
    assert learn(write_examples(rows), "-o", "m")["conditions"] == 1
    assert predict("m", ["une ÉcOlE ici", "une colle ici"]) == ["school", "other"]


def test_the_order_of_the_rows_does_not_matter():
    rows = three_labels(1500, flip_every=9) * 2
    ctl("learn", write_examples(rows), "-o", "first")
    random.Random(1).shuffle(rows)
    ctl("learn", write_examples(rows), "-o", "second")
    assert open("first").read() == open("second").read()


@pytest.mark.parametrize("flag, key, limit", [("--max-rules", "rules", 3),
                                              ("--max-conditions", "conditions", 4)])
def test_limits_on_size_hold_and_keep_the_best_rules(flag, key, limit):
    file = write_examples((word, word[0]) for word in words(3000, alphabet="aaaabbbccdefg"))
    report = learn(file, flag, limit)
    assert (len(report[key]) if key == "rules" else report[key]) == limit
    assert {"a", "b", "c"} <= {rule["label"] for rule in report["rules"]} | {report["default"]}


def test_strict_mode_makes_no_errors_or_says_why():
    file = write_examples(three_labels(400, flip_every=25))
    assert learn(file, "--errors", "none")["training_errors"] == 0
    assert "line" in ctl("learn", file, "--errors", "none", "--max-rules", 2, status=3).err
    clash = "ab\tx\nab\ty\ncd\tx\nef\ty\n"
    assert "contradict" in ctl("learn", "--errors", "none", stdin=clash, status=3).err
    assert "1 string has contradictory labels" in ctl("learn", stdin=clash).err


def test_no_false_positives_means_none():
    rows = three_labels(1000, flip_every=30)
    ctl("learn", write_examples(rows), "--errors", "no-false-positives", "--positive", "z", "-o",
        "m")
    said = [label for (_, label), got in zip(rows, predict("m", [w for w, _ in rows]))
            if got == "z"]
    assert said and set(said) == {"z"}


def test_class_weights_decide_a_mixed_region():
    rows = [(word, "hit" if word[0] == "a" and i % 3 == 0 else "miss")
            for i, word in enumerate(words(3000, alphabet="abcde"))]
    file = write_examples(rows)
    assert paths(learn(file)) == []
    for weights in "balanced", "hit=6":
        ctl("learn", file, "--class-weight", weights, "-o", "m")
        assert predict("m", ["abcde", "bcdea"]) == ["hit", "miss"]
    assert "did you mean 'hit'" in ctl("learn", file, "--class-weight", "hat=2", status=1).err


@pytest.mark.parametrize("share, expected", [(0.35, []), (0.62, ["PREFIX[a]"])])
def test_a_mixed_region_gets_a_rule_only_where_the_label_is_the_majority(share, expected):
    found = []
    for seed in range(9):
        chance = random.Random(-seed)
        rows = [(word, "hit" if word[0] == "a" and chance.random() < share else "miss")
                for word in words(3000, seed, "abcde")]
        found.append(paths(learn(write_examples(rows))))
    assert found.count(expected) >= 7, found


@pytest.mark.parametrize("alphabet, motif, share, flags", [
    (string.ascii_lowercase, "invoice", 0.3, ()),
    ("ACGT", "GATTACAG", 0.3, ("--errors", "none")),
    ("éèlvaeiourst", "élèves", 0.3, ("--errors", "no-false-positives")),
    (string.ascii_lowercase, "spam", 0.8, ("--positive", "-"))])
def test_a_long_substring_is_named_whole(alphabet, motif, share, flags):
    chance = random.Random(1)
    texts = [word[:i % 20] + motif * (chance.random() < share) + word[i % 20:]
             for i, word in enumerate(words(3000, 2, alphabet, (20, 40)))]
    file = write_examples((text, "+" if motif in text else "-") for text in texts)
    report = learn(file, *flags)
    assert [path.removeprefix("NOT -> ") for path in paths(report)] == [f"CONTAINS[{motif}]"]


def test_a_rare_class_is_found_though_one_of_its_rows_is_mislabelled():
    rows = [(word, "usual") for word in words(1000)]
    rows += [("#" + word, "rare" if i else "usual") for i, word in enumerate(words(7, seed=2))]
    learn(write_examples(rows), "-o", "m")
    assert predict("m", ["#other", "other"]) == ["rare", "usual"]


def test_a_rules_confidence_is_its_smoothed_share():
    for rule in learn(write_examples(three_labels(1000, flip_every=30)))["rules"]:
        right = rule["covered"] - rule["errors"]
        assert rule["confidence"] == pytest.approx((right + 2 / 3) / (rule["covered"] + 2))


def test_costs_in_bits_can_choose_other_rules_than_depth_does():
    rows = [("1" * 9 + "0" * n, "+") for n in (1, 2)] + [("1" * 8 + "0", "-"), ("0" * 12, "-")]
    rows += [("10" + "1" * 8, "+")]
    arguments = ["-c", "binary", write_examples(rows)]
    assert learn(*arguments)["optimal"]
    by_bits = learn(*arguments, "--cost", "bits")
    assert by_bits["training_errors"] == 0 and not by_bits["optimal"]
    costs = ctl("pool", *arguments, "--cost", "bits").out.splitlines()[1].split()
    assert len(set(costs)) > 1


def test_binary_strings_get_the_general_configuration_when_it_is_clearly_shorter():
    rows = [(word, "+" if "0110" in word else "-") for word in words(60, alphabet="01")]
    report = learn(write_examples(rows))
    assert (report["config"], paths(report)) == ("general", ["CONTAINS[0110]"])


def test_a_sample_gives_the_whole_sets_optimum():
    rows = [(w, "+" if w.startswith("10") or w.endswith("000") else "-")
            for w in words(3000, alphabet="01", lengths=(3, 14))]
    sampled = learn("-c", "binary", write_examples(rows))
    [whole] = ctl_json("compare", "examples.tsv", "-c", "binary", "--filter", "exact")["results"]
    assert sampled["optimal"] and set(paths(sampled)) == set(whole["paths"])


@pytest.mark.parametrize("config, file", [("dna", "dna/promoters.tsv"),
                                          ("protein", "protein/sites.tsv"),
                                          ("identifiers", "identifiers/styles.tsv")])
def test_each_task_vocabulary_generalises_on_its_example(config, file):
    [result] = ctl_json("compare", SOURCE / "examples" / file, "-c", config, "--folds",
                        5)["results"]
    assert result["accuracy"] > 0.88 and result["conditions"] <= 10


def test_a_set_from_the_configuration_is_stored_in_the_model():
    config = write("c.ini", "[config]\nextends = general\n"
                            "[predicate round]\nplugin = text\ncharacters = océ\n")
    rows = [(w, "+" if set(w[-2:]) <= set("océ") else "-") for w in words(300, alphabet="océxyz")]
    [rule] = learn("-c", config, write_examples(rows), "-o", "m")["rules"]
    assert rule["english"] == "ends with 2 characters of the set round"
    assert predict("m", ["xéo", "oxé"]) == ["+", "-"]


@pytest.mark.parametrize("path, english, accepted, rejected", [
    ("PREFIX[é]", 'starts with "é"', "été", "ete"),
    ("NOT -> ISUFFIX[σ]", 'does not end with "σ" in any case', "Σa", "aΣ"),
    ("WORD[cat]", 'contains the word "cat"', "cats, cat.", "écat cats"),
    ("SUBSEQUENCE[aba]", 'contains "aba" with any gaps', "a-b-a", "aab"),
    ("REPEATS[2,aa]", 'contains "aa" at least 2 times', "aaa", "aaba"),
    ("AT[2,bc]", 'has "bc" at position 2', "ébcd", "bcd"),
    ("AT_END[2,bc]", 'has "bc" ending at position 2 from the end', "abcé", "abc"),
    ('IS[""]', 'is ""', "", " "),
    ("FIRST[2,upper]", "starts with 2 capital letters", "ÉTé", "Été"),
    ("LAST[1,vowel]", "ends with a vowel", "café", "by"),
    ("NOT -> COUNT[2,punctuation]", "has fewer than 2 punctuation marks", "a.b", "€1.5"),
    ("ONLY[digit]", "consists of digits only", "007", ""),
    ("CLASS_AT_END[2,space]", "has a space at position 2 from the end", "a b", "ab "),
    ("NOT -> CLASS_MOD[2,consonant]", "has an even number of consonants", "ab-c", "ab"),
    ("LENGTH[3]", "has at least 3 characters", "abc", "éé"),
    ("LENGTH_MOD[3,0]", "has a length that is a multiple of 3", "", "ab"),
    ("LENGTH_MOD[3,2]", "has a length that leaves 2 when divided by 3", "éé", "a"),
    ("NOT -> COUNT_MOD[3,a]", 'has a number of "a" that is a multiple of 3', "b", "aa"),
])
def test_each_text_predicate_means_what_its_english_says(path, english, accepted, rejected):
    ctl("learn", "-o", "m", stdin="1 +\n0 -\n")
    model = json.load(open("m"))
    model["types"] = [{"name": t["name"], "plugin": t["plugin"], "revision": t["revision"]}
                      for t in ctl_json("plugins", "-c", "general")["types"]]
    model["rules"][0]["path"] = path
    write("m", json.dumps(model))
    assert ctl_json("show", "m")["rules"][0]["english"] == english
    assert predict("m", [accepted, rejected]) == ["+", "-"]


@pytest.mark.parametrize("body, cause", [
    ("static ctl_rule rule = {0, 1, {99999999}}; *to = (ctl_list_answer){&rule, 1, 0}",
     "bad index"),
    ("to->default_label = 7", "default label"),
    ("static ctl_rule rules[3]; *to = (ctl_list_answer){rules, 3, 0}", "past the limit on rules"),
    ("return problem->search(problem, &(ctl_request){{.label = 9}}, 0, 0)", "does not exist"),
])
def test_a_bad_answer_from_a_list_filter_is_a_message(body, cause):
    library = build_library("bad", f"""#include <conceptree/plugin.h>
        static int list(ctl_host *host, const ctl_list_problem *problem, ctl_list_answer *to) {{
            {body};
            return 0;
        }}
        static const ctl_filter filter = {{"f", .list = list}};
        CTL_PLUGIN(.name = "p", .filters = &filter, .filter_count = 1);""")
    result = ctl("learn", "-c", "general", "--set", f"plugins.load={library}", "--filter", "f",
                 "--max-rules", 2, stdin="ab +\ncd -\n", status=1)
    assert "filter f: " in result.err and cause in result.err


def test_long_work_shows_progress_on_a_terminal_and_ctrl_c_leaves_the_old_model():
    chance = random.Random(1)
    file = write_examples((w, chance.choice("+-")) for w in words(400, 1, "01", (10, 20)))
    model = write("m", "the old model")
    ours, theirs = pty.openpty()
    process = subprocess.Popen([BUILD / "ctl", "learn", "-c", "paper", "--depth", "12", file, "-o",
                                model,
                                "--search-budget", "1e6"], stderr=theirs)
    os.close(theirs)
    assert b"ctl: searching, " in os.read(ours, 100)
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=30) == 130
    assert model.read_text() == "the old model" and sorted(os.listdir()) == ["examples.tsv", "m"]
