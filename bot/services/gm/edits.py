"""Editing the world, and telling each nation the part of the change that it can see."""

import asyncio
from collections.abc import Mapping

from bot.games.core.dice import SeededDice
from bot.games.core.names import counted
from bot.games.core.refusal import Refusal
from bot.games.trektek.editing.script import apply_edits
from bot.games.trektek.sight import look_around
from bot.games.trektek.turn import Turn
from bot.games.trektek.view import view_of
from bot.games.trektek.world import World
from bot.present.post import Card, Post
from bot.present.text import escape
from bot.present.trektek.differences import Key, differences
from bot.present.trektek.wording import REALM, lines
from bot.services.caller import Caller
from bot.services.campaigns.lobby import refresh_lobby
from bot.services.campaigns.sitting import Sitting
from bot.services.campaigns.store import Campaigns
from bot.services.gm.telling import because, glimpse, intervening, is_rival

_HIDDEN = "things that their nation cannot see, to edit them"


async def edit(campaigns: Campaigns, caller: Caller, text: str, reason: str = "") -> Post:
    """All of the edits, or none."""
    async with intervening(campaigns, caller) as sitting:
        before = World(sitting.world.state.copy(), sitting.book)
        try:
            with sitting.between_updates() as turn:
                await asyncio.to_thread(apply_edits, turn, text)
            changes = _make_known(sitting, before, reason)
        except Refusal as refusal:
            if sitting.seat and is_rival(sitting):
                known = view_of(before, sitting.seat.nation_id).copy()
                if await asyncio.to_thread(_refusal_in, known, text) != refusal.reason:
                    glimpse(sitting, _HIDDEN)
            raise
        await refresh_lobby(sitting)
    footer = "It is in /gm log, and each nation has been told what it can see of it."
    title = f"✏️ {counted(len(changes), 'change')}"
    return Post(cards=[Card(title, _bullets(changes), colour=REALM, footer=footer)])


def _refusal_in(view: World, text: str) -> str:
    """A refusal that the GM's own view would give too holds no secret."""
    try:
        apply_edits(Turn(view, SeededDice(""), {}), text)
    except Refusal as refusal:
        return refusal.reason
    return ""


def _make_known(sitting: Sitting, before: World, reason: str) -> list[str]:
    """Log and tell whatever has changed. Returns each change, before and after."""
    after = sitting.world
    look_around(after)
    names = {id_: nation.name for id_, nation in after.state.nations.items()}
    truth = differences(before, after, names)
    if not truth:
        raise Refusal("That changes nothing: it is so already.")
    touched = {(kind, id_, "") for kind, id_, _ in truth}

    def seen_by(viewer: str | None) -> dict[Key, str]:
        # A change also brings other things into sight or out of it, and those are not the GM's doing.
        seen = differences(view_of(before, viewer), view_of(after, viewer), names)
        return {key: line for key, line in seen.items() if key in truth or key in touched}

    known = {seat.nation_id: seen_by(seat.nation_id) for seat in sitting.seats}
    _tell(sitting, truth, seen_by(None), known, reason)
    if sitting.seat and not truth.items() <= known[sitting.seat.nation_id].items():
        glimpse(sitting, _HIDDEN)
    return list(truth.values())


def _tell(
    sitting: Sitting,
    truth: Mapping[Key, str],
    public: Mapping[Key, str],
    known: Mapping[str, Mapping[Key, str]],
    reason: str,
) -> None:
    if public:
        sitting.announce(
            lines("✏️ **The GM has changed the world**", _bullets(list(public.values()))) + because(reason)
        )
    for nation, seen in known.items():
        if private := [line for key, line in seen.items() if public.get(key) != line]:
            sitting.whisper(
                nation, lines("✏️ **The GM has made a change**", _bullets(private)) + because(reason)
            )
    entries: dict[tuple[str, ...] | None, list[str]] = {}
    for key, line in truth.items():
        readers = tuple(nation for nation, seen in known.items() if seen.get(key) == line)
        entries.setdefault(None if public.get(key) == line else readers, []).append(line)
    for audience, entry in entries.items():
        sitting.log("Changed the world. " + "; ".join(entry), reason, audience)


def _bullets(changes: list[str]) -> str:
    return "\n".join(f"- {escape(change)}" for change in changes)
