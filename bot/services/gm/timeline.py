"""Choosing a turn to go back to, and listing what that would cost."""

from dataclasses import dataclass

from msgspec.structs import replace
from sqlmodel import col, select

from bot.games.core.dice import SeededDice
from bot.games.core.input.names import counted, fold, listed
from bot.games.core.refusal import Refusal
from bot.games.trektek.gm.content_changes import revise
from bot.games.trektek.gm.restoring import carry_over
from bot.games.trektek.gm.upgrading import deal_missing_lines
from bot.games.trektek.model.events import AnyEvent
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.state import Nation, State
from bot.games.trektek.model.view import view_of
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.present.campaign.rollbacks import RollbackOffer, rollback_question
from bot.present.common.post import Post
from bot.present.common.text import escape
from bot.present.trektek.gm.differences import differences
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.gm_notices import is_rival
from bot.services.campaigns.base.locked_campaign import new_seed
from bot.services.campaigns.base.store import Campaigns
from bot.services.campaigns.base.stories import stories_of
from bot.services.common.caller import Caller
from bot.services.common.off_lock import drawn_once
from bot.services.gm.corrections import corrected_update
from bot.services.inbox.rollbacks import discarded
from data.store import snapshots
from data.store.tables.campaigns import ENDED, IN_REVIEW, LOBBY, RESOLVING, ChannelRow, SnapshotRow
from data.store.tables.rollbacks import RollbackRow

MOST_LISTED = 12


@dataclass(frozen=True)
class Restored:
    world: World
    """Shared between the runs of a service: never change it."""
    state: bytes
    was_over: bool
    joiners: list[Nation]
    events: list[AnyEvent]


async def require_reversible(campaign: Campaign) -> None:
    row = campaign.row
    campaign.require_gm()
    if row.status == LOBBY or (campaign.world.state.winners == [] and campaign.turn == 1):
        raise Refusal(f"{row.name} has played no turn to go back to.")
    if row.phase == RESOLVING:
        raise Refusal(f"The update of turn {campaign.turn} is running. Try again when it is done.")
    channel = await campaign.session.get(ChannelRow, row.updates_channel_id)
    if channel and channel.campaign_id != row.id:
        raise Refusal(f"Another campaign uses the channel of {row.name} now, so it cannot go on.")


async def reachable(campaign: Campaign) -> list[snapshots.Ancestor]:
    """Oldest first. The present turn is among them once it has been resolved, or the campaign has ended."""
    line = await snapshots.lineage(campaign.session, campaign.row.id, campaign.head)
    return line if campaign.row.phase == IN_REVIEW or campaign.row.status == ENDED else line[:-1]


async def last_rollback(campaign: Campaign) -> RollbackRow:
    query = select(RollbackRow).where(RollbackRow.campaign_id == campaign.row.id)
    last = (await campaign.session.exec(query.order_by(col(RollbackRow.id).desc()))).first()
    if last is None:
        raise Refusal("There has been no rollback to undo.")
    return last


def was_resolved(campaign: Campaign, snapshot_id: int) -> bool:
    return snapshot_id != campaign.head or campaign.row.phase == IN_REVIEW


async def restored(
    campaigns: Campaigns, campaign: Campaign, target: SnapshotRow, *, play_on: bool = False
) -> Restored:
    """The turn as it closed, under today's rulebook and with today's players. `play_on` undoes an ending."""
    old = await campaigns.rulebook(campaign.session, target.rulebook)
    seated, seed = [seat.nation_id for seat in campaign.seats], drawn_once("joiners", new_seed)
    return await campaign.off_lock(_restore, target.state, old, seated, seed, play_on)


def _restore(
    today: World, saved: bytes, old: Rulebook, seated: list[str], seed: str, play_on: bool
) -> Restored:
    state = State.decode(saved)
    revise(state, old, today.book)
    turn = TurnInProgress(World(state, today.book), SeededDice(seed), {})
    joiners = carry_over(turn, today, seated)
    if today.book.flag("quests.follow") and not old.flag("quests.follow"):
        # The new content stays in force, and cannot be taken up a second time.
        deal_missing_lines(turn)
    was_over = state.winners is not None
    if play_on:
        state.winners = None
    return Restored(World(state, today.book), state.encode(), was_over, joiners, turn.events)


async def is_unchanged(campaign: Campaign, target: SnapshotRow, then: Restored) -> bool:
    """Whether the turn would be resolved as it was, since no setting, content or player has changed."""
    return target.rulebook == campaign.row.rulebook and await campaign.apart(_alike, target.state, then.state)


def _alike(saved: bytes, restored: bytes) -> bool:
    """But for the next nation's number, and the vote, on neither of which an update depends."""
    old, new = State.decode(saved), State.decode(restored)
    return old == replace(new, first_banner=old.first_banner, vote=old.vote)


