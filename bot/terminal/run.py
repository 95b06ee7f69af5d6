"""`warpost run`"""

import argparse
import asyncio
import logging
import signal
import sys
from contextlib import suppress

import aiohttp
import discord

from bot.app import create_bot
from bot.games.core.refusal import Refusal
from bot.memory import quieten_collector
from bot.settings import BadSettings, Settings, load_settings
from bot.terminal.checks import WHERE_TOKENS_ARE, application_id, prepare_database


def main(_args: argparse.Namespace) -> int:
    settings = load_settings()
    if settings.discord_token is None:
        raise BadSettings(
            f"DISCORD_TOKEN is not set, in the environment or in .env. {WHERE_TOKENS_ARE}\n"
            "To try the bot without one, run `warpost demo`."
        )
    application_id(settings.discord_token)
    quieten_collector()
    # Being cancelled is how the bot is stopped.
    with suppress(asyncio.CancelledError):
        asyncio.run(_serve(settings, settings.discord_token.get_secret_value()))
    return 0


async def _serve(settings: Settings, token: str) -> None:
    await prepare_database(settings.database_url)
    _start_logging(settings.log_level)
    if sys.platform != "win32" and (serving := asyncio.current_task()):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
    try:
        async with create_bot(settings=settings) as bot:
            await bot.start(token)
    except discord.LoginFailure:
        raise BadSettings(f"Discord did not accept DISCORD_TOKEN. {WHERE_TOKENS_ARE}") from None
    except aiohttp.ClientConnectionError as error:
        raise Refusal(f"Discord could not be reached: {error}") from None


def _start_logging(level: str) -> None:
    discord.utils.setup_logging(level=logging.getLevelNamesMapping()[level])
    # At their lower levels these log every wake-up, or whole payloads with secret orders in them.
    for noisy in ("aiosqlite", "alembic", "apscheduler", "discord.http", "discord.webhook"):
        logging.getLogger(noisy).setLevel(max(logging.WARNING, logging.root.level))
    logging.getLogger("discord").setLevel(max(logging.INFO, logging.root.level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
