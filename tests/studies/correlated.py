"""What tempering does to the probabilities, with independent and with correlated errors.

tests/bench/run.sh correlated [--trials N]

The sample is one population, or has a faint second one. Both are candidates.
"""

import argparse

import numpy as np
from scipy.signal import lfilter
from scipy.special import expit

import sasbayes

CANDIDATES = ["sphere(radius~lognormal)", "2*sphere(radius~lognormal)"]
Q = np.geomspace(0.1, 3, 200)
SIGMA = 0.01
SAMPLES = [
    {"radius": "uniform(5,10)", "scale": 100},
    {
        "sphere_1.radius": "uniform(1,3)",
        "sphere_1.scale": "loguniform(0.3,30)",
        "sphere_2.radius": "uniform(5,10)",
        "sphere_2.scale": 100,
    },
]


def autoregression(random: np.random.Generator, memory: float) -> np.ndarray:
    """With variance 1. The first half is dropped, as it starts from zero."""
    return lfilter([np.sqrt(1 - memory**2)], [1, -memory], random.normal(size=2 * Q.size))[Q.size :]


def ripple(random: np.random.Generator) -> np.ndarray:
    return np.sqrt(2) * np.sin(random.uniform(2, 8) * np.log(Q) + random.uniform(0, 2 * np.pi))


# In units of the stated sigma.
ERRORS = {
    "independent": lambda random: autoregression(random, 0),
    "correlation 0.5": lambda random: autoregression(random, 0.5),
    "correlation 0.8": lambda random: autoregression(random, 0.8),
    "a smooth ripple as large as the noise": lambda random: (
        autoregression(random, 0) + ripple(random)
    ),
}


def chances_of_the_truth(errors: str, truth: int, seed: int) -> tuple[float, float]:
    """From the free energies alone, and as reported."""
    layout = sasbayes.Curve(Q, Q, q_unit="nm")
    values = {"radius_pd": "uniform(0.1,0.25)", "background": 3, **SAMPLES[truth]}
    exact = sasbayes.simulate(layout, CANDIDATES[truth], values, seed=seed).intensity
    noise = SIGMA * ERRORS[errors](np.random.default_rng(seed))
    curve = sasbayes.Curve(Q, exact * (1 + noise), SIGMA * exact, q_unit="nm")
    candidates = sasbayes.select(curve, CANDIDATES, seed=seed, tolerance=0.5, threads=1).candidates
    right, wrong = candidates[truth], candidates[1 - truth]
    return expit(wrong.free_energy - right.free_energy), right.probability


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=50, help="per row")
    trials = parser.parse_args().trials

    print("| errors | populations | sure and wrong: plain | tempered ", end="")
    print("| sure and right: plain | tempered |\n|---|--:|--:|--:|--:|--:|")
    for errors in ERRORS:
        for truth in (0, 1):
            chances = np.array([chances_of_the_truth(errors, truth, s) for s in range(trials)])
            counts = [*np.sum(chances < 0.05, axis=0), *np.sum(chances > 0.95, axis=0)]
            print(f"| {errors} | {truth + 1} | {' | '.join(map(str, counts))} |", flush=True)


if __name__ == "__main__":
    main()
