"""The world as one nation, or an onlooker, may know it.

A view is a world whose state has had every secret taken out. Receipts, autocomplete, paths, maps and
computer players are given a view, so they cannot leak what it does not hold.
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from bot.games.core.hexes import Hex, column_and_row
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.sight import from_outside, sight_of
from bot.games.trektek.model.state import UNEXPLORED, Army, HexMap, Lot, Memory, Nation, State
from bot.games.trektek.model.state_index import BidStanding, WorkClaim
from bot.games.trektek.model.world import Outsides, World

KeyT = TypeVar("KeyT")
FactT = TypeVar("FactT")

_UNUSED_SERIAL = 1_000_000_000
"""Above any real number, so that what a plan creates counts as newest and takes no real thing's ID."""


class Knowledge(msgspec.Struct, frozen=True):
    """What a viewer is told outright, because it derives from facts that they may not see."""

    sight: frozenset[Hex] | None
    """None with no fog."""
    standings: dict[str, BidStanding | None]
    work_claims: list[WorkClaim]
    open_troops: frozenset[str]
    in_disorder: frozenset[str]
    converts: int


class WorldView(World):
    """A `World` on a `State` of its own, which holds only what one nation or an onlooker may know.

    It answers the same questions as the real world, from that knowledge. `view_of` makes one.
    """

    def __init__(self, state: State, book: Rulebook, viewer: str | None, knowledge: Knowledge) -> None:
        super().__init__(state, book)
        self.viewer = viewer
        self.knowledge = knowledge

    @property
    def me(self) -> Nation:
        assert self.viewer is not None, "an onlooker has no nation"
        return self.state.nations[self.viewer]

    def copy(self) -> "WorldView":
        return WorldView(self.state.copy(), self.book, self.viewer, self.knowledge)

    def copy_for_orders(self) -> "WorldView":
        """A copy but for what no order changes, which is most of a state.

        That is the board, the designs, the lots, and the contents of foreign armies and settlements.
        """
        state = self.state
        own = {id_: army for id_, army in state.armies.items() if army.owner == self.viewer}
        homes = {at: town for at, town in state.settlements.items() if town.owner == self.viewer}
        copied = replace(
            state, board=HexMap(rows=()), armies=own, settlements=homes, designs={}, lots={}
        ).copy()
        copied.board, copied.designs, copied.lots = state.board, dict(state.designs), dict(state.lots)
        copied.settlements = {
            at: copied.settlements.get(at) or replace(town) for at, town in state.settlements.items()
        }
        copied.armies = {
            id_: copied.armies.get(id_) or replace(army, units=list(army.units))
            for id_, army in state.armies.items()
        }
        view = WorldView(copied, self.book, self.viewer, self.knowledge)
        view.share_profiles(self)
        return view

    def see_bids(self, world: World) -> None:
        """Catch up with a world in which nothing else has changed."""
        self.state.lots = _lots(world.state, self.viewer)
        self.knowledge = replace(self.knowledge, standings=_standings(world))

    def standing(self, lot: Lot) -> BidStanding | None:
        return self.knowledge.standings[lot.id]

    def work_claims(self) -> list[WorkClaim]:
        return self.knowledge.work_claims

    def opens_troops(self, nation: str) -> bool:
        return super().opens_troops(nation) if nation == self.viewer else nation in self.knowledge.open_troops

    def in_disorder(self, nation: str) -> bool:
        return nation in self.knowledge.in_disorder

    def converts(self, nation: str) -> int:
        return self.knowledge.converts if nation == self.viewer else 0


def under_fog(world: World) -> bool:
    """Fog lifts when the campaign is won."""
    return world.book.flag("fog.enabled") and world.state.winners is None


