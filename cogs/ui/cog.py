"""The base of every cog."""

import inspect
from collections.abc import Callable

from discord import app_commands
from discord.ext import commands

from cogs.ui.client import Client
from cogs.ui.router import H

_MARK = "__context_menu__"


def context_menu(name: str) -> Callable[[H], H]:
    """Mark a cog's method `(self, interaction, message: discord.Message)` as an entry in the Apps menu."""

    def mark(handler: H) -> H:
        setattr(handler, _MARK, name)
        return handler

    return mark


class Cog(commands.Cog):
    def __init__(self, bot: Client) -> None:
        self.bot = bot
        self.services = bot.services

    async def cog_load(self) -> None:
        for attribute, function in inspect.getmembers(type(self), inspect.isfunction):
            if name := getattr(function, _MARK, None):
                menu = app_commands.ContextMenu(name=name, callback=getattr(self, attribute))
                self.bot.tree.add_command(menu)
