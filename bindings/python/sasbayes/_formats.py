"""Numbers and units as people read them, for the pictures and the pages."""

import re

UNKNOWN = "?"


def unit(text: str | None) -> str:
    """A result's unit, with Angstrom and powers typeset."""
    return re.sub(r"\bA\b", "Å", text or "").replace("^2", "²").replace("^3", "³")


def labelled(name: str, in_unit: str | None) -> str:
    return f"{name} ({unit(in_unit)})" if in_unit else name


def number(value: float | None, form: str = ".4g") -> str:
    if value is None:
        return UNKNOWN
    text = format(value, form)
    return f"{float(text):g}" if "e+" in text else text  # 2310, not 2.31e+03


def rounded(text: str) -> str:
    """Text, such as a prior's, with its long numbers cut to four digits."""
    return re.sub(r"\d+\.\d{5,}(e[-+]?\d+)?", lambda match: number(float(match[0])), text)


def percent(probability: float | None) -> str:
    """Never 0% or 100%: no finite run is that sure."""
    if probability is None:
        return UNKNOWN
    if probability < 0.001:
        return "<0.1%"
    return ">99.9%" if probability > 0.999 else f"{probability:.1%}"
