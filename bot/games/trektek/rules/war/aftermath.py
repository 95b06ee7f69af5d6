"""What is left once the fighting stops: the dead, their items, and units that cannot stay where they are."""

from collections import Counter
from collections.abc import Sequence

from bot.games.trektek.model.events import NewsKind
from bot.games.trektek.model.state import Army, Nation, Unit
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base.armies import enlist, garrison_of, remove_units
from bot.games.trektek.rules.base.designs import stock_design
from bot.games.trektek.rules.base.obstacles import defenceless
from bot.games.trektek.rules.base.routes import has_fuel, passengers
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.games.trektek.rules.war.combat import Combatant


def clear_field(turn: TurnInProgress, slain: Sequence[Combatant]) -> None:
    world = turn.world
    fallen: dict[str, list[Combatant]] = {}
    for each in slain:
        fallen.setdefault(each.army.id, []).append(each)
    for comrades in fallen.values():
        remove_units(world, comrades[0].army, [each.unit for each in comrades])
    for each in slain:
        mourn(turn, each.army, each.unit)
    for stack in world.stacks().values():
        _overrun_civilians(turn, stack)
    _drown_the_adrift(turn)


def lose(turn: TurnInProgress, army: Army, units: Sequence[Unit], kind: NewsKind | None) -> None:
    """Units die outside combat."""
    if not units:
        return
    remove_units(turn.world, army, units)
    if kind:
        turn.tell("witnesses", kind, army.owner, at=army.at, thing=army.name, count=len(units))
    for unit in units:
        mourn(turn, army, unit)


def mourn(turn: TurnInProgress, army: Army, unit: Unit) -> None:
    """A slain character's items go to the side that holds the hex (TREK-76), and a leader gets an heir."""
    world, owner = turn.world, turn.state.nations[army.owner]
    if not world.is_character(unit):
        return
    kind: NewsKind = "leader_slain" if unit.leader else "hero_slain"
    turn.tell("witnesses", kind, owner.id, at=army.at, thing=world.unit_name(unit))
    if unit.leader:
        owner.heir_due = turn.state.turn + turn.book.number("heroes.heir_turns")
    holders = {other.owner for other in world.armies_at(army.at) if world.military(other)}
    victors = [holder for holder in holders if world.hostile(owner.id, holder)]
    taker = owner
    if unit.items and victors and not any(world.friendly(owner.id, holder) for holder in holders):
        taker = turn.state.nations[
            turn.decide(victors, f"loot/{unit.id}", f"what {world.unit_name(unit)} wore")
        ]
    if taker.kind != "wild":
        taker.items += unit.items
    for item in unit.items if taker is not owner else ():
        turn.tell("involved", "looted", taker.id, other=owner.id, at=army.at, thing=item)


def _overrun_civilians(turn: TurnInProgress, stack: list[Army]) -> None:
    """TREK-34."""
    for army in defenceless(turn.world, stack) if len(stack) > 1 else ():
        lose(turn, army, list(army.units), "civilians_lost")


def lose_the_overrun(turn: TurnInProgress) -> None:
    """TREK-65."""
    for army in turn.world.in_order(turn.state.armies[id_] for id_ in turn.overrun):
        lose(turn, army, list(army.units), "civilians_lost")


def _drown_the_adrift(turn: TurnInProgress) -> None:
    world = turn.world
    if any(world.map.is_deep(army.at) for army in turn.state.armies.values()):
        for at, stack in world.stacks().items():
            if world.map.is_deep(at):
                _drown(turn, stack)


def _drown(turn: TurnInProgress, stack: list[Army]) -> None:
    """Ground units on open water with no place on any of their nation's transports there (TREK-51)."""
    for owner in turn.world.by_name(army.owner for army in stack):
        aboard = sorted(
            (
                (unit.id, army, unit, profile)
                for army in stack
                if army.owner == owner
                for unit, profile in zip(army.units, turn.world.profiles(army), strict=True)
            ),
            key=lambda entry: entry[0],
        )
        safe = passengers([entry[3] for entry in aboard], afloat=True)
        adrift = [entry for index, entry in enumerate(aboard) if entry[3].walks and index not in safe]
        for army in stack:
            lose(turn, army, [unit for _, theirs, unit, _ in adrift if theirs is army], "drowned")


def end_of_turn(turn: TurnInProgress) -> None:
    """Fuel (TREK-18), healing (TREK-76), mercenaries' contracts (TREK-102) and heirs."""
    world, state = turn.world, turn.state
    for army in world.armies():
        if state.nations[army.owner].kind == "wild":
            continue
        if world.shelters(army.at, army.owner):
            for unit in army.units:
                unit.wounds *= unit.id in turn.fought
        _burn_fuel(turn, army)
        if leaving := [unit for unit in army.units if 0 < unit.serves_until <= state.turn]:
            state.nations[army.owner].items += [item for unit in leaving for item in unit.items]
            remove_units(world, army, leaving)
            for name, count in Counter(map(world.unit_name, leaving)).items():
                turn.tell("nation", "contract_ended", army.owner, thing=name, count=count)
    _drown_the_adrift(turn)  # A transport may have deserted, crashed or ended its contract.
    for nation in world.nations():
        if nation.heir_due and nation.heir_due <= state.turn:
            heir = crown(turn.world, nation, f"Heir of {nation.name}"[:32])
            turn.tell("witnesses", "heir", nation.id, at=nation.capital, thing=heir.name)


def _burn_fuel(turn: TurnInProgress, army: Army) -> None:
    world = turn.world
    profiles = world.profiles(army)
    dry = {p for p in set(profiles) if p.is_air and not has_fuel(world, army.owner, p, army.at)}
    for unit, profile in zip(army.units, profiles, strict=True):
        unit.stranded = unit.stranded + 1 if profile in dry else 0
    if not dry:
        return
    limit = turn.book.number("air.stranded_turns")
    if warned := sum(0 < unit.stranded < limit for unit in army.units):
        turn.tell("nation", "stranded", army.owner, at=army.at, thing=army.name, count=warned)
    lose(turn, army, [unit for unit in army.units if unit.stranded >= limit], "crashed")


def crown(world: World, nation: Nation, name: str) -> Unit:
    garrison = garrison_of(world, world.state.settlements[nation.capital])
    (leader,) = enlist(world, garrison, stock_design(world, "Leader").id)
    leader.name, leader.leader, nation.heir_due = name, True, 0
    return leader
