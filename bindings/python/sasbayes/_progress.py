"""Progress as a callback or a tqdm bar."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from typing import Any

# None shows a bar on a terminal or in a notebook. A function gets the fraction done, and cancels
# the run by returning True.
Progress = bool | Callable[[float], object] | None

_QUIET_SECONDS = 1.0


class Reporter:
    """Passes on the fraction done, and says whether to cancel."""

    def __init__(self, progress: Progress) -> None:
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise TypeError(f"progress must be a bool or a function, not {type(progress).__name__}")
        self._progress = progress
        self._bar: Any = None
        self._started = time.monotonic()

    def _wants_bar(self) -> bool:
        if self._progress is not None:
            return bool(self._progress)
        # A short run pays for no bar, nor for importing tqdm.
        if time.monotonic() - self._started < _QUIET_SECONDS:
            return False
        return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())

    def __call__(self, fraction: float) -> bool:
        if callable(self._progress):
            return bool(self._progress(fraction))
        if self._bar is None and self._wants_bar():
            from tqdm.auto import tqdm

            layout = "sasbayes {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
            self._bar = tqdm(total=1.0, initial=fraction, bar_format=layout, leave=False)
        if self._bar is not None:
            self._bar.update(fraction - self._bar.n)
        return False

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
