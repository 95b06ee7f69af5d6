"""A state with its effects worked out: the stats of every nation, settlement and unit."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import NamedTuple

from bot.games.core.effects import NO_TAGS, EffectSet, Modifier, Tags, Value, scoped
from bot.games.core.hexes import Hex
from bot.games.trektek.model.profiles import Profile, design_modifiers, unit_sheet
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.state import Army, Design, Nation, Settlement, State, Unit
from bot.games.trektek.model.state_index import StateIndex
from bot.games.trektek.model.vocabulary import STATS

_Source = tuple[str, str]
"""A table of the rulebook, or "design", and a name in it."""
_Sources = tuple[_Source, ...]
_Outfit = tuple[int, _Sources, _Sources]
"""A design's identity, a unit's own kit, and the auras of its army."""
_Kind = tuple[str, tuple[str, ...], tuple[str, ...]]
"""A unit's design, items and advancements. An army has many units, and few kinds."""
_NationSheets = tuple[EffectSet, dict[tuple[Modifier, ...], EffectSet]]
_NAME = attrgetter("name")
_MOST_SHARED = 250
"""Kinds of hex whose profiles are kept for other views. A full garbage collection walks them all."""


class _NationEffects(NamedTuple):
    """What bears on everything that a nation has."""

    modifiers: tuple[Modifier, ...]
    counts: dict[str, int]
    tags: Tags
    fielded: list[_Source]
    sheet: EffectSet
    local_sheets: dict[tuple[Modifier, ...], EffectSet]
    """Its sheet with what a settlement adds."""


class _HexEffects(NamedTuple):
    """What bears on every unit of one nation in one hex, and the profiles worked out under it."""

    modifiers: tuple[Modifier, ...]
    counts: dict[str, int]
    tags: Tags
    profiles: dict[_Outfit, Profile]
    sheets: dict[_Outfit, EffectSet]
    """Shared with those that differ only in their tags."""


class _Census(NamedTuple):
    """What every nation needs to count, in one pass for them all."""

    settlements: dict[str, list[Settlement]]
    governments: Counter[str]
    """Of the nations that are not out."""


class Outsides(NamedTuple):
    """Nations and their things as a foreigner sees them, which is the same for every foreigner."""

    nations: dict[str, Nation]
    settlements: dict[Hex, Settlement]
    armies: dict[str, Army]


