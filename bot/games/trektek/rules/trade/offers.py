"""Offering, answering and concluding treaties, gifts and deals (TREK-114, TREK-121, TREK-122)."""

from typing import get_args
from zlib import crc32

import msgspec

from bot.games.core.input.names import tidy
from bot.games.core.refusal import Refusal
from bot.games.trektek.model import deals
from bot.games.trektek.model.events import News, NewsKind
from bot.games.trektek.model.orders import Propose, Reply
from bot.games.trektek.model.sight import look_around
from bot.games.trektek.model.state import Clause, Deal, Nation, Offer, Relation, State, Wager
from bot.games.trektek.model.terms import Term, TermKind
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.realm.diplomacy import counterpart, set_relation
from bot.games.trektek.rules.trade import consent

LONGEST_TERMS = 1000
MOST_CLAUSES = 8
"""That one side gives in one offer."""
MOST_DEALS = 10
"""In force between two nations."""


def propose(world: World, nation: Nation, order: Propose, known: World) -> Offer:
    """A nation has one treaty or deal, and one gift, on offer to another. A further gift joins the last.

    `known` is the world as the nation knows it, after its pending orders, which may leave it less to give.
    """
    offer = drafted(world, nation, order, known)
    old = next((each for each in world.state.offers if _slot(each) == _slot(offer)), None)
    if old and (old.treaty, old.game) == (offer.treaty, offer.game) and (order.army or order.at):
        _join(world, offer, old)
    # A rollback deals the numbers out again, and an old button must not accept a different offer.
    offer.id = f"{nation.new_id('o')}-{crc32(msgspec.json.encode(offer)):x}"
    countered = (order.offer, offer.receiver, offer.sender)
    kept = [
        each
        for each in world.state.offers
        if each is not old and (each.id, each.sender, each.receiver) != countered
    ]
    world.state.offers = sorted([*kept, offer], key=lambda each: each.id)
    return offer


def drafted(world: World, nation: Nation, order: Propose, known: World) -> Offer:
    """The offer that the order would make. What it asks for is checked only against what is `known`."""
    other = counterpart(world, nation, order.to)
    if len(order.terms) > LONGEST_TERMS:
        raise Refusal(f"Keep the terms within {LONGEST_TERMS} characters.")
    give = [*order.give, *_gift(known, nation, order)]
    _check_count(max(len(give), len(order.get)))
    offer = Offer(
        id="",
        sender=nation.id,
        receiver=other.id,
        treaty=order.treaty,
        terms=tidy(order.terms),
        text=order.text,
        clauses=[
            *(consent.clause_of(known, nation.id, other.id, term) for term in give),
            *(_asked(known, other, nation, term) for term in order.get),
        ],
        made=world.state.turn,
        game=order.game,
    )
    _check_challenge(world, offer)
    _set_treaty(world, offer, order)
    deals.run_down(offer, world.state.turn)
    consent.check_peace(world, offer)
    consent.check_giver(world, nation.id, offer.clauses, consent.committed(world, nation.id))
    if not consent.can_house(world, nation.id, offer):
        raise Refusal("You have no room under your cap for the units that you ask for.", "TREK-114")
    return offer


def _check_challenge(world: World, offer: Offer) -> None:
    if not offer.game:
        return
    if not world.book.number("stakes.turns"):
        raise Refusal("This campaign has no matches for stakes. A GM can set stakes.turns.", "TREK-152")
    for nation in (world.state.nations[id_] for id_ in (offer.receiver, offer.sender)):
        if nation.temperament:
            raise Refusal(f"The computer plays {nation.name}. Only two players play for stakes.", "TREK-152")
    if any(wager.offer.parties == offer.parties and not wager.paid for wager in world.state.wagers):
        raise Refusal(
            "Two nations play one match for stakes at a time, and yours is not settled.", "TREK-152"
        )


def _asked(known: World, giver: Nation, taker: Nation, term: Term) -> Clause:
    """What the giver has on offer can be asked for as it was shown, though it is out of sight."""
    for offer in known.state.offers:
        if (offer.sender, offer.receiver) == (giver.id, taker.id):
            for clause in offer.given_by(giver.id):
                if clause.term == term:
                    return msgspec.structs.replace(clause)
    clause = consent.clause_of(known, giver.id, taker.id, term)
    consent.check_holding(known, clause)
    return clause


def _gift(known: World, nation: Nation, order: Propose) -> list[Term]:
    if order.army:
        return [Term("units", name=known.own_army(nation, order.army).name)]
    if order.at or order.treaty == "gift":
        return [Term("settlement", name=known.own_settlement(nation, order.at, "TREK-114").name, at=order.at)]
    return []


def _check_count(clauses: int) -> None:
    if clauses > MOST_CLAUSES:
        raise Refusal(f"Each side gives at most {MOST_CLAUSES} things in one offer.", "TREK-121")


def _set_treaty(world: World, offer: Offer, order: Propose) -> None:
    relation, name = _relation(world, offer), world.name(offer.receiver)
    if offer.treaty in ("gift", "deal"):
        if not (offer.clauses or offer.terms):
            raise Refusal("The deal is empty. Say what you give, or what you ask for.", "TREK-121")
    elif order.turns:
        consent.check_turns(world, order.turns)
        offer.turns, offer.until = order.turns, order.until
    elif offer.treaty == "peace" and offer.clauses:
        offer.turns = world.book.number("deals.usual_turns")
    elif offer.treaty == "peace" and relation != "war":
        raise Refusal(f"You are not at war with {name}. You could propose an alliance.", "TREK-114")
    elif offer.treaty == relation:
        raise Refusal(f"You are allied with {name} already.", "TREK-114")


