"""The base of the cogs that share the /gm group."""

from typing import Any

from discord import app_commands

from cogs.ui.campaign_cog import CampaignCog


class GmCog(CampaignCog):
    """Its `app_commands.command()` methods appear under /gm. The services check that the caller is a GM."""

    def hand_over_commands(self) -> list[app_commands.Group | app_commands.Command[Any, ..., Any]]:
        # discord.py would add them at the top level, and it lets a group belong to only one cog.
        commands, self.__cog_app_commands__ = self.__cog_app_commands__, []
        return commands
