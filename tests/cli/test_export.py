"""Exports, run for real, give the model's own answers."""
import itertools
import json
import os
import random

import pytest
import targets
from harness import SOURCE, ctl, ctl_json, predict, write, write_examples

LABELS = ["it's", 'say "\\n"', "<script>%_", "é\x1b[2J*/--"]
PIECES = [*"aaabbAB0011 '\"\\%_*?[]^-.$(|+{#&~", "<script>",
          *"éÉßσΣςİıkK\u01c5中€😀\u00a0\u202e\t\x1b"]
CLASSES = "digit letter upper lower space punctuation vowel consonant".split()
BITS = ["".join(bits) for size in range(8) for bits in itertools.product("01", repeat=size)]
PAPER = ["S[c]", "E[c]", "HAS[n,c]", "LEN[n]", "EQ"]
TEXT = """PREFIX[s] SUFFIX[s] CONTAINS[s] WORD[s] IPREFIX[f] ISUFFIX[f] ICONTAINS[f] IWORD[f]
    AT[n,s] AT_END[n,s] SUBSEQUENCE[s] REPEATS[n,s] IS[s] FIRST[n,k] LAST[n,k] RUN[n,k] COUNT[n,k]
    ONLY[k] CLASS_AT[n,k] CLASS_AT_END[n,k] CLASS_MOD[n,k] LENGTH[n] LENGTH_MOD[n,m]
    COUNT_MOD[n,c]""".split()


@pytest.fixture(scope="module")
def postgres():
    programs = targets.postgres_programs()
    if not programs:
        strict = os.environ.get("CONCEPTREE_SKIP_NONE") == "1"
        (pytest.fail if strict else pytest.skip)("PostgreSQL is not installed")
    with targets.postgres_server(programs) as run:
        yield run


@pytest.fixture(params=["regex", "sqlite", "postgres", "python"])
def check(request):
    """Compares one target with `ctl predict`, or with the labels given."""
    def compare(model, words, expected=None):
        expected = expected or labels_of(model, words)
        if request.param == "regex":
            for label in sorted(set(expected))[:3]:
                found = [words[i] for i in targets.run_regex(model, words, label)]
                assert found == [word for word, given in zip(words, expected) if given == label]
            return
        run = (request.getfixturevalue("postgres") if request.param == "postgres"
               else getattr(targets, f"run_{request.param}"))
        assert list(zip(words, run(model, words))) == list(zip(words, expected))
    return compare


def labels_of(model, words):
    """`predict` may escape a label for the terminal, so it runs on a copy with numbered labels."""
    stored = json.load(open(model))
    labels = stored["labels"]
    for rule in stored["rules"] + [stored["default"]]:
        rule.update(label=str(labels.index(rule["label"])), weights={})
    stored.update(labels=[str(i) for i in range(len(labels))], positive="0", mistakes=[])
    return [labels[int(i)] for i in predict(write("numbered", json.dumps(stored)), words)]


def build(rules, default, declared=(), name="m"):
    """Writes a model from (path, label) pairs."""
    def counted(label):
        return {"label": label, "covered": 0, "errors": 0, "weights": {}, "examples": []}
    labels = sorted({label for _, label in rules} | {default})
    types = [{"name": kind.split("[")[0], "plugin": plugin, "revision": 1}
             for plugin, kinds in [("paper", PAPER + ["NOT"]), ("text", TEXT)] for kind in kinds]
    return write(name, json.dumps({
        "format": "conceptree-model", "version": 1, "config": "general", "filter": "mdl",
        "optimal": False, "labels": labels, "positive": labels[0], "mistakes": [],
        "rules": [{"path": path, **counted(label)} for path, label in rules],
        "default": counted(default), "types": types + list(declared)}))


def declared(name, plugin, predicate=None, **settings):
    return {"name": name, "plugin": plugin, "revision": 1, "predicate": predicate or name,
            "settings": settings}


def strings(chance, count, pieces=PIECES):
    def one():
        return "".join(chance.choices(chance.sample(pieces, chance.randint(1, 4)),
                                      k=chance.randint(1, 7)))
    return [one() for _ in range(count)] + [""]


