"""Correcting an update while it waits for review. Players hear of it only when it is published."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlmodel import col, select

from bot.games.core.dice import SeededDice
from bot.games.core.input.names import tidy
from bot.games.core.refusal import Refusal
from bot.games.trektek.gm.correcting import CORRECTED, corrected_record
from bot.games.trektek.model.events import AnyEvent, StoryEvent, decode_events, encode_events
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.sight import look_around
from bot.games.trektek.model.state import State
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.games.trektek.rules.story.outcomes import apply_outcome
from bot.games.trektek.rules.trade.auctions import open_lots
from bot.present.campaign.corrections import corrected_post, outdated_draft_post
from bot.present.common.post import Post
from bot.present.common.text import plain
from bot.present.trektek.reports.news import outcome_text, tell
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.computer import ComputerTurns
from bot.services.campaigns.base.gm_notices import before_looking, is_rival, offered_world, trim_bids
from bot.services.campaigns.base.grants import read_outcome, receivers
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.campaigns.base.store import Campaigns
from bot.services.common.caller import Caller
from bot.services.common.off_lock import repeatable
from bot.services.gm.edits import edit_world
from data.store import snapshots
from data.store.tables.campaigns import SnapshotRow


@dataclass(frozen=True)
class Correction:
    """Edits, an outcome for a nation, or both."""

    edits: str = ""
    nation: str = ""
    outcome: str = ""
    at: str = ""
    title: str = ""
    reason: str = ""


class _Corrected(NamedTuple):
    state: bytes
    events: bytes
    interim: bytes
    changes: list[str]
    computer: ComputerTurns | None
    """The next turn's orders, if the correction has undone the end of the campaign."""


async def in_review(campaigns: Campaigns, caller: Caller) -> int | None:
    """The present snapshot, if its update waits for the caller, a GM."""
    async with campaigns.read(caller) as campaign:
        campaign.require_gm()
        return None if campaign.row.review_id is None else campaign.head


def waiting_update(campaign: Campaign) -> int:
    campaign.require_gm()
    if campaign.row.review_id is None:
        raise Refusal("No update waits for review. Change the open turn with /gm edit or /gm grant.")
    return campaign.row.review_id


async def world_to_offer(campaign: Campaign) -> Callable[[], World]:
    """Makes the world for the GM's autocomplete, which in review is the one that they would correct."""
    if campaign.row.review_id is None or is_rival(campaign):
        return lambda: offered_world(campaign)
    state = await snapshots.state_of(campaign.session, campaign.row.review_id)
    return lambda: World(State.decode(state), campaign.book)


async def correct(campaigns: Campaigns, caller: Caller, correction: Correction) -> Post:
    async with campaigns.read(caller) as campaign:
        waiting_update(campaign)
    if bool(correction.nation) != bool(correction.outcome) or not (correction.edits or correction.outcome):
        raise Refusal("Give some edits, or both a nation and what it gets or loses.")
    await before_looking(campaigns, caller, "the results of the update in review, to correct them")
    return await _correct(campaigns, caller, correction)


@repeatable
async def _correct(campaigns: Campaigns, caller: Caller, correction: Correction) -> Post:
    async with campaigns.write(caller) as campaign:
        child = await snapshots.snapshot(campaign.session, waiting_update(campaign))
        seated, seed = [seat.nation_id for seat in campaign.seats], campaign.throwaway_seed()
        saved = child.state, child.events, child.interim
        done = await campaign.apart(_corrected, saved, campaign.book, correction, seed, seated)
        child.state, child.events, child.interim = done.state, done.events, done.interim
        if done.computer:
            await done.computer.file(campaign, child.id)
        campaign.log(f"Corrected the update in review. {'; '.join(done.changes)}", correction.reason, [])
        campaign.tell_gms(outdated_draft_post(campaign.turn, campaign.head))
        return corrected_post(campaign.turn, done.changes, campaign.head)


