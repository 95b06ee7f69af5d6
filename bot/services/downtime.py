"""After the bot has been out of reach, giving players back the time that they lost."""

import logging
from datetime import datetime, timedelta

from sqlmodel import col, func, or_, select

from bot.present.post import Post
from bot.present.text import timestamp
from bot.present.trektek.controls import my_turn
from bot.services.campaigns import deadlines
from bot.services.campaigns.sitting import Sitting
from bot.services.campaigns.store import Campaigns
from bot.services.matches.store import Match, Matches
from bot.services.shards import Shards
from data.store.database import Database
from data.store.tables.campaigns import OPEN, RUNNING, CampaignRow
from data.store.tables.matches import COMPUTER, PLAYING, MatchRow
from data.store.tables.uptime import PulseRow

log = logging.getLogger(__name__)

UNNOTICED = timedelta(minutes=5)
"""A restart that is no longer than this moves no deadline."""
SHORTEST_GRACE = timedelta(hours=1)
LONGEST_GRACE = timedelta(hours=24)


def with_grace(limit: datetime | None, now: datetime, lost: timedelta, longest: timedelta) -> datetime | None:
    """The time limit that leaves players as long as they lost, or None if this one may stand."""
    if limit is None or not longest:
        return None
    passed = limit <= now
    later = now + min(max(lost, SHORTEST_GRACE) if passed else lost, longest)
    return later if passed or later - limit > UNNOTICED else None


class Uptime:
    """A pulse for each shard, since one process can be down while the others run."""

    def __init__(self, db: Database, campaigns: Campaigns, matches: Matches, shards: Shards) -> None:
        self._db = db
        self._campaigns = campaigns
        self._matches = matches
        self._shards = shards

    async def make_up_for_downtime(self, now: datetime) -> None:
        """Call while players can reach the bot, before anything that is due is done."""
        async with self._db.read() as session:
            pulses = select(PulseRow.shard_id, PulseRow.seen_at)
            seen = dict((await session.exec(pulses.where(PulseRow.shard_count == self._shards.count))).all())
            before_resharding = select(func.max(PulseRow.seen_at)).where(
                PulseRow.shard_count != self._shards.count
            )
            earlier = (await session.exec(before_resharding)).one()
        for shard_id in self._shards.ids:
            last = max(filter(None, (seen.get(shard_id), earlier)), default=now)
            if now - last > UNNOTICED:
                log.warning("Shard %s was out of reach from %s until now", shard_id, last.isoformat())
                await self._give_grace(Shards(self._shards.count, (shard_id,)), now, now - last)
        await self.beat(now)

    async def beat(self, now: datetime) -> None:
        async with self._db.write(server=0) as session:
            for shard_id in self._shards.ids:
                await session.merge(PulseRow(shard_count=self._shards.count, shard_id=shard_id, seen_at=now))

    async def _give_grace(self, shard: Shards, now: datetime, lost: timedelta) -> None:
        soon = now + lost
        campaigns = select(CampaignRow.id).where(
            CampaignRow.status == RUNNING, col(CampaignRow.deadline) < soon, shard.serve(CampaignRow.guild_id)
        )
        matches = select(MatchRow.id).where(
            MatchRow.status == PLAYING,
            or_(col(MatchRow.due_at) < soon, col(MatchRow.ends_at) < soon),
            shard.serve(MatchRow.guild_id),
        )
        async with self._db.read() as session:
            campaign_ids, match_ids = (
                (await session.exec(campaigns)).all(),
                (await session.exec(matches)).all(),
            )
        for campaign_id in campaign_ids:
            try:
                async with self._campaigns.write(campaign_id) as sitting:
                    _extend_turn(sitting, lost)
            except Exception:
                log.exception("Campaign %s could not be given its grace period", campaign_id)
        for match_id in match_ids:
            try:
                async with self._matches.write(None, match_id) as match:
                    _extend_clock(match, lost)
            except Exception:
                log.exception("Match %s could not be given its grace period", match_id)


def _extend_turn(sitting: Sitting, lost: timedelta) -> None:
    row, longest = sitting.row, timedelta(hours=sitting.book.number("grace.hours"))
    later = with_grace(row.deadline, sitting.now, lost, longest)
    if later and row.phase == OPEN and not deadlines.waits_for_all(row):
        deadlines.set_deadline(sitting, later)
        text = (
            f"🕯️ The bot was away, so turn {sitting.turn} stays open a while longer. "
            f"{deadlines.deadline_words(row)}"
        )
        sitting.announce(Post(text, rows=[[my_turn(sitting.head)]]), ping=True)


def _extend_clock(match: Match, lost: timedelta) -> None:
    row = match.row
    due, ends = (with_grace(limit, match.now, lost, LONGEST_GRACE) for limit in (row.due_at, row.ends_at))
    row.due_at, row.ends_at = due or row.due_at, ends or row.ends_at
    limits = [
        f"{what} {timestamp(at, 'R')}."
        for what, at in (("This move is due", due), ("The match ends", ends))
        if at
    ]
    if limits:
        waiting = [seat.user_id for seat in match.seats if seat.to_move and seat.user_id != COMPUTER]
        match.send(
            Post(" ".join(["🕯️ The bot was away, so there is more time.", *limits]), ping_users=waiting)
        )
