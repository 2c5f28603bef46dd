"""A Bluesky plan that counts until sasbayes has decided how many sizes of sphere there are.

A simulated ophyd detector makes photon-count images, and pyFAI integrates them. Each frame is added
to the total, and each selection continues from the last. Nothing here talks to real hardware.
"""

import os
import sys
from collections.abc import Generator
from typing import Any

# Before ophyd is imported, so that it does not look for EPICS.
os.environ["OPHYD_CONTROL_LAYER"] = "dummy"

import bluesky.plan_stubs as stubs
import numpy as np
from bluesky import RunEngine
from bluesky.preprocessors import run_wrapper
from ophyd.sim import SynSignal
from pyFAI.detectors import Detector
from pyFAI.integrator.azimuthal import AzimuthalIntegrator

import sasbayes

PIXELS, PIXEL_SIZE = (96, 96), 500e-6
SECONDS_PER_FRAME, MOST_FRAMES = 0.002, 100
SAMPLE = {
    "sphere_1.radius": 4.0,
    "sphere_1.scale": 10.0,
    "sphere_2.radius": 5.0,
    "sphere_2.scale": 10.0,
    "background": 10.0,
}

integrator = AzimuthalIntegrator(
    dist=2.0,
    poni1=0.005,
    poni2=0.005,
    wavelength=1e-10,
    detector=Detector(PIXEL_SIZE, PIXEL_SIZE, max_shape=PIXELS),
)
pixel_q = integrator.array_from_unit(PIXELS, unit="q_nm^-1")
beamstop = pixel_q < 0.1


def simulated_detector() -> Any:
    layout = sasbayes.layout(pixel_q.ravel(), q_unit="1/nm")
    intensity = sasbayes.simulate(layout, "2*sphere", SAMPLE).intensity.reshape(PIXELS)
    expected = SECONDS_PER_FRAME * intensity * integrator.solidAngleArray(PIXELS)
    random = np.random.default_rng(0)
    return SynSignal(lambda: random.poisson(expected), name="image")


def counts_of(image: Any) -> sasbayes.Curve:
    integrated = integrator.integrate1d(
        image,
        100,
        unit="q_nm^-1",
        mask=beamstop,
        method=("no", "csr", "cython"),  # whole pixels keep the counts Poisson
        normalization_factor=SECONDS_PER_FRAME,
    )
    return sasbayes.Curve.from_pyfai(integrated)


def count_until_decided(detector: Any, results: list[sasbayes.Result]) -> Generator[Any, Any, None]:
    total = None
    for number in range(1, MOST_FRAMES + 1):
        reading = yield from stubs.trigger_and_read([detector])
        frame = counts_of(reading[detector.name]["value"])
        if total is None:
            total = frame
        else:
            total.add_frame(frame)
        previous = results[-1] if results else None
        with sasbayes.start(total, "1..2*sphere", previous=previous, threshold=0.99) as run:
            # The RunEngine stays free to pause or abort while the selection runs.
            while (result := run.poll()) is None:
                yield from stubs.sleep(0.01)
        results.append(result)
        print(f"frame {number}: {result.advice.text}")
        if result.advice.action == "decided":
            return


def main() -> None:
    results: list[sasbayes.Result] = []
    RunEngine()(run_wrapper(count_until_decided(simulated_detector(), results)))
    print(results[-1])
    if (results[-1].advice.action, results[-1].best.model) != ("decided", "2*sphere"):
        sys.exit("the detector was simulated from two populations")


if __name__ == "__main__":
    main()