class World(StateIndex):
    """A `StateIndex` that also works out every stat from its effects. It is what the rules read.

    It holds every secret, unless it is a `WorldView`. Only its `State` is saved.

    Derived values are cached: call `changed` after altering anything that effects or borders depend on.

    A design never changes once it is in the state, and neither does the rulebook.
    """

    def __init__(self, state: State, book: Rulebook) -> None:
        super().__init__(state, book)
        self._census: _Census | None = None
        self._nation_effects: dict[str, _NationEffects] = {}
        self._hex_effects: dict[str, dict[Hex, _HexEffects]] = {}
        self._stats: dict[str, set[str]] = {}
        # These are keyed by all that they depend on, so they outlast any change.
        self._alike: dict[object, _HexEffects] = {}
        self._sheets: dict[object, dict[_Outfit, EffectSet]] = {}
        self._nation_sheets: dict[object, _NationSheets] = {}
        self._expanded: dict[tuple[_Source, str], list[Modifier]] = {}
        self._designed: dict[tuple[int, str], tuple[Design, list[Modifier]]] = {}
        """By a design's identity, which no other can take while it is held here."""
        self._built: dict[object, list[Modifier]] = {}
        self._keeps_all = False
        self.outsides: Outsides | None = None
        """Kept only during `many_views`."""

    def changed(self, *nations: str) -> None:
        """Forget what was derived for these nations, or for all."""
        self._territory = self._census = None
        if not nations:
            self._nation_effects.clear()
            self._hex_effects.clear()
            self._stats.clear()
        if kept := self.outsides:
            self.outsides = _without(kept, nations or self.state.nations)
        for nation in nations:
            self._nation_effects.pop(nation, None)
            for friend in (nation, *self.state.nations[nation].allies):  # Its settlements serve them too.
                self._hex_effects.pop(friend, None)
                self._stats.pop(friend, None)

    def share_profiles(self, other: "World") -> None:
        """Save working out again what a world with the same rulebook already has."""
        other._limit_shared()
        self._keeps_all = other._keeps_all
        self._alike, self._sheets, self._nation_sheets = other._alike, other._sheets, other._nation_sheets
        self._expanded, self._designed, self._built = other._expanded, other._designed, other._built

    @contextmanager
    def many_views(self) -> Iterator[None]:
        """Views made meanwhile share all that they can. Only an `OrderTaker` may change the world."""
        self._keeps_all, self.outsides = True, Outsides({}, {}, {})
        try:
            yield
        finally:
            self._keeps_all, self.outsides = False, None
            self._limit_shared()

    def _limit_shared(self) -> None:
        if len(self._alike) + len(self._nation_sheets) > _MOST_SHARED and not self._keeps_all:
            self._alike, self._sheets, self._nation_sheets = {}, {}, {}

    def may_have(self, nation: str, stat: str) -> bool:
        """False if no effect could change this stat for any of its units, which saves asking each."""
        if nation not in self._stats:
            nationwide = self._nationwide(nation)
            modifiers = [*nationwide.modifiers, *self._gather(nationwide.fielded)]
            friends = {nation, *self.state.nations[nation].allies}
            for settlement in self.state.settlements.values():
                if settlement.owner in friends:
                    modifiers += self._borne(settlement, "bearer")
            self._stats[nation] = {effect.stat for modifier in modifiers for effect in modifier.effects}
        return stat in self._stats[nation]

    def national(self, nation: str, stat: str, base: int = 0, against: Tags = NO_TAGS) -> Value:
        nationwide = self._nationwide(nation)
        return nationwide.sheet.value(stat, base, nationwide.tags, against)

    def opens_troops(self, nation: str) -> bool:
        """Whether others may recruit its troop designs (TREK-97)."""
        return self.national(nation, "open_troops").total > 0

    def local(self, settlement: Settlement, stat: str, base: int = 0, against: Tags = NO_TAGS) -> Value:
        nationwide, borne = self._nationwide(settlement.owner), self._borne(settlement, "bearer")
        sheet = nationwide.sheet
        if stat in [effect.stat for modifier in borne for effect in modifier.effects]:
            if (own := tuple(borne)) not in nationwide.local_sheets:
                nationwide.local_sheets[own] = EffectSet([*nationwide.modifiers, *own], nationwide.counts)
            sheet = nationwide.local_sheets[own]
        if stat not in sheet.stats:
            return Value(base)
        return sheet.value(stat, base, self.settlement_tags(settlement), against)

    def settlement_tags(self, settlement: Settlement) -> Tags:
        facts = {
            "home": True,
            "capital": self.state.nations[settlement.owner].capital == settlement.at,
            "subjected": settlement.subjected,
            "unhappy": settlement.happiness < 0,
            "unruly": settlement.order < 0,
        }
        held = {tag for tag, holds in facts.items() if holds}
        return self._nationwide(settlement.owner).tags | self.map.tags(settlement.at) | held

    def profile(self, nation: str, design: str, at: Hex = 0) -> Profile:
        """A design as this nation fields it: on paper, or in the hex `at`."""
        return self._profile(self._in_hex(nation, at), design, (), ())

    def draft(self, nation: str, design: Design) -> Profile:
        """A design that is not in the state yet."""
        nationwide = self._nationwide(nation)
        return Profile(
            self.book,
            design,
            unit_sheet(self.book, design, nationwide.modifiers, nationwide.counts),
            nationwide.tags,
        )

    def profiles(self, army: Army) -> list[Profile]:
        """Each of the army's units as it stands now, with items, advancements, auras and its hex."""
        in_hex, kinds = self._in_hex(army.owner, army.at), _kinds(army.units)
        distinct = set(kinds)
        auras = tuple(sorted([each for each in _sources(distinct) if self._effects(each, "army")]))
        profiles = {kind: self._profile(in_hex, kind[0], _kit(kind), auras) for kind in distinct}
        return [profiles[kind] for kind in kinds]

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

    def _profile(self, in_hex: _HexEffects, design_id: str, kit: _Sources, auras: _Sources) -> Profile:
        design = self.state.designs[design_id]
        key = (id(design), kit, auras)
        profile = in_hex.profiles.get(key)
        if profile is None:
            if key not in in_hex.sheets:
                # Two bearers of one aura do not add up (TREK-25).
                radiated = {aura.source: aura for aura in self._gather(auras, "army")}
                modifiers = [*in_hex.modifiers, *self._gather(kit, "bearer"), *radiated.values()]
                in_hex.sheets[key] = unit_sheet(self.book, design, modifiers, in_hex.counts)
            profile = in_hex.profiles[key] = Profile(self.book, design, in_hex.sheets[key], in_hex.tags)
        return profile

    def _in_hex(self, nation: str, at: Hex) -> _HexEffects:
        known = self._hex_effects.setdefault(nation, {})
        if at not in known:
            nationwide = self._nationwide(nation)
            modifiers = nationwide.modifiers
            tags = nationwide.tags | self.map.tags(at) if at else nationwide.tags
            if self.shelters(at, nation):
                home = self.state.settlements[at]
                # Leaving out what no unit feels, such as a Market, lets more hexes share their profiles.
                modifiers += tuple(filter(_bears_on_units, self._borne(home, "bearer")))
                tags |= self.settlement_tags(home) - {"at_war", "holy_war"}
            effects = (modifiers, *nationwide.counts.values())
            in_hex = self._alike.get((effects, tags))
            if in_hex is None:
                sheets = self._sheets.setdefault(effects, {})
                in_hex = self._alike[effects, tags] = _HexEffects(
                    modifiers, nationwide.counts, tags, {}, sheets
                )
            known[at] = in_hex
        return known[at]

    def _effects(self, source: _Source, scope: str) -> list[Modifier]:
        """A source's effects of one scope, or of every scope if that is empty."""
        table, name = source
        if table == "design":
            design = self.state.designs[name]
            known = self._designed.get((id(design), scope))
            if known is None:
                modifiers = _of_scope(design_modifiers(self.book, design), scope)
                known = self._designed[id(design), scope] = design, modifiers
            return known[1]
        found = self._expanded.get((source, scope))
        if found is None:
            whole = Modifier(source=name, effects=self.book.table(table)[name].effects)
            found = self._expanded[source, scope] = _of_scope([whole], scope)
        return found

    def _gather(self, sources: Iterable[_Source], scope: str = "") -> list[Modifier]:
        return [modifier for source in sources for modifier in self._effects(source, scope)]

    def _borne(self, settlement: Settlement, scope: str) -> list[Modifier]:
        key = (scope, tuple(settlement.structures), tuple(settlement.decrees), settlement.works)
        built = self._built.get(key)
        if built is None:
            sources = [("structures", name) for name in settlement.structures]
            sources += [("advancements", name) for name in settlement.decrees]
            sources += [("works", name) for name in settlement.works]
            built = self._built[key] = self._gather(sources, scope)
        return [*built, *scoped(settlement.modifiers, scope)] if settlement.modifiers else built

    def _nationwide(self, nation_id: str) -> _NationEffects:
        if nation_id not in self._nation_effects:
            nation = self.state.nations[nation_id]
            sources = [("governments", nation.government)] if nation.government else []
            sources += [("doctrines", name) for name in nation.doctrines]
            sources += [
                ("counters" if name in self.book.counters else "special", name)
                for name, count in sorted(nation.special.items())
                if count > 0
            ]
            modifiers = [*self._gather(sources), *nation.modifiers]
            census = self._census = self._census or _take_census(self.state)
            settlements = census.settlements.get(nation_id, [])
            for settlement in settlements:
                modifiers += self._borne(settlement, "nation")
            units = [unit for army in self.armies_of(nation_id) for unit in army.units]
            fielded = sorted(_sources(set(_kinds(units))))
            modifiers += self._gather(fielded, "nation")
            counts = {
                "settlements": len(settlements),
                "allies": len(nation.allies),
                "converted": self.converts(nation_id),
                "fellows": census.governments[nation.government] - (0 if nation.out else 1),
            }
            tags = frozenset(tag for tag in ("at_war", "holy_war") if getattr(nation, tag))
            effects = tuple(modifiers)
            sheets = self._nation_sheets.get(key := (effects, *counts.values()))
            if sheets is None:
                sheets = self._nation_sheets[key] = EffectSet(effects, counts), {}
            self._nation_effects[nation_id] = _NationEffects(effects, counts, tags, fielded, *sheets)
        return self._nation_effects[nation_id]


