"""Opening a match, taking sides, and starting it."""

import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial

from msgspec.structs import replace
from sqlmodel import select

from bot.games.core.dice import SeededDice, fingerprint
from bot.games.core.names import find
from bot.games.core.refusal import Refusal
from bot.games.tactics.forces import read_force, write_force
from bot.games.tactics.game import GAMES, AnyGame, game_named
from bot.games.tactics.library import SIDE_NAMES, Entry, Library, Setup, Side
from bot.present.post import Post
from bot.present.tactics.lobby import Lobby, LobbySide, lobby_post
from bot.present.text import escape, user_mention
from bot.services.caller import Caller
from bot.services.matches.clocks import clock_words, read_clock
from bot.services.matches.collection import library_of
from bot.services.matches.posting import advance
from bot.services.matches.run import Run
from bot.services.matches.store import Match, Matches, is_referee
from data.content import stock_library
from data.store.database import Session
from data.store.tables.matches import COMPUTER, GATHERING, OVER, MatchRow, MatchSeatRow


def find_game(text: str) -> AnyGame:
    games = [game_named(name) for name in GAMES]
    return find(text, ((name, game) for game in games for name in (game.name, game.title)), "game")


def find_mode(game: AnyGame, text: str) -> str:
    named = ((name, mode) for mode, title in game.modes.items() for name in (mode, title))
    return find(text, named, f"mode of {game.title}") if text else next(iter(game.modes))


async def new_row(
    session: Session, matches: Matches, caller: Caller, game: AnyGame, title: str, thread_id: int | None
) -> MatchRow:
    """A match in a new thread or, with none, where the caller is."""
    assert caller.guild_id is not None
    place = thread_id or caller.thread_id or caller.channel_id
    if (
        await session.exec(select(MatchRow.id).where(MatchRow.channel_id == place, MatchRow.status != OVER))
    ).first():
        raise Refusal(
            "A match is being played here already. Open this one in another channel, or in a thread."
        )
    mode = next(iter(game.modes))
    row = MatchRow(
        guild_id=caller.guild_id,
        channel_id=place,
        parent_id=caller.channel_id,
        host_id=caller.user_id,
        game=game.name,
        title=title,
        created_at=matches.clock.now(),
        mode=mode,
        map=stock_library(game.name).maps_for(mode)[0],
        seed=secrets.token_hex(16),
    )
    session.add(row)
    await session.flush()
    return row


async def create(
    matches: Matches,
    caller: Caller,
    game: AnyGame,
    mode: str,
    title: str,
    thread_id: int | None,
    opponent: int | None,
) -> None:
    """`opponent` is a user, whose side is kept for them, or `COMPUTER`."""
    async with matches.db.write() as session:
        row = await new_row(session, matches, caller, game, title, thread_id)
        match = await matches.load(session, caller, row.id)
        library = await library_of(session, row.guild_id, row.game)
        row.mode, row.map = mode, library.maps_for(mode)[0]
        _add_side(match, caller.user_id)
        if opponent is not None:
            _add_side(match, opponent)
        _arm_computers(match, library)
        match.send(
            lobby_post(
                _lobby(match, library), [seat.user_id for seat in match.seats if seat.user_id != COMPUTER]
            ),
            "lobby",
        )


def _lobby(match: Match, library: Library) -> Lobby:
    row, ready = match.row, {seat.side for seat in match.seats if seat.force}
    sides = [LobbySide(side, players, side in ready) for side, players in match.players().items()]
    return Lobby(
        row.id,
        match.game,
        library,
        row.host_id,
        row.mode,
        row.map,
        row.changes,
        clock_words(row.clock_minutes),
        sides,
    )


def _add_side(match: Match, user_id: int) -> MatchSeatRow:
    free = [name for name in SIDE_NAMES[: match.game.most_sides] if name not in match.players()]
    if not free:
        raise Refusal("Every side of this match is taken. /match new opens one of your own.")
    seat = MatchSeatRow(
        match_id=match.row.id, side=free[0], user_id=user_id, position=SIDE_NAMES.index(free[0])
    )
    match.session.add(seat)
    match.seats = sorted([*match.seats, seat], key=lambda each: each.position)
    return seat


