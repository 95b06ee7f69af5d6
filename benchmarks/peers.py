"""Two pure-Python engines of other games, timed in the same run. They are yardsticks and no more.

They are imported where they are used, since only `scripts/benchmark` installs them.
"""

import gc
import random
from importlib.metadata import version

from benchmarks.measuring import Tally

_PHASES = 50


def named(peer: str) -> str:
    return f"`{peer}` {version(peer)}"


def play_diplomacy(tally: Tally, seed: int) -> None:
    """Random legal orders on the standard map. Only `process()` is timed, and orders are counted."""
    from diplomacy import Game

    gc.collect()
    game, chance = Game(), random.Random(seed)
    for _ in range(_PHASES):
        possible, given = game.get_all_possible_orders(), 0
        for power in game.powers:
            places = sorted(game.get_orderable_locations(power))
            orders = [chance.choice(sorted(possible[place])) for place in places if possible[place]]
            game.set_orders(power, orders)
            given += len(orders)
        with tally.timing():
            game.process()
        tally.count += given


def play_catanatron(tally: Tally, seed: int) -> None:
    """A whole game of four random players. Each action lists the legal ones that follow it."""
    from catanatron import Color, Game, RandomPlayer

    gc.collect()
    game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
    with tally.timing():
        game.play()
    tally.count += len(game.state.actions)
