"""Playing one campaign to its end, and keeping a record of it."""

import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.ai.trektek import ComputerTurn, play_turn
from bot.ai.trektek.simulation.invariants import broken_invariants
from bot.ai.trektek.simulation.random_player import play_at_random
from bot.games.core.dice import SeededDice
from bot.games.trektek.model.events import AnyEvent, Battle, News, Refused, Sold
from bot.games.trektek.model.many_views import ManyViewsWorld
from bot.games.trektek.model.orders import Pending
from bot.games.trektek.model.world import World
from bot.games.trektek.update import resolve_turn

Player = Callable[[World, str], ComputerTurn]


@dataclass
class CampaignRecord:
    world: World
    """As it stands after the last update that was played."""
    orders: Counter[str] = field(default_factory=Counter)
    happened: Counter[str] = field(default_factory=Counter)
    """Each kind of news, with battles, lots sold and orders that failed."""
    first_fielded: dict[str, int] = field(default_factory=dict)
    """The turn in which a unit that a nation designed first appeared, by tier."""
    seconds: float = 0
    """In the updates alone."""
    broken: list[str] = field(default_factory=list)


def play_campaign(world: World, seed: str, turns: int, at_random: bool = False) -> CampaignRecord:
    """It stops early at a victory or a broken invariant."""
    record = CampaignRecord(world)
    for _ in range(turns):
        if record.broken or record.world.state.winners is not None:
            break
        play_update(record, seed, {}, at_random)
    return record


def play_update(
    record: CampaignRecord, seed: str, players: Mapping[str, Player], at_random: bool = False
) -> list[AnyEvent]:
    """One turn's orders and its update. The computer plays every nation that is not in `players`."""
    world, turn = ManyViewsWorld(record.world), record.world.state.turn
    orders: dict[str, list[Pending]] = {}
    nations = [nation.id for nation in world.nations()]
    # The earlier of two equal bids leads, so the nations take turns at going first.
    first = turn % max(1, len(nations))
    for nation in nations[first:] + nations[:first]:
        play = players.get(nation, play_turn)
        played, given = play_at_random(world, nation, seed) if at_random else (play(world, nation), None)
        orders[nation] = played.orders
        record.orders.update(type(order).__name__.lower() for order in given or played.orders)
        _count(record, played.events)
    record.world.changed()
    started = time.perf_counter()
    state, events = resolve_turn(world.state, orders, SeededDice(f"{seed}/{turn}"), world.book)
    record.seconds += time.perf_counter() - started
    record.world = World(state, world.book)
    record.broken += [f"turn {turn}: {fault}" for fault in broken_invariants(world, record.world, events)]
    _count(record, events)
    for army in state.armies.values():
        for design in (state.designs[unit.design] for unit in army.units):
            if design.owner:
                record.first_fielded.setdefault(design.tier, turn)
    return events


def _count(record: CampaignRecord, events: Sequence[AnyEvent]) -> None:
    for event in events:
        if isinstance(event, News):
            record.happened[event.kind] += 1
        elif isinstance(event, Battle | Refused) or (isinstance(event, Sold) and event.winner):
            record.happened[type(event).__name__.lower()] += 1
