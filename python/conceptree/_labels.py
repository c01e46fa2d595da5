"""Translates between Python's labels and the names that they have in the library."""
import ast
import numbers
import re
import unicodedata
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy
from numpy.typing import NDArray
from sklearn.exceptions import DataConversionWarning  # type: ignore[import]

_UNFIT = re.compile("[\0\n\r\ud800-\udfff]")
_PLAIN = ({str}, {int}, {bool})


def _plain(label: Any) -> Any:
    return label.item() if isinstance(label, numpy.generic) else label


def _key(label: Any) -> tuple[bool, Any]:
    """Tells True from 1, which Python holds equal."""
    return isinstance(label, bool), label


def names_of(classes: Sequence[Any]) -> list[str]:
    """Each label as a file would spell it or, if some cannot be told apart so, as a literal."""
    names = [str(label) for label in classes]
    together = " ".join(names)
    if (not all(names) or len(set(names)) < len(names) or _UNFIT.search(together)
            or not unicodedata.is_normalized("NFC", together)):
        names = [ascii(label) for label in classes]
        if len(set(names)) < len(names):
            raise ValueError(f"different labels print alike: {names!r:.200}")
    return names


def _sorted(classes: Any) -> list[Any]:
    try:
        return sorted(classes)
    except TypeError:
        return sorted(classes, key=lambda label: (type(label).__name__, repr(label)))


def _array(classes: list[Any]) -> NDArray[Any]:
    """An array of the labels' own type, or of objects where NumPy would change one."""
    kinds = set(map(type, classes))
    if kinds in _PLAIN or kinds <= {int, float}:
        array = numpy.array(classes)
        if array.tolist() == classes:
            return array
    return numpy.fromiter(classes, dtype=object, count=len(classes))


def _check(label: Any, index: int) -> None:
    # pandas' NA answers a comparison with itself.
    if label is None or (label == label) is not True:
        raise ValueError(f"y[{index}] is {label!r}: a label cannot be missing or NaN")
    if isinstance(label, float) and not label.is_integer():
        raise ValueError(f"Unknown label type: y[{index}] is {label!r}, which is continuous")
    if isinstance(label, (list, tuple, dict, set)):
        raise ValueError(f"y[{index}] is {label!r:.80}, but a string takes one label")


def _column(y: Any) -> NDArray[Any]:
    column = numpy.asarray(y, dtype=None if hasattr(y, "__array__") else object)
    if column.shape[1:] == (1,):
        warnings.warn("A column-vector y was passed when a 1d array was expected.",
                      DataConversionWarning, stacklevel=5)
    elif column.ndim != 1:
        raise ValueError(f"y should be a 1d array of labels, but its shape is {column.shape}")
    return column.ravel()


class Labels:
    """The classes in scikit-learn's order, and their names."""

    def __init__(self, classes: list[Any], dtype: Any = None) -> None:
        self.values = classes
        self.names = names_of(classes)
        self.array = _array(classes) if dtype is None else numpy.array(classes, dtype=dtype)

    @classmethod
    def encode(cls, y: Any) -> tuple["Labels", list[int]]:
        """The classes of y, and the number of each item's class."""
        dtype = None
        if type(y) is not list or y and isinstance(y[0], (list, tuple)):
            column = _column(y)
            y = column.tolist()
            if column.dtype != object or set(map(type, y)) == {str}:
                dtype = column.dtype
        if set(map(type, y)) in _PLAIN:
            keys = classes = sorted(set(y))
        else:
            y = [_plain(label) for label in y]
            for index, label in enumerate(y):
                _check(label, index)
            y = [_key(label) for label in y]
            classes = _sorted([label for _, label in dict.fromkeys(y)])
            keys = [_key(label) for label in classes]
        number = {key: index for index, key in enumerate(keys)}
        return cls(classes, dtype), list(map(number.__getitem__, y))

    @classmethod
    def from_names(cls, names: list[str], classes: Any) -> "Labels":
        """The labels of a model file: those given, or else the literals that the names spell."""
        if classes is not None:
            labels = cls.encode(classes)[0]
            if sorted(labels.names) != sorted(names):
                raise ValueError(f"the model's labels are {names}, not {labels.names}")
            return labels
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return cls.from_names(names, [ast.literal_eval(name) for name in names])
        except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            return cls(sorted(names))

    def pass_for_literals(self) -> bool:
        """Whether the labels are strings whose names would be read back as something else."""
        return (self.values == self.names
                and self.from_names(self.names, None).values != self.values)

    def find(self, label: Any) -> int | None:
        label = _plain(label)
        equal = [index for index, value in enumerate(self.values) if value == label]
        equal.sort(key=lambda index: _key(self.values[index]) != _key(label))
        return equal[0] if equal else None

    def name(self, label: Any) -> str:
        index = self.find(label)
        if index is None:
            raise ValueError(f"{label!r} is not one of the labels {self.values!r:.200}")
        return self.names[index]

    def factors(self, class_weight: Mapping[Any, float]) -> list[float]:
        """A weight for each class. As in scikit-learn, a key that is not a label is a mistake only
        if some label has no weight: a fold may lack a rare class."""
        given = {self.find(label): weight for label, weight in class_weight.items()}
        if None in given and len(given) <= len(self.values):
            unknown = [label for label in class_weight if self.find(label) is None]
            raise ValueError(f"class_weight names {unknown!r}, not among {self.values!r:.200}")
        for weight in given.values():
            if not isinstance(weight, numbers.Real) or not 0 <= float(weight) < float("inf"):
                raise ValueError(f"class_weight holds {weight!r}, which is not a weight")
        return [float(given.get(index, 1)) for index in range(len(self.values))]

    def weights_setting(self, factors: list[float]) -> str | None:
        """The factors as a value of learn.class_weight, or None if it cannot express them."""
        pairs = [pair for pair in zip(self.names, factors) if pair[1] != 1]
        if any("," in name or name[0].isspace() or not 1e-6 <= factor <= 1e6
               for name, factor in pairs):
            return None
        return ",".join(f"{name}={factor!r}" for name, factor in pairs)
