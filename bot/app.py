"""The bot, put together."""

import asyncio
import contextvars
import dataclasses
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import discord
from apscheduler.schedulers.asyncio import AsyncIOScheduler
from discord import app_commands
from discord.ext import commands

from bot.games.registry import GAMES
from bot.hosting.backups import Backups
from bot.hosting.memory import collect_if_due
from bot.services.common.clock import Clock, SystemClock
from bot.services.common.quotas import Quotas
from bot.services.common.shards import ALL_SERVERS, Shards
from bot.services.wiring import Services, TimedJob
from bot.settings import Settings, load_settings
from cogs.adapters.directory import DiscordDirectory
from cogs.adapters.sender import DiscordSender
from cogs.loading import add_cogs
from cogs.ui.client import Client, Interaction
from cogs.ui.failures import LONGEST_RATE_LIMIT
from cogs.ui.router import Router
from cogs.ui.tree import Tree
from data.content import stock_library, stock_manual, stock_rulebook
from data.migrations.runner import migrate
from data.store.database import Database

WAKE_JOB = "run_due"
WAKE_SECONDS = 20
# Deadlines fall on the minute, so a wake-up does too.
_ON_THE_MINUTE = datetime(2020, 1, 1, tzinfo=UTC)


class Warpost(Client):
    def __init__(
        self, settings: Settings, clock: Clock, timed_jobs: Sequence[TimedJob], **sharding: Any
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            tree_cls=Tree,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
            **sharding,
        )
        self.settings = settings
        db = Database(settings.database_url)
        self.backups = Backups(settings, db)
        if settings.backup_hours and settings.serves_first_shard:
            timed_jobs = (self.backups.start_if_due, *timed_jobs)
        self.services = Services(
            db,
            clock,
            DiscordSender(self),
            _shards(settings),
            _quotas(settings),
            DiscordDirectory(self),
            timed_jobs,
        )
        self.router = Router()
        self._cut_off: set[int | None] = set()
        self.scheduler = AsyncIOScheduler(timezone=UTC)

    async def setup_hook(self) -> None:
        await self.backups.before_migration(self.services.clock.now())
        await migrate(self.services.db)
        await asyncio.to_thread(_load_stock)
        await add_cogs(self)
        await self.tree.sync()
        self.scheduler.add_job(
            self._wake,
            "interval",
            seconds=WAKE_SECONDS,
            start_date=_ON_THE_MINUTE,
            id=WAKE_JOB,
            coalesce=True,
            misfire_grace_time=None,
        )
        # In a context of its own, or a simulated Discord would wait for the timer as for a command's work.
        contextvars.Context().run(self.scheduler.start)

    async def add_cog(self, cog: commands.Cog, /, **options: Any) -> None:
        await super().add_cog(cog, **options)
        self.router.add(cog)

    @property
    def in_reach(self) -> bool:
        """Whether players' commands arrive. `is_ready` stays true while the gateway is away."""
        return self.is_ready() and not self.is_closed() and not self._cut_off

    async def on_ready(self) -> None:
        self._cut_off.discard(None)
        await self._wake()

    async def on_resumed(self) -> None:
        self._cut_off.discard(None)

    async def on_disconnect(self) -> None:
        self._cut_off.add(None)

    async def on_interaction(self, interaction: Interaction) -> None:
        await self.router.dispatch(interaction)

    async def close(self) -> None:
        try:
            # Stopping the scheduler cancels its job, so the services first finish what they have begun.
            await self.services.close()
            await self.backups.idle()
            if self.scheduler.running:
                self.scheduler.shutdown(wait=False)
        finally:
            await super().close()

    async def _wake(self) -> None:
        if self.in_reach:
            await self.services.wake()
        with suppress(asyncio.CancelledError):  # Closing does not wait for it, and would log it as a failure.
            await collect_if_due()


class ShardedWarpost(Warpost, commands.AutoShardedBot):
    async def on_disconnect(self) -> None:
        """Each shard is followed by itself."""

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._cut_off.add(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._cut_off.discard(shard_id)

    on_shard_ready = on_shard_resumed


def _shards(settings: Settings) -> Shards:
    count = settings.shard_count
    return Shards(count, tuple(settings.shard_ids or range(count))) if count else ALL_SERVERS


def _quotas(settings: Settings) -> Quotas:
    return Quotas(**{field.name: getattr(settings, field.name) for field in dataclasses.fields(Quotas)})


def _load_stock() -> None:
    """Or the first command to need each file would hold up the event loop while it is read."""
    stock_rulebook()
    stock_manual()
    for game in GAMES:
        stock_library(game)


def create_bot(
    *, settings: Settings | None = None, clock: Clock | None = None, timed_jobs: Sequence[TimedJob] = ()
) -> Warpost:
    """The bot, not yet started, with settings from the environment unless they are given.

    `timed_jobs` run at each wake-up, after its own.
    """
    settings = settings or load_settings()
    clock = clock or SystemClock()
    if settings.shard_count is None:
        return Warpost(settings, clock, timed_jobs)
    return ShardedWarpost(
        settings, clock, timed_jobs, shard_count=settings.shard_count, shard_ids=settings.shard_ids
    )
