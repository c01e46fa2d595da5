"""The wheel's `ctl` command, which hands over to the program beside the library."""
import os
import signal
import sys


def main() -> None:
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(__file__), "ctl")
    os.execv(program, [program, *sys.argv[1:]])
