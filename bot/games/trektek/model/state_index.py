"""Who and what there is in a state, and how they stand to each other. No effect bears on any of it."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.games.core.hexes import Hex, distance, hex_name, within
from bot.games.core.input.plurals import singular
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.geography import Geography
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.state import Army, Lot, Nation, Settlement, State, Unit


class BidStanding(NamedTuple):
    """What everyone may know of an auction (TREK-101)."""

    leader: str
    price: int


class WorkClaim(NamedTuple):
    """What everyone may know of a work that is one of a kind (TREK-134)."""

    work: str
    nation: str
    turns_left: int
    """0 once it stands."""


class _Land(NamedTuple):
    """All that a nation's borders depend on, but for its neighbours."""

    seats: tuple[tuple[Hex, int, int], ...]
    """Each settlement's hex, radius and age."""
    fief: Hex


class _Roster(NamedTuple):
    """The IDs of some `armies`. One never changes hands under its ID, and a new one comes last."""

    armies: dict[str, Army]
    ids: list[str]
    by_owner: dict[str, tuple[str, ...]]

    def is_of(self, armies: dict[str, Army]) -> bool:
        is_as_long = armies is self.armies and len(armies) == len(self.ids)
        return is_as_long and (not armies or next(reversed(armies)) == self.ids[-1])

    def revised(self, armies: dict[str, Army]) -> "_Roster":
        """If they have only been added to, it adds the new ones."""
        ids = list(armies)
        kept = len(self.ids) if ids[: len(self.ids)] == self.ids else 0
        by_owner = dict(self.by_owner) if kept else {}
        for id_ in ids[kept:]:
            owner = armies[id_].owner
            by_owner[owner] = (*by_owner.get(owner, ()), id_)
        return _Roster(armies, ids, by_owner)


