"""Running the update: close the turn, resolve it off the event loop, and commit it exactly once."""

import asyncio
import logging
import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import msgspec
from sqlalchemy import ColumnElement
from sqlmodel import and_, col, or_, select, update

from bot.games.core.dice import SeededDice, fingerprint
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.events import AnyEvent, decode_events, encode_events
from bot.games.trektek.model.orders import Pending
from bot.games.trektek.model.world import World
from bot.games.trektek.planning.reissuing import Given
from bot.games.trektek.rules.base.accounts import carried_forward
from bot.games.trektek.update import resolve_world
from bot.present.common.post import Post
from bot.present.trektek.orders.set_aside import new_dice_post
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.locked_campaign import gm_desk, new_seed
from bot.services.campaigns.base.store import Campaigns
from bot.services.campaigns.base.stories import add_story, stories_of
from bot.services.campaigns.turns import absences, publishing, set_aside
from bot.services.campaigns.turns.resuming import ResumedTurn
from bot.services.common.caller import Caller
from bot.services.common.collector import collector_paused
from bot.services.common.off_lock import repeatable
from bot.services.common.shards import ALL_SERVERS, Shards
from bot.services.outbox.destinations import ToChannel
from bot.services.outbox.notices import for_gms
from data.store import snapshots
from data.store.database import Session
from data.store.failures import outage_of
from data.store.presence import NOBODY
from data.store.tables.campaigns import (
    GM,
    IN_REVIEW,
    OPEN,
    RESOLVING,
    RUNNING,
    CampaignRow,
    SnapshotRow,
    StaffRow,
)

log = logging.getLogger(__name__)

JUST_RAN = timedelta(minutes=2)
AT_ONCE = 2
"""One update is resolved while another is saved. More would only make commands wait for the interpreter."""
LONGEST_SECONDS = 300
MOST_ATTEMPTS = 8
"""An update that the process has died in this often is taken for the cause."""


class JustRan(Refusal):
    """The GM asked for an update moments after the timer or a rollback ran one, and may not mean the next."""

    def __init__(self, turn: int, snapshot: int) -> None:
        super().__init__(
            f"Turn {turn - 1} has only just been resolved, and no one has ordered for turn {turn}."
        )
        self.turn = turn
        self.snapshot = snapshot


@dataclass(frozen=True)
class ResolvedTurn:
    world: World
    events: list[AnyEvent]
    next_turn: ResumedTurn
    documents: dict[str, Any]
    """The new snapshot's, by column."""


async def run_now(campaigns: Campaigns, caller: Caller, story: str = "", sent: int | None = None) -> str:
    """The GM's update. It is pinned to the turn that was open when they asked.

    `sent` is the request's Discord ID, which dates it by the same clock as the last update's post.
    """
    async with campaigns.write(caller) as campaign:
        campaign.require_gm()
        campaign.require_started()
        if campaign.row.phase == IN_REVIEW:
            raise Refusal(f"Turn {campaign.turn} is resolved already. Post its update with /gm publish.")
        if caller.snapshot_id is None and await _just_ran(campaign):
            raise JustRan(campaign.turn, campaign.head)
        if sent and await campaigns.outbox.appeared_after(campaign.session, f"update:{campaign.head}", sent):
            raise Refusal(
                f"That was sent while the update of turn {campaign.turn - 1} was running, and counts once. "
                f"To resolve turn {campaign.turn} too, send it again."
            )
        told = [each.text for each in await stories_of(campaign, campaign.head) if not each.nation]
        if story.strip() not in ("", *told):
            await add_story(campaign, "", story)
        if campaign.row.phase != RESOLVING:
            campaign.row.phase, campaign.row.claimed_by = RESOLVING, campaigns.db.presence.id
            campaign.log(f"Ran the update of turn {campaign.turn}")
        campaign_id, head, turn, review = (
            campaign.row.id,
            campaign.head,
            campaign.turn,
            campaign.book.flag("review"),
        )
    if not await _finish(campaigns, campaign_id, head, by_timer=False):
        kept = " Your story is kept for it." if story.strip() else ""
        raise Refusal(
            f"The update failed, and the turn is open again.{kept} The GM's desk has the error's ID."
        )
    if review:
        return (
            f"Turn {turn} is resolved. Read it at the GM's desk, add to it with `/gm narrate`, "
            "then `/gm publish`."
        )
    return f"Turn {turn} is resolved, and its update is on its way to the channel."


async def _just_ran(campaign: Campaign) -> bool:
    snapshot = await snapshots.snapshot(campaign.session, campaign.head)
    untouched = len(campaign.laggards()) == len(campaign.awaited())
    return snapshot.by_timer and campaign.now - snapshot.created_at < JUST_RAN and untouched


