"""What a player is told on leaving their nation with the caretaker, and on taking it back."""

from msgspec.structs import replace

from bot.present.common.post import Post
from bot.present.common.text import bold
from bot.present.trektek.orders.receipts import PendingOrders, orders_post
from bot.present.trektek.words.wording import lines


def away_post(pending: PendingOrders, *, done: bool) -> Post:
    """`done` is for a turn that was marked ready, and so is left as it is."""
    text = lines(
        f"🏖️ The caretaker holds {bold(pending.plan.me.name)} until you take it back, with `/orders back`.",
        "It builds, recruits, answers events and defends. It never declares war, answers a treaty, bids, "
        "gives or razes, and it disbands only what you could not pay. No one waits for you, or reminds you.",
        "You were ready, so it starts next turn."
        if done
        else "Any orders that you gave stand, and it has filled in the rest.",
    )
    return replace(orders_post(pending), text=text)


def back_post(pending: PendingOrders) -> Post:
    return orders_post(
        pending,
        f"👋 {bold(pending.plan.me.name)} is yours again. This turn's orders stand until you cancel them, "
        "and `/report` shows the turns that you missed.",
    )
