"""Checks strings and weights, and packs them to cross into C in one batch."""
import re
from collections.abc import Mapping, Set
from typing import Any

import numpy
from numpy.typing import NDArray


def strings_of(X: Any) -> list[Any]:
    """The items of a sequence or a single column. `pack` checks that they are strings."""
    if type(X) is not list:
        if isinstance(X, (str, bytes, Mapping, Set)) or X is None or hasattr(X, "toarray"):
            raise TypeError(f"X must be a sequence of strings, not a {type(X).__name__}")
        if not hasattr(X, "__array__"):
            return strings_of(list(X))
        X = numpy.asarray(X)
        if X.ndim == 0 or X.shape[1:] not in ((), (1,)):
            raise ValueError(f"X must be one column of strings, but its shape is {X.shape}")
        X = X.ravel().tolist()
    elif X and isinstance(X[0], (list, tuple)):
        X = [row[0] if isinstance(row, (list, tuple)) and len(row) == 1 else row for row in X]
    strings: list[Any] = X
    return strings


def check_string(text: object, place: str) -> None:
    if not isinstance(text, str):
        raise ValueError(f"{place} is {text!r:.80}, which is not a string")
    if re.search("[\0\ud800-\udfff]", text):
        raise ValueError(f"{place} holds a NUL or a lone surrogate: {text!r:.80}")


def _check_each(strings: list[Any]) -> None:
    for index, text in enumerate(strings):
        check_string(text, f"X[{index}]")


def pack(strings: list[Any]) -> bytes:
    try:
        return "\0".join(strings).encode()
    except (TypeError, UnicodeError) as error:
        cause = error
    _check_each(strings)
    raise cause


def located(exception: BaseException, strings: list[Any]) -> BaseException:
    """Restates the library's refusal of a batch, which counts from 1, with an index of X."""
    _check_each(strings)
    exception.args = (re.sub(r"^(?:string|example) (\d+)", lambda n: f"X[{int(n[1]) - 1}]",
                             str(exception)),)
    return exception


def weights_of(sample_weight: Any, count: int) -> NDArray[numpy.float64]:
    weights = numpy.asarray(sample_weight, dtype=numpy.float64)
    if weights.shape not in ((), (count,)):
        raise ValueError(f"sample_weight has shape {weights.shape}, but there are {count} strings")
    return numpy.full(count, weights)
