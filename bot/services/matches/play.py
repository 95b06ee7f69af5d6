"""Making moves, by panel or by typing, and looking at the board."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from msgspec.structs import replace
from sqlmodel import col, select

from bot.games.core.names import fold
from bot.games.core.refusal import Refusal
from bot.games.tactics.game import Option
from bot.present.post import Card, Post
from bot.present.tactics.cards import roster_post
from bot.present.tactics.narration import Told, log_lines
from bot.present.tactics.panels import Panel, follow, percent
from bot.present.tactics.position import Position
from bot.present.text import channel_mention, escape, timestamp
from bot.services.caller import Caller
from bot.services.matches.catalogue import pictured
from bot.services.matches.posting import advance, events_of, picture, plies_of, present_post
from bot.services.matches.run import Run, moves_in
from bot.services.matches.store import Match, Matches, require_referee
from data.store.tables.matches import GATHERING, OVER, FormationRow, MatchRow, MatchSeatRow

MOST_MENUS = 150
"""How many steps autocomplete may expand, to stay well within Discord's three seconds."""


@dataclass(frozen=True)
class Answer:
    post: Post
    position: Position
    unconfirmed: Sequence[str] = ()
    """Typed moves of which the first needs confirming."""


async def make(
    matches: Matches,
    caller: Caller,
    line: str,
    match_id: int | None = None,
    step: int | None = None,
    *,
    sure: bool = False,
) -> Answer:
    async def work(match: Match) -> Callable[[Run], None]:
        match.require_playing()
        seat = match.own_seat()
        match.require_fresh(step)
        return lambda run: run.type(seat.user_id, moves_in(line), sure=sure)

    return await _answer(*await advance(matches, caller, match_id, work))


async def _answer(match: Match, run: Run) -> Answer:
    """What the player's own moves did, and their next choices if it is still their move."""
    position = match.position()
    own = next((index + 1 for index, ply in enumerate(run.plies) if ply.hands_over), len(run.plies))
    lines = list(log_lines(position, [Told(ply.events, ply.note) for ply in run.plies[:own]]))
    if run.left and run.left_by == match.user_id:
        left = f"`{'; '.join(run.left).replace('`', '')}`"
        lines.append(
            f"⚠️ {escape(run.stopped)}\n{'Play' if run.needs_confirming else 'Not played:'} "
            f"{left}{'?' * run.needs_confirming}"
        )
    if run.queued and run.queued_by == match.user_id:
        lines.append("The rest of your turn is played if everyone who is asked passes.")
    lead = "\n".join(lines) or "Done."
    if run.needs_confirming:
        return Answer(Post(cards=[Card(body=lead)]), position, run.left)
    if match.seat and match.seat.to_move and not any(ply.hands_over for ply in run.plies):
        panel = follow(position, [], lead)
        assert isinstance(panel, Panel)
        return Answer(await _illustrated(position, panel), position)
    return Answer(Post(cards=[Card(body=lead)]), position)


async def _illustrated(position: Position, panel: Panel) -> Post:
    if panel.marks is None:
        return panel.post
    file = await asyncio.to_thread(picture, position, (), panel.marks)
    return replace(panel.post, cards=[replace(panel.post.cards[0], image=file.name)], files=[file])


async def choose(matches: Matches, caller: Caller, match_id: int, step: int, path: Sequence[str]) -> Post:
    """Follow a path through the panels. A complete move is made, unless its control is stale."""
    async with matches.read(caller, match_id) as match:
        match.require_playing()
        match.own_seat()
        if path:
            match.require_fresh(step)
    position = match.position()
    shown = follow(position, path)
    if isinstance(shown, Panel):
        return await _illustrated(position, shown)
    return (await make(matches, caller, shown, match_id, step, sure=True)).post


async def deploy(matches: Matches, caller: Caller, match_id: int, step: int, *, as_before: bool) -> Post:
    async with matches.read(caller, match_id) as match:
        match.require_playing()
        side, position = match.own_seat().side, match.position()
        last = await match.session.get(FormationRow, (match.row.guild_id, caller.user_id, match.row.game))
    asked = next((each for each in position.waiting if each.side == side and each.kind == "setup"), None)
    if asked is None:
        raise Refusal("Your side has nothing to deploy now.")
    if as_before and last is None:
        raise Refusal(
            "You have not deployed in this game before. Choose Automatic, or place your pieces by hand."
        )
    move = (
        match.game.deploy_like(position.view, side, last.formation) if as_before and last else asked.default
    )
    return (await make(matches, caller, move, match_id, step, sure=True)).post


