"""Offers and deals in words, with the buttons that answer them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.games.core.hexes import hex_name
from bot.games.core.input.names import counted, listed
from bot.games.registry import GAMES
from bot.games.trektek.model import deals
from bot.games.trektek.model.orders import Propose
from bot.games.trektek.model.state import Clause, Deal, Offer
from bot.games.trektek.model.terms import span_words
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.trade.deals import payments_due
from bot.games.trektek.rules.trade.offers import waiting_for_gm
from bot.games.trektek.words.stock import verbatim
from bot.present.common.post import Button, Post
from bot.present.common.text import bold, clip, escape
from bot.present.trektek.words.effects import describe_effects
from bot.present.trektek.words.phrases import OFFERED
from bot.present.trektek.words.wording import contracts, lines

_EMOJI = {"gift": "🎁", "deal": "📜"}


def offered(offer: Offer) -> str:
    """Plain text: `an alliance`, or `peace for 10 turns, with Dover`."""
    gifts = deals.goods_words(offer.given_by(offer.sender))
    asked = deals.goods_words(offer.given_by(offer.receiver))
    if offer.treaty == "gift":
        return f"{gifts} as a gift"
    if offer.game:
        return clip(
            f"a match of {game_title(offer)}, for {gifts or 'nothing'} against {asked or 'nothing'}", 200
        )
    return clip(
        _kind(offer) + (f", with {gifts}" if gifts else "") + (f", and asks {asked}" if asked else ""), 200
    )


def _kind(offer: Offer) -> str:
    return OFFERED[offer.treaty] + (f" {span_words(offer.turns, offer.until)}" if offer.turns else "")


def game_title(challenge: Offer | Propose) -> str:
    return GAMES[challenge.game].title if challenge.game in GAMES else "an unknown game"


def _challenge_words(world: World, offer: Offer) -> str:
    sender, receiver = bold(world.name(offer.sender)), bold(world.name(offer.receiver))
    treaty = deals.treaty_words(offer.treaty, offer.turns, offer.until)
    return lines(
        f"🎲 {sender} challenges {receiver} to play {game_title(offer)} for stakes.",
        *clause_lines(world, offer),
        treaty and f"Whoever wins, both agree to {treaty}.",
        "-# Both stakes are held until the match ends. The winner takes all, and a draw gives them back.",
    )


def offer_words(world: World, offer: Offer) -> str:
    if offer.game:
        return _challenge_words(world, offer)
    parties = f"{bold(world.name(offer.sender))} offers {bold(world.name(offer.receiver))}"
    return lines(
        f"{_EMOJI.get(offer.treaty, '🕊️')} {parties} {_kind(offer)}.",
        *clause_lines(world, offer),
        "-# What is accepted changes hands at the update, all of it or none." if offer.transfers else "",
        "-# Units count toward their new owner's cap, and need upkeep."
        if not all(unit.serves_until for unit in deals.units_in(offer.clauses))
        else "",
        "-# Whoever breaks the pact before its time is named to all." if offer.turns else "",
    )


def clause_lines(world: World, offer: Offer) -> Iterator[str]:
    for giver in (offer.sender, offer.receiver):
        if (given := offer.given_by(giver)) and offer.treaty != "gift":
            yield f"{bold(world.name(giver))} {'stakes' if offer.game else 'gives'}:"
        yield from (f"- {_clause(world, clause)}" for clause in given)
    if offer.terms:
        yield f"> {verbatim(escape(offer.terms))}"


def _clause(world: World, clause: Clause) -> str:
    term, words = clause.term, bold(clause.term.words)
    if place := clause.settlement:
        works = f", with {escape(listed(place.works))}" if place.works else ""
        wait = world.book.number("gift.victory_turns")
        scoring = f". It scores nothing for {counted(wait, 'turn')}" if wait else ""
        return f"{words} at {hex_name(place.at)}: a level {place.level} settlement{works}{scoring}"
    if army := clause.army:
        counts = Counter(map(world.unit_name, army.units))
        units = escape(clip(listed(world.counted_units(count, name) for name, count in counts.items()), 80))
        hired = f" ({', '.join(contracts(army))})" if any(unit.serves_until for unit in army.units) else ""
        return f"{words} at {hex_name(army.at)}" + ("" if term.unit else f": {units}") + hired
    if term.kind == "payment" and not term.until:
        return f"{words}: {term.amount * term.turns} in all"
    if term.kind == "item" and (item := world.book.items.get(term.name)) and item.effects:
        return f"{words}: {escape(clip(describe_effects(item.effects), 80))}"
    return words


def offer_buttons(offer: Offer, snapshot: int) -> list[Button]:
    what = " the gift" if offer.treaty == "gift" else ""
    counter = [] if what else [Button("Counter", "deal-new", [snapshot, offer.sender, offer.id])]
    return [
        Button(f"Accept{what}", "offer", [snapshot, offer.id, "accept"], "success"),
        *counter,
        Button(f"Decline{what}", "offer", [snapshot, offer.id, "decline"]),
    ]


def offer_post(world: World, offer: Offer, snapshot: int, ping: Sequence[int]) -> Post:
    return Post(offer_words(world, offer), rows=[offer_buttons(offer, snapshot)], ping_users=ping)


def gm_offer_button(label: str, snapshot: int, offer: str, verb: str = "open") -> Button:
    """For an offer to a computer nation that the GM answers for."""
    return Button(label, "npc-offer", [snapshot, offer, verb], "success" if verb == "accept" else "secondary")


def waiting_offers(world: World, snapshot: int) -> list[tuple[str, Button]]:
    """The GM's chore, if any offers wait for them. A GM who plays may read it, so it names no sender."""
    waiting = waiting_for_gm(world.state)
    if not waiting:
        return []
    npcs = escape(clip(listed(dict.fromkeys(world.name(offer.receiver) for offer in waiting)), 100))
    words = f"📜 **{counted(len(waiting), 'offer')} to {npcs}**, since turn {waiting[0].made}"
    return [(words, gm_offer_button("Open the offer", snapshot, waiting[0].id))]


