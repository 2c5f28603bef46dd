"""The paper's model, priors and reference curves, as the benchmarks and studies use them."""

import csv
from pathlib import Path

import numpy as np

import sasbayes

REFERENCE = Path(__file__).parents[1] / "reference"
Q = np.linspace(0.1, 3, 400)


def table(name):
    with (REFERENCE / name).open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def priors(time=1.0):
    """Eqs. 27 to 30 at the pseudo-measurement time T, at the count level of docs/benchmarks.md."""
    return {
        "radius": "gamma(1.2,20)",
        "scale": f"gamma(1.05,{1000 * time})",
        "background": f"gamma(1.05,{6 * time})",
        "model_error": 0,
    }


def simulate(radii, scales, time, seed, q=Q):
    values = {"background": 3 * time}
    for number, (radius, scale) in enumerate(zip(radii, scales, strict=True), 1):
        values[f"sphere_{number}.radius"] = radius
        values[f"sphere_{number}.scale"] = scale * time / 0.3
    layout = sasbayes.layout(q, q_unit="1/nm")
    return sasbayes.simulate(layout, f"{len(radii)}*sphere", values, noise="poisson", seed=seed)


def reference(name):
    """The curve, its priors, and (F, error) for K = 1..4."""
    rows = [row for row in table("free_energies.tsv") if row["file"] == name]
    curve = sasbayes.read(REFERENCE / name)
    energies = [(float(row["F"]), float(row["error"])) for row in rows]
    return curve, priors(float(rows[0]["scale_prior"]) / 1000), energies


def reference_names():
    return list(dict.fromkeys(row["file"] for row in table("free_energies.tsv")))
