"""What a nation makes of its view: who is strong, who is near, and what is in danger."""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache
from statistics import median

from bot.ai.trektek.base.strength import combined, punch
from bot.ai.trektek.base.temperaments import character_of
from bot.games.core.hexes import Hex, axial, distance
from bot.games.trektek.model.content import STOCK_SCHOOLS, Temperament
from bot.games.trektek.model.state import Army, Settlement
from bot.games.trektek.model.view import WorldView

STRIKING_DISTANCE = 4
WAR_RANGE = 14
UNSEEN_SHARE = 0.8
"""Under fog, a nation is taken to have this share of the viewer's strength for each known level."""
_CUT_DOWN = 0.85
"""A war on a runaway goes on until it is this share of the size that caused the alarm."""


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
        self._seen_might: dict[str, float] = {}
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
            profiles = self.view.profiles(army)
            punches = {each: punch(each) for each in set(profiles)}
            units = zip(army.units, profiles, strict=True)
            self._strengths[army.id] = combined(
                [(punches[each], each.hp - unit.wounds) for unit, each in units]
            )
        return self._strengths[army.id]

    def total(self, armies: Iterable[Army]) -> float:
        return sum(map(self.strength, armies))

    def might(self, nation: str) -> float:
        if nation not in self._seen_might:
            self._seen_might[nation] = self.total(self.view.armies_of(nation))
        seen = self._seen_might[nation]
        if self.view.knowledge.sight is None or self.view.friendly(self.me.id, nation):
            return seen
        own = self.total(self.armies) / self.size(self.me.id)
        return max(seen, 3 + UNSEEN_SHARE * own * self.size(nation))

    def size(self, nation: str) -> int:
        """The levels of its known settlements."""
        return sum([place.level for place in self.view.settlements_of(nation)])

    @cached_property
    def runaway(self) -> str:
        """The nation, if any, that has conquered its way far ahead of the region. It may be this one."""
        book, nations = self.book, self.view.state.nations
        region = [self.me.id, *(nation for nation, away in self.neighbours.items() if away <= WAR_RANGE)]
        sizes = {nation: self.size(nation) for nation in region if nations[nation].kind != "native"}
        for nation in sorted(sizes, key=sizes.__getitem__, reverse=True) if len(sizes) > 2 else ():
            conquests = sum(place.founder != nation for place in self.view.settlements_of(nation))
            if conquests >= book.number("computer.runaway_conquests"):
                usual = median(size for other, size in sizes.items() if other != nation)
                alarming = usual * book.number("computer.runaway_percent") / 100
                is_alarming = sizes[nation] >= alarming * (_CUT_DOWN if nation in self.me.at_war else 1)
                return nation if is_alarming else ""
        return ""

    @cached_property
    def foes(self) -> list[Army]:
        return [army for army in self.view.state.armies.values() if self.view.hostile(self.me.id, army.owner)]

    def foes_near(self, at: Hex, radius: int) -> list[Army]:
        reach = self.from_home(at) + radius
        return [
            army for away, army in self._foes_from_home if away <= reach and distance(army.at, at) <= radius
        ]

    @cached_property
    def _foes_from_home(self) -> list[tuple[int, Army]]:
        return [(self.from_home(army.at), army) for army in self.foes]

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
        places = self.view.state.settlements
        farthest_first = sorted(places, key=self._from_home, reverse=True)
        nearest = {places[at].owner: at for at in farthest_first}
        found = [
            (self._from_home(at), owner)
            for owner, at in nearest.items()
            if owner != self.me.id and not self.view.state.nations[owner].out
        ]
        return {owner: away for away, owner in sorted(found)}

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
