"""A server that is in an outage or has removed the bot. No one can play meanwhile, so no clock may run."""

import asyncio
import logging
from datetime import datetime

from sqlmodel import col, delete, select, union

from bot.present.common.post import Post
from bot.present.common.text import escape
from bot.services.campaigns.base.store import Campaigns
from bot.services.campaigns.turns.repairs import live_on, pause_for
from bot.services.common.directory import Directory, Reach
from bot.services.common.shards import Shards
from bot.services.matches.saving import start_clock
from bot.services.matches.store import Matches
from bot.services.outbox.repairs import bound_for, redirect
from bot.services.server.downtime import Uptime
from data.store.database import Session
from data.store.failures import outage_of
from data.store.tables.campaigns import CampaignRow, ServerRow
from data.store.tables.factions import RealmRow, WarRow
from data.store.tables.matches import NOWHERE, OVER, PLAYING, CardRow, MatchRow, TeamRow
from data.store.tables.outbox import OutboxRow
from data.store.tables.tournaments import LIVE, TournamentRow
from data.store.tables.uptime import AbsenceRow

log = logging.getLogger(__name__)


class Absences:
    """Keeps a row for each such server that has data, which `Shards.serve` hides from the timed jobs."""

    def __init__(
        self, campaigns: Campaigns, matches: Matches, uptime: Uptime, directory: Directory, shards: Shards
    ) -> None:
        self._db = campaigns.db
        self._campaigns = campaigns
        self._matches = matches
        self._uptime = uptime
        self._directory = directory
        self._shards = shards
        self._changing = asyncio.Lock()

    async def reconcile(self) -> None:
        """Compare our servers with Discord's, which sends no event for what happened while the bot was down.

        Call it before the pulse beats, since an absence may have begun as early as the last beat.
        """
        async with self._changing:
            async with self._db.read() as session:
                stored = await _servers_with_data(session, self._shards)
                ours = select(AbsenceRow.guild_id).where(self._shards.hold(AbsenceRow.guild_id))
                absent = set(await session.exec(ours))
            for guild_id in stored | absent:
                is_present = self._directory.reach(guild_id) is Reach.PRESENT
                if is_present and guild_id in absent:
                    await self._end(guild_id)
                elif not is_present and guild_id not in absent:
                    since = await self._uptime.last_seen(self._shards.of_server(guild_id))
                    await self._begin(guild_id, since or self._campaigns.clock.now())

    async def removed(self, guild_id: int) -> None:
        """The bot has just been removed, and has lost its role. A GM resumes each campaign after a check."""
        async with self._changing:
            async with self._db.read() as session:
                rows, fought = await live_on(session, guild_id), await _live_matches(session, guild_id)
            if rows or fought:
                await self._begin(guild_id, self._campaigns.clock.now())
            for row in rows:
                await self._pause(row)
            for each in fought:
                async with self._matches.write(None, each.id) as match:
                    match.row.due_at = match.row.remind_at = match.row.ends_at = None

    async def available(self, guild_id: int) -> None:
        """Give the time back at once, or orders would be refused as late until the next wake-up."""
        async with self._changing:
            await self._end(guild_id)

    async def _pause(self, row: CampaignRow) -> None:
        async with self._campaigns.write(row.id) as campaign:
            if pause_for(campaign, "The bot was removed from the server"):
                # This is parked until the bot is back.
                text = (
                    f"⏸️ The bot was removed from this server, so **{escape(row.name)}** was paused. Every "
                    "order stands. A GM checks it over with `/campaign repair`, and then `/campaign resume`."
                )
                campaign.announce(Post(text, ping_users=campaign.staff_ids()))

    async def _begin(self, guild_id: int, since: datetime) -> None:
        async with self._db.write(server=guild_id) as session:
            if await session.get(AbsenceRow, guild_id) is None:
                why = "is in an outage" if self._directory.reach(guild_id) is Reach.OUTAGE else "has no bot"
                log.warning("Server %s %s, so the clocks of its games are stopped", guild_id, why)
                session.add(AbsenceRow(guild_id=guild_id, since=since))

    async def _end(self, guild_id: int) -> None:
        """The row goes last, so that no clock runs before it has been given its time."""
        async with self._db.read() as session:
            absence = await session.get(AbsenceRow, guild_id)
        if absence is None:
            return
        now = self._campaigns.clock.now()
        await self._uptime.give_grace(lambda column: column == guild_id, now, now - absence.since)
        await self._restart(guild_id)
        async with self._db.write(server=guild_id) as session:
            await session.exec(delete(AbsenceRow).where(col(AbsenceRow.guild_id) == guild_id))
        log.info("Server %s is back, and the clocks of its games run again", guild_id)

    async def _restart(self, guild_id: int) -> None:
        """Send what was parked, and give each clock that a removal stopped its whole time again."""
        async with self._db.read() as session:
            rows, fought = await live_on(session, guild_id), await _live_matches(session, guild_id)
            fronts = set(await session.exec(select(WarRow.channel_id).where(WarRow.guild_id == guild_id)))
            held = select(TournamentRow.channel_id).where(
                TournamentRow.guild_id == guild_id, col(TournamentRow.status).in_(LIVE)
            )
            venues = set(await session.exec(held))
        for each in fought:
            if each.status == PLAYING and not (each.due_at or each.remind_at):
                await self._wind(each.id)
        places = map(bound_for, fronts | venues | {each.channel_id for each in fought})
        for posts in (*places, *(col(OutboxRow.campaign_id) == row.id for row in rows)):
            async with self._db.write() as session:
                await redirect(self._campaigns.outbox, session, posts, {}, self._campaigns.clock.now())

    async def _wind(self, match_id: int) -> None:
        try:
            async with self._matches.write(None, match_id) as match:
                start_clock(match)
        except Exception as error:
            if outage_of(error):
                raise
            log.exception("The clock of match %s could not be started again", match_id)


async def _servers_with_data(session: Session, shards: Shards) -> set[int]:
    """Finished games count, so that the host can tell which servers to erase."""
    owners = (CampaignRow, MatchRow, RealmRow, CardRow, TeamRow, TournamentRow, ServerRow)
    queries = (select(owner.guild_id).where(shards.hold(owner.guild_id)) for owner in owners)
    connection = await session.connection()
    return set(await connection.scalars(union(*queries))) - {NOWHERE}


async def _live_matches(session: Session, guild_id: int) -> list[MatchRow]:
    return list(
        await session.exec(select(MatchRow).where(MatchRow.guild_id == guild_id, MatchRow.status != OVER))
    )
