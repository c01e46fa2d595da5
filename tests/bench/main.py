"""Runs benchmarks, and prints their tables as Markdown."""
import argparse
import importlib
import os
import tempfile
from pathlib import Path

BENCHMARKS = ["paper", "plugins", "exact", "set_cover", "ask", "accuracy", "speed", "scale",
              "python"]
ON_REQUEST = ["reproduce"]  # it rewrites a docs page

parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME",
                    help=f"of {', '.join(BENCHMARKS)} (the default), {', '.join(ON_REQUEST)}")
parser.add_argument("--data", type=lambda path: Path(path).resolve(),
                    help="the folder of public data sets; see docs/performance.md")
parser.add_argument("--no-jrip", action="store_true", help="leave out JRip, which takes minutes")
options = parser.parse_args()
for name in options.names or BENCHMARKS:
    if name not in BENCHMARKS + ON_REQUEST:
        parser.error(f"unknown benchmark {name}")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        importlib.import_module(name).main(options)
        os.chdir("/")
