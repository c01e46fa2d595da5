"""Loads the C library, and turns its errors into exceptions."""
import os
from typing import Any

from ._declarations import ffi as ffi

lib = ffi.dlopen(os.path.join(os.path.dirname(os.path.abspath(__file__)), "libconceptree.so"))
__version__: str = ffi.string(lib.ctl_version()).decode()


class ConfigError(ValueError):
    """A configuration that cannot be used."""


class PluginError(RuntimeError):
    """A node type or a filter failed."""


class UncoveredWarning(UserWarning):
    """A strict fit found no rule for some positive examples, so the model gets those wrong."""


_EXCEPTIONS: dict[int, type[BaseException]] = {
    lib.CTL_BAD_CONFIG: ConfigError, lib.CTL_PLUGIN_FAILED: PluginError,
    lib.CTL_IO_FAILED: OSError, lib.CTL_NO_MEMORY: MemoryError,
    lib.CTL_INTERRUPTED: KeyboardInterrupt}


def text_of(pointer: Any) -> str:
    return str(ffi.string(pointer), "utf-8", "replace")


def exception_of(error: Any) -> BaseException:
    return _EXCEPTIONS.get(error.status, ValueError)(text_of(error.message))


def call(function: Any, *arguments: Any) -> None:
    """Calls a function whose last parameter is a ctl_error."""
    error = ffi.new("ctl_error *")
    if function(*arguments, error):
        raise exception_of(error)


def c_string(text: str | os.PathLike[str] | None) -> Any:
    """A copy that C can read for as long as the result is kept. None gives NULL."""
    if text is None:
        return ffi.NULL
    encoded = os.fspath(text).encode("utf-8", "surrogateescape")
    if b"\0" in encoded:
        raise ValueError(f"{text!r} holds a NUL character")
    return ffi.new("char[]", encoded)
