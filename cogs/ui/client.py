"""What the cogs may assume about the bot that they run in."""

from typing import TypeAlias

import discord
from discord.ext import commands

from bot.services.hub import Services


class Client(commands.Bot):
    services: Services


Interaction: TypeAlias = discord.Interaction[Client]