async def run_due(campaigns: Campaigns, now: datetime, shards: Shards = ALL_SERVERS) -> None:
    """Every update whose deadline has come, and any that a crash left unfinished."""
    tried: list[int] = []
    claiming = asyncio.Lock()

    async def work() -> None:
        while not campaigns.closing:
            async with claiming:
                untaken = col(CampaignRow.id).not_in([*tried, *campaigns.resolving])
                wanted = and_(shards.serve(CampaignRow.guild_id), untaken)
                row = await _claim(campaigns, now, wanted, skip_locked=True)
                if row is None:
                    return
                tried.append(row.id)
            if row.id in campaigns.resolving:
                continue  # Its GM began the update while the claim waited for the database.
            try:
                await _finish(campaigns, row.id, row.head_id, by_timer=True)
            except Exception:
                log.exception("Campaign %s could not be updated", row.id)

    async with asyncio.TaskGroup() as workers:
        for _ in range(AT_ONCE):
            workers.create_task(work())


async def run_if_due(campaigns: Campaigns, campaign_id: int) -> bool:
    """False if it was due, and failed."""
    row = await _claim(campaigns, campaigns.clock.now(), col(CampaignRow.id) == campaign_id)
    return row is None or await _finish(campaigns, row.id, row.head_id, by_timer=True)


async def _claim(
    campaigns: Campaigns, now: datetime, wanted: ColumnElement[bool], *, skip_locked: bool = False
) -> CampaignRow | None:
    """Close the turn that is longest due. The claim spares other processes work; `_finish` needs none."""
    presence = campaigns.db.presence
    due = and_(CampaignRow.status == RUNNING, CampaignRow.phase == OPEN, col(CampaignRow.deadline) <= now)
    dropped = and_(CampaignRow.phase == RESOLVING, ~presence.held_by_another(col(CampaignRow.claimed_by)))
    query = select(CampaignRow).where(wanted, or_(due, dropped))
    # One that has failed before goes last, in case it is what brought the process down.
    query = query.order_by(col(CampaignRow.attempts), col(CampaignRow.deadline), col(CampaignRow.id))
    await presence.announce()
    async with campaigns.db.write() as session:
        row = (await session.exec(query.limit(1).with_for_update(skip_locked=skip_locked))).first()
        if row:
            row.phase, row.claimed_by = RESOLVING, presence.id
            row.attempts += 1
    return row


async def _finish(campaigns: Campaigns, campaign_id: int, head: int, *, by_timer: bool) -> bool:
    """Resolve a closed turn, unless someone else does so first. False if it failed.

    A closed turn's state, orders and rulebook cannot change, and its dice follow its seed, so every
    attempt works out the same update. The first to commit moves the head, and the others find it moved.
    """
    campaigns.resolving.append(campaign_id)
    try:
        for hook in campaigns.before_update:
            await hook(campaign_id, head)
        async with campaigns.read(campaign_id) as campaign:
            if (campaign.head, campaign.row.phase) != (head, RESOLVING):
                return True
            if campaign.row.attempts > MOST_ATTEMPTS:
                raise RuntimeError(f"The update was begun {MOST_ATTEMPTS} times, and never ended.")
            snapshot = await snapshots.snapshot(campaign.session, head)
            orders = await snapshots.all_orders(campaign.session, head)
            left = await set_aside.turn_to_resume(campaign, snapshot)
            given, ready = (
                (await set_aside.given_in(campaign, left.snapshot), left.ready) if left else ([], [])
            )
            ended = await campaigns.called_off(campaign) if left and campaigns.called_off else set()
        async with asyncio.timeout(LONGEST_SECONDS):
            absent = absences.due_for_caretaker(campaign)
            resolution = await asyncio.to_thread(
                resolve, campaign.world, orders, snapshot, given, ready, absent, ended
            )
            wording = await publishing.word_update(campaign, resolution.world, resolution.events)
        await _commit(campaigns, campaign_id, head, resolution, wording, by_timer=by_timer)
    except Exception as error:
        if outage_of(error):
            await _postpone(campaigns, campaign_id)
            raise
        error_id = secrets.token_hex(4)
        facts = {"error_id": error_id, "campaign": campaign_id}
        log.exception("Error %s in the update of campaign %s", error_id, campaign_id, extra=facts)
        await _give_up(campaigns, campaign_id, head, error_id)
        return False
    finally:
        campaigns.resolving.remove(campaign_id)
    return True


