"""Letting players know what the GM has done to them, and what the GM has looked at."""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import timedelta

from sqlmodel import select

from bot.games.core.input.names import tidy
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.events import AnyEvent
from bot.games.trektek.model.sight import look_around
from bot.games.trektek.model.state import State
from bot.games.trektek.model.view import view_of
from bot.games.trektek.model.world import World
from bot.games.trektek.planning.plan import Plan, PlannedOrder
from bot.games.trektek.words.stock import verbatim
from bot.present.common.post import Post
from bot.present.common.text import escape, user_mention
from bot.present.trektek.reports.news import tell
from bot.present.trektek.words.controls import my_turn
from bot.present.trektek.words.wording import lines
from bot.services.campaigns.base import auctions, treaties
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.locked_campaign import LockedCampaign, SavedWorld
from bot.services.campaigns.base.store import Campaigns
from bot.services.common.caller import Caller
from data.store import snapshots
from data.store.tables.campaigns import AuditRow

ONE_LOOK = timedelta(minutes=15)
"""Looks at the same thing that are this close together are announced once."""


def because(reason: str) -> str:
    """The GM's reason, to go under a notice."""
    return f"\n> {verbatim(escape(tidy(reason)))}" if reason.strip() else ""


def is_rival(campaign: Campaign) -> bool:
    """Whether the caller is a GM who plays."""
    return campaign.user_id in campaign.rival_gms()


def offered_world(campaign: Campaign) -> World:
    """What a GM is shown without asking: everything, or if they play, their nation's view."""
    return (
        view_of(campaign.world, campaign.seat.nation_id)
        if campaign.seat and is_rival(campaign)
        else campaign.world
    )


async def before_looking(campaigns: Campaigns, caller: Caller, what: str) -> None:
    """Before a GM is shown secrets. If they also play, everyone is told."""
    async with campaigns.read(caller) as campaign:
        campaign.require_gm()
        if not is_rival(campaign):
            return
    async with campaigns.write(caller) as locked:
        await disclose_look(locked, what)


async def disclose_look(campaign: LockedCampaign, what: str) -> None:
    """If the caller, a GM, also plays, tell everyone what they have looked at, unless all have just heard."""
    if not (campaign.seat and is_rival(campaign)):
        return
    nation = campaign.world.name(campaign.seat.nation_id)
    act = f"Looked at {what}, while playing {nation}"
    same = select(AuditRow.id).filter_by(
        campaign_id=campaign.row.id, turn=campaign.turn, user_id=campaign.user_id, act=act
    )
    if (await campaign.session.exec(same.where(AuditRow.at > campaign.now - ONE_LOOK))).first() is None:
        campaign.log(act)
        campaign.announce(
            f"👁️ {user_mention(campaign.user_id)}, a GM who plays **{escape(nation)}**, "
            f"has looked at {escape(what)}."
        )


def note_secret_shown(campaign: LockedCampaign, what: str, nation: str = "") -> None:
    """From here on, an act in `intervening` shows a secret, even if it is refused. It may be one nation's."""
    if not (campaign.seat and campaign.seat.nation_id == nation):
        campaign.glimpsed = what


def post_events(
    campaign: LockedCampaign, events: Sequence[AnyEvent], notes: Mapping[str | None, str], reason: str
) -> None:
    """Post events now, each to those who may know of it. `notes` adds a line for a nation, or for all."""

    def post(reader: str | None, chosen: Iterable[AnyEvent]) -> Post | None:
        text = lines(*(tell(campaign.world, event) for event in chosen), notes.get(reader, ""))
        rows = [[my_turn(campaign.head)]] if notes.get(reader) else []
        return Post(text + because(reason), rows=rows) if text else None

    if public := post(None, (event for event in events if event.audience is None)):
        campaign.announce(public, ping=bool(notes.get(None)))
    for nation in (seat.nation_id for seat in campaign.seats):
        if private := post(nation, (event for event in events if nation in (event.audience or ()))):
            campaign.whisper(nation, private)


async def _players_orders(campaign: Campaign) -> snapshots.SavedOrders:
    orders = await snapshots.saved_orders(campaign.session, campaign.head)
    return {nation: given for nation, given in orders.items() if campaign.seat_of(nation)}