def _fault(match: Match, library: Library, text: str) -> Refusal | None:
    try:
        match.game.check_force(
            read_force(text, library.cards), library.cards, library.values(match.row.changes)
        )
    except Refusal as refusal:
        return refusal
    return None


def _arm_computers(match: Match, library: Library) -> None:
    """The computer takes a ready-made force, which it cuts or pads until it suits the lobby's settings."""
    dice = SeededDice(secrets.token_hex())
    for seat in match.seats:
        if seat.user_id == COMPUTER and (not seat.force or _fault(match, library, seat.force)):
            forces = [read_force(each.pieces, library.cards) for each in library.forces.values()]
            first = dice.draw(forces, "force")
            pool = [*first, *(entry for force in forces * 3 for entry in force)]
            seat.force = write_force(
                match.game.fit_force(pool, library.cards, library.values(match.row.changes))
            )


@asynccontextmanager
async def _editing(
    matches: Matches, caller: Caller, match_id: int | None, *, host: bool = False
) -> AsyncIterator[tuple[Match, Library]]:
    async with matches.write(caller, match_id) as match:
        await _require_lobby(match, caller, host=host)
        library = await library_of(match.session, match.row.guild_id, match.row.game)
        yield match, library
        _arm_computers(match, library)
        closed = Post("This match was called off.")
        await match.revise(
            "lobby", closed if match.row.status == OVER else lobby_post(_lobby(match, library))
        )


async def _require_lobby(match: Match, caller: Caller, *, host: bool) -> None:
    if match.row.status != GATHERING:
        raise Refusal("This lobby has closed.")
    if host and caller.user_id != match.row.host_id and not await is_referee(match.session, caller):
        raise Refusal("That is for whoever opened the match.")


async def lobby(matches: Matches, caller: Caller, match_id: int, *, host: bool = False) -> Lobby:
    async with matches.read(caller, match_id) as match:
        await _require_lobby(match, caller, host=host)
        return _lobby(match, await library_of(match.session, match.row.guild_id, match.row.game))


async def pick_force(matches: Matches, caller: Caller, match_id: int, force: Sequence[Entry] | str) -> str:
    """Choosing a force takes a side too. A name is a ready-made force's."""
    async with _editing(matches, caller, match_id) as (match, library):
        seat, settings = match.seat or _add_side(match, caller.user_id), library.values(match.row.changes)
        if not seat.leads:
            raise Refusal("Your side's leader chooses its force.")
        if isinstance(force, str):
            force = read_force(
                find(
                    force, ((name, each.pieces) for name, each in library.forces.items()), "ready-made force"
                ),
                library.cards,
            )
            force = (
                force
                if not _fault(match, library, write_force(force))
                else match.game.fit_force(force, library.cards, settings)
            )
        match.game.check_force(force, library.cards, settings)
        seat.force = write_force(force)
        return (
            f"You play **{seat.side}** with {escape(seat.force)} "
            f"({escape(match.game.budget(force, library.cards, settings))})."
        )


async def add_teammate(matches: Matches, caller: Caller, user_id: int) -> str:
    """A side's leader brings in a player, who may then move any of its pieces."""
    async with _editing(matches, caller, None) as (match, _):
        leader = match.own_seat()
        if not match.game.teams:
            raise Refusal(f"A side of {match.game.title} has one player.")
        if not leader.leads:
            raise Refusal("That is for your side's leader.")
        if any(seat.user_id == user_id for seat in match.seats):
            raise Refusal("That member has a side already.")
        seat = MatchSeatRow(
            match_id=match.row.id, side=leader.side, user_id=user_id, position=leader.position, leads=False
        )
        match.session.add(seat)
        match.seats.append(seat)
        match.send(
            Post(
                f"{user_mention(user_id)} plays for **{leader.side}**, and may move any of its pieces.",
                ping_users=[user_id],
            )
        )
        return "Your side's turn ends when all its players are done, or when you end it."