@collector_paused()
def resolve(
    world: World,
    orders: Mapping[str, Sequence[Pending]],
    snapshot: SnapshotRow,
    given: Sequence[Given] = (),
    ready: Collection[str] = (),
    absent: Collection[str] = (),
    called_off: Collection[str] = (),
) -> ResolvedTurn:
    """`given`, `ready` and `called_off` are the next turn's, if a rollback left it to run this update again.

    The `absent` are the nations that the caretaker holds from the next turn on.
    """
    dice = SeededDice(snapshot.seed)
    after, events = resolve_world(world.state, orders, dice, world.book)
    between = decode_events(snapshot.interim)
    events = [*between, *carried_forward(world.state, decode_events(snapshot.events), between, events)]
    absences.leave_with_caretaker(after, absent)
    next_turn = ResumedTurn(after, given, ready, called_off)
    documents = {
        "state": after.state.encode(),
        "interim": encode_events(next_turn.events),
        "events": encode_events(events),
        "rolls": msgspec.json.encode(dice.record),
    }
    return ResolvedTurn(after, events, next_turn, documents)


@repeatable
async def _commit(
    campaigns: Campaigns,
    campaign_id: int,
    head: int,
    resolution: ResolvedTurn,
    wording: publishing.UpdateWording,
    *,
    by_timer: bool,
) -> None:
    async with campaigns.write(campaign_id) as campaign:
        if (campaign.head, campaign.row.phase) != (head, RESOLVING):
            return
        campaign.row.attempts, world = 0, resolution.world
        child = SnapshotRow(
            campaign_id=campaign_id,
            parent_id=head,
            turn=world.state.turn,
            created_at=campaign.now,
            by_timer=by_timer,
            seed=new_seed(),
            rulebook=campaign.row.rulebook,
            **resolution.documents,
        )
        campaign.session.add(child)
        await campaign.session.flush()
        await resolution.next_turn.file(campaign, child.id)
        if campaign.book.flag("review"):
            await publishing.hold_for_review(campaign, child, world, wording)
        else:
            await publishing.release(campaigns, campaign, child, world, resolution.events, wording)


async def _postpone(campaigns: Campaigns, campaign_id: int) -> None:
    """The database failed, and not the update. The turn stays closed, for the next wake-up to resolve."""
    async with campaigns.db.write() as session:
        if row := await session.get(CampaignRow, campaign_id, with_for_update=True):
            row.attempts, row.claimed_by = 0, NOBODY


async def _give_up(campaigns: Campaigns, campaign_id: int, head: int, error_id: str) -> None:
    """Reopen the turn. A deadline that has passed is dropped, or the timer would try again for ever.

    It reads no saved state, which may be the very thing that is broken.
    """
    async with campaigns.db.write() as session:
        row = await session.get(CampaignRow, campaign_id, with_for_update=True)
        if row is None or (row.head_id, row.phase) != (head, RESOLVING):
            return
        turn = (await session.exec(select(SnapshotRow.turn).where(SnapshotRow.id == head))).one()
        staff = select(StaffRow.user_id).where(StaffRow.campaign_id == row.id, StaffRow.role == GM)
        gms = list(await session.exec(staff))
        row.phase, row.attempts = OPEN, 0
        reseeded = await _replace_spent_seed(campaigns, session, row, turn)
        if row.deadline and row.deadline <= campaigns.clock.now():
            row.deadline = row.remind_at = None
            delayed = Post(f"⚠️ The update of turn {turn} is delayed. Orders stand, and the GM knows.")
            campaigns.outbox.enqueue(session, ToChannel(row.updates_channel_id), delayed, campaign_id=row.id)
        text = (
            f"⚠️ The update of turn {turn} failed, and nothing has changed: every order is still there. "
            f"Whoever hosts the bot can look up error `{error_id}` in its log. `/gm update` tries again."
        )
        if reseeded:
            text += (
                " The turn is open with **new dice**, since its own have been seen. "
                "To try with the old ones, use `/gm rollback undo: True`, and then roll back again."
            )
        post = Post(text, ping_users=gms)
        campaigns.outbox.enqueue(
            session, gm_desk(row, gms), post, campaign_id=row.id, notice=for_gms(gms, turn)
        )


async def _replace_spent_seed(campaigns: Campaigns, session: Session, row: CampaignRow, turn: int) -> bool:
    """A turn that is being run again shares its seed with the one that it copies, whose rolls are known."""
    is_head = col(SnapshotRow.id) == row.head_id
    own = (await session.exec(select(SnapshotRow.seed).where(is_head))).one()
    twins = select(SnapshotRow.id).where(SnapshotRow.campaign_id == row.id, SnapshotRow.seed == own, ~is_head)
    if (await session.exec(twins)).first() is None:
        return False
    seed = new_seed()
    await session.exec(update(SnapshotRow).where(is_head).values(seed=seed, fingerprint=fingerprint(seed)))
    post = new_dice_post(turn, fingerprint(seed), row.head_id)
    campaigns.outbox.enqueue(session, ToChannel(row.updates_channel_id), post, campaign_id=row.id)
    return True
