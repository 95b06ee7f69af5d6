"""Sparing the rules the garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Worlds, views and plans hold no cycles and are soon dropped, so walking them is work wasted."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
