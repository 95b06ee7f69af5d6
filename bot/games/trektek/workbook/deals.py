"""The sheet of deals in force. Each clause is written with its last turn, which play does not change."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.games.core.input.names import tidy
from bot.games.core.refusal import Refusal
from bot.games.trektek.model import deals
from bot.games.trektek.model.orders import Propose
from bot.games.trektek.model.state import Clause, Deal, Nation, Offer, Relation
from bot.games.trektek.model.view import view_of
from bot.games.trektek.model.world import World
from bot.games.trektek.planning.deal_notation import read_deal
from bot.games.trektek.rules.realm.diplomacy import set_relation
from bot.games.trektek.rules.trade.consent import check_turns
from bot.games.trektek.rules.trade.offers import LONGEST_TERMS, MOST_DEALS
from bot.games.trektek.workbook.changes import Change, Editing
from bot.games.trektek.workbook.layout import Table
from bot.games.trektek.workbook.nations import introduce


def deal_rows(world: World) -> Table:
    return {
        deal.offer.id: {
            "Nation": world.name(deal.offer.sender),
            "With": world.name(deal.offer.receiver),
            "Gives": "; ".join(_given(world, deal, deal.offer.sender)),
            "Gets": "; ".join(_given(world, deal, deal.offer.receiver)),
            "Treaty": _until(deal.offer.treaty, deal, deal.offer.turns)
            if deals.is_pact(world.state, deal)
            else "",
            "Terms": deal.offer.terms,
        }
        for deal in world.state.deals
    }


def _until(what: str, deal: Deal, turns: int) -> str:
    return f"{what} until turn {deal.signed + turns - 1}"


def _given(world: World, deal: Deal, nation: str) -> Iterator[str]:
    for term in (clause.term for clause in deal.offer.given_by(nation)):
        if deals.updates_left(world.state, deal, term.turns):
            yield _until("sight" if term.kind == "sight" else f"{term.amount} a turn", deal, term.turns)


def end_deal(editing: Editing, change: Change) -> None:
    """No one has broken their word, and the two stand as they do."""
    state = editing.turn.state
    state.deals = [deal for deal in state.deals if deal.offer.id != change.id]


def _read(editing: Editing, change: Change, column: str, giver: Nation, taker: Nation) -> Propose:
    with change.cell(column) as text:
        order = read_deal(view_of(editing.world, giver.id), taker.id, text, "").order
        if order.terms or any(not term.turns for term in order.give):
            raise Refusal(
                "A deal here holds what lasts: a payment each turn, sight, or a treaty. Put words under "
                "Terms, and what has changed hands in the other sheets.",
                "TREK-121",
            )
        for turns in filter(None, (order.turns, *(term.turns for term in order.give))):
            check_turns(editing.world, turns)
    return order


def strike_deal(editing: Editing, change: Change) -> None:
    """It runs from this turn. One that is changed keeps its ID and its arrears."""
    world, state = editing.world, editing.turn.state
    with change.cell("Nation") as text:
        one = editing.nation(text)
    with change.cell("With") as text:
        if (other := editing.nation(text)) is one:
            raise Refusal("That needs two different nations.", "TREK-114")
    introduce((one, other))
    sides = {"Gives": (one, other), "Gets": (other, one), "Treaty": (one, other)}
    orders = {column: _read(editing, change, column, *pair) for column, pair in sides.items()}
    treaty = next((order for order in reversed(orders.values()) if order.treaty != "deal"), orders["Treaty"])
    offer = Offer(
        id="",
        sender=one.id,
        receiver=other.id,
        treaty=treaty.treaty,
        turns=treaty.turns,
        terms=tidy(change.text("Terms")),
        made=state.turn,
    )
    for column, (giver, taker) in sides.items():
        offer.clauses += [Clause(giver=giver.id, taker=taker.id, term=term) for term in orders[column].give]
        offer.clauses += [Clause(giver=taker.id, taker=giver.id, term=term) for term in orders[column].get]
    if not change.id and any(_substance(deal.offer) == _substance(offer) for deal in state.deals):
        return  # The file has been sent before, with its turns counted and not dated.
    offer.id = change.id or one.new_id("o")
    old = next((deal for deal in state.deals if deal.offer.id == change.id), None)
    end_deal(editing, change)
    _check(world, change, offer)
    former: Relation = (
        "war" if world.hostile(one.id, other.id) else "alliance" if other.id in one.allies else "peace"
    )
    if offer.treaty != "deal" and former not in (offer.treaty, "alliance"):
        set_relation(world, one, other, offer.treaty)
    deal = Deal(offer=offer, signed=state.turn, former=old.former if old else former)
    deal.lapses = (
        offer.treaty == "alliance" and offer.turns > 0 and (not old or old.lapses or former != "alliance")
    )
    if old:
        _carry_arrears(old, offer)
    if offer.clauses or offer.turns or offer.terms:
        state.deals.append(deal)


def _substance(offer: Offer) -> object:
    clauses = [(clause.giver, replace(clause.term, until=0)) for clause in offer.clauses]
    return offer.parties, offer.treaty, offer.turns, offer.terms, clauses


def _check(world: World, change: Change, offer: Offer) -> None:
    if len(offer.terms) > LONGEST_TERMS:
        raise change.fault("Terms", f"Keep the terms within {LONGEST_TERMS} characters.")
    if offer.treaty == "deal" and world.hostile(offer.sender, offer.receiver):
        raise change.fault("Treaty", "The two are at war, so their deal needs a peace.", "TREK-121")
    if offer.treaty == "deal" and not (offer.clauses or offer.terms):
        raise change.fault("Gives", "The deal is empty. Fill it in, or delete its row.", "TREK-121")
    if len(deals.between(world.state, offer.sender, offer.receiver)) >= MOST_DEALS:
        raise change.fault("With", f"Two nations have at most {MOST_DEALS} deals in force.", "TREK-121")


def _carry_arrears(old: Deal, offer: Offer) -> None:
    for owing in (clause for clause in old.offer.clauses if clause.arrears):
        for clause in [each for each in offer.given_by(owing.giver) if each.term.kind == "payment"][:1]:
            clause.arrears += owing.arrears
