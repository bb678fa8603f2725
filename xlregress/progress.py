"""Lets long work say how far it is, without knowing who is watching."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, float], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def advance(step: str, fraction: float = 0.0) -> None:
    """Say that `step` is this far done. A watcher cancels the work by raising here."""
    if watcher := _watcher.get():
        watcher(step, fraction)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
