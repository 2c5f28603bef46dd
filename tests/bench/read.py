"""Times reading a million rows of text, beside numpy.loadtxt on the same files.

    tests/bench/run.sh read

The library's time covers all that a user waits for: finding the format, judging the rows and
making the curve. Both are the best CPU time of five alternating runs.
"""

import ctypes
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

REPEATS = 5
STYLES = [
    ("spaces, 7 digits", 1_000_000, {"fmt": "%.6e"}),
    ("spaces, 19 digits", 1_000_000, {"fmt": "%.18e"}),
    ("commas, CR LF, 6 digits", 1_000_000, {"fmt": "%g", "delimiter": ",", "newline": "\r\n"}),
    ("spaces, 7 digits", 2_000_000, {"fmt": "%.6e"}),
]


def read_curve(library, path):
    file, curve, dropped = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_size_t()
    message = ctypes.create_string_buffer(512)
    entry = ctypes.c_size_t(0)
    if (
        library.sasbayes_file_read(bytes(path), None, ctypes.byref(file), message)
        or library.sasbayes_file_only_curve(file, ctypes.byref(curve), message)
        or library.sasbayes_file_report(file, entry, None, ctypes.byref(dropped), None, message)
        or dropped.value
    ):
        sys.exit(f"the file was misread: {message.value.decode()}")
    library.sasbayes_curve_destroy(curve)
    library.sasbayes_file_destroy(file)


def cpu_seconds(function, *arguments, **options):
    start = time.process_time()
    function(*arguments, **options)
    return time.process_time() - start


def write_curve(path, rows, style):
    q = np.linspace(0.001, 1, rows)
    intensity = 1e3 / (1 + (50 * q) ** 4) + np.random.default_rng(1).normal(0, 0.01, rows)
    table = np.column_stack([q, intensity, 0.01 + 0.02 * abs(intensity)])
    np.savetxt(path, table, header="q (1/A)  I  sigma", **style)


def main():
    folder = Path(os.environ["SASBAYES_LIBRARY_DIR"])
    library = ctypes.CDLL(str(folder / "libsasbayes_io.so"))
    print(f"{'file':26}{'rows':>9}{'sasbayes':>11}{'numpy ' + np.__version__:>14}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "curve.dat")
        for name, rows, style in STYLES:
            write_curve(path, rows, style)
            runs = [
                (
                    cpu_seconds(read_curve, library, path),
                    cpu_seconds(np.loadtxt, path, delimiter=style.get("delimiter")),
                )
                for _ in range(REPEATS)
            ]
            ours, theirs = np.min(runs, axis=0)
            print(f"{name:26}{rows:9}{ours:9.3f} s{theirs:12.3f} s{theirs / ours:7.2f}x")


if __name__ == "__main__":
    main()
