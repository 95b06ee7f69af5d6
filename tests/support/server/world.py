"""The real bot on a simulated server, with a clock that tests move."""

import asyncio
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import discord
import simcord
from apscheduler.events import EVENT_JOB_ERROR, EVENT_JOB_EXECUTED
from discord.app_commands import AppCommandError

from bot.app import WAKE_JOB, create_bot
from bot.services.common.clock import ManualClock
from bot.settings import Settings
from tests.support.server.messages import buttons_of, controls_of, labelled, messages_of, text_of
from tests.support.server.saved_worlds import SavedWorld

START = datetime(2030, 1, 7, 12, tzinfo=UTC)  # a Monday
_blanks = {}


class _Env(simcord.Env):
    async def _settle_internal(self, **options):
        """simcord would sleep 50 ms whenever only a timer is left, as one is at every start."""
        await super()._settle_internal(**options | {"idle": 0.004})


class World:
    """One server, with the channel `general` and the member `gm`, who has Manage Server."""

    def __init__(self, database, cogs=(), monkeypatch=None, **settings):
        """`database` is a URL, or the path of a SQLite file. `monkeypatch` is the test's own."""
        self._monkeypatch = monkeypatch
        self.clock = ManualClock(START)
        url = database if "://" in str(database) else f"sqlite:///{database}"
        plain = {"shard_count": None, "shard_ids": None, "backup_hours": 0}
        self.settings = Settings(_env_file=None, database_url=url, **plain | settings)
        self.cogs = cogs
        self._members = {}
        self._as_it_began = None
        self.bot = self._new_bot()

    @asynccontextmanager
    async def running(self, blank=False):
        """A `blank` world has a new SQLite database and the usual settings, so it starts as the last did."""
        # Not `simcord.run`, which must end in the context that it began in, as a fixture does not.
        self.env = _Env(self.bot, settle_timeout=30)
        try:
            await (self._start_blank() if blank else self._start())
            yield self
        finally:
            try:
                await self.bot.close()
            finally:
                await self.env.shutdown()
        # A command's errors are either refusals, or are logged and fail the test that way.
        if faults := [error for error in self.env.errors if not isinstance(error, AppCommandError)]:
            raise BaseExceptionGroup("The bot's tasks failed", faults)

    async def _start(self):
        await self.env.start()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("general")
        admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.gm = self.member("gm", roles=[admins])
        await self.settle()

    async def _start_blank(self):
        if (cogs := tuple(self.cogs)) not in _blanks:
            await self._start()
            _blanks[cogs] = SavedWorld(self)
            return
        with (
            patch("bot.app.migrate", _done_already),
            patch.object(self.bot.tree, "sync", _done_already),
            patch.object(self.services, "wake", _done_already),
        ):
            await self.env.start()
        _blanks[cogs].restore(self)
        self._as_it_began = self._traces()

    def is_untouched(self):
        """Whether it began as a copy of a blank one, and nothing has happened in it since."""
        patches = self._monkeypatch
        is_patched = patches is None or patches._setattr or patches._setitem
        return not is_patched and self._as_it_began is not None and self._as_it_began == self._traces()

    def _traces(self):
        backend, file = self.env.backend, self.services.db.file
        files = {each.name: each.stat().st_mtime_ns for each in file.parent.glob(f"{file.name}*")}
        return (
            self.bot,
            self.clock.now(),
            len(backend.transcript),
            len(backend.faults),
            len(self._members),
            files,
        )

    @property
    def services(self):
        return self.bot.services

    def member(self, name, roles=()):
        """The member with this name, who joins the server on first mention."""
        if name not in self._members:
            self._members[name] = self.guild.add_member(self.env.create_user(name), roles=roles)
        return self._members[name]

    def name_of(self, user_id):
        return next(name for name, member in self._members.items() if member.id == user_id)

    async def settle(self):
        """Wait for the bot, as is needed after calling a service directly."""
        await self.services.outbox.idle()
        await self.env.settle()

    async def restart(self):
        """Stop the bot, and start a new one on the same database."""
        await self.settle()
        await self.bot.close()
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)
        await self.settle()

    async def tick(self, delta=timedelta(0)):
        """Move the clock, have the scheduler run its job, and wait for all that follows from it."""
        self.clock.advance(delta)
        # The bot was running all along. `sleep` is for time that it missed.
        await self.services.uptime.beat(self.clock.now())
        await self.sleep()

    async def sleep(self, delta=timedelta(0)):
        """As `tick`, but the bot was not running meanwhile."""
        self.clock.advance(delta)
        ran = asyncio.Event()

        def listener(_event):
            ran.set()

        self.bot.scheduler.add_listener(listener, EVENT_JOB_EXECUTED | EVENT_JOB_ERROR)
        self.bot.scheduler.modify_job(WAKE_JOB, next_run_time=datetime.now(UTC))
        await asyncio.wait_for(ran.wait(), 60)
        self.bot.scheduler.remove_listener(listener)
        await self.settle()

    async def click(self, member, seen, label):
        """Click the button with this label, or with a label that contains it."""
        buttons = [(c.get("label", ""), (m, c)) for m, c in controls_of(seen) if "options" not in c]
        message, button = labelled(label, buttons)
        return await self._actor(member, message).click(message, custom_id=button["custom_id"])

    async def pick(self, member, seen, *labels):
        """Choose these options, in the menu that has the first of them."""
        menus = [(o["label"], (m, c)) for m, c in controls_of(seen) for o in c.get("options", ())]
        message, menu = labelled(labels[0], menus)
        values = _values(menu, labels)
        return await self._actor(member, message).select(message, values, custom_id=menu["custom_id"])

    async def fill(self, member, shown, **answers):
        """Submit a form by field key: text, an option's label or a list of them, or `(file name, bytes)`."""
        assert shown.modal, f"No form was shown, but: {text_of(shown)}"
        for field in (label["component"] for label in shown.modal["components"]):
            key = field["custom_id"]
            if "options" in field and key in answers:
                answers[key] = _values(
                    field, [answers[key]] if isinstance(answers[key], str) else answers[key]
                )
        return await member.submit_modal(shown, answers)

    async def read_pages(self, member, seen):
        """The text of a private answer, from this page to the last."""
        texts = [text_of(seen)]
        while "Next" in buttons_of(seen):
            seen = await self.click(member, seen, "Next")
            texts.append(text_of(seen))
        return "\n".join(texts)

    def posts(self, channel=None):
        """The messages that everyone in the channel sees, oldest first."""
        history = (channel or self.channel).history()
        return [message for message in history if not (message.flags.ephemeral or _notes_a_thread(message))]

    def dms(self, member):
        return member.user.dm_channel.history()

    def pinged(self, message):
        """The IDs of the users and roles that a message notified, which may be fewer than it mentions."""
        stored = self.env.backend.get_message(_channel_id(message), message.id)
        return [*stored.ping_user_ids, *stored.ping_role_ids]

    def file_bytes(self, seen):
        """The attachments' bytes by file name."""
        files = [file for message in messages_of(seen) for file in message.attachments]
        return {file.filename: self.env.backend.cdn.get(file.url) for file in files}

    async def deny(self, *permissions):
        """Take permissions, such as `embed_links`, from the bot and from everyone, in the whole server."""
        guild = self.bot.get_guild(self.guild.id)
        for role in guild.me.roles:
            kept = discord.Permissions(role.permissions.value)
            kept.update(**dict.fromkeys(permissions, False))
            self.env.backend.edit_role(guild.id, role.id, {"permissions": kept.value})
        await self.settle()

    def _actor(self, member, message):
        return member if self.env.backend.get_channel(_channel_id(message)).guild_id else member.user

    def _new_bot(self):
        bot = create_bot(settings=self.settings, clock=self.clock)
        start = bot.setup_hook

        async def start_with_cogs():
            for cog in self.cogs:
                await bot.add_cog(cog(bot))
            await start()
            # Only `tick` wakes the bot. simcord does not wait for what a wake-up in real time begins.
            bot.scheduler.reschedule_job(WAKE_JOB, trigger="interval", weeks=1)

        bot.setup_hook = start_with_cogs
        return bot


async def _done_already(*_):
    pass


def _notes_a_thread(message):
    """simcord announces every thread, as Discord does only some. No such note is a post of the bot's."""
    return message.type is discord.MessageType.thread_created


def _channel_id(message):
    return getattr(message, "channel_id", None) or message.channel.id


def _values(menu, labels):
    return [labelled(label, [(o["label"], o["value"]) for o in menu["options"]]) for label in labels]
