"""Going back to an earlier turn.

The turn is copied, and the copy becomes the head. So nothing is deleted, every old button is stale, and
the turn that was left can be returned to in the same way.
"""

from collections.abc import Collection

from bot.games.core.input.names import listed
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.events import decode_events
from bot.games.trektek.model.view import under_fog
from bot.games.trektek.rules.trade.auctions import bid_of
from bot.present.campaign.rollbacks import RERUN, UNDO, rolled_back_post, went_back_post
from bot.present.common.text import bold
from bot.present.trektek.words.wording import lines
from bot.services.campaigns.base import deadlines, treaties, votes
from bot.services.campaigns.base.gm_notices import because
from bot.services.campaigns.base.locked_campaign import LockedCampaign, new_seed
from bot.services.campaigns.base.store import Campaigns
from bot.services.campaigns.base.stories import copy_stories
from bot.services.campaigns.turns import absences, returning, set_aside, updates
from bot.services.campaigns.turns.fog import take_maps_down
from bot.services.campaigns.turns.publishing import close_campaign
from bot.services.common.caller import Caller
from bot.services.common.off_lock import repeatable
from bot.services.gm import corrections, reopening, timeline
from bot.services.gm.superseding import mark_posts
from bot.services.gm.timeline import Restored
from bot.services.inbox.access import AccessChange, evict_from_rivals
from bot.services.inbox.actions.following import SET_ASIDE, follow_actions
from bot.services.inbox.rollbacks import follow_rollback
from data.store import immediate_orders, snapshots
from data.store.tables.campaigns import (
    ENDED,
    IN_REVIEW,
    OPEN,
    RESOLVING,
    RUNNING,
    SnapshotRow,
)
from data.store.tables.rollbacks import RollbackRow


@repeatable
async def roll_back(
    campaigns: Campaigns, caller: Caller, target_id: int, mode: str, reason: str = ""
) -> AccessChange:
    async with campaigns.write(caller) as campaign:
        await timeline.require_reversible(campaign)
        rerun = await _runs_again(campaign, target_id, mode)
        row, target = campaign.row, await snapshots.snapshot(campaign.session, target_id)
        # An imported turn whose seed was still secret has none, and so can only have new dice.
        rerun = rerun and bool(target.seed)
        then = await timeline.restored(campaigns, campaign, target, play_on=mode != UNDO)
        orders = await snapshots.saved_orders(campaign.session, target.id)
        is_over = then.world.state.winners is not None
        reopened = None if rerun or is_over else await reopening.work_out(campaign, then, orders)
        corrected = (
            await corrections.corrected_update(campaign, target.id) if rerun and mode == UNDO else None
        )
        if corrected and not await timeline.is_unchanged(campaign, target, then):
            corrected = None
        verb = "Undid the rollback, going" if mode == UNDO else "Rolled back"
        act = f"{verb} from turn {campaign.turn} to turn {target.turn}"
        campaign.log(f"{act}, {'with the same orders and dice' if rerun else 'with new dice'}", reason)
        ready = (await timeline.last_rollback(campaign)).ready.split() if mode == UNDO else []
        left_id, left_turn, rivals = campaign.head, campaign.turn, campaign.rival_gms()
        campaign.session.add(_as_it_is_left(campaign))
        offers = campaign.world.state.offers
        await treaties.close_lapsed(campaign, offers, then.world.state.offers)
        # Nobody may know a roll before choosing, so only a turn that stays closed keeps its seed.
        seed = target.seed if rerun else new_seed()
        opened = reopened or then
        copy = await _copy(campaign, target, then, opened.state, seed)
        _seat_again(campaign, copy.id, then, orders, ready)
        await campaign.move_head(copy, opened.world)
        await treaties.reopen_offers(campaign, offers)
        absences.follow_rollback(campaign, left_turn)
        await mark_posts(campaign, left_id, reopened=not rerun)
        campaign.interim += then.events
        await follow_rollback(campaign, target.id, undo=mode == UNDO)
        if row.status == ENDED and under_fog(then.world):
            # The end had lifted the fog.
            await take_maps_down(campaign)
        row.status = RUNNING if row.status == ENDED else row.status
        row.phase, row.review_id = OPEN, None
        if is_over:
            campaign.announce(f"⏩ The GM has undone the rollback.{because(reason)}")
            await close_campaign(campaign)
        elif reopened:
            deadlines.open_turn(campaign)
            _announce(campaign, then, mode, reason, seed)
            await reopening.announce(campaign, reopened)
            await follow_actions(campaign, decode_events(target.events), SET_ASIDE)
            await votes.show_count(campaign)
        else:
            row.phase, row.deadline, row.remind_at = RESOLVING, None, None
            _announce(campaign, then, mode, reason, "")
        await _hand_back(campaign, target.id, left_id, left_turn, rerun=rerun)
        head, evictions = campaign.head, await _disclose_new_rivals(campaign, rivals)
    text = f"⏪ {act}. The players have been told."
    if rerun and not await updates.run_if_due(campaigns, row.id):
        text = (
            f"⚠️ {act}, but the update failed, and the turn is open with new dice. "
            "The GM's desk has the error's ID."
        )
    elif corrected:
        await corrections.put_back(campaigns, row.id, head, corrected)
    return AccessChange(row.guild_id, rolled_back_post(text, head), evictions=evictions)


