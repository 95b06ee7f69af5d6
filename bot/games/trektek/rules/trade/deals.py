"""What the update does for deals: their goods, their payments and their end (TREK-122 to TREK-124)."""

from typing import NamedTuple

from bot.games.trektek.model import deals
from bot.games.trektek.model.events import AccountLine
from bot.games.trektek.model.state import Clause, Deal, Offer, State
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.games.trektek.rules.realm.diplomacy import end_alliance, end_deal, set_relation
from bot.games.trektek.rules.trade.consent import can_give
from bot.games.trektek.rules.trade.gifts import credit_gift
from bot.games.trektek.rules.trade.transfers import Failure, exchange


class Payment(NamedTuple):
    deal: Deal
    clause: Clause
    due: int
    paid: int

    @property
    def defaults(self) -> bool:
        return self.paid < self.due and self.clause.arrears > 0


def keep_promises(turn: TurnInProgress) -> None:
    """The goods of accepted offers change hands, in the order of their senders' names."""
    world, state = turn.world, turn.state
    promised, state.promised = state.promised, []
    for offer in sorted(promised, key=lambda each: (world.name(each.sender).casefold(), each.id)):
        if failure := exchange(turn, offer.transfers, "Deal with"):
            _void(turn, offer, failure)
        elif offer.treaty == "gift":
            for clause in offer.clauses:
                credit_gift(turn, state.nations[offer.sender], offer.receiver, clause.term.words)
        else:
            for giver in (offer.sender, offer.receiver):
                if goods := deals.goods_words(each for each in offer.transfers if each.giver == giver):
                    turn.tell("involved", "delivered", giver, other=offer.other_than(giver), thing=goods)


def _void(turn: TurnInProgress, offer: Offer, failure: Failure) -> None:
    """None of it holds, and the two stand as they did before it."""
    state, summary = turn.state, deals.summary(offer)
    with turn.attempt(failure.giver, offer.text if len(offer.clauses) == 1 and offer.text else summary):
        raise failure.refusal
    if offer.treaty == "gift":
        turn.tell("nation", "gift_failed", offer.receiver, other=offer.sender, thing=summary)
        return
    turn.tell("involved", "deal_void", offer.sender, other=offer.receiver, thing=summary)
    deal = next((each for each in state.deals if each.offer.id == offer.id), None)
    state.deals = [each for each in state.deals if each is not deal]
    if deal and deal.former == "war" and offer.treaty != "deal":
        set_relation(turn.world, state.nations[offer.sender], state.nations[offer.receiver], "war")
        turn.tell("everyone", "war_resumed", offer.sender, other=offer.receiver)
    elif deal and deal.former == "peace" and offer.treaty == "alliance":
        turn.events += end_alliance(turn.world, deal)


def payments_due(state: State) -> list[tuple[Deal, Clause, int]]:
    """Each payment of this turn's update, oldest deal first."""
    return [
        (deal, clause, min(clause.arrears + clause.term.amount, deals.owed(state, deal, clause)))
        for deal in state.deals
        for clause in deals.running(state, deal)
        if clause.term.kind == "payment"
    ]


def payments_by(state: State, nation: str, funds: int) -> list[Payment]:
    """What the nation pays at this update, if it has so much after its upkeep."""
    payments = []
    for deal, clause, due in payments_due(state):
        if clause.giver == nation:
            payments.append(Payment(deal, clause, due, min(due, max(0, funds))))
            funds -= due
    return payments


def payment_line(state: State, clause: Clause, nation: str, amount: int) -> AccountLine:
    if nation == clause.giver:
        return AccountLine("deal", f"Payment to {state.nations[clause.taker].name}", -amount)
    return AccountLine("deal", f"Payment from {state.nations[clause.giver].name}", amount)


def make_payments(turn: TurnInProgress) -> None:
    """All pay from what they have before any payment arrives, so no nation's name puts it ahead."""
    state = turn.state
    payers = turn.world.by_name(clause.giver for _, clause, _ in payments_due(state))
    payments = [each for id_ in payers for each in payments_by(state, id_, state.nations[id_].treasury)]
    defaults = {(each.deal.offer.id, each.clause.giver): each.deal for each in payments if each.defaults}
    for deal, clause, due, paid in payments:
        giver, taker = clause.giver, clause.taker
        for nation in (giver, taker):
            turn.enter(state.nations[nation], payment_line(state, clause, nation, paid))
        if paid:
            left = deals.owed(state, deal, clause) - paid
            turn.tell("involved", "paid", giver, other=taker, count=paid, thing=str(left or "nothing"))
        if paid < due and (deal.offer.id, giver) not in defaults:
            turn.tell("involved", "arrears", giver, other=taker, count=due - paid)
        clause.arrears = due - paid
    for (_, giver), deal in defaults.items():
        turn.events += end_deal(turn.world, deal, giver)


def expire_deals(turn: TurnInProgress) -> None:
    """For a turn that has just opened. Written terms stay until one side ends them."""
    state = turn.state
    for deal in state.deals:
        offer = deal.offer
        if offer.turns and deal.signed + offer.turns == state.turn:
            turn.tell("involved", "pact_ended", offer.sender, other=offer.receiver)
            turn.events += end_alliance(turn.world, deal) if deal.lapses else []
    state.deals = [
        deal
        for deal in state.deals
        if deal.offer.terms or deals.is_pact(state, deal) or deals.running(state, deal)
    ]


def withdraw_stale_offers(turn: TurnInProgress) -> None:
    """An offer lapses past a last turn that it names, or once its sender cannot give an army or a settlement.

    What it asks for does not count, or its lapsing would tell the sender a secret.
    """
    for offer in list(turn.state.offers):
        deals.run_down(offer, turn.state.turn)
        holdings = [clause for clause in offer.given_by(offer.sender) if clause.army or clause.settlement]
        if deals.has_expired(offer, turn.state.turn):
            turn.state.offers.remove(offer)
            turn.tell(
                "involved", "offer_expired", offer.sender, other=offer.receiver, thing=deals.summary(offer)
            )
        elif holdings and not can_give(turn.world, offer.sender, holdings):
            turn.state.offers.remove(offer)
            gifts = deals.goods_words(holdings)
            turn.tell("involved", "offer_lapsed", offer.sender, other=offer.receiver, thing=gifts)