class StateIndex:
    """A `State` with its rulebook, and the look-ups that no effect bears on: who owns what, and where.

    It is the half of `World` that works out no stats, and adds no fact to the state.
    """

    def __init__(self, state: State, book: Rulebook) -> None:
        self.state = state
        self.book = book
        self.map = Geography(state.board, book)
        self._holdings: dict[str, list[Hex]] | None = None
        self._lands: dict[str, _Land] = {}
        self._territory: tuple[dict[str, _Land], dict[Hex, str]] | None = None
        """With the lands that it was drawn from."""
        self._roster = _Roster({}, [], {})
        self._converts: Counter[str] | None = None

    def changed(self, *nations: str) -> None:
        """Forget what was derived for these nations, or for all."""
        self._converts = None
        if not nations:
            self._holdings, self._lands, self._territory = None, {}, None
        for nation in nations:
            self._lands.pop(nation, None)

    def put_settlement(self, settlement: Settlement) -> None:
        """Add one, or say that it has a new owner."""
        self.state.settlements[settlement.at] = settlement
        self._holdings = None

    def remove_settlement(self, at: Hex) -> None:
        del self.state.settlements[at]
        self._holdings = None

    def _adopt_index(self, other: "StateIndex") -> None:
        self._holdings, self._lands = other._holdings, other._lands.copy()
        self._territory, self._roster = other._territory, other._roster
        self.map = other.map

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
        return self.in_order(self.state.armies.values())

    def in_order(self, armies: Iterable[Army]) -> list[Army]:
        """By hex, then owner, then age: never in the order in which nations happened to act."""
        nations = self.state.nations
        return sorted(
            armies, key=lambda army: (army.at, nations[army.owner].name.casefold(), len(army.id), army.id)
        )

    def armies_of(self, nation: str) -> list[Army]:
        armies, roster = self.state.armies, self._roster
        if not roster.is_of(armies):
            roster = self._roster = roster.revised(armies)
        return [armies[id_] for id_ in roster.by_owner.get(nation, ())]

    def armies_at(self, at: Hex) -> list[Army]:
        return [army for army in self.state.armies.values() if army.at == at]

    def stacks(self, hexes: Container[Hex] | None = None) -> dict[Hex, list[Army]]:
        """The armies in each of these hexes, or in every hex."""
        stacks: dict[Hex, list[Army]] = {}
        for army in self.in_order([a for a in self.state.armies.values() if hexes is None or a.at in hexes]):
            stacks.setdefault(army.at, []).append(army)
        return stacks

    def units_of(self, nation: str) -> Iterator[tuple[Army, Unit]]:
        return ((army, unit) for army in self.armies_of(nation) for unit in army.units)

    def settlements_of(self, nation: str) -> list[Settlement]:
        places, holdings = self.state.settlements, self._holdings
        if holdings is None:
            holdings = {}
            for at, place in places.items():
                holdings.setdefault(place.owner, []).append(at)
            self._holdings = holdings
        return [places[at] for at in holdings.get(nation, ())]

    def is_character(self, unit: Unit) -> bool:
        return self.state.designs[unit.design].type == "character"

    def unit_name(self, unit: Unit) -> str:
        return unit.name or self.state.designs[unit.design].name

    def name_for(self, count: int, name: str) -> str:
        """What follows a count of units: for one, the singular, unless that is another design's name."""
        one = singular(name) if count == 1 else name
        if one == name:
            return name
        designs = self.state.designs.values()
        owners = {each.owner for each in designs if each.name == name and each.type != "character"}
        is_taken = any(each.name == one and each.owner in owners for each in designs)
        return one if owners and not is_taken else name

    def counted_units(self, count: int, name: str) -> str:
        """`1 Pikeman`, `2 Pikemen`. A hero's name is left as it is."""
        return f"{count} {self.name_for(count, name)}"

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

    def is_sheltered(self, settlement: Settlement) -> bool:
        """Whether it is a new nation's capital, which cannot be besieged yet (TREK-77)."""
        owner = self.state.nations[settlement.owner]
        return owner.capital == settlement.at and self.state.turn <= owner.sheltered_until

    def territory(self) -> dict[Hex, str]:
        """Each claimed hex and its nation (TREK-10)."""
        if self._territory is None or len(self._lands) < len(self.state.nations):
            lands = {id_: self._lands.get(id_) or self._land_of(id_) for id_ in self.state.nations}
            if self._territory is None or self._territory[0] != lands:
                held = [(id_, lands[id_]) for id_ in self.by_name(lands) if any(lands[id_])]
                self._territory = lands, _borders(tuple(held), self.map.columns, self.map.rows)
            self._lands = lands.copy()
        return self._territory[1]

    def claims_of(self, nation: str) -> set[Hex]:
        """Its territory, and the hexes that it would have but for its neighbours."""
        seats, fief = self._lands.get(nation) or self._land_of(nation)
        return {fief}.union(*[self.map.disc(at, radius) for at, radius, _ in seats]) - {0}

    def _land_of(self, nation: str) -> _Land:
        book = self.book
        near, far = book.number("territory.radius"), book.number("territory.wide_radius")
        wide = book.number("territory.wide_level")
        homes = self.settlements_of(nation)
        seats = [(each.at, far if each.level >= wide else near, each.age) for each in homes]
        return _Land(tuple(seats), self.state.nations[nation].fief)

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

    def standing(self, lot: Lot) -> BidStanding | None:
        """The leader and the standing price, or None with no bid. Of equal bids the earlier leads."""
        if not lot.bids:
            return None
        best, *others = sorted(lot.bids, key=lambda bid: -bid.amount)
        if lot.mode != "proxy":
            return BidStanding(best.nation, best.amount)
        if not others:
            return BidStanding(best.nation, lot.card.reserve)
        return BidStanding(best.nation, min(best.amount, others[0].amount + self.book.number("auction.step")))

    def work_claims(self) -> list[WorkClaim]:
        """Sorted, so that the order tells nothing of the settlements."""
        claims = []
        for each in self.state.settlements.values():
            if each.works:
                claims += [(name, each.owner, 0) for name in each.works]
            if each.building:
                claims.append((each.building.work, each.owner, each.building.turns_left))
        works = self.book.works
        return sorted([WorkClaim(*claim) for claim in claims if works[claim[0]].one_per == "world"])

    def converts(self, nation: str) -> int:
        """The settlements converted to this nation's religion, without those it founded (TREK-99)."""
        converts = self._converts
        if converts is None:
            places = self.state.settlements.values()
            converts = self._converts = Counter([s.faith for s in places if s.faith and s.faith != s.founder])
        return converts[nation]


@lru_cache(maxsize=32)
def _borders(lands: tuple[tuple[str, _Land], ...], columns: int, rows: int) -> dict[Hex, str]:
    """The nearer settlement wins a hex, then the older."""
    seats = [(*seat, owner) for owner, land in lands for seat in land.seats]
    borders = {land.fief: owner for owner, land in lands if land.fief}
    by_age = sorted(seats, key=lambda seat: seat[2:], reverse=True)
    # The best claim is written last.
    for away in range(max((seat[1] for seat in seats), default=0), -1, -1):
        for at, radius, _, owner in by_age:
            if away <= radius:
                borders.update(dict.fromkeys(_ring(at, away, columns, rows), owner))
    return borders


@lru_cache(maxsize=8192)
def _ring(centre: Hex, radius: int, columns: int, rows: int) -> tuple[Hex, ...]:
    return tuple(at for at in within(centre, radius, columns, rows) if distance(at, centre) == radius)
