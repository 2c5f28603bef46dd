"""Any sasmodels model as a user's shape."""

from __future__ import annotations

import math
import re
from typing import TYPE_CHECKING, Any

import numpy as np

from .errors import ModelError
from .shape import Shape, ShapeParameter

if TYPE_CHECKING:
    from ._library import Array

Choice = float | str | tuple[float, float]

_LENGTH_POWERS = {"Ang": 1, "1/Ang": -1}
_PURE_NUMBER = ("", "none")
# The range of an inner contrast, in units of the first.
_CONTRAST_RATIO = 5.0
# A pure number without limits ranges up to this multiple of its default.
_UNBOUNDED_REACH = 3.0
_DISTRIBUTION_NODES = 35  # SasView's own default
_KERNELS_KEPT = 64  # one for each curve of a joint fit


class _Kernel:
    """Calls a sasmodels kernel. It pickles without the compiled parts."""

    def __init__(self, model: str, constants: dict[str, Any]) -> None:
        self._name, self._constants = model, constants
        self._model: Any = None
        self._kernels: dict[bytes, Any] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return _Kernel, (self._name, self._constants)

    def __call__(self, q: Array, /, **values: float) -> Any:
        from sasmodels.core import load_model
        from sasmodels.direct_model import call_kernel

        if self._model is None:
            self._model = load_model(self._name, dtype="double", platform="dll")
        if (key := q.tobytes()) not in self._kernels:
            if len(self._kernels) == _KERNELS_KEPT:
                self._kernels.clear()
            self._kernels[key] = self._model.make_kernel([q])
        with np.errstate(all="ignore"):
            intensity = call_kernel(self._kernels[key], {**self._constants, **values})
        # Outside their domain most kernels give zeros, but a few give NaN, which would end the run.
        return intensity if np.isfinite(intensity).all() else np.zeros_like(q)


def _parameter(choice: float | tuple[float, float], value: float, power: int) -> ShapeParameter:
    lower, upper = choice if isinstance(choice, tuple) else (choice, choice)
    return ShapeParameter(min(max(value, lower), upper), lower, upper, power)


def _default(parameter: Any) -> float | tuple[float, float]:
    lower, upper = parameter.limits
    if parameter.units in _LENGTH_POWERS:
        return max(lower, 0.0), upper
    if parameter.is_control or parameter.choices or parameter.units.lower() not in _PURE_NUMBER:
        return float(parameter.default)
    reach = _UNBOUNDED_REACH * (abs(parameter.default) or 1.0)
    if math.isinf(lower):
        lower = -reach if parameter.default <= 0 else 0.0
    return lower, reach if math.isinf(upper) else upper


def _contrasts(slds: list[str]) -> dict[str, Choice]:
    """As for the built-in shapes, one contrast is 1, so that `scale` alone carries its size."""
    solvents = [name for name in slds if "sol" in name]
    others = [name for name in slds if name not in solvents]
    if len(solvents) != 1 or not others:
        return {}
    ratios = dict.fromkeys(others[1:], (-_CONTRAST_RATIO, _CONTRAST_RATIO))
    return {solvents[0]: 0.0, others[0]: 1.0, **ratios}


def _shaping_parameters(info: Any, choices: dict[str, Choice]) -> dict[str, Any]:
    """Those that act on a 1-D curve, but for scale and background."""
    listed = {parameter.name: parameter for parameter in info.parameters.call_parameters}
    unused = {"scale", "background"}
    for name, parameter in listed.items():
        if parameter.is_control:
            control = choices.get(name, parameter.default)
            if not isinstance(control, int | float):
                raise ModelError(f"{name} sets the form of {info.name}, so it must be one number")
            unused.update(info.get_hidden_parameters(int(control)))
    mode = listed.get("radius_effective_mode")
    if mode is not None and choices.get(mode.name, mode.default):
        unused.add("radius_effective")  # it follows from the shape
    return {
        name: parameter
        for name, parameter in listed.items()
        if name not in unused and parameter.type not in ("magnetic", "orientation")
    }


def from_sasmodels(model: str, /, name: str | None = None, **choices: Choice) -> Shape:
    """A sasmodels model, such as "barbell", "sphere@hayter_msa" or a plugin's path, as a shape.

    Each keyword fixes a parameter at a number, or frees it over a `(lower, upper)` range, in
    sasmodels' units. `radius_pd=(0, 0.3), radius_pd_type="lognormal"` adds a size distribution.
    """
    from sasmodels.core import load_model_info

    try:
        info = load_model_info(model)
    except ImportError as error:
        raise ModelError(f"sasmodels cannot load {model!r}: {error}") from error
    listed = _shaping_parameters(info, choices)
    contrasts = _contrasts([key for key, each in listed.items() if each.type == "sld"])
    if contrasts.keys() & choices.keys():
        contrasts = {}
    parameters = {}
    constants: dict[str, Any] = {"scale": 1.0, "background": 0.0}
    defaults = {key: _default(each) for key, each in listed.items()}
    for key, choice in {**defaults, **contrasts, **choices}.items():
        size, distributed, detail = key.partition("_pd")
        if key in listed and not isinstance(choice, str):
            power = _LENGTH_POWERS.get(listed[key].units, 0)
            parameters[key] = _parameter(choice, listed[key].default, power)
        elif not (distributed and size in listed and listed[size].polydisperse):
            raise ModelError(
                f"{info.name} cannot take {key}={choice!r}; it has {', '.join(listed)}"
            )
        elif detail or isinstance(choice, str):
            constants[key] = choice
        else:
            parameters[key] = _parameter(choice, 0.1, 0)
            constants.setdefault(f"{key}_n", _DISTRIBUTION_NODES)
    name = name or "sasmodels_" + re.sub(r"\W+", "_", info.id).strip("_")
    return Shape(name, _Kernel(model, constants), parameters)
