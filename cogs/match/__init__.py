"""/match. Each module of this package is a cog that adds its commands to the one group."""

from cogs.ui import Client
from cogs.ui.groups import add_group


async def setup(bot: Client) -> None:
    await add_group(bot, __name__, "Tactical games, refereed in a thread")
