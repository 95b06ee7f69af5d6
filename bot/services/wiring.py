"""Every service, wired together once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import TypeAlias

from bot.services.archive.exports.staging import discard_abandoned
from bot.services.campaigns.base import deadlines
from bot.services.campaigns.base.store import Campaigns
from bot.services.campaigns.turns import endings, overview, publishing, returning, updates
from bot.services.campaigns.turns.departures import Departures
from bot.services.common.button_store import ButtonStore
from bot.services.common.clock import Clock
from bot.services.common.directory import ALL_PRESENT, Directory
from bot.services.common.quotas import NO_QUOTAS, Quotas
from bot.services.common.shards import ALL_SERVERS, Shards
from bot.services.competition import scheduling as tournaments
from bot.services.competition.history import History
from bot.services.contests.following import Contests
from bot.services.factions import battles
from bot.services.factions import repairs as war_repairs
from bot.services.gm import briefing, corrections
from bot.services.inbox.actions.following import called_off, follow_actions
from bot.services.inbox.quests import open_roleplays
from bot.services.matches import clocks
from bot.services.matches import repairs as match_repairs
from bot.services.matches.store import Match, Matches
from bot.services.outbox.destinations import Sender
from bot.services.outbox.outbox import Outbox, Parked
from bot.services.outbox.purging import Purger
from bot.services.outbox.repairs import tell_of_parked
from bot.services.server.absence import Absences
from bot.services.server.clock_jumps import ClockJumps
from bot.services.server.downtime import Uptime
from data.store.database import Database, Session

log = logging.getLogger(__name__)

TimedJob: TypeAlias = Callable[[datetime], Awaitable[None]]


class Services:
    """`host_jobs` run at each wake-up after the services' own timed jobs, as backups and the heartbeat do."""

    def __init__(
        self,
        db: Database,
        clock: Clock,
        sender: Sender,
        shards: Shards = ALL_SERVERS,
        quotas: Quotas = NO_QUOTAS,
        directory: Directory = ALL_PRESENT,
        host_jobs: Sequence[TimedJob] = (),
    ) -> None:
        self.db = db
        self.clock = clock
        self.directory = directory
        self.outbox = Outbox(db, clock, sender, self._load_picture, self._tell_of_parked)
        self.button_store = ButtonStore(db, clock)
        after_update = (
            corrections.make_known,
            open_roleplays,
            follow_actions,
            returning.as_turn_opens,
            endings.recount,
            briefing.post_at_desk,
        )
        self.campaigns = Campaigns(db, clock, self.outbox, quotas, after_update, (follow_actions,))
        self.campaigns.called_off = called_off
        self.matches = Matches(db, clock, self.outbox, quotas, after_match=(self._record_battle,))
        self.history = History(db)
        contests = Contests(self.campaigns, self.matches, shards)
        self.campaigns.before_update = (contests.before_update,)
        self.uptime = Uptime(db, self.campaigns, self.matches, shards)
        self.absences = Absences(self.campaigns, self.matches, self.uptime, directory, shards)
        self._jumps = ClockJumps(self.campaigns, self.matches, self.uptime, shards)
        self._timed_jobs: Sequence[TimedJob] = (
            partial(updates.run_due, self.campaigns, shards=shards),
            partial(deadlines.remind_due, self.campaigns, shards=shards),
            partial(clocks.run_due, self.matches, shards=shards),
            contests.follow_all,
            partial(tournaments.run_due, self.matches, self.history, sender, shards=shards),
            Departures(self.campaigns, directory, shards).check,
            self.button_store.purge,
            Purger(db).purge_if_due,
            db.purge_interactions,
            partial(discard_abandoned, db),
            *host_jobs,
        )
        self._running = asyncio.Lock()
        self._closed = False

    async def _load_picture(self, reference: str) -> bytes:
        return await publishing.load_picture(self.campaigns, reference)

    async def _record_battle(self, match: Match) -> None:
        await battles.record(self.matches, match)

    async def _tell_of_parked(self, session: Session, parked: Parked) -> None:
        for alert in (
            *await overview.alerts(session, parked),
            *await match_repairs.alerts(self.matches, session, parked),
            *await war_repairs.alerts(self.matches, session, parked),
        ):
            tell_of_parked(self.outbox, session, parked, alert)

    async def wake(self) -> None:
        """The timer's work, while players can reach the bot. If it fails, the time counts as downtime."""
        async with self._running:
            began = self.clock.now()
            if self._closed or not await self._jumps.believe(began):
                return
            await self.absences.reconcile()
            await self.uptime.make_up_for_downtime(began)
        await self.run_due(began)
        async with self._running:
            if not self._closed and self.clock.now() - began > timedelta(minutes=1):
                await self.uptime.beat(self.clock.now())

    async def run_due(self, now: datetime) -> None:
        """Do what has fallen due. A job that fails holds up no other, and runs again next time."""
        async with self._running:
            if self._closed:
                return
            for job in self._timed_jobs:
                try:
                    await job(now)
                except Exception:
                    log.exception("The timed job %r failed", job)
            self.outbox.wake()

    async def close(self) -> None:
        self.campaigns.closing = True
        async with self._running:
            self._closed = True
        await self.outbox.close()
        await self.db.close()
