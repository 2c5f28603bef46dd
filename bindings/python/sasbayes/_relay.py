"""Carries exceptions out of callbacks. ctypes would print them and go on."""

from __future__ import annotations

import contextlib
import signal
import threading
from collections.abc import Iterator
from types import FrameType

from .errors import CallbackError


class Relay:
    """Holds the first exception raised under a call into the library, until that call returns."""

    def __init__(self) -> None:
        self.error: BaseException | None = None
        # C holds only their addresses.
        self.callbacks: list[object] = []

    def record(self, error: BaseException) -> None:
        if self.error is None:
            self.error = error

    @contextlib.contextmanager
    def raising(self) -> Iterator[None]:
        """Raises the recorded exception in place of the library's account of it."""
        try:
            yield
        except CallbackError:
            if self.error is None:
                raise
        if self.error is not None:
            raise self.error

    @contextlib.contextmanager
    def blocking(self) -> Iterator[None]:
        """Surrounds a call that runs callbacks on this thread.

        Python would act on Ctrl-C as a callback is entered, before any `try` in it. So for the
        length of the call, what the handler raises is recorded, and the callbacks stop the run.
        """
        self.error = None
        main = threading.current_thread() is threading.main_thread()
        handler = signal.getsignal(signal.SIGINT) if main and self.callbacks else None
        with self.raising(), contextlib.ExitStack() as stack:
            if callable(handler):

                def defer(number: int, frame: FrameType | None) -> None:
                    try:
                        handler(number, frame)
                    except BaseException as error:
                        self.record(error)

                stack.callback(signal.signal, signal.SIGINT, handler)
                signal.signal(signal.SIGINT, defer)
            yield
