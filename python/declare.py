"""Writes cffi's declarations from the public headers: declare.py OUTPUT HEADER..."""
import re
import sys
from pathlib import Path

import cffi  # type: ignore[import]


def declarations(header: str) -> str:
    """The header without what cffi cannot read: inline functions, macros and attributes."""
    constants = re.findall(r"^#define (\w+) \(?(-?\d+)\)?$", header, re.M)
    for unreadable in [r"/\*.*?\*/", r"^#ifdef __cplusplus.*?^#endif", r"^#(?:\\\n|[^\n])*",
                       r"^static inline .*?^}", r"CTL_PRINTF\(\d+\)", r"^extern [^;]*;"]:
        header = re.sub(unreadable, "", header, flags=re.S | re.M)
    return "".join(f"#define {name} {value}\n" for name, value in constants) + header


if __name__ == "__main__":
    ffi = cffi.FFI()
    ffi.cdef("".join(declarations(Path(path).read_text("utf-8")) for path in sys.argv[2:]))
    ffi.set_source("conceptree._declarations", None)
    Path(sys.argv[1]).unlink(missing_ok=True)  # cffi would leave an equal file, with its old date
    ffi.emit_python_code(sys.argv[1])