def quoted(text):
    return '"' + "".join(f"\\u{{{ord(c):x}}}" for c in text) + '"'


def instance(chance, kind, words):
    """Fills in a signature, with text that occurs in the words."""
    name, _, letters = kind.rstrip("]").partition("[")
    word = chance.choice(words[:-1])
    size = chance.randint(1, min(3, len(word)))
    start = chance.choice([0, len(word) - size, chance.randint(0, len(word) - size)])
    part, n = word[start:start + size], chance.randint(1 + ("MOD" in name), 4)
    values = {"s": quoted(part), "f": quoted("".join(c.lower()[0] for c in part)), "n": n,
              "c": quoted(part[0]), "m": chance.randrange(n), "k": chance.choice(CLASSES)}
    return f"{name}[{','.join(str(values[x]) for x in letters.split(','))}]" if letters else name


def path_of(steps):
    """Joins (step, negated) pairs; a NOT stands wherever the sense changes."""
    nodes, sense = [], False
    for step, negated in steps:
        nodes += ["NOT"] * (negated != sense) + [step]
        sense = negated
    return " -> ".join(nodes)


def test_each_text_type_on_its_own_and_after_trims(check):
    """A word's first character picks its rule, so that no rule hides another."""
    chance = random.Random(1)
    words = strings(chance, 24)
    rules, tagged = [], []
    for i, kind in enumerate(TEXT * 4):
        tag, trimmed = chr(0x4e00 + i), i >= len(TEXT) * 2
        guard = f"S[{tag}]% -> " + "E[a]% -> " * trimmed
        rules.append((guard + instance(chance, kind, words), LABELS[i % 2]))
        tagged += [tag + word + "a" * trimmed for word in words]
    check(build(rules, LABELS[2]), tagged)


@pytest.mark.parametrize("seed", range(3))
def test_random_rule_lists_over_any_text(check, seed):
    chance = random.Random(seed)
    words = strings(chance, 150)
    rules = [(path_of((instance(chance, kind, words), i > 0 and chance.random() < 0.7)
                      for i, kind in enumerate([first, *chance.sample(TEXT + PAPER, 2)])),
              chance.choice(LABELS)) for first in chance.sample(TEXT[:13], 13) + TEXT[13:]]
    check(build(rules, LABELS[0]), words)


def test_random_paths_of_the_papers_types_with_every_trim(check):
    chance = random.Random(2)
    words = strings(chance, 50, [*"00110]é"])
    rules, tagged = [], []
    for i in range(80):
        tag = chr(0x4e00 + i)
        steps = [(instance(chance, kind, words) + "%", chance.random() < 0.3)
                 for kind in chance.choices(PAPER, [3, 4, 4, 1, 2], k=chance.randint(1, 4))]
        rules.append((path_of([(f"S[{tag}]%", False), *steps]), "yes"))
        tagged += [tag + word for word in words]
    check(build(rules, "no"), tagged)


def test_the_papers_sets(check):
    for file in sorted((SOURCE / "examples" / "paper").glob("*.txt")):
        ctl("learn", "-c", "paper", file, "-o", "m")
        check("m", BITS)


def test_a_learned_model(check):
    chance = random.Random(3)
    words = strings(chance, 200, [piece for piece in PIECES if piece not in "\t "])[:-1]
    rows = [(word, LABELS[0] if word[0].isalpha() else LABELS[1 + len(word) % 2]) for word in words]
    ctl("learn", write_examples(rows), "--format", "tsv", "--no-header", "-o", "m")
    assert ctl_json("show", "m")["rules"]
    check("m", words + strings(chance, 100))


def test_four_hundred_conditions_stay_within_every_limit(check):
    chance = random.Random(4)
    words = strings(chance, 30)
    rules = [(f"{instance(chance, TEXT[i % len(TEXT)], words)} -> "
              + chance.choice([f"COUNT[{i % 30 + 3},{CLASSES[i % 8]}]", "RUN[300,letter]"]),
              LABELS[i % 2]) for i in range(200)]
    check(build(rules, LABELS[2]), words + ["é" * 299, "é" * 300])


