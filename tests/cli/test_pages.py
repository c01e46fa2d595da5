"""The HTML pages and the DOT of a model: they agree with the JSON, and users' text stays text."""
import csv
import json
import math
import os
import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import SAME_ENDS, SOURCE, ctl, ctl_json, learn, write, write_examples

DOWNLOADS = SOURCE / "examples" / "files" / "downloads.csv"

# Each string, and how a page or drawing quotes it.
AWKWARD = {
    "<script>alert(1)</script>": '"<script>alert(1)</script>"',
    "\"a\" 'b' \\N\\": '"\\"a\\" \'b\' \\\\N\\\\"',
    "&amp; & <!--": '"&amp; & <!--"',
    "\x1b[1m\u202e!": '"\\u{1b}[1m\\u{202e}!"',
    "çığ 木": '"çığ 木"',
}


class Page(HTMLParser):
    """Parses a page into an element tree, and insists that its tags are balanced."""

    def __init__(self, text):
        super().__init__()
        self.builder = ElementTree.TreeBuilder()
        self.feed(text.strip())
        self.root = self.builder.close()
        for element in self.root.iter():
            assert element.tag != "script" and not {"src", "href"} & set(element.keys())

    def handle_starttag(self, tag, attrs):
        self.builder.start(tag, dict(attrs))
        if tag == "meta":
            self.builder.end(tag)

    def handle_endtag(self, tag):
        assert self.builder.end(tag).tag == tag

    def handle_data(self, data):
        self.builder.data(data)


def having(element, name):
    return [inner for inner in element.iter() if name in inner.get("class", "").split()]


def text(element):
    return "".join(element.itertext())


def texts(element, name):
    return [text(inner) for inner in having(element, name)]


def rows(page):
    heading, *body = ([text(cell) for cell in row] for row in page.iter("tr"))
    return [dict(zip(heading, row)) for row in body]


def model_page(*arguments, model="model.json"):
    return Page(ctl("show", model, *arguments, "--as", "html").out).root


def program(name):
    if not shutil.which(name):
        give_up = pytest.fail if os.environ.get("CONCEPTREE_SKIP_NONE") == "1" else pytest.skip
        give_up(f"{name} is not installed")
    return name


def drawn_paths(model="model.json"):
    """The captions that Graphviz draws, from the root to each leaf, and the count of nodes."""
    source = ctl("show", model, "--as", "dot").stdout
    drawn = subprocess.run([program("dot"), "-Tjson"], input=source, capture_output=True)
    assert (drawn.returncode, drawn.stderr) == (0, b"")
    graph = json.loads(drawn.stdout)
    paths = [[op["text"] for op in node["_ldraw_"] if op["op"] == "T"] for node in graph["objects"]]
    for edge in sorted(graph["edges"], key=lambda edge: edge["head"]):
        paths[edge["head"]] = paths[edge["tail"]] + paths[edge["head"]]
    parents = {edge["tail"] for edge in graph["edges"]}
    return [path for i, path in enumerate(paths) if i not in parents], len(paths)


def set_rules(rules):
    """Replaces the rules of model.json by ones without counts."""
    model = json.loads(Path("model.json").read_text())
    blank = {"covered": 0, "errors": 0, "weights": {}, "examples": []}
    model["rules"] = [{"path": path, "label": label, **blank} for path, label in rules]
    model["default"].update(blank)
    write("model.json", json.dumps(model))


