"""The one way in which a failed command, click or form reaches its user."""

import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from discord import app_commands

from bot.games.core.refusal import Refusal
from bot.present.post import Post
from bot.present.text import escape
from bot.present.trektek.controls import my_turn
from bot.services.campaigns.store import Stale
from cogs.ui.client import Interaction
from cogs.ui.replies import reply

log = logging.getLogger(__name__)


async def report(interaction: Interaction, error: BaseException) -> None:
    """Tell the user privately: a refusal in its own words, and anything else by an ID in the log."""
    message = Post(_explain(interaction, error))
    if isinstance(error, Stale) and (snapshot := error.snapshot):
        message = Post(message.text, rows=[[my_turn(snapshot)]])
    try:
        await reply(interaction, message)
    except (discord.HTTPException, OSError) as failure:
        log.warning("Interaction %s could not be told of its failure: %s", interaction.id, failure)


@asynccontextmanager
async def keeping(interaction: Interaction, text: str) -> AsyncIterator[None]:
    """If what was typed into a form is refused, hand it back, since Discord has thrown it away."""
    try:
        yield
    except Refusal as refusal:
        kept = f"\n\nHere is what you wrote:\n{escape(text)}" if text else ""
        await reply(interaction, escape(str(refusal)) + kept)


def log_unexpected(interaction: Interaction, error: BaseException) -> str:
    error_id = secrets.token_hex(4)
    data = dict(interaction.data or {})
    source = interaction.command.qualified_name if interaction.command else data.get("custom_id")
    log.error("Error %s in %r, in server %s", error_id, source, interaction.guild_id, exc_info=error)
    return error_id


def _explain(interaction: Interaction, error: BaseException) -> str:
    if isinstance(error, app_commands.CommandInvokeError | app_commands.TransformerError):
        error = error.__cause__ or error
    match error:
        case Refusal():
            return escape(str(error))
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return "That command has changed. Restart Discord to get the new one."
        case app_commands.CheckFailure() | app_commands.TransformerError():
            return escape(str(error))
    error_id = log_unexpected(interaction, error)
    return f"Something went wrong in the bot. Whoever hosts it can look up error `{error_id}` in its log."