@pytest.mark.parametrize("step", ["HAS[{},é]", "FIRST[{},letter]"])
def test_large_counts_are_exact(check, step):
    model = build([(step.format(n), str(n)) for n in (101, 26, 17, 14, 13)], "0")
    check(model, ["é" * n for n in range(104)])


def test_a_long_run_of_trims_does_not_nest(check):
    model = build([(" -> ".join(["S[0]% -> E[1]%"] * 60 + ["LEN[1]"]), "yes")], "no")
    check(model, ["0" * 60 + middle + "1" * 60 for middle in ["", "x", "xx"]], ["no", "yes", "no"])


def test_a_newline_is_a_character_like_any_other(check):
    model = build([("ISUFFIX[a]", "end"), ("IPREFIX[b]", "start"), ("SUBSEQUENCE[xy]", "gap")],
                  "no")
    check(model, ["a\n", "\nA", "\nb", "B\n", "x\ny"], ["no", "end", "no", "start", "gap"])


@pytest.mark.parametrize("characters", ["^", "]-^", "a-c\\é'"])
def test_a_set_of_ones_own(check, characters):
    kinds = [declared(f"own_{kind}", "text", "own", characters=characters)
             for kind in ["RUN", "LAST"]]
    model = build([("own_RUN[2]", "run"), ("own_LAST[1]", "last")], "no", kinds)
    check(model, strings(random.Random(5), 100, [*"^]-abc\\é'_"]))


def test_models_within_models(check):
    model = build([("S[0]% -> E[1]", "a"), ("EQ", "b"), ("HAS[2,1]", "a")], "b")
    for _ in range(2):
        inner = declared("inner", "concept", model=json.load(open(model)))
        model = build([("E[0]% -> inner", "b"), ("S[1]% -> NOT -> inner", "a"),
                       ("HAS[3,0]% -> inner", "b")], "a", [inner])
    check(model, BITS)


@pytest.mark.parametrize("pattern, native", [(r"^[a-b]+\.?$", True), ("(a|é){2}", False),
                                             ("a++b", False), ("ba+?", True),
                                             ("a.|[$é]", True), (r"\p{Lu}\w", False)])
def test_a_pattern_runs_in_python_and_is_refused_elsewhere(pattern, native):
    model = build([("mine% -> NOT -> LENGTH[2]", "short"), ("mine", "long")], "no",
                  [declared("mine", "regex", pattern=pattern, trim="on")])
    words = strings(random.Random(6), 200, [*"abéÉ.$"])
    assert targets.run_python(model, words) == predict(model, words)
    assert ("ctypes" not in ctl("show", model, "--as", "python").out) == native
    refusal = ctl("show", model, "--as", "sql", status=1).err
    assert "the step mine% has no exact form in SQLite" in refusal


def test_a_step_with_no_exact_form_is_named():
    result = ctl("show", build([("HAS[2,a]% -> PREFIX[bc]", "x")], "y"), "--as", "regex", status=1)
    assert "the step PREFIX[bc] has no exact form in PCRE" in result.err and not result.out
    config = SOURCE / "examples" / "ffi" / "isdigit.ini"
    ctl("learn", "-c", config, config.with_suffix(".txt"), "-o", "m")
    refusal = ctl("show", "m", "-c", config, "--as", "python", status=1).err
    assert "no exact form in Python" in refusal


def test_null_gives_null_and_backslashes_need_no_setting(postgres):
    model = build([(f"CONTAINS[{quoted(chr(92))}]", LABELS[1])], LABELS[3])
    words, expected = [None, "a\\", "a"], [None, LABELS[1], LABELS[3]]
    assert targets.run_sqlite(model, words) == expected
    assert postgres(model, words, conforming="off") == expected


def test_python_brings_its_input_to_nfc():
    assert targets.run_python(build([("IS[é]", "yes")], "no"), ["e\u0301"]) == ["yes"]


@pytest.mark.parametrize("flags, cause", [
    ("--as regex --label yse", "did you mean 'yes'"),
    ("--as sql --dialect oracle", "unknown dialect"),
    ("--as sql --column=", "is empty"), ("--as python --label yes", "--label goes with")])
def test_bad_flags_are_explained(flags, cause):
    assert cause in ctl("show", build([("EQ", "yes")], "no"), *flags.split(), status=2).err