def deal_lines(world: World, deal: Deal, viewer: str | None) -> Iterator[str]:
    """What still holds of a deal, for one of its two sides or for the GM."""
    state, offer = world.state, deal.offer
    if deals.is_pact(state, deal):
        yield f"🕊️ {offer.treaty.title()} through turn {deal.signed + offer.turns - 1}"
    for clause in deals.running(state, deal):
        term, giver = clause.term, escape(world.name(clause.giver))
        last, is_mine = deal.signed + term.turns - 1, clause.giver == viewer
        if term.kind == "sight":
            yield f"🔭 {'You share your' if is_mine else f'{giver} shares its'} sight through turn {last}"
        else:
            late = f", ⚠️ {clause.arrears} of it overdue" if clause.arrears else ""
            yield (
                f"💰 {'You pay' if is_mine else f'{giver} pays'} {term.amount} a turn through turn {last}: "
                f"**{deals.owed(state, deal, clause)}** still owed{late}"
            )
    if offer.terms:
        yield f"✍️ {verbatim(escape(offer.terms))}"


def promise_lines(world: World, offer: Offer, viewer: str) -> Iterator[str]:
    """What changes hands at this turn's update."""
    other = bold(world.name(offer.other_than(viewer)))
    if given := deals.goods_words(each for each in offer.transfers if each.giver == viewer):
        yield f"🎁 You give {escape(given)} to {other} at the update"
    if got := deals.goods_words(each for each in offer.transfers if each.taker == viewer):
        yield f"🎁 You get {escape(got)} from {other} at the update"


def owed_words(world: World, nation: str) -> str:
    """The payments of this update in a line, if there are any."""
    due = payments_due(world.state)
    out = sum(amount for _, clause, amount in due if clause.giver == nation)
    in_ = sum(amount for _, clause, amount in due if clause.taker == nation)
    parts = [*([f"you owe **{out}**"] if out else []), *([f"you are owed **{in_}**"] if in_ else [])]
    return f"📜 Under your deals, {listed(parts)} at this update." if parts else ""


def breach_words(world: World, ended: Sequence[Deal], nation: str) -> str:
    """The warning to a nation that is about to end these deals, which are all with one other."""
    if not ended:
        return ""
    ids = {deal.offer.id for deal in ended}
    promised = (offer for offer in world.state.promised if offer.id in ids)
    given = deals.goods_words(each for offer in promised for each in offer.transfers if each.giver == nation)
    still = f" You **still give** {escape(given)} at this turn's update." if given else ""
    return _breach(world, ended, nation) + still


def _breach(world: World, ended: Sequence[Deal], nation: str) -> str:
    state = world.state
    other = bold(world.name(ended[0].offer.other_than(nation)))
    if any(deals.is_pact(state, deal) for deal in ended):
        return f"It **breaks your pact** with {other}, and everyone is told (TREK-124)."
    if any(deals.owes(state, deal, nation) for deal in ended):
        return f"You **default** on what you owe {other}, who is told and may remember it (TREK-124)."
    return f"It ends your deal with {other}, who is told and owes you nothing more (TREK-124)."
