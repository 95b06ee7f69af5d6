"""One command group, shared by the cogs of a package."""

import importlib
import inspect
import pkgutil

from discord import app_commands

from cogs.ui.client import Client
from cogs.ui.cog import Cog


async def add_group(bot: Client, package: str, description: str) -> None:
    """Load the cog of each of the package's modules. Their commands appear under the package's name."""
    group = app_commands.Group(name=package.rpartition(".")[2], description=description)
    bot.tree.add_command(group)
    for found in pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}."):
        for kind in vars(importlib.import_module(found.name)).values():
            if inspect.isclass(kind) and issubclass(kind, Cog) and kind.__module__ == found.name:
                cog = kind(bot)
                # discord.py would add them at the top level, and it lets a group belong to only one cog.
                commands, cog.__cog_app_commands__ = cog.__cog_app_commands__, []
                for command in commands:
                    group.add_command(command)
                await bot.add_cog(cog)
