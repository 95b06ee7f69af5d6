"""What a nation makes of its view: who is strong, who is near, and what is in danger."""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache

from bot.ai.trektek.base.strength import combined, punch
from bot.ai.trektek.base.temperaments import character_of
from bot.games.core.hexes import Hex, axial, distance
from bot.games.trektek.model.content import STOCK_SCHOOLS, Temperament
from bot.games.trektek.model.state import Army, Settlement
from bot.games.trektek.model.view import WorldView

STRIKING_DISTANCE = 4
UNSEEN_SHARE = 0.8
"""Under fog, a nation is taken to have this share of the viewer's strength for each known level."""


@lru_cache(maxsize=64)
def _distances_from(homes: tuple[Hex, ...]) -> Callable[[Hex], int]:
    """How far a hex is from the nearest of these. A nation asks again after every order and every turn."""
    seats = [axial(home) for home in homes]

    @cache
    def from_home(at: Hex) -> int:
        x, y = axial(at)
        return min([abs(x - a) + abs(y - b) + abs(x - a + y - b) for a, b in seats]) // 2

    return from_home


class Assessment:
    def __init__(self, view: WorldView, temperament: Temperament | None = None) -> None:
        self.view = view
        self.book = view.book
        self.me = view.me
        self.turn = view.state.turn
        self.character = character_of(view.me, temperament)
        self.homes = view.settlements_of(self.me.id)
        self.armies = view.armies_of(self.me.id)
        self._strengths: dict[str, float] = {}
        self._from_home = _distances_from(tuple(home.at for home in self.homes))

    def whim(self, *about: object) -> float:
        """A number from 0 up to 1 that is always the same for this nation and subject."""
        digest = hashlib.blake2b(repr((self.me.name, *about)).encode(), digest_size=4).digest()
        return int.from_bytes(digest) / 2**32

    def every(self, turns: int, *about: object) -> bool:
        """True once in so many turns, at a moment that depends on the subject."""
        return self.turn % turns == int(self.whim(*about) * turns)

    def strength(self, army: Army) -> float:
        if army.id not in self._strengths:
            units = zip(army.units, self.view.profiles(army), strict=True)
            self._strengths[army.id] = combined(
                [(punch(each), each.hp - unit.wounds) for unit, each in units]
            )
        return self._strengths[army.id]

    def total(self, armies: Iterable[Army]) -> float:
        return sum(map(self.strength, armies))

    def might(self, nation: str) -> float:
        seen = self.total(self.view.armies_of(nation))
        if self.view.knowledge.sight is None or self.view.friendly(self.me.id, nation):
            return seen
        levels = sum(settlement.level for settlement in self.holdings.get(nation, ()))
        own = self.total(self.armies) / sum(home.level for home in self.homes)
        return max(seen, 3 + UNSEEN_SHARE * own * levels)

    @cached_property
    def foes(self) -> list[Army]:
        return [army for army in self.view.state.armies.values() if self.view.hostile(self.me.id, army.owner)]

    def foes_near(self, at: Hex, radius: int) -> list[Army]:
        return [army for army in self.foes if distance(army.at, at) <= radius]

    def is_wild(self, army: Army) -> bool:
        return self.view.state.nations[army.owner].kind == "wild"

    def keeps_off(self, army: Army) -> bool:
        """Whether it is no danger to a settlement: ships, and wild monsters, which mostly guard a lair."""
        designs = [self.view.state.designs[unit.design] for unit in army.units]
        cards = [self.book.units.get(design.name) for design in designs if not design.owner]
        return any(design.type == "naval" for design in designs) or (
            self.is_wild(army) and any(card and card.lair for card in cards)
        )

    @cached_property
    def dangers(self) -> dict[Hex, float]:
        """The enemy strength at the gates of each settlement. An army counts against the nearest only."""
        found: dict[Hex, float] = {}
        for army in self.foes:
            away = self.from_home(army.at)
            if away > STRIKING_DISTANCE or (away and self.keeps_off(army)):
                continue
            home = self.nearest_home(army.at)
            # An army that holds or besieges another settlement is a neighbour, until it marches.
            busy = away > 0 and army.at in self.view.state.settlements
            if not busy and (strength := self.strength(army)):
                found[home.at] = found.get(home.at, 0) + strength
        return found

    def nearest_home(self, at: Hex) -> Settlement:
        return min(self.homes, key=lambda home: (distance(home.at, at), home.at))

    def from_home(self, at: Hex) -> int:
        return self._from_home(at)

    @cached_property
    def neighbours(self) -> dict[str, int]:
        """How far off each known nation's nearest settlement is, nearest first."""
        found = [
            (min([self._from_home(place.at) for place in places]), owner)
            for owner, places in self.holdings.items()
            if owner != self.me.id and not self.view.state.nations[owner].out
        ]
        return {owner: away for away, owner in sorted(found)}

    @cached_property
    def holdings(self) -> dict[str, list[Settlement]]:
        """The known settlements, by owner."""
        found: dict[str, list[Settlement]] = {}
        for place in self.view.state.settlements.values():
            found.setdefault(place.owner, []).append(place)
        return found

    @cached_property
    def school(self) -> str:
        """Land, Sea or Air: for a campaign's own school, the one that its doctrines are most like."""
        doctrines = [self.book.doctrines[name] for name in self.me.doctrines]
        if doctrines and doctrines[0].school in STOCK_SCHOOLS:
            return doctrines[0].school
        served = {tag for doctrine in doctrines for effect in doctrine.effects for tag in effect.when}
        if served & {"naval", "warship"}:
            return "Sea"
        return "Air" if served & {"air", "aircraft"} else "Land"
