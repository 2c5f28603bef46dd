"""How the time and memory of a selection grow with points, threads and noise model."""

import itertools
import multiprocessing
import resource
import time

import numpy as np
import paper_setup

import sasbayes

SAMPLE = ([2, 10], [250, 100])
SEEDS = range(5)


def seconds(clock, curve, models, priors, threads, seeds=SEEDS, tolerance=0.1):
    start = clock()
    for seed in seeds:
        sasbayes.select(
            curve, models, priors, seed=seed, threads=threads, tolerance=tolerance, progress=False
        )
    return (clock() - start) / len(seeds)


def measure_points(points):
    """The same counts in all, in more bins. Runs in a new process, for its peak memory."""
    duration = 400 / points
    curve = paper_setup.simulate(*SAMPLE, duration, seed=7, q=np.linspace(0.1, 3, points))
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    paper = paper_setup.priors(duration)
    times = [
        seconds(time.process_time, curve, "1..4*sphere", priors, 1)
        for priors in (paper, {"model_error": 0}, {})
    ]
    return *times, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024


def main():
    print("| points | paper's priors, CPU s | default priors, Poisson | default priors | MB |")
    print("|---" * 5 + "|")
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        for points in (50, 400, 4000, 40_000):
            *times, memory = pool.apply(measure_points, [points])
            print(f"| {points} | {' | '.join(f'{t:.3f}' for t in times)} | {memory:.0f} |")

    curve, priors, _ = paper_setup.reference("two_clear.dat")
    print("\n| candidates | tolerance | one thread, s | two, s | ratio |\n" + "|---" * 5 + "|")
    for models, tolerance in itertools.product(("1..4*sphere", "4*sphere"), (0.1, 0.02)):
        one, two = (
            seconds(time.perf_counter, curve, models, priors, n, range(20), tolerance)
            for n in (1, 2)
        )
        print(f"| `{models}` | {tolerance} | {one:.3f} | {two:.3f} | {one / two:.2f} |")


if __name__ == "__main__":
    main()
