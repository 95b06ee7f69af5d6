"""Keeping the garbage collector out of the way of orders."""

import gc

_YOUNG_OBJECTS = 4_000


def quieten_collector() -> None:
    """Call once, when a process that will run the bot has imported it.

    A full collection walks all of discord.py and SQLAlchemy, which takes longer than an order may. They
    never become garbage, so they are set aside. And one order's copies of the world are thousands of objects
    that are freed as it ends, which the default threshold would walk several times first.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
