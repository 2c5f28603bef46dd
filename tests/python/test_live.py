import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pyFAI.detectors import Detector
from pyFAI.integrator.azimuthal import AzimuthalIntegrator

import sasbayes
from samples import ENDLESS, POISSON, TWO_SPHERES, counted_layout, two_spheres

pytestmark = pytest.mark.live


def test_a_background_run_gives_the_result_of_select(curve, result):
    with sasbayes.start(curve, "1..2*sphere") as run:
        assert run.wait() == run.poll() == result
        assert run.fraction == 1
    with pytest.raises(ValueError, match="Run is closed"):
        run.poll()


def test_other_threads_wait_and_cancel(curve):
    with ThreadPoolExecutor(2) as pool, sasbayes.start(curve, "3*sphere", **ENDLESS) as run:
        waiters = [pool.submit(run.wait) for _ in range(2)]
        with pytest.raises(TimeoutError):
            run.wait(0.05)
        assert run.poll() is None
        run.cancel()
        assert [waiter.result().status for waiter in waiters] == ["cancelled"] * 2


def test_a_progress_function_cancels_a_wait(curve):
    run = sasbayes.start(curve, "3*sphere", **ENDLESS)
    assert run.wait(progress=lambda fraction: True).status == "cancelled"


def test_a_deadline_says_so(curve):
    assert sasbayes.select(curve, "3*sphere", deadline=0.05, **ENDLESS).status == "deadline"


def test_a_warm_update_agrees_with_a_cold_run():
    priors = {
        "radius": "uniform(1,20)",
        "scale": "gamma(1,200)",
        "background": "gamma(1,50)",
        **POISSON,
    }
    curve = two_spheres()
    first = sasbayes.select(curve, "2*sphere", priors)
    curve.add_frame(two_spheres(seed=1))
    warm, cold = (
        sasbayes.select(curve, "2*sphere", priors, previous=each) for each in (first, None)
    )
    assert warm.request.previous == first.fingerprint
    error = np.hypot(warm.best.free_energy_error, cold.best.free_energy_error)
    assert abs(warm.best.free_energy - cold.best.free_energy) < 4 * error


def test_a_plan_finds_the_exposure_that_suffices():
    plan = sasbayes.plan(
        counted_layout(), "2*sphere", TWO_SPHERES, steps=[1e-4, 1], repeats=2, models="1..2*sphere"
    )
    assert plan.shortest_exposure == 1
    assert list(plan.to_pandas().query("exposure == 1")["wins"]) == [0, 2]
    assert pickle.loads(pickle.dumps(plan)) == plan
    wins = plan.plot().axes[0].lines[2]
    assert (wins.get_label(), wins.get_ydata()[-1]) == (plan.models[1], 1)


IMAGE = np.random.default_rng(0).poisson(20, (48, 48))
WHOLE_PIXELS = {"method": ("no", "csr", "cython"), "unit": "q_nm^-1"}


@pytest.fixture
def integrator():
    detector = Detector(172e-6, 172e-6, max_shape=IMAGE.shape)
    return AzimuthalIntegrator(0.1, 0.004, 0.004, detector=detector, wavelength=1e-10)


@pytest.mark.parametrize("algorithm", ["csr", "histogram"])
def test_pyfai_counts_keep_every_photon_and_every_correction(integrator, algorithm):
    corrections = {
        "flat": np.full(IMAGE.shape, 0.8),
        "normalization_factor": 3,
        "polarization_factor": 0.9,
    }
    integrated = integrator.integrate1d(
        IMAGE, 300, method=("no", algorithm, "cython"), unit="q_A^-1", **corrections
    )
    curve = sasbayes.Curve.from_pyfai(integrated, title="frame")
    filled = integrated.count > 0
    assert not filled.all()
    assert (curve.counts, curve.q_unit, curve.intensity.sum()) == (True, "1/A", IMAGE.sum())
    assert_array_equal(curve.q, integrated.radial[filled])
    assert_allclose(curve.intensity / curve.exposure, integrated.intensity[filled], rtol=1e-5)


@pytest.mark.parametrize(
    ("image", "options", "words"),
    [
        (IMAGE, {"method": ("bbox", "csr", "cython")}, "split"),
        (IMAGE, {"method": ("full", "histogram", "cython")}, "split"),
        (IMAGE, {"dark": np.ones(IMAGE.shape)}, "dark"),
        (IMAGE, {"unit": "2th_deg"}, "2th_deg"),
        (IMAGE * 0.37, {}, "whole numbers"),
        (IMAGE - 25, {}, "negative"),
    ],
)
def test_pyfai_sums_that_are_not_poisson_are_refused(integrator, image, options, words):
    with pytest.raises(sasbayes.DataError, match=words):
        sasbayes.Curve.from_pyfai(integrator.integrate1d(image, 20, **WHOLE_PIXELS | options))


def test_other_pyfai_results_are_refused(integrator):
    for integrated, words in (
        (integrator.sigma_clip(IMAGE, 20, error_model="poisson", **WHOLE_PIXELS), "sigma_clip"),
        (integrator.integrate2d(IMAGE, 20, 4, **WHOLE_PIXELS), "2-D"),
    ):
        with pytest.raises(sasbayes.DataError, match=words):
            sasbayes.Curve.from_pyfai(integrated)
    with pytest.raises(TypeError, match="integrate1d"):
        sasbayes.Curve.from_pyfai((IMAGE[0], IMAGE[1]))
