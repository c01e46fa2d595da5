"""The scikit-learn estimator."""
import json
import os
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import numpy
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin  # type: ignore[import]
from sklearn.exceptions import NotFittedError  # type: ignore[import]

from ._config import Config, open_config
from ._inputs import check_string, strings_of, weights_of
from ._labels import Labels
from ._library import c_string, call, lib
from ._model import Model
from ._predicates import Predicates

View = Literal["text", "english", "summary", "json", "csv", "dot", "html"]
Target = Literal["pcre", "sqlite", "postgres", "python"]

_OPTIONS = ("filter", "depth", "max_rules", "max_conditions", "errors", "time_limit")


class Rule(NamedTuple):
    """One rule. `covered` and `errors` count the training examples that it decides."""

    label: Any
    path: str
    english: str
    conditions: int
    covered: int
    errors: int
    confidence: float


def _constant(prefix: str, name: str) -> Any:
    known = [each.removeprefix(prefix).lower() for each in dir(lib) if each.startswith(prefix)]
    if name not in known:
        raise ValueError(f"{name!r} is not one of {', '.join(known)}")
    return getattr(lib, prefix + name.upper())


def _setting(key: str, value: object) -> str:
    return f"{key}={('on' if value else 'off') if isinstance(value, bool) else value}"


class ConceptTreeClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Learns an ordered list of readable rules from labelled strings.

    A parameter left at None takes its value from the configuration.

    Parameters
    ----------
    config : a bundled configuration's name or an INI file's path; None lets the data choose.
    filter : the filter that chooses the rules, such as "mdl", "greedy" or "exact".
    depth : the most nodes in a rule, counting NOT and the final ANY.
    max_rules : the most rules in the model.
    max_conditions : the most tests in all rules together.
    class_weight : "balanced", or a weight for each label.
    positive : the label that the rules describe.
    errors : the training errors to accept: "auto", "none" or "no-false-positives".
    time_limit : the seconds after which a fit stops with the best model so far.
    predicates : functions of a string, by name, that rules may use as tests.
    settings : any other settings, such as {"predicate contains.max": 6}.
    """

    def __init__(self, config: str | os.PathLike[str] | None = None, filter: str | None = None,
                 depth: int | None = None, max_rules: int | None = None,
                 max_conditions: int | None = None,
                 class_weight: Mapping[Any, float] | str | None = None, *, positive: Any = None,
                 errors: str | None = None, time_limit: float | None = None,
                 predicates: Predicates | None = None,
                 settings: Mapping[str, object] | None = None) -> None:
        self.config = config
        self.filter = filter
        self.depth = depth
        self.max_rules = max_rules
        self.max_conditions = max_conditions
        self.class_weight = class_weight
        self.positive = positive
        self.errors = errors
        self.time_limit = time_limit
        self.predicates = predicates
        self.settings = settings

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "ConceptTreeClassifier":
        """Learns from strings and their labels. Releases the GIL, and stops on Ctrl-C."""
        if y is None:
            raise ValueError("fit requires y to be passed, but the target y is None")
        strings = strings_of(X)
        labels, label_of = Labels.encode(y)
        if len(strings) != len(label_of):
            raise ValueError(f"X has {len(strings)} strings, but y has {len(label_of)} labels")
        if not strings:
            raise ValueError("there are no examples to learn from")
        weights = None if sample_weight is None else weights_of(sample_weight, len(strings))
        class_weight = self.class_weight
        if isinstance(class_weight, Mapping):
            factors = labels.factors(class_weight)
            class_weight = labels.weights_setting(factors)
            if class_weight is None:
                weights = numpy.take(factors, label_of) * (1.0 if weights is None else weights)
        elif class_weight not in (None, "balanced"):
            raise ValueError(f'class_weight must be "balanced" or a dict, not {class_weight!r}')
        options = [f"learn.class_weight={class_weight}"] if class_weight else []
        if self.positive is not None:
            options.append(f"learn.positive={labels.name(self.positive)}")
        self._adopt(Model.learn(self._open(options), strings, labels.names, label_of, weights),
                    labels)
        return self

    def _open(self, options: list[str]) -> Config:
        for name in ("predicates", "settings"):
            if (value := getattr(self, name)) is not None and not isinstance(value, Mapping):
                raise TypeError(f"{name} must be a dict, not {value!r:.80}")
        options = options + [_setting(f"learn.{name}", value) for name in _OPTIONS
                             if (value := getattr(self, name)) is not None]
        settings = tuple(_setting(*each) for each in self.settings.items()) if self.settings else ()
        return open_config(self.config, tuple(options), settings, self.predicates)

    def _adopt(self, model: Model, labels: Labels) -> None:
        self._model, self._labels, self.classes_ = model, labels, labels.array

    def _fitted(self) -> Model:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call 'fit' first.")
        return self._model

    def _rule_classes(self) -> list[int]:
        names = self._fitted().rule_names
        number = {name: index for index, name in enumerate(self._labels.names)}
        return [number[name] for name in names]

    def apply(self, X: Any) -> NDArray[numpy.uint32]:
        """The index in `rules_` of the rule that decides each string, or len(rules_) for none."""
        return self._fitted().rules_for(strings_of(X))

    def predict(self, X: Any) -> NDArray[Any]:
        """The label of each string."""
        rules = self.apply(X)
        return self.classes_.take(self._rule_classes()).take(rules)

    def predict_proba(self, X: Any) -> NDArray[numpy.float64]:
        """For each string, the smoothed shares of `classes_` in the rule that decides it."""
        rules = self.apply(X)
        return self._model.probabilities(self._labels.names).take(rules, axis=0)

    @property
    def rules_(self) -> list[Rule]:
        """The rules in the order tried."""
        rules = json.loads(self.show("json"))["rules"]
        return [Rule(self._labels.values[index], *(rule[field] for field in Rule._fields[1:]))
                for rule, index in zip(rules, self._rule_classes())]

    @property
    def default_(self) -> Any:
        """The label of a string that no rule accepts."""
        index = self._rule_classes()[-1]
        return self._labels.values[index]

    @property
    def notes_(self) -> list[str]:
        """Remarks on how the model was learned, such as a limit that was reached."""
        return self._fitted().notes()

    def explain(self, text: str) -> str:
        """One line on why a string gets its label: the rule, and what each step saw."""
        check_string(text, "the text")
        encoded = text.encode()
        return self._fitted().text(lib.ctl_explain, encoded, len(encoded), False).rstrip("\n")

    def show(self, view: View = "text") -> str:
        """The model as `ctl show` prints it."""
        return self._fitted().text(lib.ctl_model_show, _constant("CTL_VIEW_", view))

    def export(self, target: Target, *, label: Any = None, column: str | None = None) -> str:
        """The model as code: a pattern that matches `label`, SQL on `column`, or a module."""
        model, language = self._fitted(), _constant("CTL_TARGET_", target)
        if label is not None and target != "pcre":
            raise ValueError("label applies only to pcre")
        if column is not None and target not in ("sqlite", "postgres"):
            raise ValueError("column applies only to sqlite and postgres")
        name = column if label is None else self._labels.name(label)
        return model.text(lib.ctl_model_export, language, c_string(name))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the model file that the `ctl` command reads."""
        model = self._fitted()
        if self._labels.pass_for_literals():
            lib.ctl_model_mark_text_labels(model.pointer)
        call(lib.ctl_model_save, model.pointer, c_string(os.path.abspath(path)))

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, classes: Any = None,
             **parameters: Any) -> "ConceptTreeClassifier":
        """Reads a model file or a rule list. Labels that all spell numbers or booleans become
        those, unless they were saved as strings or `classes` lists the labels. `parameters` go to
        the constructor: `config` and `predicates` supply the node types that are not bundled."""
        estimator = cls(**parameters)
        model = Model.load(os.path.abspath(path), estimator._open([]))
        if classes is None and lib.ctl_model_has_text_labels(model.pointer):
            classes = model.names
        estimator._adopt(model, Labels.from_names(model.names, classes))
        return estimator

    @property
    def _repr_html_(self) -> Any:
        return (lambda: self.show("html")) if self.__sklearn_is_fitted__() else super()._repr_html_

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if self.__sklearn_is_fitted__():
            return {"text/plain": repr(self), "text/html": self.show("html")}
        return super()._repr_mimebundle_(**options)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _more_tags(self) -> dict[str, Any]:
        """The tags for scikit-learn before 1.6."""
        return {"X_types": ["string"]}
