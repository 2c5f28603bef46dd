"""What the Python package adds to the library's own time, and what its other parts cost."""

import pickle
import subprocess
import sys
import time
import timeit
from pathlib import Path

import sasbayes
from sasbayes._library import Pointer

CURVE = Path(__file__).parents[1] / "reference" / "two_clear.dat"


def fastest(action, repeats=5):
    return min(timeit.repeat(action, number=1, repeat=repeats))


def time_in_and_around_select(curve):
    """The seconds inside sasbayes_select, which is all that C pays, and the seconds around it."""
    inside, call = [], Pointer.fill

    def timed(pointer, name, *arguments):
        start = time.perf_counter()
        call(pointer, name, *arguments)
        if name == "sasbayes_select":
            inside.append(time.perf_counter() - start)
        return pointer

    Pointer.fill = timed
    total = fastest(lambda: sasbayes.select(curve, "2*sphere", {"model_error": 0}).probabilities, 1)
    Pointer.fill = call
    return inside[0], total - inside[0]


def importing(module):
    return fastest(lambda: subprocess.run([sys.executable, "-c", f"import {module}"], check=True))


def main():
    curve = sasbayes.read(CURVE, counts=True, q_unit="nm")
    inside, around = map(
        min, zip(*(time_in_and_around_select(curve) for _ in range(5)), strict=True)
    )
    print(f"select: {inside * 1e3:.1f} ms in the library, {around * 1e3:.2f} ms in Python")
    print(f"  that adds {around / inside:.2%}, and {around / 0.05:.2%} to a selection of 50 ms")
    result = sasbayes.select(curve, "1..4*sphere")
    problem = sasbayes.Problem(curve, "2*sphere")
    values = problem.from_unit([0.5] * len(problem.names))
    for name, seconds in {
        "import, beyond NumPy": importing("sasbayes") - importing("numpy"),
        "one likelihood": fastest(lambda: problem.log_likelihood(values), 100),
        "all samples of a candidate": fastest(lambda: result.best.samples),
        "pickle and unpickle a result": fastest(lambda: pickle.loads(pickle.dumps(result))),
        "report": fastest(result.report, 2),
    }.items():
        print(f"{name}: {seconds * 1e3:.3f} ms")


if __name__ == "__main__":
    main()
