"""Learns short, readable rules from labelled strings, as a scikit-learn classifier."""
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._classifier import ConceptTreeClassifier, Rule
    from ._library import ConfigError, PluginError, UncoveredWarning

__all__ = ["ConceptTreeClassifier", "ConfigError", "PluginError", "Rule", "UncoveredWarning"]


def __getattr__(name: str) -> Any:
    """Imports on first use, so that the `ctl` command does not wait for scikit-learn."""
    if name not in __all__ and name != "__version__":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import _classifier, _library
    globals()[name] = getattr(_library if hasattr(_library, name) else _classifier, name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