def _relation(world: World, offer: Offer) -> Relation:
    if world.hostile(offer.sender, offer.receiver):
        return "war"
    return "alliance" if world.friendly(offer.sender, offer.receiver) else "peace"


def _slot(offer: Offer) -> tuple[str, str, bool]:
    return offer.sender, offer.receiver, offer.treaty == "gift"


def _join(world: World, offer: Offer, old: Offer) -> None:
    """Keep what the old offer held, but for gifts that are offered anew or can no longer be made."""

    def stands(clause: Clause) -> bool:
        is_repeated = any(consent.overlap(clause, each) for each in offer.clauses)
        return not is_repeated and consent.can_give(world, offer.sender, [clause])

    joined = [*filter(stands, old.clauses), *offer.clauses]
    offer.clauses = sorted(joined, key=lambda clause: get_args(TermKind).index(clause.term.kind))
    offer.terms = offer.terms or old.terms
    if old.turns:
        offer.turns, offer.until = old.turns, old.until
    _check_count(len(offer.given_by(offer.sender)))


def waiting_for_gm(state: State) -> list[Offer]:
    """Players' offers to the computer nations that the GM answers for, oldest first (TREK-125)."""

    def waits(offer: Offer) -> bool:
        sender, receiver = state.nations[offer.sender], state.nations[offer.receiver]
        return bool(receiver.gm_negotiates and receiver.temperament and not sender.temperament)

    return sorted(filter(waits, state.offers), key=lambda offer: offer.made)


def reply(world: World, nation: Nation, order: Reply) -> list[News]:
    """Accept or decline an offer. Its sender may withdraw it by declining."""
    offer = next((offer for offer in world.state.offers if offer.id == order.offer), None)
    if offer is None:
        raise Refusal("That offer is no longer open.", "TREK-114")
    if nation.id != offer.receiver and (order.accepts or nation.id != offer.sender):
        raise Refusal(f"Only {world.name(offer.receiver)} can answer that offer.", "TREK-114")
    if order.accepts:
        _check_acceptance(world, offer)
        return conclude(world, offer)
    world.state.offers.remove(offer)
    if nation.id == offer.sender:
        return [_private("offer_withdrawn", offer.sender, offer.receiver, offer.treaty)]
    return [declined(offer)]


def declined(offer: Offer) -> News:
    return _private("offer_declined", offer.receiver, offer.sender, offer.treaty)


def _check_acceptance(world: World, offer: Offer) -> None:
    """The receiver is told its own reasons, and no more of the sender than that it cannot keep its word."""
    sender, receiver = offer.sender, offer.receiver
    _check_challenge(world, offer)
    if not (consent.can_give(world, sender, offer.clauses) and consent.can_house(world, sender, offer)):
        raise Refusal(
            f"{world.name(sender)} can no longer give that as it was offered. "
            "Decline it, and ask for a new offer.",
            "TREK-114",
        )
    consent.check_giver(world, receiver, offer.clauses, consent.committed(world, receiver))
    if not consent.can_house(world, receiver, offer):
        raise Refusal(
            "You have no room under your cap for those units. The offer stays open while you make some.",
            "TREK-114",
        )
    if _is_kept(offer) and len(deals.between(world.state, sender, receiver)) >= MOST_DEALS:
        raise Refusal(
            f"Two nations have at most {MOST_DEALS} deals in force. End one in /diplomacy list.", "TREK-121"
        )


def _is_kept(offer: Offer) -> bool:
    """Whether any of it lasts, or would have to be undone if its goods failed to pass."""
    has_treaty = offer.treaty in ("peace", "alliance")
    lasts = offer.terms or offer.turns or any(clause.term.turns for clause in offer.clauses)
    return bool(lasts or (has_treaty and offer.clauses))


def conclude(world: World, offer: Offer) -> list[News]:
    """Its receiver has agreed: a treaty binds at once, and goods are promised for the update."""
    state = world.state
    state.offers.remove(offer)
    if not offer.game:
        return bind(world, offer)
    state.wagers.append(Wager(offer=offer, until=state.turn + world.book.number("stakes.turns") - 1))
    return [_private("wager", offer.sender, offer.receiver, "")]


def bind(world: World, offer: Offer) -> list[News]:
    state, former = world.state, _relation(world, offer)
    deals.run_down(offer, state.turn)
    if offer.transfers:
        state.promised.append(offer)
    if offer.treaty == "gift":
        return [_private("gift_accepted", offer.receiver, offer.sender, deals.goods_words(offer.clauses))]
    news = []
    if offer.treaty != "deal" and former not in (offer.treaty, "alliance"):
        set_relation(world, state.nations[offer.receiver], state.nations[offer.sender], offer.treaty)
        news.append(News(kind=offer.treaty, nation=offer.sender, other=offer.receiver))
    if _is_kept(offer):
        # A further term for an alliance does not put an end to one that had none.
        is_timed = former != "alliance" or any(each.lapses for each in deals.between(state, *offer.parties))
        lapses = offer.treaty == "alliance" and offer.turns > 0 and is_timed
        state.deals = [*state.deals, Deal(offer=offer, signed=state.turn, former=former, lapses=lapses)]
    if offer.clauses or offer.turns or not news:
        news.append(_private("deal", offer.sender, offer.receiver, deals.summary(offer)))
    if offer.treaty != "deal" or any(clause.term.kind == "sight" for clause in offer.clauses):
        look_around(world)
    return news


def _private(kind: NewsKind, nation: str, other: str, thing: str) -> News:
    return News(audience=(nation, other), kind=kind, nation=nation, other=other, thing=thing)
