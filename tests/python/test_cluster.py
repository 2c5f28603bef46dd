"""Many curves on a real Dask scheduler and workers, on loopback."""

import os
import signal

import numpy as np
import pytest
from distributed import Client, LocalCluster

import sasbayes
from samples import POISSON, TWO_SPHERES, counted_layout, one_sphere

pytestmark = pytest.mark.live


@pytest.fixture(scope="module")
def client():
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_plan_is_the_same_on_a_cluster(client):
    inputs = counted_layout(), "2*sphere", TWO_SPHERES
    options = {"steps": [1, 0.01], "repeats": 2, "models": "1..2*sphere", "priors": POISSON}
    assert sasbayes.plan(*inputs, client=client, **options) == sasbayes.plan(*inputs, **options)
    with pytest.raises(sasbayes.Error, match="radios"):
        sasbayes.plan(*inputs, swept="radios", client=client, **options)


def test_killing_a_worker_loses_nothing_and_changes_no_bit(client):
    curves = [one_sphere(radius) for radius in np.linspace(3, 7, 10)]
    victim, process = next(iter(client.run(os.getpid).items()))
    killed_at = []

    def kill_once(fraction):
        if not killed_at:
            os.kill(process, signal.SIGKILL)
            killed_at.append(fraction)

    series = sasbayes.select_many(
        curves, "sphere", POISSON, seed=4, client=client, progress=kill_once
    )
    assert killed_at == [pytest.approx(0.1)]
    assert victim not in client.nthreads()
    assert list(series) == [sasbayes.select(each, "sphere", POISSON, seed=4) for each in curves]


def test_bad_frames_are_reported_and_the_rest_go_on(tmp_path):
    good = one_sphere()
    np.savetxt(tmp_path / "good.dat", np.column_stack([good.q, good.intensity]))
    frames = [
        tmp_path / "absent.dat",
        tmp_path / "good.dat",
        good.replace(q_range=(0.1, 0.14)),
        good,
    ]
    series = sasbayes.select_many(frames, "sphere", read_options={"counts": True, "q_unit": "nm"})
    assert {frame: type(error) for frame, error in series.errors.items()} == {
        0: sasbayes.FileError,
        2: sasbayes.DataError,
    }
    assert series[1].best.free_energy == series[3].best.free_energy
    with pytest.raises(sasbayes.FileError, match="absent"):
        series[0]
    assert list(series.to_pandas()["error"].notna()) == [True, False, True, False]
    probabilities, sizes = series.plot().axes
    np.testing.assert_array_equal(probabilities.lines[0].get_ydata(), [np.nan, 1, np.nan, 1])
    np.testing.assert_allclose(sizes.collections[1].get_offsets(), [[1, 5], [3, 5]], rtol=0.03)


def test_a_mistake_common_to_all_frames_is_raised_at_once():
    with pytest.raises(sasbayes.ModelError, match="spere"):
        sasbayes.select_many([one_sphere()], "spere")
