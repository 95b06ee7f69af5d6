"""The games in the demo. To add one, write a module with these three functions and list it here."""

from typing import Protocol

from bot.present.post import Post
from bot.terminal.showroom import campaign, matches
from bot.terminal.showroom.stage import Stage


class Exhibit(Protocol):
    async def begin(self, stage: Stage) -> None:
        """Play up to the moment at which a visitor takes over."""

    async def invitation(self, stage: Stage) -> Post:
        """This game's cards, pictures and buttons in the message that says what to try."""

    async def carry_on(self, stage: Stage) -> None:
        """Play the visitor's part, for the script."""


EXHIBITS: tuple[Exhibit, ...] = (campaign, matches)
