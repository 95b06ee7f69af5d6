"""Orders in plain words, close to the forms that players may type."""

import msgspec

from bot.games.core.hexes import Hex, hex_name
from bot.games.core.input.names import fold
from bot.games.trektek.lookup import Lookup
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.state import title_of
from bot.games.trektek.order_kinds.builder import PlanSoFar
from bot.games.trektek.rules.trade.selling import goods_name

_NAMING_FIELDS = ("design", "into", "parent", "army", "foe", "to", "on", "ally", "lot", "at")
"""The fields that hold a hex, or the ID of a nation, an army, a design or a lot."""


def filled(plan: PlanSoFar, order: o.Order, pattern: str, **more: str) -> str:
    """The pattern, with each `{field}` replaced by that field of the order or of `more`, and IDs by names."""
    fields = msgspec.structs.asdict(order)
    names = {key: _name(plan, fields[key]) for key in _NAMING_FIELDS if fields.get(key)}
    if "count" in fields and "design" in names:
        names["design"] = plan.view.name_for(fields["count"], names["design"])
    return pattern.format(**(fields | names | more))


def _name(plan: PlanSoFar, id_: str | Hex) -> str:
    """Nations, armies, designs and lots never share an ID."""
    if isinstance(id_, int):
        return plan.world.place(id_) if id_ in plan.world.state.settlements else plan.view.place(id_)
    for state in (plan.view.state, plan.world.state):
        for table in (state.armies, state.designs, state.nations, state.lots):
            if id_ in table:
                return table[id_].name
    return "?"


def recruit(plan: PlanSoFar, order: o.Recruit) -> str:
    design = plan.view.state.designs.get(order.design)
    if design and design.owner not in ("", plan.me.id):
        maker = _name(plan, design.owner)
        return filled(plan, order, "Recruit {count} {design} from {maker} at {at}", maker=maker)
    return filled(plan, order, "Recruit {count} {design} at {at}")


def found(_plan: PlanSoFar, order: o.Found) -> str:
    return f"Found {order.name} at {hex_name(order.at)}"


def custom(_plan: PlanSoFar, order: o.Custom) -> str:
    stake = f", staking {order.stake}" if order.stake else ""
    return f"{'Public custom' if order.public else 'Custom'}: {title_of(order.words)}{stake}"


def research(plan: PlanSoFar, order: o.Research) -> str:
    pupils = " for {design} in {army}" if order.army else ""
    return filled(plan, order, "Research {advancement} at {at}" + pupils)


def move(plan: PlanSoFar, order: o.Move) -> str:
    via = f" via {' '.join(map(hex_name, order.via))}" if order.via else ""
    return filled(plan, order, "Move {army} to {to}") + via + (" forced" if order.forced else "")


def attack(plan: PlanSoFar, order: o.Attack) -> str:
    return f"Attack {_target_and_army(plan, order)}" + (" forced" if order.forced else "")


def bombard(plan: PlanSoFar, order: o.Bombard) -> str:
    return f"Bombard {_target_and_army(plan, order)}"


def _target_and_army(plan: PlanSoFar, order: o.Strike) -> str:
    """The target's name comes with whatever tells it from a namesake."""
    lookup, state = Lookup(plan.view), plan.view.state
    target = state.armies.get(order.foe) or state.settlements.get(order.at)
    name = fold(target.name) if target else ""
    namesakes = [each for each in lookup.targets() if fold(each.name) == name]
    label = next((label for label, each in lookup.labelled(namesakes) if each is target), "")
    return f"{label or _name(plan, order.foe or order.at)} with {_name(plan, order.army)}"


def flee(plan: PlanSoFar, order: o.Flee) -> str:
    return filled(plan, order, "Flee {army}" if order.flees else "Stand {army}")


def give(plan: PlanSoFar, order: o.Give) -> str:
    held = order.army or order.at
    gift = order.item or (_name(plan, held) if held else f"{order.amount} {order.special}")
    return filled(plan, order, "Give {gift} to {to}", gift=gift)


def sell(_plan: PlanSoFar, order: o.Sell) -> str:
    return f"Sell {goods_name(order)} for {order.reserve}"


def propose(plan: PlanSoFar, order: o.Propose) -> str:
    if order.offer:
        return filled(plan, order, "Counter the offer of {to}")
    if order.game:
        return filled(plan, order, "Challenge {to} to a match")
    if order.treaty == "deal" or order.give or order.get or order.turns:
        return filled(plan, order, "Offer a deal to {to}")
    if not (order.army or order.at):
        return filled(plan, order, "Propose {treaty} to {to}")
    offer = filled(plan, order, "Offer {gift} to {to}", gift=_name(plan, order.army or order.at))
    return f"{offer} for peace" if order.treaty == "peace" else offer


def reply(plan: PlanSoFar, order: o.Reply) -> str:
    offer = next((each for each in plan.view.state.offers if each.id == order.offer), None)
    if offer is None:
        return "Answer an offer"
    is_gift = offer.treaty == "gift"
    kind = "a match" if offer.game else "a deal" if offer.treaty == "deal" else offer.treaty
    if offer.sender == plan.me.id:
        what = "the gift to" if is_gift else f"the offer of {kind} with"
        return f"Withdraw {what} {plan.view.name(offer.receiver)}"
    what = "the gift from" if is_gift else f"{kind} with"
    return f"{'Accept' if order.accepts else 'Decline'} {what} {plan.view.name(offer.sender)}"


def renounce(plan: PlanSoFar, order: o.Renounce) -> str:
    offer = next((each.offer for each in plan.view.state.deals if each.offer.id == order.deal), None)
    return f"End the deal with {plan.view.name(offer.other_than(plan.me.id))}" if offer else "End a deal"


def fight_it_out(plan: PlanSoFar, order: o.FightItOut) -> str:
    return filled(plan, order, "Fight it out with {on}" if order.asks else "Fight by dice with {on}")


def war(plan: PlanSoFar, order: o.War) -> str:
    return filled(plan, order, "Holy war on {on}" if order.holy else "War on {on}")


def mission(plan: PlanSoFar, order: o.Spy) -> str:
    verb = "Spy on" if order.mission == "spy" else order.mission.title()
    return filled(plan, order, verb + " {at} with {army}")


def split(plan: PlanSoFar, order: o.Split) -> str:
    return filled(plan, order, "Split {count} {design} from {army}" + (" as {name}" if order.name else ""))


def equip(plan: PlanSoFar, order: o.Equip) -> str:
    wearers = (unit for _, unit in plan.view.units_of(plan.me.id) if unit.id == order.character)
    wearer = next(map(plan.view.unit_name, wearers), "?")
    return f"Equip {order.item} on {wearer}" if order.wears else f"Unequip {order.item} from {wearer}"


def answer(plan: PlanSoFar, order: o.Answer) -> str:
    event = next((each.event for each in plan.view.me.happenings if each.id == order.happening), "")
    choices = plan.view.book.events[event].choices if event else ()
    label = choices[order.choice].label if 0 <= order.choice < len(choices) else "?"
    return f"Answer {event} with {label}"
