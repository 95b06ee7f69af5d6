"""Giving resources, items, armies and settlements (TREK-114)."""

from bot.games.core.refusal import Refusal
from bot.games.trektek import armies
from bot.games.trektek.conquest import hand_over
from bot.games.trektek.diplomacy import counterpart
from bot.games.trektek.events import Line
from bot.games.trektek.movement import scout
from bot.games.trektek.orders import Give
from bot.games.trektek.state import Nation, Unit
from bot.games.trektek.turn import Turn
from bot.games.trektek.view import View
from bot.games.trektek.world import World


def give(turn: Turn, nation: Nation, order: Give) -> None:
    receiver = counterpart(turn.world, nation, order.to)
    if order.army:
        what = _give_army(turn, nation, receiver, order.army)
    elif order.at:
        settlement = turn.world.own_settlement(nation, order.at, "TREK-114")
        if order.at == nation.capital:
            raise Refusal("A capital cannot be given away.", "TREK-114")
        hand_over(turn, settlement, receiver.id)
        what = settlement.name
    else:
        what = _send(turn, nation, receiver, order)
    nation.credit("gifts")
    turn.tell("involved", "gift", nation.id, other=receiver.id, thing=what)


def _send(turn: Turn, nation: Nation, receiver: Nation, order: Give) -> str:
    label = f"A gift to {receiver.name}"
    if order.item:
        if order.item not in nation.items:
            raise Refusal(
                f"You have no {order.item} to spare. If someone wears it, unequip it first.", "TREK-114"
            )
        nation.items.remove(order.item)
    elif order.amount < 1:
        raise Refusal("A gift is at least 1.", "TREK-114")
    elif order.special:
        turn.pay(nation, label, 0, needs={order.special: order.amount})
    else:
        turn.pay(nation, label, order.amount)
    turn.in_transit.append((nation.id, order))
    return order.item or f"{order.amount} {order.special or 'resources'}"


def _give_army(turn: Turn, nation: Nation, receiver: Nation, army_id: str) -> str:
    world = turn.world
    army = world.own_army(nation, army_id)
    units = world.ready(army)
    if not units:
        raise Refusal(f"{army.name} is being raised this turn, and can be given from the next.", "TREK-114")
    if any(world.profile(nation.id, unit.design).can("militia") for unit in units):
        raise Refusal(f"Militia cannot be given. Split them off from {army.name} first.", "TREK-114")
    if any(unit.leader for unit in units):
        raise Refusal(
            f"Your leader is in {army.name}, and cannot be given. Split the army first.", "TREK-114"
        )
    # The giver cannot count the receiver's units, so only the update can tell.
    if not isinstance(world, View) and not _has_room(world, receiver, units):
        raise Refusal(f"{receiver.name} has no room under its cap for {army.name}.", "TREK-114")
    armies.remove_units(world, army, units)
    for unit in units:
        unit.arrived = turn.state.turn
    given = armies.new_army(world, receiver, "" if army.garrison else army.name, army.at, units)
    if not army.units:
        turn.state.merged[army.id] = given.id
    turn.changed(nation.id, receiver.id)
    if not isinstance(world, View):
        scout(turn, {given.id: [given.at]})
    return army.name


def _has_room(world: World, receiver: Nation, units: list[Unit]) -> bool:
    """A nation that is over one of its caps can still be given what counts toward the other."""
    room = armies.unit_cap(world, receiver) - armies.unit_count(world, receiver.id)
    seats = armies.hero_cap(world, receiver) - armies.hero_count(world, receiver.id)
    return armies.capped(world, units) <= max(0, room) and armies.heroes(world, units) <= max(0, seats)


def deliver_gifts(turn: Turn) -> None:
    """Goods arrive after upkeep. Those sent to a nation that has fallen meanwhile come back."""
    nations = turn.state.nations
    for sender, gift in turn.in_transit:
        receiver = nations[sender] if nations[gift.to].out else nations[gift.to]
        if gift.item:
            receiver.items.append(gift.item)
        elif gift.special:
            receiver.special[gift.special] = receiver.special.get(gift.special, 0) + gift.amount
        else:
            turn.enter(receiver, Line("windfall", f"A gift from {nations[sender].name}", gift.amount))