async def finish(matches: Matches, caller: Caller, match_id: int, step: int) -> Post:
    """One player of a shared side is done."""

    async def work(match: Match) -> Callable[[Run], None]:
        match.require_playing()
        seat = match.own_seat()
        match.require_fresh(step)
        return lambda run: run.finish(seat.user_id)

    return (await _answer(*await advance(matches, caller, match_id, work))).post


async def correct(matches: Matches, caller: Caller, line: str, referee: str, reason: str) -> Post:
    """A referee's correction, made in the open."""

    async def work(match: Match) -> Callable[[Run], None]:
        await require_referee(match.session, caller)
        match.require_playing()

        def act(run: Run) -> None:
            for each in moves_in(line):
                note = f"Referee {referee} rules: {each}" + (f" ({reason})" if reason else "")
                run.record("", caller.user_id, each, partial(match.game.correct, run.state, each), note)

        return act

    match, run = await advance(matches, caller, None, work)
    return Post(
        cards=[
            Card(
                body="\n".join(
                    log_lines(match.position(), [Told(p.events, p.note) for p in run.plies if not p.side])
                )
            )
        ]
    )


async def position(matches: Matches, caller: Caller, match_id: int | None = None) -> tuple[Position, str]:
    """The caller's position, and what is left of their last typed turn."""
    async with matches.read(caller, match_id) as match:
        match.require_started()
        return match.position(), match.seat.unplayed if match.seat else ""


async def board(matches: Matches, caller: Caller) -> Post:
    """A private copy of the board post, with all that the caller's side may see."""
    async with matches.read(caller) as match:
        match.require_started()
        events = [
            event
            for ply in await plies_of(match, match.row.post)
            if not ply.undone
            for event in events_of(ply)
        ]
        return await present_post(
            match, await asyncio.to_thread(picture, match.position(), events), public=False
        )


def completions(position: Position, typed: str) -> list[tuple[str, str]]:
    """Legal moves that could finish the line being typed, as `(label, line)`."""
    if position.side is None:
        return []
    before, _, last = typed.rpartition(";")
    lead, words = f"{before}; " if before else "", fold(last).split()
    budget = iter(range(MOST_MENUS))

    def walk(path: tuple[str, ...]) -> Iterator[Option]:
        if next(budget, None) is None:
            return
        step = position.game.legal(position.view, position.side or "", path)
        pieces = [each for each in step.options if each.piece and words[:1] == [fold(each.piece)]]
        branches = [
            walk((*path, each.key))
            for each in pieces or step.options
            if not each.move and position.commands(each.piece)
        ]
        yield from (
            each for each in step.options if each.move and all(word in fold(each.move) for word in words)
        )
        # One from each in turn, so that a piece's hundreds of spaces do not hide its attacks.
        while branches:
            found = [(branch, next(branch, None)) for branch in branches]
            yield from (option for _, option in found if option)
            branches = [branch for branch, option in found if option]

    return [
        (lead + each.move + ("" if each.chance is None else f" ({percent(each.chance)})"), lead + each.move)
        for each in islice(walk(()), 25)
    ]


async def listing(matches: Matches, caller: Caller) -> Post:
    """The caller's matches on this server, those that wait for them first."""
    query = (
        select(MatchRow, MatchSeatRow)
        .join(MatchSeatRow)
        .where(
            MatchSeatRow.user_id == caller.user_id,
            MatchRow.guild_id == caller.guild_id,
            MatchRow.status != OVER,
        )
    )
    async with matches.db.read() as session:
        found = (await session.exec(query.order_by(col(MatchSeatRow.to_move).desc(), col(MatchRow.id)))).all()
    lines = []
    for row, seat in found:
        state = (
            "🎯 **Your move**"
            if seat.to_move
            else "🛋️ In the lobby"
            if row.status == GATHERING
            else "⏳ Waiting"
        )
        due = f", {timestamp(row.due_at, 'R')}" if row.due_at and seat.to_move else ""
        lines.append(f"{state}{due}: {escape(row.title)} in {channel_mention(row.channel_id)}")
    return Post(cards=[Card("Your matches", "\n".join(lines) or "None. `/match new` opens one.")])


async def complete(matches: Matches, caller: Caller, typed: str) -> list[tuple[str, str]]:
    return await asyncio.to_thread(completions, (await position(matches, caller))[0], typed)


async def cards(matches: Matches, caller: Caller, match_id: int, piece: str) -> Post:
    """The pieces that the caller may know of, or one of their cards as it stands."""
    seen, _ = await position(matches, caller, match_id)
    post = roster_post(seen)
    if any(each.id == piece for each in seen.board.pieces):
        return replace(await pictured(seen.game.piece_face(seen.view, piece)), rows=post.rows)
    return post
