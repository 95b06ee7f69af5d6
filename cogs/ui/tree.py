"""The command tree, which gives every command its timely deferral and its error handling."""

import functools
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from bot.games.core.refusal import Refusal
from cogs.ui.client import Client, Interaction
from cogs.ui.errors import log_unexpected, report
from cogs.ui.gate import admit
from cogs.ui.replies import defer_when_slow


class Tree(app_commands.CommandTree[Client]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        is_typing = interaction.type == discord.InteractionType.autocomplete
        try:
            admit(interaction)
        except Refusal as refusal:
            await (interaction.response.autocomplete([]) if is_typing else report(interaction, refusal))
            return False
        if not is_typing:
            defer_when_slow(interaction)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        await report(interaction, error)

    def guard_autocomplete(self) -> None:
        """Make a failing autocomplete offer nothing. discord.py has no hook for its errors."""
        for command in self.walk_commands():
            if isinstance(command, app_commands.Command):
                for parameter in command._params.values():
                    if parameter.autocomplete and not hasattr(parameter.autocomplete, "is_guarded"):
                        parameter.autocomplete = _guarded(parameter.autocomplete)


def _guarded(complete: Callable[..., Awaitable[Any]]) -> Any:
    @functools.wraps(complete)
    async def guarded(*args: Any) -> Any:
        try:
            return await complete(*args)
        except Refusal:
            # The command itself will give the reason, if the user goes on to send it.
            return []
        except Exception as error:
            *_cog, interaction, _typed = args
            log_unexpected(interaction, error)
            return []

    vars(guarded)["is_guarded"] = True
    return guarded
