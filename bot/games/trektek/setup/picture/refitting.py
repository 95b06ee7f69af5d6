"""Laying another grid over a lobby's picture, with no loss of what stands on the old one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.games.core.hexes import Hex, hex_at, hex_name, neighbours
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.geography import Geography
from bot.games.trektek.model.sight import look_around
from bot.games.trektek.model.state import Army, Backdrop, HexMap, Memory, Nation
from bot.games.trektek.model.world import World
from bot.games.trektek.setup.founding import free_starts
from bot.games.trektek.setup.furnishing import furnish
from bot.games.trektek.setup.terrain import repainted


@dataclass(frozen=True)
class Regrid:
    read_before: Sequence[str]
    """The terrain as it was read under the old grid. Wherever the board differs, the GM has painted."""
    read_now: Sequence[str]
    backdrop: Backdrop


def refit(world: World, regrid: Regrid, seed: str) -> None:
    """Nations at the bot's own starts get new ones. All else keeps its hex, and ground that can bear it.

    After a refusal, discard the world.
    """
    state, old = world.state, world.map
    board, dealt_for = state.board, regrid.backdrop.dealt_for
    board.rows, board.backdrop = (
        repainted(regrid.read_now, _painted(board.rows, regrid)),
        regrid.backdrop,
    )
    _move_regions(board, regrid)
    _survey(world)
    deals_again = bool(dealt_for and board.starts)
    movers = [nation for nation in world.nations() if deals_again and _is_at_its_start(world, nation)]
    lairs = [army for army in state.armies.values() if dealt_for and army.lair]
    _keep_footing(world, old, {nation.id for nation in movers}, lairs)
    if deals_again:
        _remove(world, lairs)
        _deal_again(world, movers, dealt_for, seed)
    elif dealt_for:
        _remove(world, [army for army in lairs if not _is_alike(old, world.map, army.at)])
        _keep_features(board, {at for at in old.terrain if _is_alike(old, world.map, at)})
    for nation in state.nations.values():
        nation.memory = Memory(contacts=[] if movers else nation.memory.contacts)
    world.changed()
    look_around(world)


def _survey(world: World) -> None:
    world.map = Geography(world.state.board, world.book)
    world.changed()


def _same_spots(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[Hex, int, int]]:
    """Each hex of the new rows, with the indexes of the row and the column that lay there in the old."""
    for column in range(len(new[0])):
        old_column = (2 * column + 1) * len(old[0]) // (2 * len(new[0]))
        for row in range(len(new)):
            yield hex_at(column + 1, row + 1), (2 * row + 1) * len(old) // (2 * len(new)), old_column


def _painted(rows: Sequence[str], regrid: Regrid) -> dict[Hex, str]:
    """What the GM has painted stays on its part of the picture."""
    return {
        at: rows[row][column]
        for at, row, column in _same_spots(rows, regrid.read_now)
        if rows[row][column] != regrid.read_before[row][column]
    }


def _move_regions(board: HexMap, regrid: Regrid) -> None:
    names = {at: name for name, hexes in board.regions.items() for at in hexes}
    moved: dict[str, list[Hex]] = {name: [] for name in board.regions}
    for at, row, column in _same_spots(regrid.read_before, regrid.read_now):
        if name := names.get(hex_at(column + 1, row + 1)):
            moved[name].append(at)
    for name in (name for name, hexes in moved.items() if not hexes):
        raise Refusal(f"The region {name} is too small to have a hex on that grid.")
    board.regions = {name: tuple(hexes) for name, hexes in moved.items()}


def _is_at_its_start(world: World, nation: Nation) -> bool:
    places = {each.at for each in world.settlements_of(nation.id)} | {
        army.at for army in world.armies_of(nation.id)
    }
    return places == {nation.capital} and nation.capital in world.state.board.starts


def _is_alike(old: Geography, new: Geography, at: Hex) -> bool:
    return at in new and all(
        test(old, at) == test(new, at)
        for test in (Geography.is_water, Geography.is_deep, Geography.is_habitable)
    )


def _keep_footing(world: World, old: Geography, movers: set[str], lairs: Sequence[Army]) -> None:
    state, board = world.state, world.state.board
    armies = [army for army in state.armies.values() if army.owner not in movers and army not in lairs]
    fixed = {army.at: army.name for army in armies}
    fixed |= {at: town.name for at, town in state.settlements.items() if town.owner not in movers}
    if board.backdrop and not board.backdrop.dealt_for:
        features = (*board.starts, *board.resources, *board.magical, *board.locations)
        fixed = dict.fromkeys(features, "A start, resource or site") | fixed
    for at, name in reversed(fixed.items()):
        if at not in world.map:
            raise Refusal(f"{name} is at {hex_name(at)}, which that grid would leave off the map.")
    kept = [at for at in fixed if not _is_alike(old, world.map, at)]
    ports = [army.at for army in armies if any(profile.is_naval for profile in world.profiles(army))]
    kept += [near for at in ports for near in neighbours(at) if near in old and near in world.map]
    board.rows = repainted(board.rows, {at: world.book.terrain[old.terrain[at]].symbol for at in kept})
    _survey(world)


def _remove(world: World, armies: Sequence[Army]) -> None:
    for army in armies:
        del world.state.armies[army.id]
    world.changed()


def _keep_features(board: HexMap, hexes: set[Hex]) -> None:
    board.resources = {at: name for at, name in board.resources.items() if at in hexes}
    board.magical = {at: cost for at, cost in board.magical.items() if at in hexes}
    board.locations = {at: quest for at, quest in board.locations.items() if at in hexes}


def _deal_again(world: World, movers: Sequence[Nation], nations: int, seed: str) -> None:
    state, board = world.state, world.state.board
    towns = {nation.id: state.settlements[nation.capital] for nation in movers}
    for town in towns.values():
        world.remove_settlement(town.at)
    camps = {
        nation.id: [army for army in state.armies.values() if army.owner == nation.id] for nation in movers
    }
    _remove(world, [army for armies in camps.values() for army in armies])
    _keep_features(board, set())
    furnish(world, max(nations, len(movers)), seed)
    free = free_starts(world)
    if len(free) < len(movers):
        raise Refusal(f"That leaves room for {len(free)} of the {len(movers)} nations that have joined.")
    for nation in sorted(movers, key=lambda it: not world.book.starts_on_coast(it.doctrines)):
        seafaring = world.book.starts_on_coast(nation.doctrines)
        at = next((start for start in free if not seafaring or world.map.is_coastal(start)), 0)
        if not at:
            raise Refusal(f"That leaves no start on a coast for {nation.name}, whose doctrines need one.")
        free.remove(at)
        nation.capital = towns[nation.id].at = at
        nation.fief = 0
        for army in camps[nation.id]:
            army.at, army.garrison, army.march = at, at if army.garrison else 0, None
            state.armies[army.id] = army
    for town in sorted(towns.values(), key=lambda town: town.age):
        world.put_settlement(town)
