"""The classifier's input, labels and models, against the command's."""
import json
import pickle
import re
import runpy
import sqlite3
from pathlib import Path

import numpy
import pandas
import pytest
from conceptree import ConceptTreeClassifier, ConfigError, UncoveredWarning
from harness import SOURCE, ctl, learn, write, write_examples
from paper_sets import SETS

X = ["a1", "a22", "a3x", "b1", "b22", "b3x"] * 4
Y = ["yes", "yes", "yes", "no", "no", "no"] * 4
STYLES = SOURCE / "examples" / "identifiers" / "styles.tsv"


def fit(X=X, y=Y, sample_weight=None, **parameters):
    return ConceptTreeClassifier(**parameters).fit(X, y, sample_weight)


def assert_same_as_command(model, *arguments):
    model.save("python.json")
    ctl("learn", *arguments, "-o", "command.json")
    assert Path("python.json").read_text() == Path("command.json").read_text()


def typed(labels):
    return [(type(label), label) for label in labels]


def test_the_papers_sets_give_the_commands_models():
    for paper_set in SETS:
        model = fit(*zip(*paper_set.examples), config="paper")
        assert_same_as_command(model, "-c", "paper", paper_set.path)


@pytest.mark.parametrize("parameters, flags", [
    ({}, []),
    ({"max_rules": 2, "depth": 3}, ["--max-rules", 2, "--depth", 3]),
    ({"max_conditions": 2, "config": "identifiers"}, ["--max-conditions", 2, "-c", "identifiers"]),
    ({"class_weight": "balanced"}, ["--class-weight", "balanced"]),
    ({"class_weight": {"snake_case": 0.01}}, ["--class-weight", "snake_case=0.01"]),
    ({"settings": {"learn.keep_examples": True}}, ["--keep-examples", "on"])])
def test_options_and_weights_give_the_commands_model(parameters, flags):
    table = pandas.read_csv(STYLES, sep="\t", names=["text", "label"])
    table["weight"] = numpy.random.default_rng(1).integers(0, 5, len(table)) / 2
    table.to_csv("styles.csv", index=False)
    model = fit(table.text, table.label, table.weight, **parameters)
    assert_same_as_command(model, "styles.csv", "--weight-column", "weight", *flags)


@pytest.mark.parametrize("make", [
    tuple, iter, numpy.array, pandas.Series, pandas.DataFrame, lambda xs: [[x] for x in xs],
    lambda xs: pandas.Series(xs, dtype="string"), lambda xs: pandas.Series(xs, dtype="category")])
def test_strings_may_come_in_any_column(make):
    assert fit(make(X), pandas.Series(Y)).predict(make(["bé", "a"])).tolist() == ["no", "yes"]


@pytest.mark.parametrize("bad", [None, numpy.nan, pandas.NA, 7, b"a", "a\0b", "\ud800"])
def test_what_is_not_a_string_is_refused_with_its_index(bad):
    strings = X[:5] + [bad] + X[6:]
    for use in (fit, fit().predict):
        with pytest.raises(ValueError, match=r"^X\[5\]"):
            use(pandas.Series(strings, dtype=object))


@pytest.mark.parametrize("arguments, kind, message", [
    ({"X": "abc"}, TypeError, "sequence of strings"),
    ({"X": numpy.array([X, X]).T}, ValueError, "one column"),
    ({"X": X[1:]}, ValueError, "23 strings, but y has 24"),
    ({"X": [], "y": []}, ValueError, "no examples"),
    ({"y": Y[:-1] + [None]}, ValueError, r"y\[23\]"),
    ({"y": Y[:-1] + [pandas.NA]}, ValueError, r"y\[23\]"),
    ({"y": numpy.arange(24) / 7}, ValueError, "continuous"),
    ({"sample_weight": [1] * 23 + [-1]}, ValueError, r"X\[23\].*weight"),
    ({"class_weight": {"yse": 2}}, ValueError, "yse"),
    ({"class_weight": {"yes": -2}}, ValueError, "not a weight"),
    ({"positive": "maybe"}, ValueError, "maybe"),
    ({"depth": 0}, ValueError, "depth"),
    ({"config": "genral"}, ConfigError, "general")])
