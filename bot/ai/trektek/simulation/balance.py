"""Whether a series was one of real games: fought over, grown to every tier, and open to any government."""

import math
from collections.abc import Mapping
from typing import Any

_BY_LUCK = 0.05
"""How often a series of evenly matched governments may be called unfair."""


def shortfalls(games: int, balance: Mapping[str, Any]) -> list[str]:
    found = [
        f"{name.replace('_', ' ')}: only {count} of {games}"
        for name, count in balance.items()
        if name.startswith("games_with") and 2 * count <= games
    ]
    governments = balance["governments"]
    for name, row in governments.items():
        luck = _at_least(math.floor(row["wins"]), row["played"], row["share"] / row["played"])
        if luck < _BY_LUCK / len(governments):
            found.append(f"{name} won {row['wins']:g} games, where its share is {row['share']:g}")
    return found


def _at_least(wins: int, seats: int, chance: float) -> float:
    """The chance of so many wins or more, by luck alone."""
    return 1 - sum(math.comb(seats, n) * chance**n * (1 - chance) ** (seats - n) for n in range(wins))
