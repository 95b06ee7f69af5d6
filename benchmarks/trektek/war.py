"""A crowded world at war, with an order for every army. It is the same every time."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice

from bot.games.core.dice import SeededDice
from bot.games.core.hexes import Hex, distance
from bot.games.core.refusal import Refusal
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.state import Army, Nation
from bot.games.trektek.model.view import view_of
from bot.games.trektek.model.world import World
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.rules.base.armies import enlist, new_army
from bot.games.trektek.rules.base.designs import add_design, designs_of
from bot.games.trektek.rules.base.routes import ArmyMovement
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.games.trektek.rules.realm.diplomacy import set_relation
from bot.games.trektek.rules.realm.settlements import settle, sites
from bot.games.trektek.setup.founding import found_nation, new_world
from bot.games.trektek.setup.mapgen.generate import MOST_PLAYERS
from bot.games.trektek.setup.settings import tuned
from data.content import stock_rulebook

Orders = dict[str, list[o.Pending]]

SEED = "war"
UNITS = 100
"""Of each nation."""
ARMY = 10
TOWNS = 3
"""Beside the capital."""
INVADERS = 2
STRIKING_RANGE = 5
_DESIGNS = (
    o.NewDesign(name="Guards", type="troop", keywords=("Heavy",)),
    o.NewDesign(name="Archers", type="troop", keywords=("Long Range",)),
    o.NewDesign(name="Chariots", type="vehicle", keywords=("Poor Armour",)),
)


def at_war(nations: int, size: tuple[int, int]) -> tuple[World, Orders]:
    """Each nation is at war with the nearest, and has its armies spread round its settlements."""
    book = tuned(stock_rulebook(), {"units.cap_per_level": UNITS, "start.treasury": 2000})
    turn = TurnInProgress(new_world(book, SEED, min(nations, MOST_PLAYERS), size), SeededDice(SEED), {})
    world = turn.world
    for _ in range(nations - MOST_PLAYERS):
        _add_start(world)
    doctrines = [name for name in book.offered("doctrines") if book.doctrines[name].school == "Land"]
    for number, government in enumerate(islice(cycle(book.offered("governments")), nations), 1):
        found_nation(turn, f"Nation {number}", government, doctrines[number % 2 :][:2])
    for nation in world.nations():
        _develop(turn, nation)
        rivals = (other for other in world.nations() if other is not nation)
        set_relation(world, nation, min(rivals, key=lambda it: distance(it.capital, nation.capital)), "war")
    for nation in world.nations():
        _invade(turn, nation)
    world.state.turn = 20
    world.changed()
    return world, {nation.id: _orders(world, nation) for nation in world.nations()}


def _add_start(world: World) -> None:
    """On the plains furthest from every other, as a GM would for a nation that the map was not made for."""
    starts = world.state.board.starts
    plains = [at for at, terrain in world.map.terrain.items() if terrain == "plains"]
    starts.append(max(plains, key=lambda at: min(distance(at, start) for start in starts)))


def _develop(turn: TurnInProgress, nation: Nation) -> None:
    world = turn.world
    world.state.settlements[nation.capital].level = 3
    world.changed(nation.id)
    for _ in range(TOWNS):
        if free := sites(world, nation):
            settle(world, nation, "Town", turn.draw(free, "towns")).structures = ["Market"]
    for design in _DESIGNS:
        add_design(world, nation, design)
    designs = cycle(designs_of(world, nation.id))
    camps = [at for at, owner in sorted(world.territory().items()) if owner == nation.id]
    camps = [at for at in camps if not world.map.is_water(at)]
    (garrison,) = world.armies_of(nation.id)
    field = [new_army(world, nation, "", turn.draw(camps, "camps")) for _ in range(UNITS // ARMY - 1)]
    for army in (garrison, *field):
        while len(army.units) < ARMY:
            enlist(world, army, next(designs).id)


def _invade(turn: TurnInProgress, nation: Nation) -> None:
    """Its last armies start beside the enemy's first, so that the turn has its battles."""
    world = turn.world
    foes = world.armies_of(nation.at_war[0])[1:]
    for army, foe in zip(world.armies_of(nation.id)[-INVADERS:], foes, strict=False):
        beside = [at for at in world.map.around(foe.at) if at not in world.state.settlements]
        army.at = next((at for at in beside if not world.map.is_water(at)), army.at)


def _orders(world: World, nation: Nation) -> list[o.Pending]:
    plan = Plan(view_of(world, nation.id))
    for settlement, design in zip(
        world.settlements_of(nation.id), designs_of(world, nation.id), strict=False
    ):
        with suppress(Refusal):
            plan.add(o.Recruit(design=design.id, count=1, at=settlement.at))
    for army in world.armies_of(nation.id):
        for order in _choices(world, army):
            with suppress(Refusal):
                plan.add(order)
                break
    return plan.orders


def _choices(world: World, army: Army) -> Iterator[o.Pending]:
    """Guard the capital, attack a near enemy, march on an enemy's settlement, or else go as far as it can."""
    nation = world.state.nations[army.owner]

    def away(at: Hex) -> tuple[int, Hex]:
        return distance(army.at, at), at

    if army.garrison:
        yield o.Overwatch(army=army.id, stance="intercept")
    foes = [foe for enemy in nation.at_war for foe in world.armies_of(enemy)]
    if away((foe := min(foes, key=lambda foe: away(foe.at))).at)[0] <= STRIKING_RANGE:
        yield o.Attack(army=army.id, foe=foe.id)
    towns = [town.at for enemy in nation.at_war for town in world.settlements_of(enemy)]
    yield o.Attack(army=army.id, at=min(towns, key=away))
    for at in sorted(ArmyMovement(world, army, army.units).reachable(), key=away, reverse=True):
        yield o.Move(army=army.id, to=at)
    yield o.Overwatch(army=army.id, stance="intercept")
