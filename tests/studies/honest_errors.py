"""Free energies over many seeds against independent values, for candidates within 10 nats.

The reference curves have published values. For the other curves, the comparison is a long run of
the paper's plain algorithm, which shares neither the amplitude integration nor the bridge.
"""

import argparse
import time

import numpy as np
import paper_setup

import sasbayes

# radii, scales, T, candidates
OTHER_CURVES = {
    "300 counts": ([2, 10], [250, 100], 1.5e-4, "1..4*sphere"),
    "1e9 counts": ([2, 10], [250, 100], 500, "1..4*sphere"),
    "radii 1% apart": ([9.9, 10], [250, 100], 3, "1..4*sphere"),
    "five components": ([1.5, 3, 5.5, 9, 15], [250, 200, 150, 100, 50], 1, "4..6*sphere"),
}


def misses(name, curve, models, priors, reference, seeds):
    """Prints a row, and returns the misses and their combined errors."""
    exact, exact_error = np.array(reference).T
    near = exact < exact.min() + 10
    start = time.process_time()
    results = [sasbayes.select(curve, models, priors, seed=s, threads=1) for s in range(seeds)]
    seconds = (time.process_time() - start) / seeds
    energies, errors = np.array(
        [[(c.free_energy, c.free_energy_error) for c in result.candidates] for result in results]
    ).transpose(2, 0, 1)
    miss, combined = (energies - exact)[:, near], np.hypot(errors, exact_error)[:, near]
    scatter = (energies - energies.mean(axis=0)) * np.sqrt(seeds / (seeds - 1)) / errors
    print(
        f"| {name} | {seconds:.2f} | {rms(miss):.3f} | {rms(miss / combined):.2f} "
        f"| {rms(scatter):.2f} | {rms(exact_error[near]):.3f} |",
        flush=True,
    )
    return miss.ravel(), combined.ravel()


def rms(values):
    return np.sqrt(np.mean(np.square(values)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--sweeps", type=int, default=100_000, help="of the plain algorithm")
    options = parser.parse_args()
    print("| curve | CPU s | rms miss | miss / combined error | scatter / error | its own error |")
    print("|---" * 6 + "|")
    found = []
    for name in paper_setup.reference_names():
        curve, priors, reference = paper_setup.reference(name)
        found.append(misses(name, curve, "1..4*sphere", priors, reference, options.seeds))
    miss, combined = np.concatenate(found, axis=1)
    print(f"| all reference curves | | {rms(miss):.3f} | {rms(miss / combined):.2f} | | |")
    for name, (radii, scales, duration, models) in OTHER_CURVES.items():
        curve = paper_setup.simulate(radii, scales, duration, seed=1)
        priors = paper_setup.priors(duration)
        plain = sasbayes.select(
            curve, models, priors, burn_in=options.sweeps // 16, sweeps=options.sweeps, seed=1000
        )
        reference = [(c.free_energy, c.free_energy_error) for c in plain.candidates]
        misses(name, curve, models, priors, reference, options.seeds)


if __name__ == "__main__":
    main()
