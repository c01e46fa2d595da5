# The build writes this module from the C headers; see python/declare.py.
from typing import Any

ffi: Any
