"""Starts the wheel's `sasbayes` program. It stands outside the package so as not to load NumPy."""

import os
import signal
import sys


def main() -> None:
    # Python ignores these two, and the program would inherit that.
    for name in ("SIGPIPE", "SIGXFSZ"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    program = os.path.join(os.path.dirname(__file__), "sasbayes", "lib", "sasbayes")
    os.execv(program, ["sasbayes", *sys.argv[1:]])
