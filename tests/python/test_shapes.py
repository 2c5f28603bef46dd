"""The user's own shapes, and those of sasmodels."""

import pickle
import threading

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sasmodels.core import list_models, load_model
from sasmodels.direct_model import call_kernel

import sasbayes
from samples import POISSON, one_sphere
from sasbayes import Shape, ShapeParameter

RADIUS = {"radius": ShapeParameter(50, length_power=1)}
LAYOUT = sasbayes.layout(np.geomspace(0.005, 0.2, 30), q_unit="1/A")


def ball(q, radius):
    x = q * radius
    return 1e-4 * 4 / 3 * np.pi * radius**3 * (3 * (np.sin(x) - x * np.cos(x)) / x**3) ** 2


def test_an_own_sphere_has_the_evidence_of_the_built_in_one_and_stays_on_its_thread():
    threads = set()

    def watched(q, radius):
        threads.add(threading.get_ident())
        return ball(q, radius)

    models = [Shape("ball", watched, RADIUS), "sphere"]
    own, built_in = sasbayes.select(
        one_sphere(), models, {"radius": "uniform(1,9)", **POISSON}
    ).candidates
    error = np.hypot(own.free_energy_error, built_in.free_energy_error)
    assert abs(own.free_energy - built_in.free_energy) < 4 * error
    assert own.parameters["radius"].median == pytest.approx(5, abs=0.1)
    assert threads == {threading.get_ident()}


def test_a_shape_joins_expressions():
    values = {"radius": 40, "scale": 1, "background": 0}
    mixed = sasbayes.simulate(LAYOUT, "ball + sphere", values, shapes=[Shape("ball", ball, RADIUS)])
    assert_allclose(mixed.intensity, 2 * ball(LAYOUT.q, 40), rtol=1e-8)


@pytest.mark.parametrize("thread_safe", [False, True])
@pytest.mark.parametrize(
    ("function", "error", "words"),
    [
        (lambda q, radius: 1 / 0, ZeroDivisionError, "division"),
        (lambda q, radius: q[1:], ValueError, "intensity of ball has 63 values"),
        (lambda q, radius: None, TypeError, "intensity of ball"),
        (lambda q, radius: q * np.nan, sasbayes.CallbackError, "ball"),
    ],
)
def test_a_failing_shape_raises_from_select(curve, function, error, words, thread_safe, capfd):
    with pytest.raises(error, match=words):
        sasbayes.select(curve, Shape("ball", function, RADIUS, thread_safe))
    assert capfd.readouterr() == ("", "")


@pytest.mark.live
def test_only_a_thread_safe_shape_starts_in_the_background(curve):
    with pytest.raises(sasbayes.Error, match="thread"):
        sasbayes.start(curve, Shape("ball", ball, RADIUS))
    failing = Shape("ball", lambda q, radius: 1 / 0, RADIUS, thread_safe=True)
    with sasbayes.start(curve, failing) as run, pytest.raises(ZeroDivisionError):
        run.wait()


def test_a_sasmodels_sphere_is_the_built_in_one_in_either_unit():
    shape = pickle.loads(pickle.dumps(sasbayes.from_sasmodels("sphere")))
    for layout in (LAYOUT, LAYOUT.replace(q_unit="nm")):
        values = {"radius": 30, "scale": 2, "background": 0}
        theirs, ours = (sasbayes.simulate(layout, each, values) for each in (shape, "sphere"))
        assert_allclose(theirs.intensity, ours.intensity, rtol=1e-6)


def test_keywords_reach_sasmodels():
    given = {"sld": 4, "volfraction": 0.1, "radius_pd_type": "lognormal"}
    shape = sasbayes.from_sasmodels("sphere@hardsphere", radius_pd=(0, 0.3), **given)
    assert "radius_effective" not in shape.parameters
    values = {"radius": 30, "radius_pd": 0.2, "scale": 1, "background": 0}
    kernel = load_model("sphere@hardsphere", dtype="double").make_kernel([LAYOUT.q])
    expected = call_kernel(kernel, {**given, **values, "radius_pd_n": 35})
    assert_allclose(sasbayes.simulate(LAYOUT, shape, values).intensity, expected, rtol=1e-12)


@pytest.mark.parametrize("model", list_models())
def test_every_sasmodels_model_is_a_valid_candidate(model):
    shape = sasbayes.from_sasmodels(model)
    assert sasbayes.fingerprint(one_sphere(), shape) != sasbayes.fingerprint(one_sphere(), "sphere")


@pytest.mark.parametrize(
    ("model", "choices", "words"),
    [
        ("spere", {}, "cannot load 'spere'"),
        ("sphere", {"radios": 1}, "radios.*it has sld, sld_solvent, radius"),
        ("core_multi_shell", {"n": (1, 3)}, "must be one number"),
    ],
)
def test_a_wrong_sasmodels_name_is_refused(model, choices, words):
    with pytest.raises(sasbayes.ModelError, match=words):
        sasbayes.from_sasmodels(model, **choices)
