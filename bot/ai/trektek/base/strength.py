"""A rough measure of fighting strength, in which one plain Infantry is 1.

It is the geometric mean of the blows that a force lands and the blows that it takes to destroy, so forces
of like units add up, and the side with more of it usually wins.
"""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bot.games.trektek.model.profiles import Profile

_USUAL_FOE = frozenset({"troop", "ground", "military", "basic"})
_USUAL_OFFENSE = 1
"""Most soldiers have some, by design, training or a hero's aura."""


class Strength(NamedTuple):
    fire: float
    toughness: float
    """For each HP."""


_punches: WeakKeyDictionary[Profile, Strength] = WeakKeyDictionary()


def punch(profile: Profile) -> Strength:
    known = _punches.get(profile)
    if known is None:
        known = _punches[profile] = _punch(profile)
    return known


def _punch(profile: Profile) -> Strength:
    if not profile.is_military:
        return Strength(0, 0)
    book = profile.book
    hit_on = book.number("combat.hit_on")
    offense = profile.stat("offense", profile.base_offense, _USUAL_FOE)
    defense = profile.stat("defense", profile.base_defense, _USUAL_FOE)
    if profile.design.type == "aircraft":
        defense = book.number("air.defense") - 1  # Some enemies have Anti-Air.
    fire = profile.attacks * _hits(hit_on - offense) / _hits(hit_on)
    # Extra damage is wasted on the many units that have 1 HP.
    damage = max(1, profile.stat("damage", book.number("combat.damage"), _USUAL_FOE))
    fire *= 1 + 0.3 * (damage - 1) + (0.05 if profile.can("piercing") else 0)
    if profile.can("no_melee"):
        fire *= 0.3
    unsaved = 1 - max(0, min(9, profile.stat("save"))) / 10
    needs = hit_on - _USUAL_OFFENSE
    return Strength(fire, _hits(needs) / _hits(needs + defense) / unsaved)


def combined(units: Iterable[tuple[Strength, int]]) -> float:
    """The strength of units that fight together, each with the HP that it has left."""
    fire = toughness = 0.0
    for each, hp in units:
        fire += each.fire
        toughness += each.toughness * hp if hp > 1 else each.toughness
    return math.sqrt(fire * toughness)


def unit_strength(profile: Profile) -> float:
    return combined([(punch(profile), profile.hp)])


@cache
def _hits(needs: int) -> float:
    return (11 - max(2, min(10, needs))) / 10
