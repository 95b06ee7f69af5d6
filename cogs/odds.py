"""/odds, and the Odds button of a receipt"""

from typing import Annotated

from discord import app_commands

from bot.games.trektek.odds.questions import Inquiry
from bot.present.trektek import odds_choices
from bot.services.campaigns import odds, orders
from cogs.ui import Client, Interaction, action, caller_of, reply
from cogs.ui.campaign_cog import CampaignCog
from cogs.ui.options import OtherNation, from_plan

OurSide = Annotated[str, from_plan(odds_choices.our_side)]
TheirSide = Annotated[str, from_plan(odds_choices.their_side)]
Terrain = Annotated[str, from_plan(odds_choices.terrains)]
Structures = Annotated[str, from_plan(odds_choices.structures)]


class Odds(CampaignCog):
    @app_commands.command()
    @app_commands.describe(
        army="An army of yours, or units, such as 3 Infantry, 2 Mudlarks",
        target="An army or a settlement that you see, or units",
        forced="Attack by forced march",
        defending="They attack you, on your ground",
        terrain="Fight in an empty hex of this terrain",
        settlement="Suppose the defender's settlement has these structures, such as Walls, or is bare",
        nation="Whose government and doctrines the listed enemy units have",
    )
    async def odds(
        self,
        interaction: Interaction,
        army: OurSide,
        target: TheirSide,
        forced: bool = False,
        defending: bool = False,
        terrain: Terrain = "",
        settlement: Structures = "",
        nation: OtherNation = "",
    ) -> None:
        """Your chance to win a battle, and the losses to expect. Nothing is ordered."""
        asked = Inquiry(
            army=army,
            target=target,
            forced=forced,
            defending=defending,
            terrain=terrain,
            settlement=settlement,
            nation=nation,
        )
        desk = await orders.desk(self.campaigns, caller_of(interaction))
        await reply(interaction, await odds.answer(desk, asked))

    @action("odds")
    async def of_order(self, interaction: Interaction, snapshot: str, order_id: str) -> None:
        desk = await orders.desk(self.campaigns, caller_of(interaction).in_turn(snapshot))
        order = dict(zip(desk.ids, desk.plan.orders, strict=True)).get(int(order_id))
        await reply(interaction, await odds.in_full(desk, order))

    @action("odds-first")
    async def of_question(self, interaction: Interaction, snapshot: str, token: str) -> None:
        desk = await orders.desk(self.campaigns, caller_of(interaction).in_turn(snapshot))
        asked = await self.services.drafts.get(token, interaction.user.id, orders.Unconfirmed)
        await reply(interaction, await odds.in_full(desk, asked.order))


async def setup(bot: Client) -> None:
    await bot.add_cog(Odds(bot))
