"""Small curves with known truths, and what else the tests share."""

import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np

import sasbayes

ROOT = Path(__file__).resolve().parents[2]
REFERENCE = ROOT / "tests" / "reference"
POISSON = {"model_error": 0}
TWO_SPHERES = {"sphere_1.radius": 3, "sphere_2.radius": 8, "scale": 100, "background": 30}
# No run meets this tolerance, so it goes on until something stops it.
ENDLESS = {"tolerance": 1e-6, "threads": 1}


def counted_layout(exposure=1.0):
    return sasbayes.layout(np.linspace(0.1, 2, 64), exposure, q_unit="1/nm")


def one_sphere(radius=5, seed=0):
    values = {"radius": radius, "scale": 100, "background": 30}
    return sasbayes.simulate(counted_layout(), "sphere", values, noise="poisson", seed=seed)


def two_spheres(exposure=1.0, seed=0):
    layout = counted_layout(exposure)
    return sasbayes.simulate(layout, "2*sphere", TWO_SPHERES, noise="poisson", seed=seed)


def run_python(code, *arguments, **options):
    """Runs code in a new interpreter, where a crash or a hang cannot end the tests."""
    command = [sys.executable, "-c", textwrap.dedent(code), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