async def propose(campaigns: Campaigns, caller: Caller, turn: str, token: str, *, undo: bool) -> Post:
    """What going back would discard and keep, with the buttons that do it. Nothing changes."""
    async with campaigns.read(caller) as campaign:
        await require_reversible(campaign)
        if undo and turn:
            raise Refusal("An undo goes back to where the last rollback left from. Leave out the turn.")
        target_id = (await last_rollback(campaign)).left_id if undo else await _chosen(campaign, turn)
        target = await snapshots.snapshot(campaign.session, target_id)
        then = await restored(campaigns, campaign, target)
        losses, kept = await _losses(campaign, target), await _kept(campaign, target, then)
        was_in_review = undo and (await last_rollback(campaign)).in_review
        if (
            was_in_review
            and await corrected_update(campaign, target.id)
            and not await is_unchanged(campaign, target, then)
        ):
            losses.append(
                f"Your corrections to the update of turn {target.turn}, as settings or players have changed. "
                "`/gm log` has them"
            )
        viewer = campaign.seat.nation_id if campaign.seat and is_rival(campaign) else None
        on_map = await campaign.off_lock(_map_changes, then.world, viewer)
    can_rerun = was_resolved(campaign, target.id) and bool(target.seed)
    return rollback_question(
        RollbackOffer(campaign.head, target.id, target.turn, token, losses, on_map, kept, undo, can_rerun)
    )


async def _chosen(campaign: Campaign, turn: str) -> int:
    turns = await reachable(campaign)
    if not turns:
        raise Refusal(f"There has been no update yet, so there is no turn before turn {campaign.turn}.")
    for each in reversed(turns):
        if fold(turn) in ("", str(each.turn), f"turn {each.turn}"):
            return each.id
    span = f"turn {turns[0].turn}" + (f" to turn {turns[-1].turn}" if len(turns) > 1 else "")
    raise Refusal(f"You can go back to {span}, not to {turn[:20]}.")


async def _losses(campaign: Campaign, target: SnapshotRow) -> list[str]:
    session, row = campaign.session, campaign.row
    kept = {each.id for each in await snapshots.lineage(session, row.id, target.id)}
    line = await snapshots.lineage(session, row.id, campaign.head)
    later = [each for each in line if each.id not in kept]
    updates = [str(each.turn) for each in line[:-1] if each in later or each.id == target.id]
    if row.phase == IN_REVIEW:
        updates.append(f"{campaign.turn} (not yet published)")
    noun = "updates" if len(updates) > 1 else "update"
    corrected = ", with any corrections" if campaign.book.flag("review") else ""
    losses = [f"The {noun} of turn {listed(updates)}{corrected}"] if updates else []
    if later:
        losses.append(
            f"Your grants, edits, lots, events and orders for computer nations from turn {later[0].turn} on"
        )
    if lapsing := await discarded(campaign, target.id):
        losses.append(f"{counted(len(lapsing), 'open matter')} in your inbox")
    if row.status == ENDED:
        losses.append("The ending of the campaign")
    return losses


def _map_changes(now: World, past: World, viewer: str | None) -> list[str]:
    """`viewer` is the nation of a GM who plays."""
    names = {id_: each.name for id_, each in (past.state.nations | now.state.nations).items()}
    if viewer:
        now, past = (view_of(world, viewer) for world in (now, past))
    found = [
        escape(line.replace("New:", "Back:", 1) if line.startswith("New:") else line)
        for (kind, _, fact), line in differences(now, past, names).items()
        if kind in ("nation", "settlement") and fact in ("", "owner")
    ]
    if len(found) > MOST_LISTED:
        return [*found[:MOST_LISTED], f"And {len(found) - MOST_LISTED} more"]
    return found


async def _kept(campaign: Campaign, target: SnapshotRow, then: Restored) -> list[str]:
    orders = sum(map(len, (await snapshots.saved_orders(campaign.session, target.id)).values()))
    stories = len(await stories_of(campaign, target.id))
    return [
        f"Turn {target.turn} as you left it, with its bids and {_orders_and_stories(orders, stories)}",
        *_later_work(campaign, target),
        "Today's settings, content and players",
        *(
            f"{escape(nation.name)}, founded again with its designs"
            + (f" and its {nation.catch_up} resources to catch up" if nation.catch_up else "")
            for nation in then.joiners
        ),
    ]


def _later_work(campaign: Campaign, target: SnapshotRow) -> list[str]:
    if campaign.turn <= target.turn:
        return []
    turn = target.turn + 1
    words = (
        f"Players' orders, bids and stories from turn {turn} on, which each gets as text, with a button to "
        "give them again"
    )
    if target.seed:
        words += f". After **Run it again**, turn {turn}'s are back at once, with Ready"
    return [words]


def _orders_and_stories(orders: int, stories: int) -> str:
    return counted(orders, "order") + (f" and {counted(stories, 'story', 'stories')}" if stories else "")
