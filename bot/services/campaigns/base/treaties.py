"""Telling nations of offers and of what came of them (TREK-113, TREK-114)."""

from collections.abc import Iterable, Sequence

from bot.games.core.input.names import listed
from bot.games.trektek.model.events import AnyEvent, News
from bot.games.trektek.model.state import Offer
from bot.games.trektek.rules.realm.diplomacy import declares_war_on, has_grudge
from bot.present.common.post import Post
from bot.present.common.text import bold, escape
from bot.present.trektek.reports.news import tell
from bot.present.trektek.screens.deals import whole_register
from bot.present.trektek.words.contests import agree_button
from bot.present.trektek.words.offers import gm_offer_button, offer_post, offer_words
from bot.services.campaigns.base import computer
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.campaigns.base.store import Campaigns
from bot.services.common.caller import Caller
from bot.services.outbox.destinations import ToThread
from data.store import snapshots

_WORTH_A_PING = ("deal", "defaulted", "deal_ended", "fight_asked", "fight_agreed", "fight_withdrawn")


def talks_thread(campaign: LockedCampaign, *nations: str, gms: Sequence[int] = ()) -> ToThread:
    """The private thread of some nations, which the GMs can read. `gms` are those who play, and may too."""
    ids = sorted(nations)
    return campaign.thread("talk:" + ":".join(ids), listed(map(campaign.world.name, ids)), ids, gms)


def deliver(campaign: LockedCampaign, offer: Offer) -> str:
    """Send an offer on. A computer nation answers at once, and its answer is returned."""
    world, receiver = campaign.world, campaign.world.state.nations[offer.receiver]
    if not receiver.temperament:
        seat = campaign.seat_of(receiver.id)
        post = offer_post(
            world, offer, campaign.head, [seat.user_id] if seat and seat.notices != "off" else []
        )
        campaign.send(talks_thread(campaign, offer.sender, receiver.id), post, _key(campaign, offer))
        held = f"🏖️ The caretaker holds {bold(receiver.name)}, so your offer waits until a player is back."
        return held if receiver.away else ""
    if not computer.answers(world.state, offer):
        # A GM who plays reads the desk too, so the sender is not named there.
        waits = f"📜 An offer to {bold(receiver.name)} waits for you."
        campaign.tell_gms(Post(waits, rows=[[gm_offer_button("Open", campaign.head, offer.id)]]), ping=True)
        return f"The GM answers for {bold(receiver.name)}. You will find the answer in `/inbox`."
    return report_answer(campaign, offer, computer.answer(campaign.edit(), offer))


def report_answer(campaign: LockedCampaign, offer: Offer, events: Sequence[AnyEvent]) -> str:
    """Proclaim what a computer nation has agreed to, and return its answer."""
    receiver = campaign.world.state.nations[offer.receiver]
    accepted = not any(isinstance(event, News) and event.kind == "offer_declined" for event in events)
    post_outcome(campaign, [event for event in events if event.audience is None])
    campaign.interim += [event for event in events if isinstance(event, News) and event.kind == "deal"]
    card = campaign.book.npcs.get(receiver.card)
    words = (card.accepts if accepted else card.declines) if card else ""
    unread = "\n-# The computer cannot read written terms, and is not bound by them." if offer.terms else ""
    verdict = f"**{escape(receiver.name)} {'accepts' if accepted else 'declines'}.** {escape(words)}"
    is_betrayed = not (accepted or receiver.gm_negotiates) and has_grudge(
        campaign.world, receiver, offer.sender
    )
    return verdict.strip() + (" It remembers that you broke your word." if is_betrayed else "") + unread


async def call_off_wars(campaign: LockedCampaign, pact: Offer) -> None:
    """Cancel the orders that would break a new pact unwarned, since they came before it (TREK-122)."""
    for nation in (pact.sender, pact.receiver):
        other, orders = pact.other_than(nation), [each.order for each in await campaign.filed(nation)]
        if wars := [order for order in orders if declares_war_on(order, other)]:
            kept = [order for order in orders if order not in wars]
            await snapshots.save_orders(campaign.session, campaign.head, nation, kept)
            cancelled = escape("; ".join(order.text for order in wars))
            campaign.whisper(
                nation, f"🕊️ Your pact with {bold(campaign.world.name(other))} cancels: {cancelled}"
            )


def _key(campaign: LockedCampaign, offer: Offer) -> str:
    return f"offer:{campaign.row.id}:{offer.id}"


async def close_offers(campaign: LockedCampaign, offers: Sequence[Offer]) -> None:
    """Take the buttons off offers that have been answered, withdrawn or replaced."""
    posts = {
        _key(campaign, offer): Post(f"{offer_words(campaign.world, offer)}\n-# This offer is no longer open.")
        for offer in offers
    }
    await campaign.outbox.revise_all(campaign.session, posts)


async def close_lapsed(campaign: LockedCampaign, before: Iterable[Offer], after: Iterable[Offer]) -> None:
    still_open = {offer.id for offer in after}
    await close_offers(campaign, [offer for offer in before if offer.id not in still_open])


async def reopen_offers(campaign: LockedCampaign, before: Sequence[Offer]) -> None:
    """Give their buttons back to the offers that a rollback has opened again."""
    known, world = {offer.id for offer in before}, campaign.world
    posts = {
        _key(campaign, offer): offer_post(world, offer, campaign.head, [])
        for offer in world.state.offers
        if offer.id not in known
    }
    await campaign.outbox.revise_all(campaign.session, posts)


def post_outcome(campaign: LockedCampaign, events: Sequence[AnyEvent]) -> None:
    """Post what took effect at once: a treaty for all to read, and all else for the two nations."""
    campaign.interim += events
    for event in events:
        if event.audience is None:
            campaign.announce(tell(campaign.world, event))
        elif isinstance(event, News) and event.other:
            seats = filter(None, map(campaign.seat_of, (event.nation, event.other)))
            ping = [seat.user_id for seat in seats if seat.notices != "off" and seat is not campaign.seat]
            post = Post(
                tell(campaign.world, event),
                rows=[[agree_button(campaign.head, event.nation)]] if event.kind == "fight_asked" else [],
                ping_users=ping if event.kind in _WORTH_A_PING else [],
            )
            campaign.send(talks_thread(campaign, event.nation, event.other), post)


async def register_for_gm(campaigns: Campaigns, caller: Caller) -> Post | None:
    """Every nation's deals, if the caller is a GM who holds no nation."""
    async with campaigns.read(caller) as campaign:
        return whole_register(campaign.world) if campaign.sees_all else None
