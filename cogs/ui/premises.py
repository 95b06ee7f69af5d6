"""The channels and roles that a campaign gets on its server."""

import contextlib
import logging
import re

import aiohttp
import discord

from bot.services.campaigns.lifecycle import Premises

log = logging.getLogger(__name__)

_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


async def make_premises(guild: discord.Guild, gm: discord.Member, name: str) -> Premises | None:
    """Three channels in a category, and two roles. If any cannot be made, none is left behind."""
    may = guild.me.guild_permissions
    if not (may.manage_channels and may.manage_roles):
        return None
    slug = "-".join(re.findall(r"\w+", name.lower()))[:60] or "campaign"
    made: list[discord.Role | discord.abc.GuildChannel] = []
    sees = discord.PermissionOverwrite(view_channel=True, send_messages=True)
    try:
        made.append(players := await guild.create_role(name=f"{name} player", mentionable=True))
        made.append(gms := await guild.create_role(name=f"{name} GM"))
        await gm.add_roles(gms)
        made.append(category := await guild.create_category(name))
        for suffix, topic, others in (
            (
                "updates",
                "Each turn's update, its map and the auctions",
                discord.PermissionOverwrite(send_messages=False),
            ),
            ("table", "Talk, stories and commands. Orders given here are seen only by you", None),
            ("gm", "The GM's desk", discord.PermissionOverwrite(view_channel=False)),
        ):
            rules: dict[discord.Role | discord.Member | discord.Object, discord.PermissionOverwrite]
            rules = {guild.default_role: others, guild.me: sees, gms: sees} if others else {}
            made.append(await category.create_text_channel(f"{slug}-{suffix}", topic=topic, overwrites=rules))
    except _FAILURES as error:
        log.warning("Server %s would not make a campaign's channels: %s", guild.id, error)
        for thing in reversed(made):
            with contextlib.suppress(*_FAILURES):
                await thing.delete()
        return None
    updates, table, desk = (channel.id for channel in made[-3:])
    return Premises(updates, table, desk, players.id, gms.id)


async def set_role(
    client: discord.Client, guild_id: int | None, user_id: int, role_id: int | None, *, held: bool = True
) -> bool:
    """Give or take a campaign's role. Rights never depend on it, so play goes on if this fails."""
    if guild_id is None or role_id is None:
        return True
    try:
        await (client.http.add_role if held else client.http.remove_role)(guild_id, user_id, role_id)
    except _FAILURES as error:
        log.warning("The role %s of %s could not be changed: %s", role_id, user_id, error)
        return False
    return True
