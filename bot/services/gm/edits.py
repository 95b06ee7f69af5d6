"""Editing the world, and telling each nation the part of the change that it can see."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from bot.games.core.dice import SeededDice
from bot.games.core.refusal import Refusal
from bot.games.trektek.gm.editing.script import apply_edits
from bot.games.trektek.model.events import AnyEvent
from bot.games.trektek.model.sight import look_around
from bot.games.trektek.model.view import view_of
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.present.campaign.oversight import bullets, edits_post
from bot.present.common.post import Post
from bot.present.trektek.gm.differences import Key, condensed, differences
from bot.present.trektek.words.wording import lines
from bot.services.campaigns.base.gm_notices import because, intervening, is_rival, note_secret_shown
from bot.services.campaigns.base.lobby import redraw_lobby_map, refresh_lobby
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.campaigns.base.store import Campaigns
from bot.services.common.caller import Caller
from bot.services.common.off_lock import repeatable
from data.store.tables.campaigns import LOBBY

_HIDDEN = "things that their nation cannot see, to edit them"
_Readers: TypeAlias = tuple[str, ...] | None
"""Nations, or None for everyone."""


class Edited(NamedTuple):
    events: list[AnyEvent]
    truth: dict[Key, str]
    """Each change, before and after."""
    known: dict[str, dict[Key, str]]
    """What each seated nation can see of them."""
    news: dict[str | None, dict[Key, str]]
    """What everyone is to be told, under None, and then what each seated nation is told besides."""
    listings: dict[str | None, str]
    """The same in markdown. This and the log are worded ahead, since that is slow under the lock."""
    log: dict[_Readers, str]


@repeatable
async def edit(campaigns: Campaigns, caller: Caller, text: str, reason: str = "") -> Post:
    """All of the edits, or none."""
    async with intervening(campaigns, caller) as campaign:
        seated, board = [seat.nation_id for seat in campaign.seats], campaign.world.state.board
        try:
            edited = await campaign.change(edit_world, text, campaign.throwaway_seed(), seated)
        except Refusal as refusal:
            if (
                campaign.seat
                and is_rival(campaign)
                and await campaign.off_lock(_refusal_in, campaign.seat.nation_id, text) != refusal.reason
            ):
                note_secret_shown(campaign, _HIDDEN)
            raise
        campaign.note(edited.events)
        tell_edits(campaign, edited, reason)
        if campaign.seat and not edited.truth.items() <= edited.known[campaign.seat.nation_id].items():
            note_secret_shown(campaign, _HIDDEN)
        await refresh_lobby(campaign)
    if campaign.row.status == LOBBY and campaign.world.state.board != board:
        await redraw_lobby_map(campaigns, caller)
    return edits_post(condensed(edited.truth))


def _refusal_in(world: World, viewer: str, text: str) -> str:
    """A refusal that the GM's own view would give too holds no secret."""
    try:
        apply_edits(TurnInProgress(view_of(world, viewer).copy(), SeededDice(""), {}), text)
    except Refusal as refusal:
        return refusal.reason
    return ""


def edit_world(world: World, text: str, seed: str, seated: Sequence[str]) -> Edited:
    before, turn = World(world.state.copy(), world.book), TurnInProgress(world, SeededDice(seed), {})
    apply_edits(turn, text)
    turn.changed()
    look_around(world)
    edited = compared(before, turn, seated)
    if not edited.truth:
        raise Refusal("That changes nothing: it is so already.")
    return edited


def compared(before: World, turn: TurnInProgress, seated: Sequence[str]) -> Edited:
    """What the edits in `turn` have changed, in truth and in the eyes of each of these nations."""
    world = turn.world
    names = {id_: nation.name for id_, nation in world.state.nations.items()}
    truth = differences(before, world, names)
    touched = {(kind, id_, "") for kind, id_, _ in truth}

    def seen_by(viewer: str | None) -> dict[Key, str]:
        # A change also brings other things into sight or out of it, and those are not the GM's doing.
        seen = differences(view_of(before, viewer), view_of(world, viewer), names)
        return {key: line for key, line in seen.items() if key in truth or key in touched}

    public, known = seen_by(None), {nation: seen_by(nation) for nation in seated}
    news: dict[str | None, dict[Key, str]] = {None: public} if public else {}
    for nation, seen in known.items():
        if private := {key: line for key, line in seen.items() if public.get(key) != line}:
            news[nation] = private
    listings = {reader: bullets(condensed(changes)) for reader, changes in news.items()}
    return Edited(turn.events, truth, known, news, listings, _log(truth, public, known))


def _log(
    truth: dict[Key, str], public: dict[Key, str], known: dict[str, dict[Key, str]]
) -> dict[_Readers, str]:
    entries: dict[_Readers, dict[Key, str]] = {}
    for key, line in truth.items():
        if public.get(key) == line:
            readers = None
        else:
            readers = tuple(nation for nation, seen in known.items() if seen.get(key) == line)
        entries.setdefault(readers, {})[key] = line
    return {readers: "; ".join(condensed(entry)) for readers, entry in entries.items()}


def tell_edits(campaign: LockedCampaign, edited: Edited, reason: str, *, quietly: bool = False) -> None:
    """Log them, and tell each nation what it can see. With `quietly`, nothing is announced."""
    for nation, listing in edited.listings.items():
        if nation:
            campaign.whisper(nation, lines("✏️ **The GM has made a change**", listing) + because(reason))
        elif not quietly:
            campaign.announce(lines("✏️ **The GM has changed the world**", listing) + because(reason))
    for readers, changes in edited.log.items():
        campaign.log(f"Changed the world. {changes}", reason, readers)
