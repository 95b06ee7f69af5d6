"""A state with its effects worked out: the stats of every nation, settlement and unit."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain, compress
from operator import attrgetter
from typing import NamedTuple

from bot.games.core.effects import NO_TAGS, EffectSet, Modifier, Tags, Value
from bot.games.core.hexes import Hex
from bot.games.trektek.model.effect_sources import EffectSources, Gear, Kind, kind_of, pooled
from bot.games.trektek.model.profiles import Profile
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.state import Army, Design, Settlement, State
from bot.games.trektek.model.state_index import StateIndex
from bot.games.trektek.model.vocabulary import STATS

_Outfit = tuple[Gear, tuple[Modifier, ...]]
"""With the auras of the unit's army."""
_NationSheets = tuple[tuple[Modifier, ...], EffectSet, dict[tuple[Modifier, ...], EffectSet]]
_STAT = attrgetter("stat")
_UNIT_STATS = frozenset(name for name, stat in STATS.items() if stat.subject == "unit")
_MOST_SHARED = 250
"""Kinds of hex whose profiles are kept for other views. A full garbage collection walks them all."""


class _NationEffects(NamedTuple):
    """What bears on everything that a nation has."""

    modifiers: tuple[Modifier, ...]
    counts: dict[str, int]
    tags: Tags
    on_units: tuple[Modifier, ...]
    """Leaving out what no unit feels, such as a Market, lets more hexes and turns share their profiles."""
    sheet: EffectSet
    local_sheets: dict[tuple[Modifier, ...], EffectSet]
    """Its sheet with what a settlement adds."""


class _HexEffects(NamedTuple):
    """What bears on every unit of one nation in one hex, and the profiles worked out under it."""

    sheet: EffectSet
    counts: dict[str, int]
    tags: Tags
    profiles: dict[_Outfit, Profile]
    sheets: dict[_Outfit, EffectSet]
    """Shared with those that differ only in their tags."""


