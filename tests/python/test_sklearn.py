"""scikit-learn's tools and its estimator checks."""
import re
import runpy

import numpy
import pandas
import pytest
from conceptree import ConceptTreeClassifier
from harness import SOURCE
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import estimator_checks

TABLE = pandas.read_csv(SOURCE / "examples/identifiers/styles.tsv", sep="\t", names=["X", "y"])
MANUAL = (SOURCE / "docs" / "python.md").read_text()

# The second list's checks bring numeric tables, so they run on OnRows.
CHECKS = """no_attributes_set_in_init parameters_default_constructible get_params_invariance
    set_params estimators_unfitted estimator_cloneable estimator_repr mixin_order valid_tag_types
    estimator_tags_renamed do_not_raise_errors_in_init_or_set_params requires_y_none""".split()
CHECKS_ON_ROWS = """estimators_fit_returns_self estimators_overwrite_params estimators_dtypes
    estimators_pickle dict_unchanged fit_score_takes_y fit_idempotent fit_check_is_fitted
    pipeline_consistency classifiers_classes classifiers_one_label classifiers_regression_target
    classifier_data_not_an_array supervised_y_2d supervised_y_no_nan sample_weights_list
    sample_weights_pandas_series sample_weights_not_an_array sample_weights_shape
    sample_weights_not_overwritten methods_subset_invariance methods_sample_order_invariance
    dont_overwrite_parameters class_weight_classifiers fit2d_1sample fit2d_1feature
    readonly_memmap_input f_contiguous_array_estimator""".split()


class OnRows(ConceptTreeClassifier):
    """Spells each row of numbers as a string."""

    @staticmethod
    def spell(X):
        return ["".join(chr(ord("m") + round(cell) % 13) for cell in row)
                for row in numpy.asarray(X, dtype=float).tolist()]

    def fit(self, X, y, sample_weight=None):
        return super().fit(self.spell(X), y, sample_weight)

    def apply(self, X):
        return super().apply(self.spell(X))


@pytest.mark.parametrize("name", [name for name in CHECKS + CHECKS_ON_ROWS
                                  if hasattr(estimator_checks, f"check_{name}")])
def test_estimator_check(name):
    estimator = ConceptTreeClassifier() if name in CHECKS else OnRows()
    getattr(estimator_checks, f"check_{name}")(type(estimator).__name__, estimator)


def test_a_clone_has_the_parameters_and_no_model():
    model = ConceptTreeClassifier(depth=3, predicates={"low": str.islower}).fit(TABLE.X, TABLE.y)
    assert is_classifier(model) and clone(model).get_params() == model.get_params()
    assert not hasattr(clone(model), "rules_")


def test_a_grid_search_tunes_a_pipeline():
    pipeline = make_pipeline(FunctionTransformer(lambda X: X.str.strip()), ConceptTreeClassifier())
    search = GridSearchCV(pipeline, {"concepttreeclassifier__max_rules": [1, 8]}, cv=3)
    assert list(search.fit(TABLE.X, TABLE.y).best_params_.values()) == [8]


def test_worker_processes_give_the_same_scores():
    serial, parallel = (cross_val_score(ConceptTreeClassifier(), TABLE[["X"]], TABLE.y, n_jobs=jobs)
                        for jobs in (1, 2))
    assert serial.tolist() == parallel.tolist() and serial.mean() > 0.9


def test_the_example_runs(capsys):
    runpy.run_path(str(SOURCE / "examples/python/cross_validate.py"), run_name="__main__")
    assert re.search(r"Conceptree .*\d%.*\ndecision tree .*\d%", capsys.readouterr().out)


def test_the_manuals_code_runs():
    exec("".join(re.findall(r"^```python\n(.*?)^```", MANUAL, re.S | re.M)), {})