def _without(kept: Outsides, nations: Container[str]) -> Outsides:
    return Outsides(
        {id_: nation for id_, nation in kept.nations.items() if id_ not in nations},
        {at: town for at, town in kept.settlements.items() if town.owner not in nations},
        {id_: army for id_, army in kept.armies.items() if army.owner not in nations},
    )


def _take_census(state: State) -> _Census:
    settlements: dict[str, list[Settlement]] = {}
    for settlement in state.settlements.values():
        settlements.setdefault(settlement.owner, []).append(settlement)
    return _Census(settlements, Counter([each.government for each in state.nations.values() if not each.out]))


def _bears_on_units(modifier: Modifier) -> bool:
    return any(STATS[effect.stat].subject == "unit" for effect in modifier.effects)


def _of_scope(modifiers: list[Modifier], scope: str) -> list[Modifier]:
    return list(scoped(modifiers, scope)) if scope else modifiers


def _kinds(units: list[Unit]) -> list[_Kind]:
    return [
        (unit.design, unit.items, tuple(map(_NAME, unit.advancements)) if unit.advancements else ())
        for unit in units
    ]


def _kit(kind: _Kind) -> _Sources:
    _, items, advancements = kind
    if not (items or advancements):
        return ()
    return (*[("items", name) for name in items], *[("advancements", name) for name in advancements])


def _sources(kinds: set[_Kind]) -> set[_Source]:
    return {source for kind in kinds for source in (("design", kind[0]), *_kit(kind))}
