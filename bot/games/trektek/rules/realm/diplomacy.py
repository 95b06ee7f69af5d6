"""War, peace and alliance, and how they end the deals between two nations (TREK-99, TREK-114, TREK-124)."""

from bot.games.core.refusal import Refusal
from bot.games.trektek.model import deals
from bot.games.trektek.model.events import News
from bot.games.trektek.model.orders import Leave, Order, Renounce, Strike, War
from bot.games.trektek.model.state import Deal, Nation
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base.turn import TurnInProgress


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
    """`war`, `peace` or `alliance`. Any treaty on offer between the two lapses, and in war every deal."""
    for nation, them in ((one, other.id), (other, one.id)):
        nation.at_war = sorted({*nation.at_war} - {them} | ({them} if relation == "war" else set()))
        nation.allies = sorted({*nation.allies} - {them} | ({them} if relation == "alliance" else set()))
        if relation != "war":
            nation.holy_war = [enemy for enemy in nation.holy_war if enemy != them]
    pair = {one.id, other.id}
    world.state.offers = [
        offer
        for offer in world.state.offers
        if offer.parties != pair or (offer.treaty in ("gift", "deal") and relation != "war")
    ]
    ended = ended_by(world, one.id, other.id, relation)
    world.state.deals = [deal for deal in world.state.deals if deal not in ended]
    world.changed(one.id, other.id)


def ended_by(world: World, one: str, other: str, relation: str) -> list[Deal]:
    """The deals between two nations that cannot outlast this relation."""
    return [
        deal
        for deal in deals.between(world.state, one, other)
        if relation == "war" or (relation == "peace" and _makes_allies(world, deal))
    ]


def _makes_allies(world: World, deal: Deal) -> bool:
    return deal.offer.treaty == "alliance" and (not deal.offer.turns or deals.is_pact(world.state, deal))


def declares_war_on(order: Order, enemy: str) -> bool:
    return enemy == (order.on if isinstance(order, War) else isinstance(order, Strike) and order.declares_on)


def _begin_war(turn: TurnInProgress, nation: Nation, enemy: str) -> None:
    """If both have ordered the war, both have broken their word."""
    ended = ended_by(turn.world, nation.id, enemy, "war") if enemy not in nation.at_war else []
    turn.events += _breaches(turn.world, ended, nation.id)
    if ended and any(declares_war_on(order, nation.id) for order in turn.orders.get(enemy, ())):
        turn.events += _breaches(turn.world, ended, enemy)
    set_relation(turn.world, nation, turn.state.nations[enemy], "war")


def open_hostilities(turn: TurnInProgress, nation: Nation, enemy: str) -> None:
    if not turn.world.hostile(nation.id, enemy):
        _begin_war(turn, nation, enemy)
        turn.declared[nation.id, enemy] = "War"
        turn.tell("everyone", "war", nation.id, other=enemy)


def war_ordered(enemy: str, war: str = "War") -> str:
    """The one wording for a war that is in a nation's orders, and has not begun."""
    return f"{war} ordered on {enemy}: it begins at the update."


def _check_war(turn: TurnInProgress, nation: Nation, order: War) -> Nation:
    world = turn.world
    enemy = counterpart(world, nation, order.on)
    if order.holy and world.national(nation.id, "holy_war").total < 1:
        raise Refusal("Only a Theocracy declares a Holy War.", "TREK-99")
    if enemy.id in (nation.holy_war if order.holy else nation.at_war):
        if war := turn.declared.get((nation.id, enemy.id)):
            raise Refusal(f"{war_ordered(enemy.name, war)} There is no need to order it again.", "TREK-114")
        raise Refusal(f"You are at war with {enemy.name} already.", "TREK-114")
    return enemy


def declare_war(turn: TurnInProgress, nation: Nation, order: War) -> None:
    enemy = _check_war(turn, nation, order)
    if order.holy:
        nation.holy_war = sorted({*nation.holy_war, enemy.id})
        _begin_war(turn, nation, enemy.id)
        turn.declared[nation.id, enemy.id] = "Holy War"
        turn.tell("everyone", "holy_war", nation.id, other=enemy.id)
    else:
        open_hostilities(turn, nation, enemy.id)


def leave(world: World, nation: Nation, order: Leave) -> list[News]:
    if order.ally not in nation.allies:
        raise Refusal("You are not allied with that nation.", "TREK-114")
    breaches = _breaches(world, ended_by(world, nation.id, order.ally, "peace"), nation.id)
    set_relation(world, nation, world.state.nations[order.ally], "peace")
    return [News(kind="alliance_left", nation=nation.id, other=order.ally), *breaches]


def own_deal(world: World, nation: Nation, deal_id: str) -> Deal:
    for deal in world.state.deals:
        if deal.offer.id == deal_id and nation.id in deal.offer.parties:
            return deal
    raise Refusal("That deal is over already. /diplomacy list shows those that hold.", "TREK-124")


def renounce(world: World, nation: Nation, order: Renounce) -> list[News]:
    return end_deal(world, own_deal(world, nation, order.deal), nation.id)


def end_deal(world: World, deal: Deal, nation: str) -> list[News]:
    """End it before its time, by this nation's doing."""
    news, is_pact = _breaches(world, [deal], nation), deals.is_pact(world.state, deal)
    world.state.deals = [each for each in world.state.deals if each is not deal]
    return [*news, *(end_alliance(world, deal) if deal.lapses and is_pact else ())]


def end_alliance(world: World, deal: Deal) -> list[News]:
    """End the alliance that a deal made, unless another pact keeps it up."""
    one, other = (world.state.nations[id_] for id_ in (deal.offer.sender, deal.offer.receiver))
    pacts = (
        each for each in deals.between(world.state, one.id, other.id) if deals.is_pact(world.state, each)
    )
    if other.id not in one.allies or any(each.offer.treaty == "alliance" for each in pacts):
        return []
    set_relation(world, one, other, "peace")
    return [News(kind="alliance_ended", nation=one.id, other=other.id)]


def _breaches(world: World, ended: list[Deal], nation: str) -> list[News]:
    """The news of a nation's ending these deals with one other, which remembers it if it was wronged."""
    if not ended:
        return []
    state, other = world.state, world.state.nations[ended[0].offer.other_than(nation)]
    news = [
        News(
            audience=(nation, other.id),
            kind="defaulted" if deals.owes(state, deal, nation) else "deal_ended",
            nation=nation,
            other=other.id,
            thing=deals.summary(deal.offer),
        )
        for deal in ended
    ]
    if any(deals.is_pact(state, deal) for deal in ended):
        news.append(News(kind="pact_broken", nation=nation, other=other.id))
    if any(each.kind != "deal_ended" for each in news):
        other.betrayed_by = {**other.betrayed_by, nation: state.turn}
    return news


def has_grudge(world: World, nation: Nation, other: str) -> bool:
    """Whether a computer nation still minds that the other broke its word (TREK-125)."""
    betrayed = nation.betrayed_by.get(other)
    return betrayed is not None and world.state.turn < betrayed + world.book.number("deals.grudge_turns")
