"""/gm. Each module of this package is a cog that adds its commands to the one group."""

import importlib
import pkgutil

from discord import app_commands

from cogs.gm.base import GmCog
from cogs.ui import Client


async def setup(bot: Client) -> None:
    group = app_commands.Group(name="gm", description="The GM's desk")
    bot.tree.add_command(group)
    for found in pkgutil.iter_modules(__path__, f"{__name__}."):
        importlib.import_module(found.name)
    for kind in GmCog.__subclasses__():
        cog = kind(bot)
        for command in cog.hand_over_commands():
            group.add_command(command)
        await bot.add_cog(cog)
