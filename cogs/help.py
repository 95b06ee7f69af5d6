"""/help and /rules"""

from typing import Annotated

from discord import app_commands

from bot.present.help import TOPICS, help_post
from bot.present.trektek.manual import lookup, topics
from bot.services.campaigns import overview
from cogs.ui import Client, Interaction, action, caller_of, picked, reply
from cogs.ui.campaign_cog import CampaignCog
from cogs.ui.options import Offering, Pairs, fixed, named
from data.content import stock_manual


async def _rules(interaction: Interaction, typed: str) -> Pairs:
    book, _ = await overview.rulebook_for(interaction.client.services.campaigns, caller_of(interaction))
    return topics(stock_manual(), book)


Query = Annotated[str, Offering(_rules)]
Topic = Annotated[str, fixed(lambda: named(TOPICS))]


class Help(CampaignCog):
    @app_commands.command()
    @app_commands.describe(topic="What you want to do")
    async def help(self, interaction: Interaction, topic: Topic = "") -> None:
        """How to play, and how to run a campaign."""
        await reply(interaction, help_post(topic))

    @action("help")
    async def help_control(self, interaction: Interaction) -> None:
        await reply(interaction, help_post(*picked(interaction)), replace=True)

    @app_commands.command()
    @app_commands.describe(query="A rule's ID, a keyword, or a few words")
    async def rules(self, interaction: Interaction, query: Query = "") -> None:
        """Look up a rule, with this campaign's values."""
        book, stock = await overview.rulebook_for(self.campaigns, caller_of(interaction))
        await reply(interaction, lookup(stock_manual(), book, query, stock))


async def setup(bot: Client) -> None:
    await bot.add_cog(Help(bot))
