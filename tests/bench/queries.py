"""Times what follows a selection, in Python and Julia: queries, storing, pictures and the report.

tests/bench/run.sh queries
"""

import io
import os
import pickle
import subprocess
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

import sasbayes
from sasbayes import plots

HERE = Path(__file__).resolve().parent
SIZES = (50, 1_000, 20_000)
SAMPLE = {"sphere_1.radius": 3, "sphere_2.radius": 9, "scale": 100, "background": 3}


def fastest(action, repeats=2):
    return min(timeit.repeat(action, timer=time.process_time, number=1, repeat=repeats))


def in_julia(stored):
    environment = os.environ | {"JULIA_PROJECT": str(HERE.parents[1] / "bindings/julia")}
    command = "julia", "--startup-file=no", HERE / "queries.jl", stored
    lines = subprocess.check_output(command, env=environment, text=True).splitlines()
    return {f"Julia: {name}": float(time) for name, time in (x.split("\t") for x in lines)}


def timings(points, stored):
    layout = sasbayes.layout(np.linspace(0.1, 3, points), q_unit="1/nm")
    curve = sasbayes.simulate(layout, "2*sphere", SAMPLE, noise="poisson")
    start = time.process_time()
    result = sasbayes.select(curve, "1..2*sphere", threads=1, progress=False)
    seconds = {"the selection, 1..2*sphere": time.process_time() - start}
    actions = {
        "make a curve": lambda: sasbayes.Curve.from_counts(curve.q, curve.intensity),
        "all fitted curves": lambda: [each.fits[0].intensity for each in result.candidates],
        "all samples": lambda: [each.samples for each in result.candidates],
        "save": lambda: result.save(stored),
        "load": lambda: sasbayes.Result.load(stored),
        "pickle and unpickle": lambda: pickle.loads(pickle.dumps(result)),
        "picture of the fits": lambda: plots.fits(result, figure=Figure()).savefig(io.BytesIO()),
        "report": result.report,
    }
    seconds |= {f"Python: {name}": fastest(action) for name, action in actions.items()}
    return seconds | in_julia(stored)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        columns = [timings(points, Path(scratch, "result.json")) for points in SIZES]
    print("| ms |" + "".join(f" {points:,} points |" for points in SIZES))
    print("|---|" + "---:|" * len(SIZES))
    for name in columns[0]:
        print(f"| {name} |" + "".join(f" {1e3 * column[name]:.2f} |" for column in columns))


if __name__ == "__main__":
    main()
