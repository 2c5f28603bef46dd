"""A sasbayes expression as sasmodels computes it, for the benchmark and the tests."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sasmodels import core
from sasmodels.direct_model import call_kernel

Array = NDArray[np.float64]


@cache
def load(name: str) -> Any:
    return core.load_model(name, dtype="double", platform="dll")


def peer_curve(
    expression: str,
    values: Mapping[str, float],
    q: Array,
    *,
    nodes: int = 35,
    widths: float = 3,
) -> Callable[[], Array]:
    """The unsmeared I(q). A distribution has `nodes` sizes within `widths` of its centre."""
    model = load(re.sub(r"\(.*\)", "", expression))
    settings: dict[str, float | str] = {"scale": 1, "background": 0, **values}
    for size, distribution in re.findall(r"(\w+)~(\w+)", expression):
        settings[f"{size}_pd_type"] = distribution
        settings[f"{size}_pd_n"] = nodes
        settings[f"{size}_pd_nsigma"] = widths
    if "@" in expression:
        settings["radius_effective_mode"] = 0 if values.get("radius_effective") else 1
    kernel = model.make_kernel([q])
    return lambda: call_kernel(kernel, dict(settings))
