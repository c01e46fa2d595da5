"""Presents Python functions to the library as a plugin."""
import re
from collections.abc import Callable, Mapping
from typing import Any

from ._library import c_string, ffi, lib

Predicates = Mapping[str, Callable[[str], object]]

_TEST = dict(ffi.typeof("ctl_node_type").fields)["test"].type


class Plugin:
    """Owns all that the C descriptor points to, so it must be kept as long as any model."""

    def __init__(self, predicates: Predicates) -> None:
        self._raised: dict[int, BaseException] = {}
        self._kept: list[Any] = []
        types = [self._node_type(*predicate) for predicate in predicates.items()]
        self.pointer = ffi.new("ctl_plugin *", {
            "abi_major": lib.CTL_ABI_MAJOR, "abi_minor": lib.CTL_ABI_MINOR,
            **{f"{part}_size": ffi.sizeof(f"ctl_{part}")
               for part in ("plugin", "node_type", "filter", "factory")},
            "name": self._keep(c_string("python")),
            "types": self._keep(ffi.new("ctl_node_type[]", types)), "type_count": len(types)})

    def _keep(self, memory: Any) -> Any:
        self._kept.append(memory)
        return memory

    def _node_type(self, name: str, function: Callable[[str], object]) -> dict[str, Any]:
        if not isinstance(name, str) or not callable(function):
            raise TypeError(f"predicates must map names to functions, not {name!r} to {function!r}")
        raised = self._raised

        def test(call: Any, word: Any) -> Any:
            try:
                return 1 if function(ffi.unpack(word.text, word.bytes).decode()) else 0
            except BaseException as exception:
                # The number comes back in the message, so each thread finds its own exception.
                raised[id(exception)] = exception
                return call.host.fail(call.host, b"raised exception #%d" % id(exception))

        def on_signal(_type: object, exception: BaseException, _traceback: object) -> None:
            raised[0] = exception  # a signal's handler may raise outside the `try`

        callback = ffi.callback(_TEST, test, lib.CTL_FAILED, on_signal)
        return {"name": self._keep(c_string(name)), "test": self._keep(callback),
                "english": self._keep(c_string(f"passes {name}")),
                "english_not": self._keep(c_string(f"fails {name}"))}

    def take_exception(self, message: str) -> BaseException | None:
        """What a function raised, if that is what the library's message reports."""
        number = re.search(r"raised exception #(\d+)", message)
        return self._raised.pop(int(number[1]) if number else 0, None)
