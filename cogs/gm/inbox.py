"""/gm inbox, say and listen, and the buttons that admit a late joiner"""

from typing import Annotated

import discord
from discord import app_commands

from bot.services.gm import npc_offers
from bot.services.inbox import latecomers, reading, talks
from cogs.gm.options import AnyNation
from cogs.inbox.base import carry_out, matter_control
from cogs.trektek.base import CampaignCog
from cogs.trektek.options import from_campaign, named
from cogs.ui import Interaction, action, caller_of, form_picked, form_text, reply, show_form

Voice = Annotated[
    str,
    from_campaign(
        lambda campaign: named(each.name for each in talks.nations_the_gm_speaks_for(campaign)), gm=True
    ),
]
Hearer = Annotated[
    str,
    from_campaign(
        lambda campaign: named(campaign.world.name(seat.nation_id) for seat in campaign.players()), gm=True
    ),
]


class GmInbox(CampaignCog):
    @app_commands.command(name="inbox")
    async def show_inbox(self, interaction: Interaction) -> None:
        """All that waits for you, with the buttons that settle it."""
        await reply(interaction, await reading.for_gm(self.campaigns, caller_of(interaction)))

    @action("gm-inbox")
    async def inbox_button(self, interaction: Interaction, snapshot: str) -> None:
        caller = caller_of(interaction).from_turn(snapshot)
        await reply(interaction, await reading.for_gm(self.campaigns, caller), replace=True)

    @app_commands.command()
    @app_commands.describe(
        nation="One with no player", text="Its words", to="A nation, in private; else it is said here"
    )
    async def say(
        self, interaction: Interaction, nation: Voice, text: app_commands.Range[str, 1, 2000], to: Hearer = ""
    ) -> None:
        """Speak as an NPC nation."""
        here = interaction.channel_id or 0
        await reply(
            interaction, await talks.say(self.campaigns, caller_of(interaction), nation, text, to, here)
        )

    @app_commands.command()
    @app_commands.describe(nation="One nation", other="The other")
    async def listen(self, interaction: Interaction, nation: AnyNation, other: AnyNation) -> None:
        """Join two nations' private thread. If you play, all are told."""
        await reply(interaction, await talks.listen(self.campaigns, caller_of(interaction), nation, other))

    @action("npc-offer")
    async def npc_offer(self, interaction: Interaction, snapshot: str, offer: str, verb: str) -> None:
        caller = caller_of(interaction).from_turn(snapshot)
        if verb == "open":
            await reply(interaction, await npc_offers.show(self.campaigns, caller, offer), replace=True)
        elif verb == "counter" and interaction.type != discord.InteractionType.modal_submit:
            await show_form(interaction, await npc_offers.counter_form(self.campaigns, caller, offer))
        else:
            verdict = npc_offers.Verdict(verb, form_text(interaction, "give"), form_text(interaction, "get"))
            post = await npc_offers.answer(self.campaigns, caller, offer, verdict)
            await reply(interaction, post, replace=True)

    @action("admit")
    async def admit(self, interaction: Interaction, snapshot: str, matter: str, step: str) -> None:
        control = matter_control(interaction, snapshot, matter, step)
        await carry_out(
            interaction, await latecomers.admit(self.campaigns, self.bot.services.directory, control)
        )

    @action("admit-form")
    async def admit_on_terms(self, interaction: Interaction, snapshot: str, matter: str, step: str) -> None:
        (place,), grant = form_picked(interaction, "place"), form_text(interaction, "grant")
        control = matter_control(interaction, snapshot, matter, step)
        done = await latecomers.admit(self.campaigns, self.bot.services.directory, control, place, grant)
        await carry_out(interaction, done)
