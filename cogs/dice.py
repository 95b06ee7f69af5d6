"""/dice"""

from discord import app_commands

from bot.services.dice import checking
from cogs.ui import Client, Cog, Interaction, caller_of, defer, reply


class Dice(Cog):
    group = app_commands.Group(name="dice", description="The rolls of updates and matches")

    @group.command()
    @app_commands.describe(turn="One turn of a campaign (all by default)")
    async def verify(
        self, interaction: Interaction, turn: app_commands.Range[int, 1, 1_000_000] | None = None
    ) -> None:
        """Check the rolls of this campaign or match against their seeds."""
        await defer(interaction)
        campaigns, matches = self.services.campaigns, self.services.matches
        await reply(interaction, await checking.verify(campaigns, matches, caller_of(interaction), turn))


async def setup(bot: Client) -> None:
    await bot.add_cog(Dice(bot))