def failing_orders(world: World, saved: snapshots.SavedOrders) -> dict[str, list[PlannedOrder]]:
    """Those that each of these nations can see will fail."""
    orders = snapshots.decode_orders(saved)
    return {
        nation.id: [step for step in Plan(view_of(world, nation.id), orders[nation.id]).steps if step.refusal]
        for nation in world.nations()
        if nation.id in orders
    }


def _broken(after: World, before: SavedWorld, orders: snapshots.SavedOrders) -> dict[str, list[PlannedOrder]]:
    """Let every nation see the changed world. Returns the orders that fail in it, and did not before."""
    look_around(after)
    failing = {nation: steps for nation, steps in failing_orders(after, orders).items() if steps}
    earlier = failing_orders(before.open(), {nation: orders[nation] for nation in failing}) if failing else {}
    known = {nation: [step.order for step in steps] for nation, steps in earlier.items()}
    return {
        nation: [step for step in steps if step.order not in known.get(nation, ())]
        for nation, steps in failing.items()
    }


def failure_lines(steps: Iterable[PlannedOrder]) -> list[str]:
    return [f"🚫 **{escape(step.order.text)}**: {escape(str(step.refusal))}" for step in steps]


@asynccontextmanager
async def rechecking(campaign: LockedCampaign) -> AsyncIterator[None]:
    """Around a change to the world: afterwards, tell each nation which of its orders and bids it broke."""
    before, offers = campaign.saved_world(), list(campaign.world.state.offers)
    standing = len(campaign.world.nations())
    yield
    campaign.intervened = True
    campaign.edit().changed()
    await _trim_bids(campaign)
    await treaties.close_lapsed(campaign, offers, campaign.world.state.offers)
    campaign.custom_changed |= len(campaign.world.nations()) < standing
    for nation, broken in (await campaign.change(_broken, before, await _players_orders(campaign))).items():
        if broken:
            text = "\n".join(["After the GM's change, these orders would fail:", *failure_lines(broken)])
            campaign.whisper(nation, Post(text, rows=[[my_turn(campaign.head)]]))
            if seat := campaign.seat_of(nation):
                seat.ready_in = 0


@asynccontextmanager
async def intervening(campaigns: Campaigns, caller: Caller) -> AsyncIterator[LockedCampaign]:
    """The transaction in which a GM changes the world. The service that opens it is `repeatable`."""
    campaign = None
    try:
        async with campaigns.write(caller) as campaign:
            campaign.require_gm()
            campaign.require_open()
            async with rechecking(campaign):
                yield campaign
            if campaign.glimpsed:
                await disclose_look(campaign, campaign.glimpsed)
    except Refusal:
        if campaign and campaign.glimpsed:
            await before_looking(campaigns, caller, campaign.glimpsed)
        raise


async def before_intervening(campaigns: Campaigns, caller: Caller) -> Campaign:
    """The campaign, checked before the GM starts typing into a form."""
    async with campaigns.read(caller) as campaign:
        campaign.require_gm()
        campaign.require_open()
        return campaign


async def _trim_bids(campaign: LockedCampaign) -> None:
    trimmed = trim_bids(campaign.world.state)
    for nation, words in trimmed:
        campaign.whisper(nation, words)
    if trimmed:
        await auctions.post_lots(campaign)


def trim_bids(state: State) -> list[tuple[str, str]]:
    """A bid must stay affordable (TREK-101). Returns each nation whose bid did not, with words for it."""
    trimmed = []
    for lot in state.lots.values():
        for bid in list(lot.bids):
            bidder = state.nations[bid.nation]
            if bid.amount <= bidder.treasury and not bidder.out:
                continue
            bid.amount = bidder.treasury
            fate = f"lowered to {bid.amount}, which is all that you have"
            if bid.amount < lot.card.reserve or bidder.out:
                lot.bids.remove(bid)
                fate = "withdrawn, as you can no longer pay for it"
            trimmed.append((bidder.id, f"🔨 Your bid on **{escape(lot.name)}** is {fate} (TREK-101)."))
    return trimmed
