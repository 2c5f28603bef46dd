"""One candidate's posterior, beside DREAM of bumps on sasmodels' kernels, as SasView samples it.

DREAM starts at the truth, trusts the errors, and gives no evidence. sasbayes gets the same priors.
"""

import time

import arviz
import numpy as np
from bumps.fitters import fit
from bumps.names import FitProblem
from models_peer import load
from sasmodels.bumps_model import Experiment, Model
from sasmodels.data import Data1D

import sasbayes

Q = np.geomspace(0.005, 0.3, 200)
COMMON = {"scale": 0.01, "background": 1e-4}
CASES = {
    "sphere": {"radius": 60},
    "sphere(radius~lognormal)": {"radius": 60, "radius_pd": 0.12},
    "cylinder": {"radius": 25, "length": 300},
}


def limits(value):
    return value / 10, value * 5


def dream(expression, truth, curve):
    """The smallest effective sample size, and the median radius."""
    model = Model(load(expression.split("(")[0]), sld=1, sld_solvent=0, **truth)
    if "~" in expression:
        model.radius_pd_type, model.radius_pd_n.value = "lognormal", 35
    for name, value in truth.items():
        getattr(model, name).range(*limits(value))
    problem = FitProblem(Experiment(Data1D(Q, curve.intensity, dy=curve.sigma), model))
    np.random.seed(1)  # noqa: NPY002 (bumps draws from the global generator)
    _, chains, _ = fit(problem, method="dream", burn=100, samples=10_000).state.chains()
    sizes = [float(arviz.ess(chains[:, :, i].T)) for i in range(len(truth))]
    return min(sizes), np.median(chains[:, :, problem.labels().index("radius")])


def ours(expression, truth, curve):
    priors = {name: "uniform({},{})".format(*limits(value)) for name, value in truth.items()}
    priors |= {"error_scale": 1, "model_error": 0}
    best = sasbayes.select(curve, expression, priors, threads=1, progress=False).best
    return best.diagnostics.min_ess, best.parameters["radius"].median


def main():
    print("| candidate | DREAM: CPU s, least ESS, radius | sasbayes | ratio of ESS per second |")
    print("|---" * 4 + "|")
    for expression, sizes in CASES.items():
        truth = sizes | COMMON
        curve = sasbayes.simulate(sasbayes.layout(Q, q_unit="1/A"), expression, truth, noise=0.03)
        load(expression.split("(")[0]).make_kernel([Q])  # compiled before the clock starts
        cells, rates = [], []
        for sampler in (dream, ours):
            start = time.process_time()
            size, radius = sampler(expression, truth, curve)
            seconds = time.process_time() - start
            cells.append(f"{seconds:.3f}, {size:.0f}, {radius:.2f}")
            rates.append(size / seconds)
        print(f"| `{expression}` | {' | '.join(cells)} | {rates[1] / rates[0]:.0f}x |", flush=True)


if __name__ == "__main__":
    main()