def view_of(world: World, viewer: str | None) -> WorldView:
    """A nation's view, or the public one. It shares objects with the world: copy it to change it."""
    state = world.state
    me = state.nations[viewer] if viewer else Nation(id="", name="")
    sight: frozenset[Hex] | None = None
    if under_fog(world):
        sight = frozenset(sight_of(world, me.id) if viewer else ())
    friends = {me.id, *me.allies}
    # A friend's settlement is always in sight, and a fallen nation has none: such memories are out of date.
    settlements = {
        at: remembered
        for at, remembered in me.memory.settlements.items()
        if sight is not None
        and at not in sight
        and remembered.owner not in friends
        and not state.nations[remembered.owner].out
    }
    kept = world.outsides or Outsides({}, {}, {})
    for at, settlement in state.settlements.items():
        if sight is None or at in sight:
            is_friend = settlement.owner in friends
            settlements[at] = (
                settlement if is_friend else _once(kept.settlements, at, from_outside, settlement)
            )
    armies = world.in_order(army for army in state.armies.values() if sight is None or army.at in sight)
    shown = {army.id for army in armies}
    offers, promised = (
        [offer for offer in each if viewer in (offer.sender, offer.receiver)]
        for each in (state.offers, state.promised)
    )
    wagers = [wager for wager in state.wagers if viewer in wager.nations]
    dealt = (*offers, *promised, *(wager.offer for wager in wagers))
    offered = [each.army for offer in dealt for each in offer.clauses if each.army]
    fielded = {unit.design for army in (*armies, *offered) for unit in army.units}
    teachers = _teachers(world, me) if viewer else set()
    on_sale = set(world.book.fixed_units(me.id))
    known = [
        id_
        for id_, design in state.designs.items()
        if id_ in fielded
        or (viewer and design.owner == viewer)
        or (design.owner in teachers and design.type == "troop")
        or (not design.owner and design.name in on_sale)
    ]
    present = {army.owner for army in armies}
    # Under fog, each viewer knows other capitals.
    foreign = kept.nations if sight is None else {}
    as_foreign = partial(_foreign, memory=me.memory, sight=sight)
    seen = State(
        board=_board(state.board, me.memory, sight),
        turn=state.turn,
        nations={
            id_: nation if nation is me else _once(foreign, id_, as_foreign, nation)
            for id_, nation in sorted(state.nations.items())
            if nation.kind != "wild" or id_ in present
        },
        designs={id_: state.designs[id_] for id_ in sorted(known)},
        armies={
            army.id: army if army.owner == viewer else _once(kept.armies, army.id, _without_orders, army)
            for army in armies
        },
        settlements={town.at: town for town in sorted(settlements.values(), key=attrgetter("age"))},
        lots=_lots(state, viewer),
        offers=offers,
        promised=promised,
        deals=[deal for deal in state.deals if viewer in deal.offer.parties],
        wagers=wagers,
        fight_requests=[pair for pair in state.fight_requests if viewer in pair],
        held_battles=[battle for battle in state.held_battles if viewer in battle.nations],
        merged={old: new for old, new in state.merged.items() if new in shown},
        serial=_UNUSED_SERIAL,
        winners=state.winners,
    )
    knowledge = Knowledge(
        sight=sight,
        standings=_standings(world),
        work_claims=world.work_claims(),
        open_troops=frozenset(filter(world.opens_troops, teachers)),
        in_disorder=frozenset(
            nation
            for nation in teachers
            if world.national(me.id, "recruits_rebels").total and world.in_disorder(nation)
        ),
        converts=world.converts(me.id) if viewer else 0,
    )
    view = WorldView(seen, world.book, viewer, knowledge)
    view.share_profiles(world)
    return view


def _once(kept: dict[KeyT, FactT], key: KeyT, outside: Callable[[FactT], FactT], fact: FactT) -> FactT:
    """How it looks to a foreigner, unless an earlier view has worked that out."""
    if key not in kept:
        kept[key] = outside(fact)
    return kept[key]


def _lots(state: State, viewer: str | None) -> dict[str, Lot]:
    return {
        id_: replace(lot, bids=[bid for bid in lot.bids if bid.nation == viewer])
        for id_, lot in state.lots.items()
    }


def _standings(world: World) -> dict[str, BidStanding | None]:
    return {
        id_: None if lot.mode == "sealed" else world.standing(lot) for id_, lot in world.state.lots.items()
    }


def _teachers(world: World, me: Nation) -> set[str]:
    """The nations whose troop designs this one may recruit (TREK-94, TREK-97)."""
    anarchist = world.national(me.id, "recruits_rebels").total > 0
    return {
        other.id
        for other in world.nations()
        if other is not me
        and world.in_contact(me.id, other.id)
        and (world.opens_troops(other.id) or (anarchist and world.in_disorder(other.id)))
    }


def _board(board: HexMap, memory: Memory, sight: frozenset[Hex] | None) -> HexMap:
    if sight is None:
        return replace(board, starts=[])
    known = sight.union(memory.explored)
    rows = [[UNEXPLORED] * len(line) for line in board.rows]
    for column, row in map(column_and_row, known):
        rows[row - 1][column - 1] = board.rows[row - 1][column - 1]
    locations = {at: quest for at, quest in memory.locations.items() if at not in sight}
    return HexMap(
        rows=tuple(map("".join, rows)),
        resources={at: name for at, name in board.resources.items() if at in known},
        magical={at: cost for at, cost in board.magical.items() if at in known},
        locations=locations | {at: quest for at, quest in board.locations.items() if at in sight},
        regions={
            name: tuple(sorted(seen))
            for name, hexes in board.regions.items()
            if (seen := known.intersection(hexes))
        },
        backdrop=board.backdrop and replace(board.backdrop, groups=[]),
    )


def _foreign(nation: Nation, memory: Memory, sight: frozenset[Hex] | None) -> Nation:
    capital, fief = nation.capital, nation.fief
    if sight is not None:
        remembered = memory.capitals.get(nation.id, 0)
        capital = capital if capital in sight else 0 if remembered in sight or nation.out else remembered
        fief = fief if fief in sight else 0
    return Nation(
        id=nation.id,
        name=nation.name,
        kind=nation.kind,
        away=nation.away,
        card=nation.card,
        government=nation.government,
        doctrines=nation.doctrines,
        capital=capital,
        at_war=nation.at_war,
        allies=nation.allies,
        holy_war=nation.holy_war,
        fief=fief,
        sheltered_until=nation.sheltered_until,
        banner=nation.banner,
        colour=nation.colour,
        lore={topic: text for topic, text in nation.lore.items() if topic in PUBLIC_LORE},
        serial=_UNUSED_SERIAL,
        out=nation.out,
    )


PUBLIC_LORE = ("flag", "lore")


def _without_orders(army: Army) -> Army:
    return Army(id=army.id, name=army.name, owner=army.owner, at=army.at, units=army.units)
