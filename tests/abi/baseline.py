"""Compares the headers with the recorded ABI. Run this file to record it anew.

abidiff reads signatures from debug information, which the optimised libraries lack. So it is given
a small stand-in library, made from the headers, with an empty definition of each function.
test_libraries.py shows that the real libraries export the same names, and the compiler lets them
do so only with the headers' signatures.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from headers import LIBRARIES, ROOT, constants, prototypes, read_header

BASELINE = Path(__file__).with_name("baseline.abi")


def build_stand_in(include, scratch):
    lines = []
    for library in LIBRARIES:
        header = read_header(library, include)
        lines.append(f'#include "{library}.h"')
        lines += [f"{prototype} {{}}" for prototype in prototypes(header)]
        # No function's type holds the constants, so each becomes the type of a variable.
        lines += [
            f"enum type_of_{name} {{ value_of_{name} = {name} }} constant_{name};"
            for name in constants(header)
        ]
    (scratch / "abi.c").write_text("\n".join(lines) + "\n", encoding="utf-8")
    compiler = os.environ.get("CC", "cc")
    flags = ["-g", "-w", "-shared", "-fPIC", "-nostdlib", f"-I{include}"]
    subprocess.run([compiler, *flags, "abi.c", "-o", "abi.so"], cwd=scratch, check=True)
    return scratch / "abi.so"


def differences(include):
    """abidiff's report on the headers in a folder, or nothing if they match the baseline."""
    with tempfile.TemporaryDirectory() as scratch:
        library = build_stand_in(include, Path(scratch))
        command = ["abidiff", "--no-architecture", "--no-default-suppression", BASELINE, library]
        report = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if report.returncode & 1:  # abidiff's own failure; higher bits describe the changes
        report.check_returncode()
    return report.stdout if report.returncode else ""


def record():
    omitted = ["architecture", "corpus-path", "comp-dir-path", "show-locs", "parameter-names"]
    options = [f"--no-{part}" for part in omitted] + ["--type-id-style", "hash"]
    with tempfile.TemporaryDirectory() as scratch:
        library = build_stand_in(ROOT / "include", Path(scratch))
        subprocess.run(["abidw", *options, "--out-file", BASELINE, library], check=True)


if __name__ == "__main__":
    record()
