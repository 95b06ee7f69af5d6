"""War, peace and alliance (TREK-99, TREK-114)."""

from bot.games.core.names import tidy
from bot.games.core.refusal import Refusal
from bot.games.trektek.events import News
from bot.games.trektek.orders import Leave, Propose, Reply, War
from bot.games.trektek.sight import look_around
from bot.games.trektek.state import Nation, Offer
from bot.games.trektek.turn import Turn
from bot.games.trektek.world import World

LONGEST_TERMS = 1000


def counterpart(world: World, nation: Nation, other_id: str) -> Nation:
    """Another nation that this one can deal with."""
    other = world.state.nations.get(other_id)
    if other is nation:
        raise Refusal("That is your own nation.", "TREK-114")
    if other is None or other.out:
        raise Refusal("That nation is out of the game.", "TREK-78")
    if other.kind == "wild":
        raise Refusal(f"{other.name} are at war with all, and do not negotiate.", "TREK-60")
    if not world.in_contact(nation.id, other.id):
        raise Refusal(f"You have not met {other.name} yet. One of you must see the other first.", "TREK-11")
    return other


def set_relation(world: World, one: Nation, other: Nation, relation: str) -> None:
    """`war`, `peace` or `alliance`. Any offer between the two lapses."""
    for nation, them in ((one, other.id), (other, one.id)):
        nation.at_war = sorted({*nation.at_war} - {them} | ({them} if relation == "war" else set()))
        nation.allies = sorted({*nation.allies} - {them} | ({them} if relation == "alliance" else set()))
        if relation != "war":
            nation.holy_war = [enemy for enemy in nation.holy_war if enemy != them]
    pair = {one.id, other.id}
    world.state.offers = [offer for offer in world.state.offers if {offer.sender, offer.receiver} != pair]
    world.changed(one.id, other.id)


def open_hostilities(turn: Turn, nation: Nation, enemy: str) -> None:
    if not turn.world.hostile(nation.id, enemy):
        set_relation(turn.world, nation, turn.state.nations[enemy], "war")
        turn.tell("everyone", "war", nation.id, other=enemy)


def check_war(world: World, nation: Nation, order: War) -> Nation:
    enemy = counterpart(world, nation, order.on)
    if order.holy and world.national(nation.id, "holy_war").total < 1:
        raise Refusal("Only a Theocracy declares a Holy War.", "TREK-99")
    if enemy.id in (nation.holy_war if order.holy else nation.at_war):
        raise Refusal(f"You are at war with {enemy.name} already.", "TREK-114")
    return enemy


def declare_war(turn: Turn, nation: Nation, order: War) -> None:
    enemy = check_war(turn.world, nation, order)
    if order.holy:
        nation.holy_war = sorted({*nation.holy_war, enemy.id})
        set_relation(turn.world, nation, enemy, "war")
        turn.tell("everyone", "holy_war", nation.id, other=enemy.id)
    else:
        open_hostilities(turn, nation, enemy.id)


def propose(world: World, nation: Nation, order: Propose) -> Offer:
    other = counterpart(world, nation, order.to)
    if order.treaty == "peace" and other.id not in nation.at_war:
        raise Refusal(f"You are not at war with {other.name}. You could propose an alliance.", "TREK-114")
    if other.id in nation.allies:
        raise Refusal(f"You are allied with {other.name} already.", "TREK-114")
    if len(order.terms) > LONGEST_TERMS:
        raise Refusal(f"Keep the terms within {LONGEST_TERMS} characters.")
    offer = Offer(
        id=nation.new_id("o"),
        sender=nation.id,
        receiver=other.id,
        treaty=order.treaty,
        terms=tidy(order.terms),
    )
    kept = (old for old in world.state.offers if (old.sender, old.receiver) != (nation.id, other.id))
    world.state.offers = sorted([*kept, offer], key=lambda each: each.id)
    return offer


def reply(world: World, nation: Nation, order: Reply) -> News:
    """Accept or decline an offer. Its sender may withdraw it by declining."""
    offer = next((offer for offer in world.state.offers if offer.id == order.offer), None)
    if offer is None:
        raise Refusal("That offer is no longer open.", "TREK-114")
    sender = world.state.nations[offer.sender]
    if nation.id != offer.receiver and (order.accepts or nation is not sender):
        raise Refusal(f"Only {world.name(offer.receiver)} can answer that offer.", "TREK-114")
    if not order.accepts:
        world.state.offers.remove(offer)
        other = offer.receiver if nation is sender else sender.id
        return News(
            audience=(nation.id, other),
            kind="offer_declined",
            nation=nation.id,
            other=other,
            thing=offer.treaty,
        )
    set_relation(world, nation, sender, offer.treaty)
    look_around(world)
    return News(kind=offer.treaty, nation=sender.id, other=nation.id)


def leave(world: World, nation: Nation, order: Leave) -> News:
    if order.ally not in nation.allies:
        raise Refusal("You are not allied with that nation.", "TREK-114")
    set_relation(world, nation, world.state.nations[order.ally], "peace")
    return News(kind="alliance_left", nation=nation.id, other=order.ally)