def _corrected(
    saved: tuple[bytes, bytes, bytes], book: Rulebook, correction: Correction, seed: str, seated: list[str]
) -> _Corrected:
    state, events, interim = saved
    before, world = State.decode(state), World(State.decode(state), book)
    # Its end would lift the fog, and the correction may yet undo the end.
    world.state.winners = None
    turn, changes = TurnInProgress(world, SeededDice(seed), {}), []
    if correction.edits:
        changes += _edit(turn, correction, seed, seated)
    if correction.outcome:
        changes += _grant(turn, correction)
    for nation, words in trim_bids(world.state):
        turn.events.append(_note((nation,), [plain(words)], ""))
    turn.changed()
    record = corrected_record(before, world, decode_events(events), turn.events)
    computer = None
    if before.winners is not None and world.state.winners is None:
        turn.events.clear()
        open_lots(turn)
        turn.changed()
        computer = ComputerTurns(world)
        interim = encode_events([*decode_events(interim), *turn.events, *computer.events])
    return _Corrected(world.state.encode(), encode_events(record), interim, changes, computer)


def _edit(turn: TurnInProgress, correction: Correction, seed: str, seated: Sequence[str]) -> list[str]:
    edited = edit_world(turn.world, correction.edits, seed, seated)
    turn.changed()
    turn.events += edited.events
    for nation, changes in edited.news.items():
        turn.events.append(_note((nation,) if nation else None, list(changes.values()), correction.reason))
    return list(edited.truth.values())


def _grant(turn: TurnInProgress, correction: Correction) -> Iterator[str]:
    world, wanted = turn.world, read_outcome(turn.book, correction.outcome)
    nations, at = receivers(world, world, correction.nation, correction.at)
    source, home = tidy(correction.title) or CORRECTED, turn.state.settlements.get(at)
    for nation in nations:
        turn.admit(nation)
        real = apply_outcome(turn, nation, wanted, source, home, first_turn=turn.state.turn)
        line = f"{nation.name}: {plain(outcome_text(world, real)) or 'Nothing.'}"
        turn.events.append(_note((nation.id,), [line], correction.reason))
        yield line
    look_around(world)


def _note(audience: tuple[str] | None, changes: Sequence[str], reason: str) -> StoryEvent:
    why = [f"Why: {tidy(reason)}"] if reason.strip() else []
    text, nation = "\n".join([*changes, *why]), audience[0] if audience else ""
    return StoryEvent(audience=audience, kind="correction", title=CORRECTED, text=text, nation=nation)


async def corrected_update(campaign: Campaign, turn_id: int) -> int | None:
    """The snapshot that this turn's update led to, if the GM has corrected it."""
    query = select(SnapshotRow.id, SnapshotRow.events).where(SnapshotRow.parent_id == turn_id)
    child = (await campaign.session.exec(query.order_by(col(SnapshotRow.id).desc()))).first()
    is_corrected = child is not None and await campaign.apart(_has_corrections, child[1])
    return child[0] if child and is_corrected else None


def _has_corrections(events: bytes) -> bool:
    return any(isinstance(each, StoryEvent) and each.kind == "correction" for each in decode_events(events))


@repeatable
async def put_back(campaigns: Campaigns, campaign_id: int, head: int, corrected_id: int) -> None:
    """An undo has run the turn `head` again, to the same result as the one that the GM then corrected."""
    async with campaigns.write(campaign_id) as campaign:
        session = campaign.session
        if campaign.head != head or campaign.row.review_id is None:
            return
        child = await snapshots.snapshot(session, campaign.row.review_id)
        corrected = await snapshots.snapshot(session, corrected_id)
        child.state = await campaign.apart(_with_todays, corrected.state, child.state)
        child.events, child.interim = corrected.events, corrected.interim
        await snapshots.replace_orders(session, child.id, await snapshots.all_orders(session, corrected_id))
        campaign.tell_gms(outdated_draft_post(campaign.turn, campaign.head))


def _with_todays(corrected: bytes, resolved: bytes) -> bytes:
    """The two facts that any rollback carries over, and that may have changed before its undo."""
    state, today = State.decode(corrected), State.decode(resolved)
    state.vote, state.first_banner = today.vote, max(state.first_banner, today.first_banner)
    return state.encode()


async def make_known(campaign: LockedCampaign, events: Sequence[AnyEvent]) -> None:
    """As the update is published, which itself tells what is public."""
    for event in events:
        if isinstance(event, StoryEvent) and event.kind == "correction":
            changes = "; ".join(event.text.splitlines())
            campaign.log(f"Corrected the update of turn {campaign.turn - 1}. {changes}", "", event.audience)
            if event.nation:
                campaign.whisper(event.nation, tell(campaign.world, event))
