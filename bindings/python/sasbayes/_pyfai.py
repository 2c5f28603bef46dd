"""Takes Poisson counts from a pyFAI integration, where it holds any.

Without pixel splitting or dark subtraction each photon goes whole into one bin. `sum_signal` is
then a sum of Poisson counts, and every other correction is in `sum_normalization`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from .errors import DataError

if TYPE_CHECKING:
    from ._library import Array

_UNITS: dict[str, Literal["1/A", "1/nm"]] = {"q_A^-1": "1/A", "q_nm^-1": "1/nm"}


def _objection(integrated: Any) -> str | None:
    """Why the sums are not Poisson counts with their exposure, if they are not."""
    called = str(integrated.method_called)
    if called != "integrate1d_ng":
        return f"it comes from {called}; use integrate1d, which keeps every count"
    if integrated.method.split_lower != "no":
        return "its pixels were split between bins; use method=('no', 'csr', 'cython')"
    if integrated.has_dark_correction:
        return "a dark image was subtracted"
    if not integrated.weighted_average:
        return "its pixels were corrected before they were summed (weighted_average is off)"
    signal = integrated.sum_signal
    if np.any(signal < 0):
        return "it has negative sums; mask the detector's gaps and bad pixels"
    if np.any(signal != np.rint(signal)):
        return "its sums are not whole numbers, so the image does not hold photon counts"
    return None


def counts_of(integrated: Any) -> tuple[Array, Array, Array, Literal["1/A", "1/nm"]]:
    """The q, counts and exposure of the bins that have pixels, and the q unit."""
    if not all(hasattr(integrated, name) for name in ("radial", "method_called")):
        raise TypeError(f"expected the result of integrate1d, not {type(integrated).__name__}")
    if np.ndim(integrated.intensity) != 1:
        raise DataError("this pyFAI result is 2-D; use integrate1d")
    if (unit := _UNITS.get(str(integrated.unit))) is None:
        raise DataError(f"this pyFAI result is in {integrated.unit}; use q_nm^-1 or q_A^-1")
    if objection := _objection(integrated):
        raise DataError(f"this pyFAI result does not hold Poisson counts: {objection}")
    used = (integrated.count > 0) & (integrated.radial > 0)
    sums = integrated.sum_signal[used], integrated.sum_normalization[used]
    return integrated.radial[used], *sums, unit
