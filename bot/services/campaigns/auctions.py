"""The Auctioneer's post, and telling the outbid (TREK-101)."""

from bot.games.trektek.view import view_of
from bot.games.trektek.world import Standing
from bot.present.post import Post
from bot.present.text import escape
from bot.present.trektek.controls import auction_post, bid_button
from bot.services.caller import Caller
from bot.services.campaigns.sitting import Sitting
from bot.services.campaigns.store import Campaigns


async def post_lots(sitting: Sitting) -> None:
    """Post this turn's lots, or bring their post up to date."""
    key, post = f"lots:{sitting.head}", auction_post(view_of(sitting.world, None), sitting.head)
    if not await sitting.outbox.revise(sitting.session, key, post) and sitting.world.state.lots:
        sitting.announce(post, key=key)


async def after_bid(sitting: Sitting, lot_id: str, before: Standing | None) -> None:
    lot = sitting.world.state.lots[lot_id]
    now = sitting.world.standing(lot)
    if lot.mode == "sealed" or now is None or now == before:
        return
    await post_lots(sitting)
    if before and before.leader != now.leader and (seat := sitting.seat_of(before.leader)):
        text = (
            f"🔨 {escape(sitting.world.name(now.leader))} has outbid you for **{escape(lot.name)}**, "
            "which stands at "
            f"{now.price}. Your resources in {escape(sitting.row.name)} are free to spend again."
        )
        sitting.nudge([seat], Post(text, rows=[[bid_button(lot, sitting.head)]]))


async def listing(campaigns: Campaigns, caller: Caller) -> Post:
    async with campaigns.read(caller) as campaign:
        return auction_post(campaign.view(), campaign.head)
