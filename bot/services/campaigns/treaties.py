"""Telling nations of offers and of what came of them (TREK-113, TREK-114)."""

from collections.abc import Sequence

from bot.games.trektek.diplomacy import counterpart
from bot.games.trektek.events import AnyEvent, News
from bot.games.trektek.lookup import Lookup
from bot.games.trektek.state import Offer
from bot.present.post import Post
from bot.present.text import channel_mention, escape
from bot.present.trektek.controls import offer_post
from bot.present.trektek.news import tell
from bot.services.caller import Caller
from bot.services.campaigns import computer
from bot.services.campaigns.sitting import Sitting
from bot.services.campaigns.store import Campaigns
from bot.services.sending import ToThread


def embassy(sitting: Sitting, one: str, other: str) -> ToThread:
    """The private thread of two nations, which the GMs can read."""
    pair = sorted((one, other))
    return sitting.thread("talk:" + ":".join(pair), " and ".join(map(sitting.world.name, pair)), pair)


def deliver(sitting: Sitting, offer: Offer) -> str:
    """Send an offer on. A computer nation answers at once, and its answer is returned."""
    world, receiver = sitting.world, sitting.world.state.nations[offer.receiver]
    if not receiver.temperament:
        seat = sitting.seat_of(receiver.id)
        post = offer_post(
            world, offer, sitting.head, [seat.user_id] if seat and seat.notices != "off" else []
        )
        sitting.send(embassy(sitting, offer.sender, receiver.id), post)
        return ""
    events = computer.answer(sitting.edit(), offer)
    accepted = any(event.audience is None for event in events)
    proclaim(sitting, [event for event in events if event.audience is None])
    card = sitting.book.npcs.get(receiver.card)
    words = (card.accepts if accepted else card.declines) if card else ""
    return f"**{escape(receiver.name)} {'accepts' if accepted else 'declines'}.** {escape(words)}".strip()


def proclaim(sitting: Sitting, events: Sequence[AnyEvent]) -> None:
    """Post what took effect at once: a treaty for all to read, a refusal for the two nations."""
    sitting.interim += events
    for event in events:
        if event.audience is None:
            sitting.announce(tell(sitting.world, event))
        elif isinstance(event, News) and event.other:
            sitting.send(embassy(sitting, event.nation, event.other), Post(tell(sitting.world, event)))


async def talk(campaigns: Campaigns, caller: Caller, nation: str, words: str = "") -> str:
    """Open the private thread with another nation, named or given by ID (TREK-113)."""
    async with campaigns.write(caller) as sitting:
        sitting.require_live()
        me, view = sitting.nation(), sitting.view()
        other = counterpart(
            view, view.me, nation if nation in view.state.nations else Lookup(view).nation(nation).id
        )
        seat, thread = sitting.seat_of(other.id), embassy(sitting, me.id, other.id)
        hosts = [seat.user_id] if seat else sitting.staff_ids()
        opening = f"💬 **{escape(me.name)}** would speak with **{escape(other.name)}**."
        note = "-# The GM can read this thread." if seat else f"-# The GM speaks for {escape(other.name)}."
        quoted = [f"> {escape(line)}" for line in words.splitlines()]
        sitting.send(
            thread,
            Post(
                "\n".join([opening, *quoted, note]),
                ping_users=list({caller.user_id: 0, **dict.fromkeys(hosts)}),
            ),
        )
        known = await campaigns.outbox.thread_id(sitting.session, thread.key)
    where = channel_mention(known) if known else "a private thread, where you have been pinged"
    return f"Talk with **{escape(other.name)}** in {where}."
