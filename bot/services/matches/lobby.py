"""Opening a match, settling its map and rules, and starting it."""

import asyncio
import secrets
from functools import partial

from bot.ai.tactics.levels import NORMAL, find_level
from bot.games.core.dice import SeededDice, fingerprint
from bot.games.core.input.names import find, fold, listed
from bot.games.core.refusal import Refusal
from bot.games.registry import GAMES
from bot.games.tactics.forces import read_force
from bot.games.tactics.game import AnyGame
from bot.games.tactics.library import Library, Setup, Side
from bot.games.tactics.pace import BY_POST, PACES, find_pace
from bot.present.common.text import escape
from bot.present.tactics.lobby import Lobby, begun_post
from bot.services.common.caller import Caller
from bot.services.common.off_lock import drawn_once
from bot.services.matches.advancing import advance
from bot.services.matches.batch import MoveBatch
from bot.services.matches.clocks import read_clock
from bot.services.matches.collection import library_of
from bot.services.matches.lobby_state import (
    add_side,
    arm_computers,
    described,
    editing,
    fault_in,
    open_post,
    require_lobby,
)
from bot.services.matches.store import Match, Matches, live_in
from data.content import stock_library
from data.store.database import Session
from data.store.tables.matches import COMPUTER, NOWHERE, MatchRow


def find_game(text: str) -> AnyGame:
    return find(text, ((name, game) for game in GAMES.values() for name in (game.name, game.title)), "game")


def find_mode(game: AnyGame, text: str) -> str:
    named = ((name, mode) for mode, title in game.modes.items() for name in (mode, title))
    return find(text, named, f"mode of {game.title}") if text else next(iter(game.modes))


def computer_level(level: str, *, computer: bool, against_member: bool) -> str:
    """The level at which the computer is the opponent, or nothing if it is not."""
    if level and against_member:
        raise Refusal("Only the computer has a level. Leave out the opponent or the level.")
    if level:
        return find_level(level)
    return NORMAL if computer else ""


def require_opponent(caller: Caller, user_id: int, *, is_bot: bool) -> None:
    if is_bot or user_id == caller.user_id:
        raise Refusal("Your opponent is another member, or the computer.")


async def map_names(matches: Matches, caller: Caller, game: AnyGame, mode: str) -> list[str]:
    async with matches.db.read() as session:
        return (await library_of(session, caller.guild_id, game.name)).maps_for(find_mode(game, mode))


async def find_map(matches: Matches, caller: Caller, game: AnyGame, mode: str, text: str) -> str:
    async with matches.db.read() as session:
        library = await library_of(session, caller.guild_id, game.name)
    mode = find_mode(game, mode)
    maps = library.maps_for(mode)
    for name in library.maps:
        if name not in maps and fold(name) == fold(text):
            fitting = listed(
                (title for it, title in game.modes.items() if name in library.maps_for(it)), "or"
            )
            raise Refusal(f"{name} is a map for {fitting}, not {game.modes[mode]}. Set the mode too.")
    return find(text, zip(maps, maps, strict=True), "map") if text else maps[0]


async def require_room(matches: Matches, caller: Caller, size: int = 0) -> None:
    """Refuse a new match, of `size` bytes, that the quotas do not allow. Call it before making its thread."""
    async with matches.db.read() as session:
        await matches.quotas.allow_match(session, caller)
        await matches.quotas.allow_bytes(session, caller, size)


async def new_row(
    session: Session, matches: Matches, caller: Caller, game: AnyGame, title: str, thread_id: int | None
) -> MatchRow:
    """A match in a new thread or, with none, where the caller is."""
    row = unplaced_row(matches, caller, game, title)
    await place_row(session, matches, caller, row, thread_id)
    session.add(row)
    await session.flush()
    return row


async def place_row(
    session: Session, matches: Matches, caller: Caller, row: MatchRow, thread_id: int | None
) -> None:
    """Give a match its server and its channel, if there is room for it."""
    assert caller.guild_id is not None
    place = thread_id or caller.thread_id or caller.channel_id
    if await live_in(session, place):
        raise Refusal(
            "A match is being played here already. Open this one in another channel, or in a thread."
        )
    await matches.quotas.allow_match(session, caller)
    row.guild_id, row.channel_id, row.parent_id = caller.guild_id, place, caller.channel_id


def hostless_row(
    matches: Matches, game: AnyGame, title: str, guild_id: int, under: int, thread: int
) -> MatchRow:
    """For a tournament or a campaign. Only a referee can change its rules or its clock."""
    row = unplaced_row(matches, Caller(COMPUTER, guild_id, under), game, title)
    row.guild_id, row.channel_id, row.parent_id, row.pace = guild_id, thread, under, BY_POST
    return row


def unplaced_row(matches: Matches, caller: Caller, game: AnyGame, title: str) -> MatchRow:
    mode = next(iter(game.modes))
    return MatchRow(
        guild_id=NOWHERE,
        channel_id=NOWHERE,
        parent_id=NOWHERE,
        host_id=caller.user_id,
        game=game.name,
        title=title,
        created_at=matches.clock.now(),
        mode=mode,
        map=stock_library(game.name).maps_for(mode)[0],
        seed=drawn_once("match seed", partial(secrets.token_hex, 16)),
    )


