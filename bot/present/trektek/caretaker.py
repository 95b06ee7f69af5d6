"""What a player is told on leaving their nation with the caretaker, and on taking it back."""

from msgspec.structs import replace

from bot.present.post import Post
from bot.present.trektek.controls import take_back
from bot.present.trektek.receipts import Desk, orders_post
from bot.present.trektek.wording import bold, lines


def away_post(desk: Desk, *, done: bool) -> Post:
    """`done` is for a turn that was marked ready, and so is left as it is."""
    text = lines(
        f"🏖️ The caretaker holds {bold(desk.plan.me.name)} until you take it back, with `/orders back`.",
        "It builds, recruits, answers events and defends. It never declares war, answers a treaty, bids, "
        "gives or razes, and it disbands only what you could not pay. No one waits for you, or reminds you.",
        "You were ready, so it starts next turn."
        if done
        else "Any orders that you gave stand, and it has filled in the rest.",
    )
    post = orders_post(desk, text)
    return replace(post, rows=[*post.rows, [take_back(desk.snapshot)]])


def back_post(desk: Desk) -> Post:
    return orders_post(
        desk,
        f"👋 {bold(desk.plan.me.name)} is yours again. This turn's orders stand until you cancel them, "
        "and `/report` shows the turns that you missed.",
    )
