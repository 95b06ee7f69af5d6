"""Making a backup fit to play on, when play went on after it was taken.

Players may since have seen the rolls or the seed of any turn or match that it holds open. So those get new
seeds, and everyone is told. The time since the backup counts as downtime, which moves the deadlines.
"""

import asyncio
import logging
from collections.abc import Sequence
from typing import cast

import msgspec
from msgspec.structs import replace
from sqlmodel import col, select, update

from bot.games.core.dice import fingerprint
from bot.games.core.names import counted
from bot.present.post import Card, Post
from bot.present.text import escape
from bot.present.trektek.controls import my_turn
from bot.present.trektek.wording import WARNING
from bot.services.campaigns.sitting import new_seed
from bot.services.campaigns.store import Campaigns
from bot.services.clock import Clock
from bot.services.matches.posting import last_moves, latest_plies, picture, present_post
from bot.services.matches.store import Matches
from bot.services.outbox import Outbox
from bot.services.sending import Destination, Sender, ToChannel
from data.store.database import Database, Session
from data.store.tables.campaigns import ENDED, LOBBY, OPEN, CampaignRow, SnapshotRow
from data.store.tables.matches import COMPUTER, GATHERING, OVER, MatchRow, PlyRow
from data.store.tables.outbox import PENDING, OutboxRow

log = logging.getLogger(__name__)

# A match's controls carry its step, and those posted after the backup must stay stale.
_STEP_GAP = 10_000
_RESTORED = "⏪ The bot has been restored from a backup"


async def after_restore(db: Database, clock: Clock) -> list[str]:
    """Returns what the host should know. The posts are stored, for the bot to send when it starts."""
    async with db.write() as session:
        await _doubt_pending_posts(session)
        campaign_ids, match_ids = await _reseed_campaigns(session), await _reseed_matches(session)
    outbox = Outbox(db, clock, cast(Sender, None))
    await outbox.close()
    campaigns, matches = Campaigns(db, clock, outbox), Matches(db, clock, outbox)
    notices = {f"Campaign {each}": _tell_campaign(campaigns, each) for each in campaign_ids}
    notices |= {f"Match {each}": _tell_match(matches, each) for each in match_ids}
    notes = [
        f"{counted(len(campaign_ids), 'campaign')} and {counted(len(match_ids), 'match', 'matches')} "
        "under way will be told when the bot starts. Every turn that is still open has new dice."
    ]
    for game, notice in notices.items():
        try:
            await notice
        except Exception:
            log.exception("%s could not be told of the restore", game)
            notes.append(f"{game} could not be told. Tell its players yourself.")
    return notes


async def _doubt_pending_posts(session: Session) -> None:
    """They have probably been sent since, so the courier is to look before it sends."""
    for row in await session.exec(select(OutboxRow).where(OutboxRow.status == PENDING)):
        destination = msgspec.msgpack.Decoder(Destination).decode(row.destination)
        if isinstance(destination, ToChannel) and row.channel_id is None:
            row.channel_id = destination.channel_id
        row.in_doubt = True


async def _reseed_campaigns(session: Session) -> Sequence[int]:
    """A closed turn keeps its dice, since nobody can choose in it. The turn after one in review does not."""
    for row in await session.exec(select(CampaignRow).where(CampaignRow.status != ENDED)):
        if still_open := row.head_id if row.phase == OPEN else row.review_id:
            await session.exec(
                update(SnapshotRow).where(col(SnapshotRow.id) == still_open).values(seed=new_seed())
            )
    return (await session.exec(select(CampaignRow.id).where(CampaignRow.status != ENDED))).all()


async def _reseed_matches(session: Session) -> Sequence[int]:
    rows = (await session.exec(select(MatchRow).where(MatchRow.status != OVER))).all()
    for row in rows:
        played = update(PlyRow).where(col(PlyRow.match_id) == row.id, col(PlyRow.seed) == "")
        await session.exec(played.values(seed=row.seed))
        row.seed, row.undo_from = new_seed(), None
        row.step = row.fresh_from = row.step + _STEP_GAP
    return [row.id for row in rows]


async def _tell_campaign(campaigns: Campaigns, campaign_id: int) -> None:
    async with campaigns.write(campaign_id) as sitting:
        row, turn, footer = sitting.row, sitting.turn, ""
        if row.status == LOBBY:
            body = "The campaign has not started. Check that your nation is there, and `/join` again if not."
        elif row.phase == OPEN:
            body = (
                f"It is turn {turn}, with **new dice**. Whatever was done after the backup is undone, "
                "so check your orders and bids."
            )
            seed = (await sitting.session.get_one(SnapshotRow, sitting.head)).seed
            footer = f"SHA-256 of turn {turn}'s seed: {fingerprint(seed)}"
        else:
            body = (
                f"Turn {turn} had closed, and keeps **the same orders and the same dice**. "
                "Whatever was done after it is undone."
            )
        sitting.log("The host restored the bot from a backup" + ", with new dice" * bool(footer))
        card = Card(_RESTORED, body, colour=WARNING, footer=footer)
        rows = [[my_turn(sitting.head)]] if footer else []
        sitting.announce(Post(f"## {escape(row.name)}", [card], rows=rows), ping=True)


async def _tell_match(matches: Matches, match_id: int) -> None:
    async with matches.write(None, match_id) as match:
        row = match.row
        players = [seat.user_id for seat in match.seats if seat.user_id != COMPUTER]
        if row.status == GATHERING:
            match.send(
                Post(f"{_RESTORED}. This match is back in its lobby: `/match board`.", ping_users=players)
            )
            return
        match.send(
            f"{_RESTORED}, so any later moves are undone. Play goes on from here with **new dice**.\n"
            f"-# SHA-256 of their seed: {fingerprint(row.seed)}"
        )
        events = last_moves(await latest_plies(match))
        file = await asyncio.to_thread(picture, match.position(public=True), events)
        match.send(replace(await present_post(match, file), ping_users=players), f"board:{row.post}")