def test_bad_input_names_its_cause(arguments, kind, message):
    with pytest.raises(kind, match=message):
        fit(**arguments)


@pytest.mark.parametrize("labels", [
    [2, 10, -1], [True, False], [1.0, 2.0], [True, 1, "1"], ["", "a\nb", "a\0", "a"],
    ["é", "e\u0301"], ["a", "A", " a"], ["'a'", "'b'"], ["01", "1"], [2 ** 70, 1], ["0", "1"],
    ["False", "True"]])
def test_labels_keep_their_type_and_stay_apart(labels):
    strings = list("pqrs"[:len(labels)])
    model = fit(strings * 20, labels * 20)
    model.save("model.json")
    for copy in model, pickle.loads(pickle.dumps(model)), ConceptTreeClassifier.load("model.json"):
        assert typed(copy.predict(strings).tolist()) == typed(labels)
        likeliest = copy.classes_[copy.predict_proba(strings).argmax(axis=1)]
        assert typed(likeliest.tolist()) == typed(labels)


def test_load_takes_the_classes_where_a_file_cannot_tell():
    fit(y=[int(label == "yes") for label in Y]).save("model.json")
    assert ConceptTreeClassifier.load("model.json", classes=["0", "1"]).predict(["a"])[0] == "1"
    with pytest.raises(ValueError, match="labels are"):
        ConceptTreeClassifier.load("model.json", classes=[1, 2])


@pytest.mark.parametrize("rare", ["rare", "a,b=c", " x"])
def test_class_weight_takes_any_label(rare):
    labels = ["usual"] * 20 + [rare] * 4
    assert fit(["a"] * 24, labels).predict(["a"])[0] == "usual"
    assert fit(["a"] * 24, labels, class_weight={rare: 10}).predict(["a"])[0] == rare


def test_rules_and_explanations_are_the_commands():
    model, report = fit(), learn(write_examples(zip(X, Y)), "-o", "model.json")
    assert [rule._asdict().items() <= shown.items()
            for rule, shown in zip(model.rules_, report["rules"])] == [True]
    assert model.default_ == report["default"]
    assert model.explain("a9") in ctl("predict", "model.json", "--explain", stdin="a9\n").out
    assert model.predict_proba(["a9"]).sum() == pytest.approx(1)
    assert model.predict([]).shape == (0,) and model.apply([""]).tolist() == [1]
    assert json.loads(model.show("json"))["rules"] == report["rules"]
    assert model.rules_[0].path in model._repr_html_()
    assert model._repr_mimebundle_()["text/html"] == model._repr_html_()
    assert "ConceptTreeClassifier" in ConceptTreeClassifier()._repr_html_()


def test_exports_give_the_models_answers():
    model = fit()
    query = f"select {model.export('sqlite', column='word')} from (select 'b7' as word)"
    assert sqlite3.connect(":memory:").execute(query).fetchall() == [("no",)]
    assert runpy.run_path(str(write("rules.py", model.export("python"))))["classify"]("a7") == "yes"
    assert model.export("pcre", label="no") != model.export("pcre", label="yes")
    with pytest.raises(ValueError, match="sqlite"):
        model.export("sql")


def test_uncovered_positives_warn_and_leave_a_model():
    with pytest.warns(UncoveredWarning):
        model = fit(["0110100", "0111000", "1"], [1, 0, 1], config="paper", depth=2)
    assert model.predict(["0111000"])[0] == 0


def test_a_changed_configuration_is_read_again_and_a_pickle_outlives_it():
    for name in ("prefix", "contains"):
        path = write("my.ini", f"[config]\nextends = general\n[vocabulary]\nuse = {name}\n")
        model = fit(config=path)
        assert re.search(name, model.rules_[0].path, re.I)
    path.unlink()
    assert pickle.loads(pickle.dumps(model)).predict(X).tolist() == Y
