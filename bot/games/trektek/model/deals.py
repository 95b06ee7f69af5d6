"""Looking things up in the offers and deals of a state (TREK-121 to TREK-124)."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.games.core.input.names import listed
from bot.games.trektek.model.state import Clause, Deal, Offer, State, Unit
from bot.games.trektek.model.terms import span_words


def between(state: State, one: str, other: str) -> list[Deal]:
    return [deal for deal in state.deals if deal.offer.parties == {one, other}]


def updates_left(state: State, deal: Deal, turns: int) -> int:
    """Of a clause or a pact that lasts so many turns. This turn's update is among them."""
    return max(0, deal.signed + turns - state.turn)


def is_pact(state: State, deal: Deal) -> bool:
    """Whether it still binds both sides to a peace or an alliance."""
    return updates_left(state, deal, deal.offer.turns) > 0


def has_pact(state: State, one: str, other: str) -> bool:
    return any(is_pact(state, deal) for deal in between(state, one, other))


def running(state: State, deal: Deal) -> list[Clause]:
    """Its payments and shared sight that are not over yet."""
    return [each for each in deal.offer.clauses if each.arrears or updates_left(state, deal, each.term.turns)]


def owed(state: State, deal: Deal, clause: Clause) -> int:
    """The resources that are still to be paid under this clause."""
    return clause.arrears + clause.term.amount * updates_left(state, deal, clause.term.turns)


def owes(state: State, deal: Deal, nation: str) -> bool:
    """Whether the nation has payments still to make under the deal, or sight to share."""
    return any(clause.giver == nation for clause in running(state, deal))


def sight_clauses(state: State) -> list[Clause]:
    return [each for deal in state.deals for each in running(state, deal) if each.term.kind == "sight"]


def spoken_for(state: State) -> list[Clause]:
    """All that nations are bound to hand over, and so cannot spend, wear, disband or promise again."""
    promised = [clause for offer in state.promised for clause in offer.transfers]
    for wager in state.wagers:
        promised += wager.holdings if wager.lodged else wager.offer.transfers
    return promised


def has_expired(offer: Offer, turn: int) -> bool:
    """Whether a last turn that it names has passed."""
    return any(0 < until < turn for until in (offer.until, *(each.term.until for each in offer.clauses)))


def run_down(offer: Offer, turn: int) -> None:
    """Count from this turn the spans that it names by their last. Stakes that are won late still last one."""
    if offer.until:
        offer.turns = max(1, offer.until + 1 - turn)
    for clause in (clause for clause in offer.clauses if clause.term.until):
        clause.term = replace(clause.term, turns=max(1, clause.term.until + 1 - turn))


def units_in(clauses: Iterable[Clause]) -> list[Unit]:
    return [unit for clause in clauses if clause.army for unit in clause.army.units]


def goods_words(clauses: Iterable[Clause]) -> str:
    return listed(clause.term.words for clause in clauses)


def treaty_words(treaty: str, turns: int, until: int = 0) -> str:
    """`peace for 10 turns`, as it may be typed. Empty for a deal that has no treaty."""
    if treaty not in ("peace", "alliance"):
        return ""
    return f"{treaty} {span_words(turns, until)}" if turns else treaty


def summary(offer: Offer) -> str:
    """Plain text from the sender's side: `Dover for 50 resources, with peace for 10 turns`."""
    sides = (goods_words(offer.given_by(nation)) for nation in (offer.sender, offer.receiver))
    goods = " in return for ".join(filter(None, sides))
    treaty = treaty_words(offer.treaty, offer.turns, offer.until)
    return ", with ".join(filter(None, (goods, treaty))) or "written terms"