class World(StateIndex):
    """A `StateIndex` that also works out every stat from its effects. It is what the rules read.

    It holds every secret, unless it is a `WorldView`. Only its `State` is saved.

    Derived values are cached: call `changed` after altering anything that effects or borders depend on.
    A settlement is added, removed or given a new owner through `put_settlement` or `remove_settlement`.

    A design never changes once it is in the state, and neither does the rulebook.
    """

    def __init__(self, state: State, book: Rulebook) -> None:
        super().__init__(state, book)
        self._governments: Counter[str] | None = None
        self._nation_effects: dict[str, _NationEffects] = {}
        self._hex_effects: dict[str, dict[Hex, _HexEffects]] = {}
        self._stats: dict[str, set[str]] = {}
        # These are keyed by all that they depend on, so they outlast any change.
        self._alike: dict[object, _HexEffects] = {}
        self._sheets: dict[object, dict[_Outfit, EffectSet]] = {}
        self._nation_sheets: dict[object, _NationSheets] = {}
        self._sources = EffectSources(book)
        self._most_shared: float = _MOST_SHARED

    def changed(self, *nations: str) -> None:
        super().changed(*nations)
        self._governments = None
        if not nations:
            self._nation_effects.clear()
            self._hex_effects.clear()
            self._stats.clear()
        for nation in nations:
            self._nation_effects.pop(nation, None)
            for friend in (nation, *self.state.nations[nation].allies):  # Its settlements serve them too.
                self._hex_effects.pop(friend, None)
                self._stats.pop(friend, None)

    def adopt(self, other: "World") -> None:
        """Take over what was derived from the same facts. Call `changed` for any nation that differs."""
        self._adopt_index(other)
        self.share_profiles(other)
        self._nation_effects, self._stats = other._nation_effects.copy(), other._stats.copy()
        self._hex_effects = {nation: known.copy() for nation, known in other._hex_effects.copy().items()}

    def share_profiles(self, other: "World") -> None:
        """Save working out again what a world with the same rulebook already has."""
        other._limit_shared()
        self._alike, self._sheets, self._nation_sheets = other._alike, other._sheets, other._nation_sheets
        self._sources, self._most_shared = other._sources, other._most_shared

    def _take_profiles(self, other: "World") -> None:
        """For a world that is soon dropped, and so keeps any number. The other is left with none."""
        self._alike, self._sheets, self._nation_sheets = other._alike, other._sheets, other._nation_sheets
        self._sources, self._most_shared = other._sources, math.inf
        other._alike, other._sheets, other._nation_sheets = {}, {}, {}
        other._sources = EffectSources(other.book)

    def _limit_shared(self) -> None:
        if len(self._alike) + len(self._nation_sheets) > self._most_shared:
            self._alike, self._sheets, self._nation_sheets = {}, {}, {}

    def may_have(self, nation: str, stat: str) -> bool:
        """False if no effect could change this stat for any of its units, which saves asking each."""
        if nation not in self._stats:
            modifiers, fielded = list(self._nationwide(nation).modifiers), self._fielded(nation)
            modifiers += pooled(share for gear in fielded for share in gear.to_army)
            for friend in (nation, *self.state.nations[nation].allies):
                for settlement in self.settlements_of(friend):
                    modifiers += self._sources.of_settlement(settlement, "bearer")
            stats = {effect.stat for modifier in modifiers for effect in modifier.effects}
            self._stats[nation] = stats.union(*[gear.own.stats | gear.carried.stats for gear in fielded])
        return stat in self._stats[nation]

    def national(self, nation: str, stat: str, base: int = 0, against: Tags = NO_TAGS) -> Value:
        nationwide = self._nationwide(nation)
        return nationwide.sheet.value(stat, base, nationwide.tags, against)

    def knows(self, nation: str) -> bool:
        """Whether it holds the nation's secrets. Orders that run on it change no other nation's things."""
        return True

    def opens_troops(self, nation: str) -> bool:
        """Whether others may recruit its troop designs (TREK-97)."""
        nationwide = self._nationwide(nation)
        return "open_troops" in nationwide.sheet.stats and self.national(nation, "open_troops").total > 0

    def teachers_of(self, nation: str, among: Iterable[str]) -> set[str]:
        """Those of these nations whose troop designs it may recruit (TREK-94, TREK-97)."""
        anarchist, nations = self.national(nation, "recruits_rebels").total > 0, self.state.nations
        return {
            other
            for other in among
            if (self.opens_troops(other) or (anarchist and self.in_disorder(other)))
            and other != nation
            and not nations[other].out
            and nations[other].kind != "wild"
            and self.in_contact(nation, other)
        }

    def local(self, settlement: Settlement, stat: str, base: int = 0, against: Tags = NO_TAGS) -> Value:
        nationwide = self._nationwide(settlement.owner)
        borne = tuple(self._sources.of_settlement(settlement, "bearer"))
        sheet = nationwide.local_sheets.get(borne)
        if sheet is None:
            sheet = EffectSet.joined((nationwide.sheet, EffectSet(borne)), nationwide.counts)
            nationwide.local_sheets[borne] = sheet
        if stat not in sheet.stats:
            return Value(base)
        return sheet.value(stat, base, self.settlement_tags(settlement), against)

    def settlement_tags(self, settlement: Settlement) -> Tags:
        is_capital = self.state.nations[settlement.owner].capital == settlement.at
        facts = (True, is_capital, settlement.subjected, settlement.happiness < 0, settlement.order < 0)
        held = compress(("home", "capital", "subjected", "unhappy", "unruly"), facts)
        return self._nationwide(settlement.owner).tags.union(self.map.tags(settlement.at), held)

    def profile(self, nation: str, design: str, at: Hex = 0) -> Profile:
        """A design as this nation fields it: on paper, or in the hex `at`."""
        return self._profile(self._in_hex(nation, at), self._sources.of_unit(self.state.designs[design]), ())

    def draft(self, nation: str, design: Design) -> Profile:
        """A design that is not in the state yet."""
        on_paper = self._in_hex(nation, 0)
        own = EffectSet(self._sources.of_design(design, "bearer"))
        sheet = EffectSet.joined((own, on_paper.sheet), on_paper.counts)
        return Profile(self.book, design, sheet, on_paper.tags)

    def plain(self, design: Design) -> Profile:
        """A design under no nation's effects, by which those of several nations can be compared."""
        if (bare := self._alike.get(None)) is None:
            bare = self._alike[None] = _HexEffects(EffectSet(()), {}, NO_TAGS, {}, {})
        return self._profile(bare, self._sources.of_unit(design), ())

    def profiles(self, army: Army) -> list[Profile]:
        """Each of the army's units as it stands now, with items, advancements, auras and its hex."""
        in_hex, kinds = self._in_hex(army.owner, army.at), list(map(kind_of, army.units))
        gears = self._gears(kinds)
        shares = [share for gear in gears.values() for share in gear.to_army]
        # Two bearers of one aura do not add up (TREK-25).
        auras = tuple({aura.source: aura for aura in pooled(shares)}.values()) if shares else ()
        profiles = {kind: self._profile(in_hex, gear, auras) for kind, gear in gears.items()}
        return list(map(profiles.__getitem__, kinds))

    def military(self, army: Army) -> int:
        designs = [unit.design for unit in army.units]
        return sum(designs.count(each) for each in set(designs) if self.profile(army.owner, each).is_military)

    def is_aground(self, army: Army, profile: Profile) -> bool:
        """A ship left on land, in no friendly port, can be struck but cannot fight (TREK-19)."""
        return profile.is_naval and not self.map.is_water(army.at) and not self.shelters(army.at, army.owner)

    def besieging(self, army: Army) -> list[Profile]:
        """The units that count for or against a siege of the army's hex."""
        return [each for each in self.profiles(army) if each.is_military and not self.is_aground(army, each)]

    def besiegers(self, settlement: Settlement, stack: list[Army] | None = None) -> list[Army]:
        """The armies that besiege it (TREK-77). `stack` saves looking up who is in its hex."""
        if self.is_sheltered(settlement):
            return []
        owner, present = settlement.owner, self.armies_at(settlement.at) if stack is None else stack
        enemies = [army for army in present if self.hostile(owner, army.owner) and self.besieging(army)]
        # An ally of both sides takes no part in their fight, so it is no defender.
        defended = any(
            self.friendly(owner, army.owner)
            and not self.friendly(enemy.owner, army.owner)
            and self.besieging(army)
            for enemy in enemies
            for army in present
        )
        return [] if defended else enemies

    def unbesieged(self, nation: str) -> list[Settlement]:
        homes = self.settlements_of(nation)
        stacks = self.stacks({home.at for home in homes})
        return [home for home in homes if not self.besiegers(home, stacks.get(home.at, []))]

    def _gears(self, kinds: Iterable[Kind]) -> dict[Kind, Gear]:
        designs, of_unit = self.state.designs, self._sources.of_unit
        return {kind: of_unit(designs[kind[0]], kind[1], kind[2]) for kind in set(kinds)}

    def _fielded(self, nation: str) -> Collection[Gear]:
        units = chain.from_iterable([army.units for army in self.armies_of(nation)])
        return self._gears(map(kind_of, units)).values()

    def _profile(self, in_hex: _HexEffects, gear: Gear, auras: tuple[Modifier, ...]) -> Profile:
        key = (gear, auras)
        profile = in_hex.profiles.get(key)
        if profile is None:
            if key not in in_hex.sheets:
                parts = [gear.own, in_hex.sheet, gear.carried]
                if auras:
                    parts.append(EffectSet(auras))
                in_hex.sheets[key] = EffectSet.joined(parts, in_hex.counts)
            profile = in_hex.profiles[key] = Profile(self.book, gear.design, in_hex.sheets[key], in_hex.tags)
        return profile

    def _in_hex(self, nation: str, at: Hex) -> _HexEffects:
        known = self._hex_effects.setdefault(nation, {})
        if at not in known:
            nationwide = self._nationwide(nation)
            modifiers = nationwide.on_units
            tags = nationwide.tags | self.map.tags(at) if at else nationwide.tags
            if self.shelters(at, nation):
                home = self.state.settlements[at]
                modifiers += _on_units(self._sources.of_settlement(home, "bearer"))
                tags |= self.settlement_tags(home) - {"at_war", "holy_war"}
            effects = (modifiers, *nationwide.counts.values())
            in_hex = self._alike.get((effects, tags))
            if in_hex is None:
                sheets = self._sheets.setdefault(effects, {})
                in_hex = self._alike[effects, tags] = _HexEffects(
                    EffectSet(modifiers), nationwide.counts, tags, {}, sheets
                )
            known[at] = in_hex
        return known[at]

    def _nationwide(self, nation_id: str) -> _NationEffects:
        if nation_id not in self._nation_effects:
            nation = self.state.nations[nation_id]
            modifiers, settlements = self._sources.of_nation(nation), self.settlements_of(nation_id)
            for settlement in settlements:
                modifiers += self._sources.of_settlement(settlement, "nation")
            modifiers += pooled([share for gear in self._fielded(nation_id) for share in gear.to_nation])
            self._governments = self._governments or Counter(
                [each.government for each in self.state.nations.values() if not each.out]
            )
            counts = {
                "settlements": len(settlements),
                "allies": len(nation.allies),
                "converted": self.converts(nation_id),
                "fellows": self._governments[nation.government] - (0 if nation.out else 1),
            }
            tags = frozenset(tag for tag in ("at_war", "holy_war") if getattr(nation, tag))
            effects = tuple(modifiers)
            sheets = self._nation_sheets.get(key := (effects, *counts.values()))
            if sheets is None:
                sheets = self._nation_sheets[key] = _on_units(effects), EffectSet(effects, counts), {}
            self._nation_effects[nation_id] = _NationEffects(effects, counts, tags, *sheets)
        return self._nation_effects[nation_id]


def _on_units(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    return tuple([each for each in modifiers if not _UNIT_STATS.isdisjoint(map(_STAT, each.effects))])
