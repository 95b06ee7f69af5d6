"""A rough measure of fighting strength, in which one plain Infantry is 1.

It is the geometric mean of the blows that a force lands and the blows that it takes to destroy, so forces
of like units add up, and the side with more of it usually wins.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bot.games.trektek.model.profiles import Profile

_USUAL_FOE = frozenset({"troop", "ground", "military", "basic"})
_USUAL_OFFENSE = 1
"""Most soldiers have some, by design, training or a hero's aura."""


class Strength(NamedTuple):
    fire: float
    toughness: float
    """For each HP."""


@lru_cache(maxsize=2048)
def punch(profile: Profile) -> Strength:
    if not profile.is_military:
        return Strength(0, 0)
    book = profile.book
    aloft = profile.design.type == "aircraft"
    # Some enemies have Anti-Air, so an aircraft is not given its whole Def.
    defense = book.number("air.defense") - 1 if aloft else profile.defense(_USUAL_FOE).total
    plain = _hits(book.number("combat.hit_on"))
    fire = profile.attacks * _hits(book.number("combat.hit_on") - profile.offense(_USUAL_FOE).total) / plain
    # Extra damage is wasted on the many units that have 1 HP.
    fire *= 1 + 0.3 * (profile.damage(_USUAL_FOE).total - 1) + (0.05 if profile.can("piercing") else 0)
    if profile.can("no_melee"):
        fire *= 0.3
    unsaved = 1 - max(0, min(9, profile.stat("save"))) / 10
    needs = book.number("combat.hit_on") - _USUAL_OFFENSE
    return Strength(fire, _hits(needs) / _hits(needs + defense) / unsaved)


def combined(units: Iterable[tuple[Strength, int]]) -> float:
    """The strength of units that fight together, each with the HP that it has left."""
    fire = toughness = 0.0
    for each, hp in units:
        fire += each.fire
        toughness += each.toughness * max(1, hp)
    return math.sqrt(fire * toughness)


def unit_strength(profile: Profile) -> float:
    return combined([(punch(profile), profile.hp)])


def _hits(needs: int) -> float:
    return (11 - max(2, min(10, needs))) / 10
