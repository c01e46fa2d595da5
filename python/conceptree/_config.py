"""Opens configurations, and keeps those that cannot change."""
import functools
import os
from typing import Any, NamedTuple

from ._library import c_string, call, exception_of, ffi, lib, text_of
from ._predicates import Plugin, Predicates


class Recipe(NamedTuple):
    """What opens a configuration, in a form that can be pickled."""

    name: str | None
    options: tuple[str, ...]  # settings of [learn], which name no file
    settings: tuple[str, ...]
    predicates: Predicates


class Config:
    """An open configuration. It never changes, so threads and forked processes may share it."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.plugin = plugin = Plugin(recipe.predicates) if recipe.predicates else None
        settings = [c_string(setting) for setting in recipe.settings + recipe.options]
        opened = ffi.new("ctl_config **")
        call(lib.ctl_config_open, c_string(recipe.name), [*settings, ffi.NULL],
             plugin.pointer if plugin else ffi.NULL, opened)
        self.pointer = owned(opened[0], lib.ctl_config_free, plugin)


def owned(pointer: Any, free: Any, plugin: Plugin | None) -> Any:
    """A pointer that frees itself, and keeps the plugin alive until it has."""
    return ffi.gc(pointer, (lambda done, _kept=plugin: free(done)) if plugin else free)


def failure(error: Any, plugin: Plugin | None) -> BaseException:
    """The exception for an error, which is a Python predicate's own if one raised."""
    raised = plugin.take_exception(text_of(error.message)) if plugin else None
    return exception_of(error) if raised is None else raised


@functools.lru_cache(maxsize=64)
def _bundled(name: str | None, options: tuple[str, ...], _home: str | None) -> Config:
    return Config(Recipe(name, options, (), {}))


def open_config(name: str | os.PathLike[str] | None, options: tuple[str, ...],
                settings: tuple[str, ...], predicates: Predicates | None) -> Config:
    """Opening costs more than a small fit, so bundled configurations are kept. A user's file, or
    one that it or a setting names, may have changed, and is read each time."""
    if name is None or isinstance(name, str) and (name.isidentifier() or not name):
        if not settings and not predicates:
            return _bundled(name, options, os.environ.get("CONCEPTREE_HOME"))
    else:
        name = os.path.abspath(name)
    return Config(Recipe(name, options, settings, dict(predicates or {})))
