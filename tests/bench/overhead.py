"""Times one selection through C, the program, Python, Julia and Fortran.

    tests/bench/run.sh overhead

A binding's call is timed beside C's, after one to warm up. The program's whole process is timed
beside that of a C program that reads, selects and prints the same. The callers take turns, and the
fastest time of each counts. Exits with 1 if one is more than 5% slower than C.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SASBAYES_LIBRARY_DIR"]).parent
CURVE, EXPRESSION = ROOT / "examples/two_populations.dat", "1..4*sphere"
TURNS, TIMINGS, LIMIT = 3, 4, 0.05
ENVIRONMENT = os.environ | {"JULIA_PROJECT": str(ROOT / "bindings/julia")}


def binding(*command):
    done = subprocess.run(
        [*command, CURVE, EXPRESSION, str(TIMINGS)], env=ENVIRONMENT, capture_output=True
    )
    if done.returncode:
        sys.exit(done.stderr.decode())
    return [float(line) for line in done.stderr.splitlines()[-TIMINGS:]]


def process(*command):
    for _ in range(TIMINGS):
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        yield time.perf_counter() - start


C_PROGRAM = BUILD / "tests/bin/select_once_c"
SELECT = ["select", CURVE, "-m", EXPRESSION, "--seed", str(2**64 - 3), "--json"]
CALLERS = {
    "C": lambda: binding(C_PROGRAM),
    "Python": lambda: binding(sys.executable, ROOT / "tests/bindings/select_once.py"),
    "Julia": lambda: binding("julia", "--startup-file=no", ROOT / "tests/bindings/select_once.jl"),
    "Fortran": lambda: binding(BUILD / "tests/bin/fortran_same_bits"),
    "C process": lambda: process(C_PROGRAM, CURVE, EXPRESSION),
    "sasbayes process": lambda: process(BUILD / "bin/sasbayes", *SELECT),
}

fastest = dict.fromkeys(CALLERS, float("inf"))
for _ in range(TURNS):
    for name, caller in CALLERS.items():
        fastest[name] = min(fastest[name], *caller())
excess = {
    name: seconds / fastest["C process" if name.endswith("process") else "C"] - 1
    for name, seconds in fastest.items()
}
print(f"{EXPRESSION} on {CURVE.name}, fastest of {TURNS * TIMINGS}\n")
print("| caller | seconds | beside C |\n|---|---:|---:|")
for name, seconds in fastest.items():
    print(f"| {name} | {seconds:.3f} | {excess[name]:+.1%} |")
sys.exit(max(excess.values()) > LIMIT)