async def leave(matches: Matches, caller: Caller, match_id: int) -> str:
    """When the host leaves, or a referee who has no side, the match is called off."""
    async with _editing(matches, caller, match_id) as (match, _):
        if caller.user_id == match.row.host_id or (
            not match.seat and await is_referee(match.session, caller)
        ):
            match.row.status = OVER
            return "The match is called off."
        seat = match.own_seat()
        await _vacate(
            match, [each for each in match.seats if each is seat or (seat.leads and each.side == seat.side)]
        )
        return "You have left the match."


async def _vacate(match: Match, seats: Sequence[MatchSeatRow]) -> None:
    match.seats = [each for each in match.seats if all(each is not seat for seat in seats)]
    for seat in seats:
        await match.session.delete(seat)
    await match.session.flush()


async def seat_computer(matches: Matches, caller: Caller, match_id: int, *, seated: bool) -> str:
    async with _editing(matches, caller, match_id, host=True) as (match, _):
        if seated:
            return f"The computer plays **{_add_side(match, COMPUTER).side}**."
        await _vacate(match, [seat for seat in match.seats if seat.user_id == COMPUTER][-1:])
        return "That side is free again."


async def set_ground(
    matches: Matches, caller: Caller, match_id: int, *, mode: str = "", map_name: str = ""
) -> str:
    async with _editing(matches, caller, match_id, host=True) as (match, library):
        row = match.row
        row.mode = find_mode(match.game, mode or row.mode)
        maps = library.maps_for(row.mode)
        row.map = (
            find(map_name, zip(maps, maps, strict=True), "map")
            if map_name
            else row.map
            if row.map in maps
            else maps[0]
        )
        return f"{match.game.modes[row.mode]} on **{escape(row.map)}**."


async def set_rules(matches: Matches, caller: Caller, match_id: int, clock: str, settings: str) -> str:
    """`settings` has a line such as `battle.budget = 40` for each change. The other players accept anew."""
    async with _editing(matches, caller, match_id, host=True) as (match, library):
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
                and (seat.user_id != caller.user_id or _fault(match, library, seat.force))
            ):
                seat.force = ""
        return (
            "The settings are saved."
            + " Under changed rules, the other sides choose their forces again." * (before != changes)
        )


async def start(matches: Matches, caller: Caller, match_id: int) -> str:
    async def work(match: Match) -> Callable[[Run], None]:
        await _require_lobby(match, caller, host=False)
        match.own_seat()
        row, leaders = match.row, [seat for seat in match.seats if seat.leads]
        if len(leaders) < 2 or not all(seat.force for seat in leaders):
            raise Refusal("A match starts with at least two sides, each with its force.")
        library = await library_of(match.session, row.guild_id, row.game)
        sides = tuple(Side(name=seat.side, force=read_force(seat.force, library.cards)) for seat in leaders)
        setup = Setup(
            mode=row.mode,
            map=library.maps[row.map],
            settings=library.values(row.changes),
            cards=library.cards,
            sides=sides,
        )
        for side in sides:
            match.game.check_force(side.force, setup.cards, setup.settings)
        return opening(match, setup)

    async def close_lobby(match: Match) -> None:
        post = lobby_post(_lobby(match, await library_of(match.session, match.row.guild_id, match.row.game)))
        card = replace(post.cards[0], title=match.game.title, body="")
        await match.revise("lobby", Post(cards=[card]))

    await advance(matches, caller, match_id, work, close_lobby)
    return "The match has begun, and its board is posted below."


def opening(match: Match, setup: Setup) -> Callable[[Run], None]:
    """What `advance` must do to start a match whose seats are filled."""
    sealed = f"The dice are sealed. SHA-256 of their seed: {fingerprint(match.row.seed)}"
    return lambda run: run.record("", COMPUTER, "start", partial(match.game.setup, setup), sealed)
