"""Fog of war: what each nation sees now, and what it remembers (TREK-11)."""

from collections.abc import Iterable

from bot.games.core.hexes import Hex
from bot.games.trektek.state import Army, Nation, Settlement
from bot.games.trektek.world import World


def sight_of(world: World, nation: str) -> set[Hex]:
    """The hexes that a nation and its allies see."""
    watchers = {nation, *world.state.nations[nation].allies}
    border = world.book.number("fog.border_sight")
    seen: set[Hex] = set()
    for at, owner in world.territory().items():
        if owner in watchers:
            seen.update(world.map.within(at, border))
    for army in world.state.armies.values():
        if army.owner in watchers:
            seen.update(world.map.within(army.at, eyesight(world, army)))
    return seen


def eyesight(world: World, army: Army) -> int:
    base = world.book.number("fog.unit_sight")
    return max(0, *(profile.stat("sight", base) for profile in world.profiles(army)), 0)


def from_outside(settlement: Settlement) -> Settlement:
    """What a foreigner can tell without a spy (TREK-115)."""
    return Settlement(
        at=settlement.at,
        name=settlement.name,
        owner=settlement.owner,
        age=settlement.age,
        founder=settlement.founder,
        level=settlement.level,
        siege=settlement.siege,
    )


def observe(world: World, nation: Nation, seen: Iterable[Hex]) -> list[str]:
    """Commit these hexes to memory. Returns the nations met for the first time."""
    state, memory, hexes = world.state, nation.memory, set(seen)
    memory.explored = sorted(hexes.union(memory.explored))
    known = {at: place for at, place in memory.settlements.items() if at not in hexes}
    known |= {at: from_outside(place) for at, place in state.settlements.items() if at in hexes}
    memory.settlements = dict(sorted(known.items()))
    sites = {at: quest for at, quest in memory.locations.items() if at not in hexes}
    sites |= {at: quest for at, quest in state.board.locations.items() if at in hexes}
    memory.locations = dict(sorted(sites.items()))
    owners = {place.owner for at, place in state.settlements.items() if at in hexes}
    owners |= {army.owner for army in state.armies.values() if army.at in hexes}
    met = [
        other
        for other in world.by_name(owners - {nation.id, *memory.contacts})
        if state.nations[other].kind != "wild"
    ]
    for other in met:
        memory.contacts = sorted({*memory.contacts, other})
        theirs = state.nations[other].memory
        theirs.contacts = sorted({*theirs.contacts, nation.id})
    return met


def look_around(world: World) -> list[tuple[str, str]]:
    """Bring every nation's memory up to date. Returns the pairs that have just made contact."""
    if not world.book.flag("fog.enabled"):
        return []
    return [
        (nation.id, other)
        for nation in world.nations()
        for other in observe(world, nation, sight_of(world, nation.id))
    ]
