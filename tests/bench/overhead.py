"""Times one selection through C, the program, Python, Julia and Fortran.

    tests/bench/run.sh overhead

A binding's time is that of the call, after one to warm up; the program's is that of its whole
process. The languages take turns, and the fastest time of each counts. Exits with 1 if one is more
than 5% slower than C.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SASBAYES_LIBRARY_DIR"]).parent
CURVE, EXPRESSION = ROOT / "examples/two_populations.dat", "1..4*sphere"
TURNS, TIMINGS, LIMIT = 3, 3, 0.05
ENVIRONMENT = os.environ | {"JULIA_PROJECT": str(ROOT / "bindings/julia")}


def binding(*command):
    done = subprocess.run(
        [*command, CURVE, EXPRESSION, str(TIMINGS)], env=ENVIRONMENT, capture_output=True
    )
    if done.returncode:
        sys.exit(done.stderr.decode())
    return [float(line) for line in done.stderr.splitlines()[-TIMINGS:]]


def program():
    command = [BUILD / "bin/sasbayes", "select", CURVE, "-m", EXPRESSION, "--seed", str(2**64 - 3)]
    for _ in range(TIMINGS):
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        yield time.perf_counter() - start


CALLERS = {
    "C": lambda: binding(BUILD / "tests/bin/select_once_c"),
    "program": program,
    "Python": lambda: binding(sys.executable, ROOT / "tests/bindings/select_once.py"),
    "Julia": lambda: binding("julia", "--startup-file=no", ROOT / "tests/bindings/select_once.jl"),
    "Fortran": lambda: binding(BUILD / "tests/bin/fortran_same_bits"),
}

seconds = {name: [] for name in CALLERS}
for _ in range(TURNS):
    for name, caller in CALLERS.items():
        seconds[name].extend(caller())
excess = {name: min(times) / min(seconds["C"]) - 1 for name, times in seconds.items()}
print(f"{EXPRESSION} on {CURVE.name}, fastest of {TURNS * TIMINGS}")
for name, times in seconds.items():
    print(f"{name:8} {min(times):8.3f} s {excess[name]:+7.1%}")
sys.exit(max(excess.values()) > LIMIT)
