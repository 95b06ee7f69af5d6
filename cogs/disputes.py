"""/dispute"""

from typing import Annotated

from discord import app_commands

from bot.services.matters import disputes
from cogs.ui import Client, Interaction, caller_of, reply
from cogs.ui.campaign_cog import CampaignCog
from cogs.ui.options import Offering, Pairs, named


async def _battles(interaction: Interaction, typed: str) -> Pairs:
    turn = interaction.namespace.turn
    campaigns = interaction.client.services.campaigns
    return named(
        await disputes.subjects(campaigns, caller_of(interaction), turn if isinstance(turn, int) else None)
    )


Subject = Annotated[str, Offering(_battles)]


class Disputes(CampaignCog):
    @app_commands.command()
    @app_commands.describe(
        turn="Which turn; the last by default", about="A battle, or what seems wrong, in your own words"
    )
    async def dispute(
        self,
        interaction: Interaction,
        turn: app_commands.Range[int, 1, 100_000] | None = None,
        about: Subject = "",
    ) -> None:
        """Ask the GM to look at a result, in a thread that holds its rolls."""
        await reply(interaction, await disputes.dispute(self.campaigns, caller_of(interaction), turn, about))


async def setup(bot: Client) -> None:
    await bot.add_cog(Disputes(bot))
