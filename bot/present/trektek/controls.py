"""The buttons that many posts share, and the small posts that exist to carry them.

A control's first argument is the snapshot that it was made in, which ties it to one campaign and turn.
"""

from collections.abc import Sequence

from bot.games.trektek.state import Lot, Offer
from bot.games.trektek.view import View
from bot.games.trektek.world import World
from bot.present.post import Button, Card, Post
from bot.present.text import escape
from bot.present.trektek.prospects import lot_card
from bot.present.trektek.wording import WARNING, bold, lines


def my_turn(snapshot: int) -> Button:
    return Button("My turn", "turn", [snapshot], "primary", "🎯")


def stop_acting(snapshot: int) -> Button:
    return Button("Stop acting", "stop-acting", [snapshot], "danger", "🎭")


def take_back(snapshot: int) -> Button:
    return Button("Take it back", "take-back", [snapshot], "success", "👋")


def suggest(snapshot: int) -> Button:
    return Button("Suggest", "suggest", [snapshot], emoji="💡")


def profile_buttons(snapshot: int) -> list[Button]:
    return [
        Button("Names and flag", "profile", [snapshot, "names"], emoji="🎨"),
        Button("Aims", "profile", [snapshot, "aims"], emoji="🧭"),
    ]


def bid_button(lot: Lot, snapshot: int) -> Button:
    return Button(f"Bid: {lot.name}", "turn", [snapshot, "auction", lot.id], emoji="🔨")


def auction_post(view: View, snapshot: int) -> Post:
    lots = view.state.lots.values()
    if not lots:
        return Post(f"🔨 The Auctioneer has nothing to sell in turn {view.state.turn}.")
    return Post(
        f"### 🔨 The Auctioneer, turn {view.state.turn}\n-# A nation bids on one lot a turn.",
        [lot_card(view, lot) for lot in lots],
        rows=[[bid_button(lot, snapshot) for lot in lots]],
    )


def open_questions(world: World, nation: str, snapshot: int) -> tuple[list[Card], list[Button]]:
    """A card and a button for the events that offer this nation a choice, if any do."""
    waiting = [
        each for each in world.state.nations[nation].happenings if world.book.events[each.event].choices
    ]
    if not waiting or world.state.winners is not None:
        return [], []
    body = lines(*(f"{bold(each.event)} in {escape(world.place(each.at))}" for each in waiting))
    button = Button("Answer events", "turn", [snapshot, "events"], "primary", "❗")
    return [Card("❗ Waiting for your answer", body, colour=WARNING)], [button]


def offer_words(world: World, offer: Offer) -> str:
    treaty = "peace" if offer.treaty == "peace" else "an alliance"
    terms = f"\n> {escape(offer.terms)}" if offer.terms else ""
    return f"🕊️ {bold(world.name(offer.sender))} offers {bold(world.name(offer.receiver))} {treaty}.{terms}"


def offer_buttons(offer: Offer, snapshot: int) -> list[Button]:
    return [
        Button("Accept", "offer", [snapshot, offer.id, "accept"], "success"),
        Button("Decline", "offer", [snapshot, offer.id, "decline"]),
    ]


def offer_post(world: World, offer: Offer, snapshot: int, ping: Sequence[int]) -> Post:
    return Post(offer_words(world, offer), rows=[offer_buttons(offer, snapshot)], ping_users=ping)
