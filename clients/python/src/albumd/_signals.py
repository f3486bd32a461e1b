"""Stopping workers in good order when the process is asked to end."""

import asyncio
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_stop_each: set[Callable[[], object]] = set()


def _on_sigterm(*_: object) -> None:
    for stop in _stop_each:
        stop()


@contextmanager
def stop_on_sigterm() -> Iterator[asyncio.Event]:
    """An event that SIGTERM sets, unless the program has a handler of its own for that."""
    event, loop = asyncio.Event(), asyncio.get_running_loop()
    is_free = signal.getsignal(signal.SIGTERM) in (signal.SIG_DFL, _on_sigterm)
    if not is_free or threading.current_thread() is not threading.main_thread():
        yield event
        return

    def stop() -> None:
        loop.call_soon_threadsafe(event.set)

    _stop_each.add(stop)
    signal.signal(signal.SIGTERM, _on_sigterm)
    try:
        yield event
    finally:
        _stop_each.remove(stop)
        if not _stop_each and signal.getsignal(signal.SIGTERM) is _on_sigterm:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
