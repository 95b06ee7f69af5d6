"""Where every button, menu and form goes. A control carries all its state, so it outlives a restart."""

import inspect
from collections.abc import Awaitable, Callable
from functools import cache
from typing import TypeAlias, TypeVar

import discord

from bot.games.core.refusal import Refusal
from cogs.ui.client import Interaction
from cogs.ui.custom_ids import unpack
from cogs.ui.errors import report
from cogs.ui.gate import admit
from cogs.ui.replies import OPEN_FORM, TURN_PAGE, defer_when_slow, open_form, turn_page

Handler: TypeAlias = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_MARK = "__action__"


def action(name: str) -> Callable[[H], H]:
    """Mark a cog's method `(self, interaction, *args: str)` as the handler of controls with this action.

    Anyone who sees a control can use it, so the handler checks their rights.
    """

    def mark(handler: H) -> H:
        setattr(handler, _MARK, name)
        return handler

    return mark


@cache
def _actions(kind: type) -> list[tuple[str, str]]:
    """Each action of a class of cog, with the name of its method."""
    methods = inspect.getmembers(kind, inspect.isfunction)
    return [(getattr(function, _MARK), name) for name, function in methods if hasattr(function, _MARK)]


class Router:
    def __init__(self) -> None:
        self.handlers: dict[str, Handler] = {TURN_PAGE: turn_page, OPEN_FORM: open_form}

    def add(self, cog: object) -> None:
        kind: type = type(cog)
        for name, method in _actions(kind):
            if name in self.handlers:
                raise ValueError(f"Two handlers claim the action {name}.")
            self.handlers[name] = getattr(cog, method)

    async def dispatch(self, interaction: Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        defer_when_slow(interaction)
        name, args = unpack(str(dict(interaction.data or {}).get("custom_id", "")))
        try:
            admit(interaction)
            await self._handler(name, args)(interaction, *args)
        except Exception as error:
            await report(interaction, error)

    def _handler(self, name: str, args: list[str]) -> Handler:
        try:
            inspect.signature(self.handlers[name]).bind(None, *args)
        except (KeyError, TypeError):
            raise Refusal("Sorry, that no longer works. Run the command again for a fresh message.") from None
        return self.handlers[name]