async def create(
    matches: Matches,
    caller: Caller,
    game: AnyGame,
    mode: str,
    title: str,
    thread_id: int | None,
    opponent: int | None,
    map_name: str = "",
    level: str = NORMAL,
    *,
    invitation_only: bool = False,
    pace: str = "",
) -> None:
    """`opponent` is a user, whose side is kept for them, or `COMPUTER`, which plays on `level`."""
    async with matches.db.write(caller.guild_id) as session:
        row = await new_row(session, matches, caller, game, title, thread_id)
        match = await matches.load(session, caller, row.id)
        library = await library_of(session, row.guild_id, row.game)
        _choose_ground(match, library, mode, map_name)
        add_side(match, caller.user_id)
        if opponent is not None:
            add_side(match, opponent).level = level
        row.invitation_only, row.pace = invitation_only, pace
        arm_computers(match, library)
        players = [seat.user_id for seat in match.seats if seat.user_id != COMPUTER]
        match.send(await open_post(match, library, players), "lobby")


async def lobby(matches: Matches, caller: Caller, match_id: int, *, host: bool = False) -> Lobby:
    async with matches.read(caller, match_id) as match:
        await require_lobby(match, caller, host=host)
        return described(match, await library_of(match.session, match.row.guild_id, match.row.game))


async def set_ground(
    matches: Matches, caller: Caller, match_id: int, *, mode: str = "", map_name: str = ""
) -> str:
    async with editing(matches, caller, match_id, host=True) as (match, library):
        _choose_ground(match, library, mode or match.row.mode, map_name)
        return f"{match.game.modes[match.row.mode]} on **{escape(match.row.map)}**."


def _choose_ground(match: Match, library: Library, mode: str, map_name: str) -> None:
    """With no name, the map stays if it suits the mode."""
    row = match.row
    row.mode = find_mode(match.game, mode)
    maps = library.maps_for(row.mode)
    if map_name:
        row.map = find(map_name, zip(maps, maps, strict=True), "map")
    elif row.map not in maps:
        row.map = maps[0]


async def set_pace(matches: Matches, caller: Caller, match_id: int, text: str) -> str:
    """The pace changes rules, so the other players accept anew."""
    async with editing(matches, caller, match_id, host=True) as (match, _):
        before, match.row.pace = match.pace, find_pace(text)
        others = [
            seat for seat in match.seats if seat.force and seat.user_id not in (caller.user_id, COMPUTER)
        ]
        words = f"The pace is **{PACES[match.pace].title}**."
        if before == match.pace or not others:
            return words
        for seat in others:
            seat.force = ""
        return f"{words} Under changed rules, the other sides choose their forces again."


async def set_rules(matches: Matches, caller: Caller, match_id: int, clock: str, settings: str) -> str:
    """`settings` has a line such as `battle.budget = 40` for each change. The other players accept anew."""
    async with editing(matches, caller, match_id, host=True) as (match, library):
        library = library.at_pace(match.pace)
        pairs = [
            line.replace(":", "=").partition("=")
            for line in settings.replace(";", "\n").splitlines()
            if line.strip()
        ]
        values = library.values({name.strip(' "'): value.strip(' "') for name, _, value in pairs})
        changes = {name: value for name, value in values.items() if value != library.settings[name].value}
        before, match.row.changes, match.row.clock_minutes = match.row.changes, changes, read_clock(clock)
        for seat in match.seats:
            if (
                seat.force
                and before != changes
                and (seat.user_id != caller.user_id or fault_in(match, library, seat.force))
            ):
                seat.force = ""
        return "The settings are saved." + (
            " Under changed rules, the other sides choose their forces again." if before != changes else ""
        )


async def start(matches: Matches, caller: Caller, match_id: int) -> str:
    async def check(match: Match) -> Setup:
        await require_lobby(match, caller, host=False)
        match.own_seat()
        row, leaders = match.row, [seat for seat in match.seats if seat.leads]
        if len(leaders) < 2 or not all(seat.force for seat in leaders):
            raise Refusal("A match starts with at least two sides, each with its force.")
        library = await library_of(match.session, row.guild_id, row.game)
        sides = tuple(Side(name=seat.side, force=read_force(seat.force, library.cards)) for seat in leaders)
        setup = Setup(
            mode=row.mode,
            map=library.maps[row.map],
            settings=library.at_pace(match.pace).values(row.changes),
            cards=library.cards,
            sides=sides,
        )
        for side in sides:
            match.game.content.check_force(side.force, setup.cards, setup.settings)
        advice = "The lobby is still open, to change the map or a force."
        await asyncio.to_thread(rehearse, match.game, setup, advice)
        return setup

    async def close_lobby(match: Match) -> None:
        match.row.pace = match.pace
        library = await library_of(match.session, match.row.guild_id, match.row.game)
        await match.revise("lobby", begun_post(described(match, library)))

    await advance(matches, caller, match_id, check=check, play=open_match, before_commit=close_lobby)
    return "The match has begun, and its board is posted below."


def rehearse(game: AnyGame, setup: Setup, advice: str) -> None:
    """Deploy with other dice, so that a map too small for the forces is refused while it can be changed."""
    die = partial(SeededDice("rehearsal").roll, stream="set-up")
    try:
        state, _ = game.rules.setup(setup, die)
        while asked := [each for each in game.rules.pending(state) if each.kind == "setup"]:
            state, _ = game.rules.apply(state, asked[0].side, asked[0].default, die)
    except Refusal as refusal:
        raise Refusal(f"{refusal.reason} {advice}", refusal.rule) from None


def open_match(batch: MoveBatch, setup: Setup) -> None:
    """The first move of a match whose seats are filled."""
    sealed = f"The dice are sealed. SHA-256 of their seed: {fingerprint(batch.match.row.seed)}"
    batch.record("", COMPUTER, "start", partial(batch.match.game.rules.setup, setup), sealed)
