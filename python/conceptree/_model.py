"""Learns, holds and pickles the library's models."""
import functools
import itertools
import threading
import warnings
from typing import Any

import numpy
from numpy.typing import NDArray

from ._config import Config, Recipe, failure, open_config, owned
from ._inputs import located, pack
from ._library import UncoveredWarning, c_string, call, exception_of, ffi, lib, text_of
from ._predicates import Plugin

# Entering any Python function runs the signal handlers that are due. If one raises, cffi hands the
# exception to `onerror` and returns true, which stops the fit. Only the main thread runs handlers.
_interruptions: list[BaseException] = []
_poll = ffi.callback("bool(void *, const char *)", lambda _user, _activity: False, error=True,
                     onerror=lambda _type, exception, traceback:
                     _interruptions.append(exception.with_traceback(traceback)))
_monitor = ffi.new("ctl_monitor *", {"poll": _poll})


def _add_examples(data: Any, strings: list[Any], names: list[str], label_of: list[int],
                  weights: NDArray[numpy.float64] | None, error: Any) -> None:
    texts = pack(strings)
    labels = [ffi.new("char[]", name.encode()) for name in names]
    if lib.ctl_data_add_all(data, texts, len(texts), len(strings), labels, len(labels), label_of,
                            ffi.NULL if weights is None else ffi.from_buffer("double[]", weights),
                            error):
        raise located(exception_of(error), strings)


class Model:
    """A ctl_model. It never changes, so threads may share it."""

    def __init__(self, pointer: Any, recipe: Recipe, plugin: Plugin | None) -> None:
        self.pointer = owned(pointer, lib.ctl_model_free, plugin)
        self.recipe = recipe
        self.plugin = plugin

    @classmethod
    def learn(cls, config: Config, strings: list[Any], names: list[str], label_of: list[int],
              weights: NDArray[numpy.float64] | None) -> "Model":
        error, data, made = ffi.new("ctl_error *"), ffi.new("ctl_data **"), ffi.new("ctl_model **")
        on_main = threading.current_thread() is threading.main_thread()
        try:
            if lib.ctl_data_new(data, error):
                raise exception_of(error)
            _add_examples(data[0], strings, names, label_of, weights, error)
            status = lib.ctl_learn(config.pointer, data[0], _monitor if on_main else ffi.NULL,
                                   made, error)
        finally:
            model = cls(made[0], config.recipe, config.plugin)
            lib.ctl_data_free(data[0])
        if on_main and _interruptions:
            del _interruptions[1:]
            raise _interruptions.pop()
        if status == lib.CTL_UNCOVERED:
            warnings.warn(text_of(error.message), UncoveredWarning, stacklevel=3)
        elif status:
            raise failure(error, config.plugin)
        return model

    @classmethod
    def load(cls, path: str, config: Config) -> "Model":
        made = ffi.new("ctl_model **")
        call(lib.ctl_model_load, c_string(path), config.pointer, made)
        return cls(made[0], config.recipe, config.plugin)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.text(lib.ctl_model_to_text).encode(), self.recipe)

    def text(self, function: Any, *arguments: Any) -> str:
        """The text that a function of the model writes."""
        error, text = ffi.new("ctl_error *"), ffi.new("char **")
        if function(self.pointer, *arguments, text, error):
            raise failure(error, self.plugin)
        try:
            return text_of(text[0])
        finally:
            lib.ctl_free(text[0])

    def rules_for(self, strings: list[Any]) -> NDArray[numpy.uint32]:
        """The rule that decides each string."""
        texts, error = pack(strings), ffi.new("ctl_error *")
        rules = numpy.empty(len(strings), dtype=numpy.uint32)
        if strings and lib.ctl_predict_all(self.pointer, texts, len(texts), len(strings),
                                           ffi.from_buffer("uint32_t[]", rules), error):
            if error.status == lib.CTL_PLUGIN_FAILED:
                raise failure(error, self.plugin)
            raise located(exception_of(error), strings)
        return rules

    @functools.cached_property
    def names(self) -> list[str]:
        return [text_of(lib.ctl_model_label(self.pointer, label))
                for label in range(lib.ctl_model_label_count(self.pointer))]

    @functools.cached_property
    def rule_names(self) -> list[str]:
        """The label of each rule, then the default."""
        return [self.names[lib.ctl_model_rule_label(self.pointer, rule)]
                for rule in range(lib.ctl_model_rule_count(self.pointer) + 1)]

    def probabilities(self, names: list[str]) -> NDArray[numpy.float64]:
        """A row for each rule and the default, and a column for each of the names."""
        number = {name: label for label, name in enumerate(self.names)}
        return numpy.array([[lib.ctl_model_probability(self.pointer, rule, number[name])
                             for name in names] for rule in range(len(self.rule_names))])

    def notes(self) -> list[str]:
        notes = (lib.ctl_model_note(self.pointer, index) for index in itertools.count())
        return [text_of(note) for note in itertools.takewhile(bool, notes)]


def _unpickle(text: bytes, recipe: Recipe) -> Model:
    """Opens the configuration only for node types that are not bundled: its file may be gone."""
    made = ffi.new("ctl_model **")
    if lib.ctl_model_from_text(text, len(text), ffi.NULL, made, ffi.new("ctl_error *")) == 0:
        return Model(made[0], recipe, None)
    config = open_config(*recipe)
    call(lib.ctl_model_from_text, text, len(text), config.pointer, made)
    return Model(made[0], recipe, config.plugin)
