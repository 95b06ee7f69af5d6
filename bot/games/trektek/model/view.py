"""The world as one nation, or an onlooker, may know it.

A view is a world whose state has had every secret taken out. Receipts, autocomplete, paths, maps and
computer players are given a view, so they cannot leak what it does not hold.
"""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.games.core.hexes import Hex, column_and_row
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.sight import from_outside, sight_of
from bot.games.trektek.model.state import UNEXPLORED, Army, HexMap, Lot, Memory, Nation, Settlement, State
from bot.games.trektek.model.state_index import BidStanding, WorkClaim
from bot.games.trektek.model.world import World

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


class Visible(NamedTuple):
    """What is on the map for one viewer, each in the order of a view."""

    nations: dict[str, Nation]
    settlements: dict[Hex, Settlement]
    armies: dict[str, Army]
    fielded: set[str]
    """The designs of the armies' units."""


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

        That is the board, the designs, the lots, and foreign armies and settlements.
        """
        state = self.state
        own = {army.id: army for army in self.armies_of(self.me.id)}
        homes = {town.at: town for town in self.settlements_of(self.me.id)}
        nations = {self.me.id: self.me}
        copied = replace(
            state, board=HexMap(rows=()), nations=nations, armies=own, settlements=homes, designs={}, lots={}
        ).copy()
        # The rules set another nation's fields, and add to its memory and deeds. Its lists stay shared with
        # the real world, so they are replaced and never changed in place.
        copied.nations = {
            id_: copied.nations.get(id_) or replace(each, memory=Memory(), deeds={})
            for id_, each in state.nations.items()
        }
        copied.board, copied.designs, copied.lots = state.board, dict(state.designs), dict(state.lots)
        copied.settlements = state.settlements | copied.settlements
        copied.armies = state.armies | copied.armies
        view = WorldView(copied, self.book, self.viewer, self.knowledge)
        view.adopt(self)
        return view

    def see_bids_and_offers(self, world: World) -> None:
        """Catch up with a world in which nothing else has changed."""
        self.state.offers = [offer for offer in world.state.offers if self.viewer in offer.parties]
        self.state.lots = _lots(world.state, self.viewer)
        self.knowledge = replace(self.knowledge, standings=_standings(world))

    def standing(self, lot: Lot) -> BidStanding | None:
        return self.knowledge.standings[lot.id]

    def work_claims(self) -> list[WorkClaim]:
        return self.knowledge.work_claims

    def knows(self, nation: str) -> bool:
        return nation == self.viewer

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
    sight: frozenset[Hex] | None = None
    if under_fog(world):
        sight = frozenset(sight_of(world, viewer) if viewer else ())
    view = view_showing(world, viewer, visible_to(world, viewer, sight), sight)
    view.share_profiles(world)
    return view


def _nation_of(state: State, viewer: str | None) -> Nation:
    return state.nations[viewer] if viewer else Nation(id="", name="")


def visible_to(world: World, viewer: str | None, sight: frozenset[Hex] | None) -> Visible:
    state, me = world.state, _nation_of(world.state, viewer)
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
    settlements |= settlements_as_seen(
        me, [town for at, town in state.settlements.items() if sight is None or at in sight]
    )
    armies = world.in_order(army for army in state.armies.values() if sight is None or army.at in sight)
    present = {army.owner for army in armies}
    nations = [
        nation for id_, nation in sorted(state.nations.items()) if nation.kind != "wild" or id_ in present
    ]
    return Visible(
        nations_as_seen(me, nations, sight),
        {town.at: town for town in sorted(settlements.values(), key=attrgetter("age"))},
        armies_as_seen(me, armies),
        {unit.design for army in armies for unit in army.units},
    )


def nations_as_seen(me: Nation, nations: Iterable[Nation], sight: frozenset[Hex] | None) -> dict[str, Nation]:
    return {each.id: each if each is me else _foreign(each, me.memory, sight) for each in nations}


def settlements_as_seen(me: Nation, settlements: Iterable[Settlement]) -> dict[Hex, Settlement]:
    friends = {me.id, *me.allies}
    return {each.at: each if each.owner in friends else from_outside(each) for each in settlements}


def armies_as_seen(me: Nation, armies: Iterable[Army]) -> dict[str, Army]:
    return {each.id: each if each.owner == me.id else _without_orders(each) for each in armies}


def view_showing(
    world: World, viewer: str | None, visible: Visible, sight: frozenset[Hex] | None
) -> WorldView:
    """With all else that the viewer knows."""
    state, me = world.state, _nation_of(world.state, viewer)
    offers, promised = (
        [offer for offer in each if viewer in (offer.sender, offer.receiver)]
        for each in (state.offers, state.promised)
    )
    wagers = [wager for wager in state.wagers if viewer in wager.nations]
    dealt = (*offers, *promised, *(wager.offer for wager in wagers))
    offered = [each.army for offer in dealt for each in offer.clauses if each.army]
    teachers = world.teachers_of(viewer, state.nations) if viewer else set()
    known = visible.fielded.union(
        [unit.design for army in offered for unit in army.units], _open_designs(world, me, teachers)
    )
    seen = State(
        board=_board(state.board, me.memory, sight),
        turn=state.turn,
        nations=visible.nations,
        designs={id_: state.designs[id_] for id_ in sorted(known) if id_ in state.designs},
        armies=visible.armies,
        settlements=visible.settlements,
        lots=_lots(state, viewer),
        offers=offers,
        promised=promised,
        deals=[deal for deal in state.deals if viewer in deal.offer.parties],
        wagers=wagers,
        fight_requests=[pair for pair in state.fight_requests if viewer in pair],
        held_battles=[battle for battle in state.held_battles if viewer in battle.nations],
        merged={old: new for old, new in state.merged.items() if new in visible.armies},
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
    return WorldView(seen, world.book, viewer, knowledge)


def _open_designs(world: World, me: Nation, teachers: set[str]) -> list[str]:
    """Those that a nation knows without seeing them: its own, and any that it may recruit."""
    on_sale, owners = set(world.book.fixed_units(me.id)), {"", me.id, *teachers}
    return [
        id_
        for id_, design in world.state.designs.items()
        if design.owner in owners
        and (design.owner == me.id or design.type == "troop" if design.owner else design.name in on_sale)
    ]


def _lots(state: State, viewer: str | None) -> dict[str, Lot]:
    return {
        id_: replace(lot, bids=[bid for bid in lot.bids if bid.nation == viewer])
        for id_, lot in state.lots.items()
    }


def _standings(world: World) -> dict[str, BidStanding | None]:
    return {
        id_: None if lot.mode == "sealed" else world.standing(lot) for id_, lot in world.state.lots.items()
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