def _as_it_is_left(campaign: LockedCampaign) -> RollbackRow:
    """In a turn that has been resolved, Ready has had its effect."""
    in_review = campaign.row.phase == IN_REVIEW
    ready = [seat.nation_id for seat in campaign.seats if seat.ready_in == campaign.head and not in_review]
    return RollbackRow(
        campaign_id=campaign.row.id, left_id=campaign.head, in_review=in_review, ready=" ".join(ready)
    )


async def _hand_back(
    campaign: LockedCampaign, target_id: int, left_id: int, left_turn: int, *, rerun: bool
) -> None:
    """Show players what they had for the next turn and for the one that was left, unless it is coming back.

    The turns between are shown as they open.
    """
    coming = {left_turn} - {campaign.turn + 1} if rerun else {campaign.turn + 1, left_turn}
    for turn in sorted(turn for turn in coming if campaign.turn < turn <= left_turn):
        returning.offer(campaign, await set_aside.latest_work(campaign, turn))
    if left_turn == campaign.turn and left_id != target_id and not rerun:
        # An undo has gone from one playing of a turn to another.
        kept = await set_aside.work_in(campaign, campaign.head, left_turn)
        left = await set_aside.work_in(campaign, left_id, left_turn)
        returning.offer(
            campaign,
            {id_: work for id_, work in left.items() if id_ not in kept or work.words != kept[id_].words},
        )


async def _disclose_new_rivals(campaign: LockedCampaign, rivals: list[int]) -> list[tuple[int, int]]:
    """A GM whose nation had fallen, or whose game had ended, may play again. Returns the evictions."""
    evictions, new = [], set(campaign.rival_gms()) - set(rivals)
    for seat in campaign.seats:
        if seat.user_id in new:
            campaign.disclose_playing_gm(seat)
            evictions += await evict_from_rivals(campaign, seat.user_id)
    return evictions


async def _runs_again(campaign: LockedCampaign, target_id: int, mode: str) -> bool:
    """Check that the button still holds. A turn that was left in review has had its rolls seen."""
    if mode == UNDO:
        last = await timeline.last_rollback(campaign)
        if last.left_id == target_id:
            return last.in_review
    elif any(each.id == target_id for each in await timeline.reachable(campaign)):
        return mode == RERUN and timeline.was_resolved(campaign, target_id)
    raise Refusal("The campaign has moved on since then. Run /gm rollback again.")


async def _copy(
    campaign: LockedCampaign, target: SnapshotRow, then: Restored, state: bytes, seed: str
) -> SnapshotRow:
    session = campaign.session
    copy = SnapshotRow(**target.model_dump(exclude={"id"}))
    copy.created_at, copy.by_timer, copy.seed = campaign.now, False, seed
    copy.state = state
    if then.joiners:
        copy.unedited = target.unedited or target.state
    session.add(copy)
    await session.flush()
    await snapshots.copy_orders(session, target.id, copy.id)
    await immediate_orders.copy(session, target.id, copy.id)
    await copy_stories(campaign, target.id, copy.id)
    return copy


def _seat_again(
    campaign: LockedCampaign, head: int, then: Restored, ordered: Collection[str], ready: Collection[str]
) -> None:
    for seat in campaign.seats:
        seat.acted_in = head if seat.nation_id in ordered or bid_of(then.world, seat.nation_id) else 0
        seat.ready_in = head if seat.nation_id in ready else 0


def _announce(campaign: LockedCampaign, then: Restored, mode: str, reason: str, seed: str) -> None:
    """`seed` is the new one, or empty if the turn keeps its own."""
    turn = campaign.turn
    title = (
        f"⏩ The GM has undone the rollback: it is turn {turn}"
        if mode == UNDO
        else f"⏪ The GM has rolled back to turn {turn}"
    )
    how = "The turn is run again now, with **the same orders and the same dice**. It stays closed to changes."
    how += f" What you had handed in for turn {turn + 1} comes back as it opens, checked afresh."
    if seed:
        how = lines(
            "The turn is open again, with **new dice**. Your orders, bids and story for it are back, "
            "and you may change them. Earlier buttons no longer give orders.",
            "What you had handed in for a later turn is kept in your `/inbox`, to give again when it opens.",
            deadlines.deadline_words(campaign.row),
        )
    joiners = listed(bold(nation.name) for nation in then.joiners)
    body = lines(how, joiners and f"Founded again, having joined later: {joiners}.") + because(reason)
    campaign.announce(went_back_post(campaign.row.name, title, body, turn, campaign.head, seed), ping=True)
