"""A state and its rulebook together, with everything that can be derived from them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.games.core.effects import NO_TAGS, Modifier, Sheet, Tags, Value, scoped
from bot.games.core.hexes import Hex, distance, hex_name
from bot.games.core.refusal import Refusal
from bot.games.trektek.geography import Geography
from bot.games.trektek.profiles import Profile, design_modifiers
from bot.games.trektek.rulebook import Rulebook
from bot.games.trektek.state import Army, Design, Lot, Nation, Settlement, State, Unit

_Sources = tuple[tuple[str, str], ...]


class Standing(NamedTuple):
    """What everyone may know of an auction (TREK-101)."""

    leader: str
    price: int


class _Realm(NamedTuple):
    modifiers: list[Modifier]
    counts: dict[str, int]
    tags: Tags
    sheet: Sheet


class World:
    """Derived values are cached: call `changed` after altering anything that effects or borders depend on."""

    def __init__(self, state: State, book: Rulebook) -> None:
        self.state = state
        self.book = book
        self.map = Geography(state.board, book)
        self._realms: dict[str, _Realm] = {}
        self._profiles: dict[str, dict[object, Profile]] = {}
        self._territory: dict[Hex, str] | None = None

    def changed(self, *nations: str) -> None:
        """Forget what was derived for these nations, or for all."""
        self._territory = None
        for nation in nations or list(self._realms):
            self._realms.pop(nation, None)
            self._profiles.pop(nation, None)

    # Who and what there is

    def nations(self) -> list[Nation]:
        """The nations still in the game, by name (TREK-3), without the wild factions."""
        living = (
            nation for nation in self.state.nations.values() if not nation.out and nation.kind != "wild"
        )
        return sorted(living, key=lambda nation: (nation.name.casefold(), nation.id))

    def by_name(self, nations: Iterable[str]) -> list[str]:
        return sorted(set(nations), key=lambda nation: (self.name(nation).casefold(), nation))

    def name(self, nation: str) -> str:
        return self.state.nations[nation].name

    def place(self, at: Hex) -> str:
        settlement = self.state.settlements.get(at)
        return settlement.name if settlement else hex_name(at)

    def armies(self) -> list[Army]:
        """Every army, by hex, then owner, then age: never in the order in which nations happened to act."""
        return sorted(
            self.state.armies.values(),
            key=lambda army: (army.at, self.name(army.owner).casefold(), len(army.id), army.id),
        )

    def armies_of(self, nation: str) -> list[Army]:
        return [army for army in self.state.armies.values() if army.owner == nation]

    def armies_at(self, at: Hex) -> list[Army]:
        return [army for army in self.state.armies.values() if army.at == at]

    def stacks(self) -> dict[Hex, list[Army]]:
        stacks: dict[Hex, list[Army]] = {}
        for army in self.armies():
            stacks.setdefault(army.at, []).append(army)
        return stacks

    def units_of(self, nation: str) -> Iterator[tuple[Army, Unit]]:
        return ((army, unit) for army in self.armies_of(nation) for unit in army.units)

    def settlements_of(self, nation: str) -> list[Settlement]:
        return [settlement for settlement in self.state.settlements.values() if settlement.owner == nation]

    def is_character(self, unit: Unit) -> bool:
        return self.state.designs[unit.design].type == "character"

    def unit_name(self, unit: Unit) -> str:
        return unit.name or self.state.designs[unit.design].name

    def ready(self, army: Army) -> list[Unit]:
        """The units that may act: those that arrived this turn wait for the next (TREK-55, TREK-114)."""
        return [unit for unit in army.units if unit.arrived < self.state.turn]

    def own_army(self, nation: Nation, army: str) -> Army:
        found = self.state.armies.get(army)
        if found is None or found.owner != nation.id:
            raise Refusal("You no longer have that army.", "TREK-5")
        return found

    def own_settlement(self, nation: Nation, at: Hex, rule: str) -> Settlement:
        found = self.state.settlements.get(at)
        if found is None or found.owner != nation.id:
            raise Refusal(f"{self.place(at)} is not one of your settlements.", rule)
        return found

    # Relations

    def hostile(self, one: str, other: str) -> bool:
        if one == other:
            return False
        first, second = self.state.nations[one], self.state.nations[other]
        return other in first.at_war or (first.kind == "wild") != (second.kind == "wild")

    def friendly(self, one: str, other: str) -> bool:
        return one == other or other in self.state.nations[one].allies

    def in_contact(self, one: str, other: str) -> bool:
        """TREK-11."""
        return not self.book.flag("fog.enabled") or other in (one, *self.state.nations[one].memory.contacts)

    def shelters(self, at: Hex, nation: str) -> bool:
        """Whether the hex holds an own or allied settlement."""
        settlement = self.state.settlements.get(at)
        return settlement is not None and self.friendly(nation, settlement.owner)

    def military(self, army: Army) -> int:
        return sum(self.profile(army.owner, unit.design).is_military for unit in army.units)

    def is_sheltered(self, settlement: Settlement) -> bool:
        """Whether it is a new nation's capital, which cannot be besieged yet (TREK-77)."""
        owner = self.state.nations[settlement.owner]
        return owner.capital == settlement.at and self.state.turn <= owner.sheltered_until

    def besiegers(self, settlement: Settlement, stack: list[Army] | None = None) -> list[Army]:
        """The armies that besiege it (TREK-77). `stack` saves looking up who is in its hex."""
        owner = self.state.nations[settlement.owner]
        if self.is_sheltered(settlement):
            return []
        present = self.armies_at(settlement.at) if stack is None else stack
        enemies = [army for army in present if self.hostile(owner.id, army.owner) and self.military(army)]
        if enemies and any(self.friendly(owner.id, army.owner) and self.military(army) for army in present):
            return []
        return enemies

    def territory(self) -> dict[Hex, str]:
        """Each claimed hex and its nation (TREK-10)."""
        if self._territory is None:
            claims: dict[Hex, tuple[int, int, str]] = {}
            for settlement in self.state.settlements.values():
                wide = settlement.level >= self.book.number("territory.wide_level")
                radius = self.book.number("territory.wide_radius" if wide else "territory.radius")
                for at in self.map.within(settlement.at, radius):
                    claim = (distance(at, settlement.at), settlement.age, settlement.owner)
                    claims[at] = min(claim, claims.get(at, claim))
            fiefs = {nation.fief: nation.id for nation in self.nations() if nation.fief}
            self._territory = fiefs | {at: claim[2] for at, claim in claims.items()}
        return self._territory

    def morale(self, nation: str) -> tuple[int, int]:
        """The nation's Happiness and Order: its settlements' means, halves away from 0 (TREK-88)."""
        settlements = self.settlements_of(nation)
        count = max(1, len(settlements))
        sums = sum(s.happiness for s in settlements), sum(s.order for s in settlements)
        happiness, order = (
            (2 * abs(total) + count) // (2 * count) * (1 if total > 0 else -1) for total in sums
        )
        return happiness, order

    def in_disorder(self, nation: str) -> bool:
        return self.morale(nation)[1] <= self.book.number("recruit.rebel_order")

    def standing(self, lot: Lot) -> Standing | None:
        """The leader and the standing price, or None with no bid. Of equal bids the earlier leads."""
        if not lot.bids:
            return None
        best, *others = sorted(lot.bids, key=lambda bid: -bid.amount)
        if lot.mode != "proxy":
            return Standing(best.nation, best.amount)
        if not others:
            return Standing(best.nation, lot.card.reserve)
        return Standing(best.nation, min(best.amount, others[0].amount + self.book.number("auction.step")))

    # Effects

    def national(self, nation: str, stat: str, base: int = 0) -> Value:
        realm = self._realm(nation)
        return realm.sheet.value(stat, base, realm.tags)

    def local(self, settlement: Settlement, stat: str, base: int = 0, against: Tags = NO_TAGS) -> Value:
        realm = self._realm(settlement.owner)
        sheet = Sheet([*realm.modifiers, *scoped(self._borne(settlement), "bearer")], realm.counts)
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
        return self._realm(settlement.owner).tags | self.map.tags(settlement.at) | held

    def profile(self, nation: str, design: str, at: Hex = 0) -> Profile:
        """A design as this nation fields it: on paper, or in the hex `at`."""
        cached = self._profiles.get(nation, {}).get(design) if not at else None
        return cached or self._profile(nation, design, (), (), at)

    def draft(self, nation: str, design: Design) -> Profile:
        """A design that is not in the state yet."""
        realm = self._realm(nation)
        return Profile(self.book, design, realm.modifiers, realm.counts, realm.tags)

    def profiles(self, army: Army) -> list[Profile]:
        """Each of the army's units as it stands now, with items, advancements, auras and its hex."""
        auras = tuple(sorted({source for unit in army.units for source in _sources(unit)}))
        return [self._profile(army.owner, unit.design, _kit(unit), auras, army.at) for unit in army.units]

    def _profile(self, nation: str, design: str, kit: _Sources, auras: _Sources, at: Hex) -> Profile:
        key = (design, kit, auras, at) if at else design
        cache = self._profiles.setdefault(nation, {})
        if key not in cache:
            realm = self._realm(nation)
            # Two bearers of one aura do not add up (TREK-25).
            radiated = {aura.source: aura for aura in scoped(self._expand(auras), "army")}
            modifiers = [*realm.modifiers, *scoped(self._expand(kit), "bearer"), *radiated.values()]
            tags = realm.tags | self.map.tags(at) if at else realm.tags
            if self.shelters(at, nation):
                home = self.state.settlements[at]
                modifiers += scoped(self._borne(home), "bearer")
                tags |= self.settlement_tags(home) - {"at_war", "holy_war"}
            cache[key] = Profile(self.book, self.state.designs[design], modifiers, realm.counts, tags)
        return cache[key]

    def _expand(self, sources: Iterable[tuple[str, str]]) -> Iterator[Modifier]:
        for table, name in sources:
            if table == "design":
                yield from design_modifiers(self.book, self.state.designs[name])
            else:
                yield Modifier(source=name, effects=self.book.table(table)[name].effects)

    def _borne(self, settlement: Settlement) -> list[Modifier]:
        sources = [("structures", name) for name in settlement.structures]
        sources += [("advancements", name) for name in settlement.decrees]
        return [*self._expand(sources), *settlement.modifiers]

    def _realm(self, nation_id: str) -> _Realm:
        if nation_id not in self._realms:
            nation = self.state.nations[nation_id]
            sources = [("governments", nation.government)] if nation.government else []
            sources += [("doctrines", name) for name in nation.doctrines]
            sources += [("special", name) for name, count in sorted(nation.special.items()) if count]
            modifiers = [*self._expand(sources), *nation.modifiers]
            settlements = self.settlements_of(nation_id)
            for settlement in settlements:
                modifiers += scoped(self._borne(settlement), "nation")
            fielded = {source for _, unit in self.units_of(nation_id) for source in _sources(unit)}
            modifiers += scoped(self._expand(sorted(fielded)), "nation")
            counts = {
                "settlements": len(settlements),
                "allies": len(nation.allies),
                "converted": self.converts(nation_id),
                "fellows": sum(
                    other is not nation and not other.out and other.government == nation.government
                    for other in self.state.nations.values()
                ),
            }
            tags = frozenset(tag for tag in ("at_war", "holy_war") if getattr(nation, tag))
            self._realms[nation_id] = _Realm(modifiers, counts, tags, Sheet(modifiers, counts))
        return self._realms[nation_id]

    def converts(self, nation: str) -> int:
        """The settlements converted to this nation's religion, without those it founded (TREK-99)."""
        return sum(s.faith == nation != s.founder for s in self.state.settlements.values())


def _kit(unit: Unit) -> _Sources:
    if not unit.items and not unit.advancements:
        return ()
    worn = (("items", name) for name in unit.items)
    return (*worn, *(("advancements", training.name) for training in unit.advancements))


def _sources(unit: Unit) -> _Sources:
    return (("design", unit.design), *_kit(unit))
