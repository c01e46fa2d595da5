"""Makes the built package importable, here and in the processes that tests start."""
import os
import sys

from harness import BUILD

sys.path.insert(0, str(BUILD / "python"))
os.environ["PYTHONPATH"] = str(BUILD / "python")
