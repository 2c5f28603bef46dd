"""Runs one job on many inputs with Dask distributed."""

from __future__ import annotations

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from typing import TYPE_CHECKING, Any, TypeVar

from ._progress import Progress, Reporter

if TYPE_CHECKING:
    from distributed import Client

Output = TypeVar("Output")

# A worker may run tasks on several threads, which a user's shape need not be fit for.
_ALONE = threading.Lock()


def _attempt(job: Callable[[Any], Output], thread_safe: bool, item: object) -> Output | Exception:
    try:
        with contextlib.nullcontext() if thread_safe else _ALONE:
            return job(item)
    except Exception as error:
        return error


@contextlib.contextmanager
def _local_client() -> Iterator[Client]:
    """One worker in this process, with a thread per core, as the library releases the GIL."""
    from distributed import Client, LocalCluster

    # A scheduler runs any code that it is sent, so other users of the machine are kept out by TLS.
    with (
        LocalCluster(
            n_workers=1,
            processes=False,
            protocol="tls://",
            host="127.0.0.1",
            security=True,
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            memory_limit=None,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def run(
    job: Callable[[Any], Output],
    items: Sequence[object],
    client: Client | None,
    progress: Progress,
    thread_safe: bool,
) -> list[Output | Exception]:
    """Each item's output or exception, in order. Dask redoes what a lost worker had."""
    from distributed import KilledWorker, as_completed

    outputs: list[Output | Exception] = [CancelledError("cancelled") for _ in items]
    with contextlib.ExitStack() as stack:
        reporter = stack.enter_context(contextlib.closing(Reporter(progress)))
        if client is None:
            client = stack.enter_context(_local_client())
        task = functools.partial(_attempt, job, thread_safe)
        futures = client.map(task, items, pure=False, key="sasbayes")
        waiting = {future: index for index, future in enumerate(futures)}
        del futures  # so that the workers forget each output once it is here
        stack.callback(lambda: client.cancel(list(waiting)))
        for future in as_completed(list(waiting), loop=client.loop):
            index = waiting.pop(future)
            try:
                outputs[index] = future.result()
            except KilledWorker as error:
                outputs[index] = error
            if reporter(1 - len(waiting) / len(items)):
                break
    return outputs
