"""Raising, retraining and disbanding units (TREK-21, TREK-23, TREK-55 to TREK-58)."""

import math

from bot.games.core.refusal import Refusal
from bot.games.trektek.model.deals import spoken_for, units_in
from bot.games.trektek.model.orders import Disband, Recruit, Retrain
from bot.games.trektek.model.profiles import Profile
from bot.games.trektek.model.state import Design, Nation, Settlement
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base import armies
from bot.games.trektek.rules.base.designs import descends_from
from bot.games.trektek.rules.base.technology import require_prerequisites
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.games.trektek.rules.realm.settlements import working_settlement


def may_recruit(world: World, nation: Nation, design: Design) -> bool:
    """Its own designs, fixed units (TREK-150), and some governments' troops (TREK-94, TREK-97)."""
    is_known = design.owner in ("", nation.id) or bool(world.teachers_of(nation.id, [design.owner]))
    return is_known and _is_open_to(world, nation, design)


def _is_open_to(world: World, nation: Nation, design: Design) -> bool:
    if not design.owner:
        return world.book.is_recruited(design.name, nation.id)
    return design.owner == nation.id or design.type == "troop"


def recruitable(world: World, nation: Nation) -> list[Design]:
    owners = {"", nation.id, *world.teachers_of(nation.id, world.state.nations)}
    designs = [
        each
        for each in world.state.designs.values()
        if each.owner in owners and _is_open_to(world, nation, each)
    ]
    return sorted(
        designs, key=lambda design: (design.owner != nation.id, design.owner, len(design.id), design.id)
    )


def per_action(world: World, settlement: Settlement, profile: Profile) -> int:
    """How many one action raises here (TREK-55, TREK-84); 0 is any number."""
    base = world.book.number("recruit.per_action")
    return base and max(1, world.local(settlement, "recruits", base, against=profile.tags).total)


def recruit(turn: TurnInProgress, nation: Nation, order: Recruit) -> None:
    world = turn.world
    design = _design(world, nation, order.design)
    settlement = working_settlement(world, nation, order.at, "TREK-55")
    if order.count < 1:
        raise Refusal("Recruit at least 1 unit.", "TREK-55")
    _require_tier(world, design, settlement)
    if design.type == "naval" and not world.map.is_coastal(settlement.at):
        raise Refusal(f"Ships are built in a coastal settlement, and {settlement.name} is inland.", "TREK-19")
    profile = world.profile(nation.id, design.id, settlement.at)
    require_prerequisites(world, nation, design.name, profile.prerequisites)
    each = per_action(world, settlement, profile)
    actions = math.ceil(order.count / each) if each else 1
    if actions <= turn.actions_left(nation):
        armies.require_room(world, nation, order.count)
    needs = {special: count * order.count for special, count in profile.needs.items()}
    label = f"Recruiting {world.counted_units(order.count, design.name)}"
    turn.pay(nation, label, profile.price.total * order.count, actions=actions, needs=needs)
    armies.reinforce(world, armies.garrison_of(world, settlement), design.id, order.count)
    turn.tell("nation", "recruited", nation.id, at=settlement.at, thing=design.name, count=order.count)


def retrain(turn: TurnInProgress, nation: Nation, order: Retrain) -> None:
    world = turn.world
    into = _design(world, nation, order.into)
    settlement = working_settlement(world, nation, order.at, "TREK-23")
    if not descends_from(world, into, order.design):
        raise Refusal(
            f"Units retrain only to an upgrade of their own design, which {into.name} is not.", "TREK-23"
        )
    _require_tier(world, into, settlement)
    name = world.state.designs[order.design].name
    here = [
        unit
        for army, unit in world.units_of(nation.id)
        if army.at == order.at and unit.design == order.design
    ]
    if not 1 <= order.count <= len(here):
        present = world.counted_units(len(here), name)
        raise Refusal(
            f"You have {present} in {settlement.name} to retrain, not {order.count}.",
            "TREK-23",
        )
    old, new = (world.profile(nation.id, design, order.at) for design in (order.design, into.id))
    require_prerequisites(world, nation, into.name, new.prerequisites)
    each = max(world.book.number("retrain.min_price"), new.price.total - old.price.total)
    needs = {name: max(0, count - old.needs.get(name, 0)) * order.count for name, count in new.needs.items()}
    label = f"Retraining {world.counted_units(order.count, name)} to {into.name}"
    turn.pay(nation, label, each * order.count, actions=1, needs={name: n for name, n in needs.items() if n})
    for unit in sorted(here, key=lambda unit: unit.id)[: order.count]:
        unit.design = into.id
    world.changed(nation.id)
    turn.tell("nation", "retrained", nation.id, at=settlement.at, thing=into.name, count=order.count)


def disband(turn: TurnInProgress, nation: Nation, order: Disband) -> None:
    world = turn.world
    army = world.own_army(nation, order.army)
    ready = world.ready(army)
    if (
        sum(unit.design == order.design for unit in ready)
        < order.count
        <= sum(unit.design == order.design for unit in army.units)
    ):
        raise Refusal("Units can be disbanded from the turn after they are recruited.", "TREK-58")
    promised = {unit.id for unit in units_in(spoken_for(turn.state))}  # TREK-114
    ready = [unit for unit in ready if unit.id not in promised]
    units = armies.pick_units(world, army, ready, order.design, order.count, "TREK-58")
    if any(unit.leader for unit in units):
        raise Refusal("A nation cannot disband its leader.", "TREK-58")
    nation.items += [item for unit in units for item in unit.items]
    armies.remove_units(world, army, units)
    world.changed(nation.id)
    turn.tell("nation", "disbanded", nation.id, at=army.at, thing=world.unit_name(units[0]), count=len(units))


def _design(world: World, nation: Nation, design_id: str) -> Design:
    design = world.state.designs.get(design_id)
    if design and not design.owner and not may_recruit(world, nation, design):
        raise Refusal(f"{design.name} is not a unit that your nation can recruit.", "TREK-150")
    if design is None or not may_recruit(world, nation, design):
        raise foreign_design_refusal(world, nation)
    return design


def foreign_design_refusal(world: World, nation: Nation) -> Refusal:
    anarchist = world.national(nation.id, "recruits_rebels").total > 0
    return Refusal(
        "You can recruit another nation's design only if it is a troop, and that nation is tribal"
        + (" or its Order is below 0." if anarchist else "."),
        "TREK-94" if anarchist else "TREK-97",
    )


def _require_tier(world: World, design: Design, settlement: Settlement) -> None:
    level = 1 if design.tier == "Basic" else world.book.number(f"units.{design.tier.lower()}_level")
    if settlement.level < level:
        raise Refusal(
            f"{design.name} is {design.tier}, which takes a level {level} settlement. "
            f"{settlement.name} is level {settlement.level}.",
            "TREK-21",
        )