def write_csv(examples, name="examples.csv"):
    with open(name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows([("text", "label"), *examples])
    return name


@pytest.fixture
def awkward_model():
    """Each awkward string is its own label, and the argument of a rule."""
    examples = [(word, word) for word in AWKWARD] + [("", "empty")]
    learn(write_csv(examples * 6), "-o", "model.json", "--keep-examples", "on")
    model = json.loads(Path("model.json").read_text())
    model["types"] = [{"name": "CONTAINS", "plugin": "text", "revision": 1}]
    for rule in model["rules"]:
        rule["path"] = f"CONTAINS[{AWKWARD.get(rule['label'], 'e')}]"
    write("model.json", json.dumps(model))
    return model


def test_the_model_page_agrees_with_the_json():
    report = learn(DOWNLOADS, "-o", "model.json", "--keep-examples", "on")
    stored = json.loads(Path("model.json").read_text())
    page = model_page()
    *rules, default = having(page, "rule")
    assert len(rules) == len(report["rules"]) > 1
    for shown, rule, kept in zip(rules, report["rules"], stored["rules"]):
        for key in "english", "path", "label":
            assert texts(shown, key) == [rule[key]]
        assert texts(shown, "counts")[0].startswith(f"{rule['covered']} example")
        assert texts(shown, "counts")[0].endswith(f"confidence {rule['confidence']:.1%}")
        assert texts(shown, "sample") == [f'"{word}"' for word in kept["examples"]]
    assert texts(default, "label") == [report["default"]]
    facts = {text(name): text(value) for name, value in having(page, "facts")[0]}
    assert facts["conditions"] == str(report["conditions"])
    assert facts["examples right"].endswith(f" of {report['examples']}")


@pytest.fixture
def one_mistake():
    examples = [(f"{start}{n}", start) for start in "ab" for n in range(100, 160)]
    file = write_examples(examples + [("a120", "b")])
    assert learn(file, "-o", "model.json")["training_errors"] == 1
    return file


def test_a_saved_model_holds_no_training_string(one_mistake):
    assert not re.search(r"[ab]1\d\d", Path("model.json").read_text())
    page = model_page()
    assert not having(page, "sample")
    assert "holds no examples" in text(page) and "wrong on 1 example." in text(page)


def test_a_file_gives_the_page_its_examples_and_mistakes(one_mistake):
    page = model_page(one_mistake)
    [mistake] = rows(page)
    assert (mistake["string"], mistake["labelled"]) == ('"a120"', "b")
    assert mistake["but gets"].endswith(": a")
    assert all(len(having(rule, "sample")) == 3 for rule in having(page, "rule"))
    assert "holds no examples" not in text(page)
    learn(one_mistake, "-o", "kept.json", "--keep-examples", "on")
    assert text(model_page(model="kept.json")) == text(page)


def test_another_file_changes_the_counts_and_not_the_confidence(one_mistake):
    learned = learn(one_mistake, "-o", "model.json", "--class-weight", "a=3")
    write("new.csv", "text,label\na1,A\na2,B\na3,B\n")
    shown = ctl_json("show", "model.json", "new.csv")
    assert (shown["examples"], shown["training_errors"]) == (3, 2)
    assert [(m["text"], m["label"], m["place"]) for m in shown["mistakes"]] == [
        ("a2", "b", "line 3"), ("a3", "b", "line 4")]
    assert shown["rules"][0]["confidence"] == learned["rules"][0]["confidence"]


def test_a_file_gives_hand_written_rules_their_counts():
    write("rules.txt", "if PREFIX[a] then x\nelse y\n")
    write("x.txt", "a1\na2\na3\n")
    write("y.txt", "a4\nb\n")
    [rule] = ctl_json("show", "rules.txt", "--class", "x=x.txt", "--class", "y=y.txt")["rules"]
    assert (rule["covered"], rule["errors"], rule["confidence"]) == (4, 1, pytest.approx(4 / 6))


def test_class_files_do_not_stand_in_for_the_model():
    write("x.txt", "a\n")
    assert "usage: ctl show MODEL" in ctl("show", "--class", "x=x.txt", status=2).err


def test_a_hand_written_rule_that_decides_nothing_has_no_confidence():
    write("rules.txt", "if PREFIX[z] then x\nelse y\n")
    page = model_page(write_examples([("a", "y"), ("b", "y")]), model="rules.txt")
    assert texts(page, "counts") == ["0 examples", "2 examples, confidence 75.0%"]


def test_a_label_that_the_model_lacks_is_named(one_mistake):
    write("new.csv", "text,label\na1,a\nc1,c\n")
    refusal = ctl("show", "model.json", "new.csv", status=1)
    assert 'new.csv:3: the model has no label "c"' in refusal.err and not refusal.out


def test_a_long_list_without_counts_shows_every_rule_and_no_confidence():
    learn("-c", "paper", SAME_ENDS, "-o", "model.json")
    set_rules([("S[0]% -> E[1]%", "+")] * 40)
    page = model_page()
    assert len(having(page, "rule")) == len(having(page, "verdict")) == 41
    assert "confidence" not in text(page)


def test_the_tree_shares_first_steps_and_closes_each_not():
    learn("-c", "paper", SAME_ENDS, "-o", "model.json")
    model = json.loads(Path("model.json").read_text())
    model["types"].append({**model["types"][0], "name": "NOT"})
    write("model.json", json.dumps(model))
    set_rules([("S[0]% -> E[0]%", "+"), ("S[0] -> E[0]%", "-"), ("S[0]% -> NOT -> E[0]%", "+")])
    assert texts(model_page(), "node") == [
        "ROOT", "S[0]%", "E[0]%", "ANY", "NOT", "E[0]%", "NOT", "ANY",
        "S[0]", "E[0]%", "ANY", "ANY"]
    assert drawn_paths() == ([
        ["ROOT", "S[0]%", "E[0]%", "ANY", "rule 1: +"],
        ["ROOT", "S[0]%", "NOT", "E[0]%", "NOT", "ANY", "rule 3: +"],
        ["ROOT", "S[0]", "E[0]%", "ANY", "rule 2: -"],
        ["ROOT", "ANY", "default: -"]], 12)


def test_text_stays_text_on_the_model_page(awkward_model):
    page = model_page()
    assert set(texts(page, "sample")) == {*AWKWARD.values(), '""'}
    labels = {texts(rule, "label")[0] for rule in having(page, "rule")}
    assert labels == {*AWKWARD.values(), "empty"}
    assert texts(page, "path") == [rule["path"] for rule in awkward_model["rules"]]


def test_text_stays_text_in_graphviz(awkward_model):
    leaves, _ = drawn_paths()
    assert [leaf[1] for leaf in leaves[:-1]] == [rule["path"] for rule in awkward_model["rules"]]
    assert {leaf[-1].split(": ", 1)[1] for leaf in leaves} == {*AWKWARD.values(), "empty"}


def test_text_stays_text_in_chromium(awkward_model):
    file = write("page.html", ctl("show", "model.json", "--as", "html").out).resolve()
    command = [program("chromium"), "--headless", "--disable-gpu", "--disable-quic",
               "--no-first-run", "--disable-background-networking", "--disable-component-update",
               "--disable-sync", f"--user-data-dir={file.parent / 'profile'}", "--dump-dom"]
    command += ["--no-sandbox"] if os.geteuid() == 0 else []
    dumped = subprocess.run([*command, file.as_uri()], capture_output=True, check=True, timeout=120)
    assert set(texts(Page(dumped.stdout.decode()).root, "sample")) == {*AWKWARD.values(), '""'}


def test_the_style_reaches_only_the_page():
    learn("-c", "paper", SAME_ENDS, "-o", "model.json")
    selectors = re.findall(r"^([^@{}\n]+)\{", model_page().find("head/style").text, re.M)
    assert selectors and all(
        re.match(r"\.conceptree\b|body:has\(>\.conceptree:only-child\)$", selector)
        and "," not in re.sub(r"\(.*?\)", "", selector) for selector in selectors)


def read_off(figure, axis, percent, scale=float):
    """The value at a place in a plot, by the first and last ticks of an axis."""
    ticks = [scale(float(tick.text.replace("k", "e3"))) for tick in having(figure, axis)]
    share = float(percent.rstrip("%")) / 100
    return ticks[0] + (ticks[-1] - ticks[0]) * (share if axis == "x" else 1 - share)


def test_the_trace_page_agrees_with_the_json():
    report = ctl_json("trace", "-c", "paper", SAME_ENDS, "--html", "page.html")
    page = Page(Path("page.html").read_text()).root
    assert [(row["word"], int(row["nodes"]), row["answer"]) for row in rows(page)] == [
        (step["word"], step["nodes"], " | ".join(step["paths"])) for step in report["steps"]]
    assert text(having(page, "marked")[0][0]) == str(report["converged_at"])
    growth, time = page.iter("figure")
    for figure, keys, unit in (growth, ["active", "deleted"], 1), (time, ["seconds"], 1000):
        assert round(read_off(figure, "x", having(figure, "mark")[0].get("x1"))) == 12
        for curve, key in zip(figure.iter("polyline"), keys):
            plotted = [read_off(figure, "y", point.split(",")[1])
                       for point in curve.get("points").split()]
            expected = [step[key] * unit for step in report["steps"]]
            assert plotted == pytest.approx(expected, abs=max(plotted) / 200)


def test_text_stays_text_on_the_trace_page():
    words = ["<b>", '"&\\', "\x1b\n", "木", ""]
    file = write_csv([(word, "<script>" if word else "&lt;") for word in words])
    ctl("trace", "-c", "paper", file, "--file-order", "--html", "page.html", status=(0, 3))
    table = rows(Page(Path("page.html").read_text()).root)
    assert [row["word"] for row in table] == ["<b>", '"&\\', '"\\u{1b}\\n"', "木", '""']
    assert {row["label"] for row in table} == {"<script>", "&lt;"}


@pytest.mark.parametrize("others", [[], ["-c", "general", "--filter", "mdl", "--filter", "greedy"]])
def test_the_comparison_page_agrees_with_the_json(others):
    file = write('<script>&".txt', (SOURCE / "examples" / "filters" / "diverge.txt").read_text())
    results = ctl_json("compare", "-c", "paper", *others, file, SAME_ENDS,
                       "--html", "page.html")["results"]
    page = Page(Path("page.html").read_text()).root
    assert [(row["file"], row["filter"], int(row["rules"])) for row in rows(page)] == [
        (result["file"], result["filter"], result["rules"]) for result in results]
    assert len(having(page, "point")) == len(results)
    scale = math.log10 if "log scale" in text(page) else float
    for point, result in zip(having(page, "point"), results):
        assert text(point) == f"{result['file']}, {result['filter']}"
        assert round(read_off(page, "y", point.get("y"))) == result["conditions"]
        seconds = result.get("search_seconds", 0) + result["filter_seconds"]
        plotted = read_off(page, "x", point.get("x"), scale)
        assert plotted == pytest.approx(scale(max(seconds * 1000, 0.001)), rel=0.01, abs=0.002)


@pytest.mark.parametrize("command", ["trace", "compare"])
def test_a_page_never_overwrites_an_input(command):
    file = write("examples.txt", SAME_ENDS.read_text())
    assert "is an input" in ctl(command, file, "--html", file, status=2).err
    assert file.read_text() == SAME_ENDS.read_text()


def test_the_tree_and_the_page_need_different_files():
    assert "both name" in ctl("trace", SAME_ENDS, "--dot", "out", "--html", "out", status=2).err
