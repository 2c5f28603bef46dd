"""What happens to an experiment that counts until the advice is "decided".

tests/bench/run.sh stopping [--trials N]

Each trial draws a sample, then doubles the total exposure, with a warm update, until the advice
says to stop. In the first rows the samples come from the very priors that the selection uses. In
the others they are none of the candidates.
"""

import argparse
from collections import Counter

import numpy as np

import sasbayes

CANDIDATES = ["sphere", "2*sphere", "cylinder"]
PRIORS = {
    "radius": "loguniform(1,10)",
    "length": "loguniform(2,60)",
    "scale": "gamma(1,100)",
    "background": "gamma(2,3)",
    "model_error": 0,
}
OUTSIDERS = {
    "3*sphere": {},
    "sphere(radius~lognormal)": {"radius_pd": "uniform(0.05,0.3)"},
    "ellipsoid": {"radius_polar": "loguniform(1,10)", "radius_equatorial": "loguniform(1,10)"},
}
Q = np.linspace(0.1, 3, 60)
FIRST_EXPOSURE = 1e-4
DOUBLINGS = 16
STOPS = ("decided", "no_candidate_fits")


def layout(exposure: float) -> sasbayes.Curve:
    return sasbayes.Curve.from_counts(Q, 0 * Q, np.full(Q.size, exposure), q_unit="nm")


def draw_intensity(sample: str, seed: int) -> np.ndarray:
    values = {**PRIORS, **OUTSIDERS.get(sample, {})}
    if sample != "cylinder":
        del values["length"]
    if sample == "ellipsoid":
        del values["radius"]
    return sasbayes.simulate(layout(1), sample, values, seed=seed).intensity


def measure(sample: str, seed: int) -> list[sasbayes.Result]:
    """The result after each frame."""
    intensity = draw_intensity(sample, seed)
    detector = np.random.default_rng(seed)
    exposure = FIRST_EXPOSURE
    counts = detector.poisson(exposure * intensity)
    curve = sasbayes.Curve.from_counts(Q, counts, np.full(Q.size, exposure), q_unit="nm")
    settings = {"seed": seed, "tolerance": 0.2, "threads": 1}
    results = [sasbayes.select(curve, CANDIDATES, PRIORS, **settings)]
    while len(results) <= DOUBLINGS and results[-1].advice.action not in STOPS:
        curve.add_frame(detector.poisson(exposure * intensity), np.full(Q.size, exposure))
        exposure *= 2
        results.append(sasbayes.select(curve, CANDIDATES, PRIORS, previous=results[-1], **settings))
    return results


def forecast_ratios(results: list[sasbayes.Result]) -> list[float]:
    """For each "count longer" before a decision: the factor advised over the factor needed."""
    if results[-1].advice.action != "decided":
        return []
    return [
        result.advice.exposure_factor / 2 ** (len(results) - 1 - frame)
        for frame, result in enumerate(results)
        if result.advice.action == "count_longer"
    ]


def sequels(results: list[sasbayes.Result]) -> list[tuple[str, bool]]:
    """Each advice to go on or give up, and whether a decision came within 64 times its exposure."""
    decided = results[-1].advice.action == "decided"
    return [
        (result.advice.action, decided and left <= 6)
        for left, result in enumerate(reversed(results[:-1]), 1)
        if decided or left >= 6
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=150, help="per sample")
    trials = parser.parse_args().trials

    columns = [*CANDIDATES, "no fit", "undecided"]
    print(f"| sample | {' | '.join(columns)} |\n|---|" + "--:|" * len(columns))
    wrong = decided = 0
    ratios = []
    outcomes = Counter()
    for row, sample in enumerate([*CANDIDATES, *OUTSIDERS]):
        ends = Counter()
        for trial in range(trials):
            results = measure(sample, row * trials + trial)
            last = results[-1]
            names = {"decided": last.best.model, "no_candidate_fits": "no fit"}
            ends[names.get(last.advice.action, "undecided")] += 1
            if sample in CANDIDATES:
                ratios += forecast_ratios(results)
                outcomes.update(sequels(results))
        counts = " | ".join(str(ends[column]) for column in columns)
        print(f"| `{sample}` | {counts} |", flush=True)
        if sample in CANDIDATES:
            decided += sum(ends[name] for name in CANDIDATES)
            wrong += sum(ends[name] for name in CANDIDATES if name != sample)
    print(f"\nWith the truth a candidate, {wrong} of {decided} decisions were wrong.")
    low, median, high = np.percentile(ratios, [10, 50, 90])
    print(f"Advised over needed exposure: median {median:.2f}, 80% from {low:.2f} to {high:.2f}.")
    for action in ("count_longer", "indistinguishable"):
        share = outcomes[action, True] / (outcomes[action, True] + outcomes[action, False])
        print(f"After {action}, {share:.0%} were decided within 64 times the exposure.")


if __name__ == "__main__":
    main()
