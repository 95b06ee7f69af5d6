"""Finding, loading and locking matches."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

import msgspec
from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.games.core.refusal import Refusal
from bot.games.registry import game_named
from bot.games.tactics.forces import may_order
from bot.games.tactics.game import AnyGame
from bot.games.tactics.pace import AT_THE_TABLE, BY_POST
from bot.games.tactics.standing_orders import StandingOrder, StandingOrders
from bot.present.common.post import Post
from bot.present.tactics.match_view import MatchView
from bot.services.common.caller import Caller
from bot.services.common.clock import Clock
from bot.services.common.context import concerns
from bot.services.common.quotas import NO_QUOTAS, Quotas
from bot.services.outbox.destinations import ToChannel
from bot.services.outbox.outbox import Outbox
from data.content import stock_library
from data.store.database import Database, Session
from data.store.tables.campaigns import FORMAT, ServerRow
from data.store.tables.matches import COMPUTER, GATHERING, OVER, PLAYING, MatchRow, MatchSeatRow

# Every move runs these, and building one takes half as long as running it.
_SEATS = (
    select(MatchSeatRow)
    .filter_by(match_id=bindparam("id"))
    .order_by(col(MatchSeatRow.position), col(MatchSeatRow.leads).desc())
)
_LATEST_IN = (
    select(MatchRow.id, MatchRow.status)
    .filter_by(channel_id=bindparam("id"))
    .order_by(col(MatchRow.id).desc())
)


class NoMatch(Refusal):
    """The caller's channel has no match that a command could mean."""


@dataclass
class Match:
    session: Session
    outbox: Outbox
    row: MatchRow
    seats: list[MatchSeatRow]
    user_id: int | None
    """None for the scheduler."""
    now: datetime

    @property
    def game(self) -> AnyGame:
        return game_named(self.row.game)

    @cached_property
    def state(self) -> Any:
        return self.game.rules.decode(self.row.state)

    @property
    def pace(self) -> str:
        """Until a lobby chooses, it is by post, unless one side plays only the computer."""
        alone = self.levels() and sum(map(bool, self.players().values())) < 2
        return self.row.pace or (AT_THE_TABLE if alone else BY_POST)

    @property
    def seat(self) -> MatchSeatRow | None:
        return next((seat for seat in self.seats if seat.user_id == self.user_id), None)

    def own_seat(self) -> MatchSeatRow:
        if self.seat is None:
            raise Refusal("You are not playing in this match. /match new opens one of your own.")
        return self.seat

    def players(self) -> dict[str, list[int]]:
        """Each side's users, in seat order. The computer's side has none."""
        sides = dict.fromkeys(seat.side for seat in self.seats)
        return {
            side: [s.user_id for s in self.seats if s.side == side and s.user_id != COMPUTER]
            for side in sides
        }

    def levels(self) -> dict[str, str]:
        """The computer's sides, each with its level."""
        return {seat.side: seat.level for seat in self.seats if seat.user_id == COMPUTER}

    def others_pieces(self, view: Any, side: str, user_id: int) -> set[str]:
        """The IDs of the side's pieces that are under the command of this player's teammates."""
        players = self.players()[side]
        if players == [user_id]:
            return set()
        pieces = self.game.display.board(view).pieces
        return {it.id for it in pieces if it.side == side and not may_order(user_id, it.commander, players)}

    def require_started(self) -> None:
        if not self.row.state:
            raise Refusal(
                "This match has not started. Its lobby has Start, and Leave."
                if self.row.status == GATHERING
                else "This match was called off."
            )

    def require_playing(self) -> None:
        self.require_started()
        if self.row.status != PLAYING:
            raise Refusal("This match is over.")

    def require_fresh(self, step: int | None) -> None:
        if step is not None and step < max(self.row.fresh_from, self.seat.fresh_from if self.seat else 0):
            raise Refusal("The position has changed since that was shown, so nothing was done.")

    def position(self, *, public: bool = False, state: Any = None) -> MatchView:
        """As the caller sees it, or an onlooker."""
        game, seat = self.game, None if public else self.seat
        state = self.state if state is None else state
        side = seat.side if seat else None
        view = game.rules.view(state, side)
        return MatchView(
            game=game,
            phrases=stock_library(game.name).phrases,
            match=self.row.id,
            step=self.row.step,
            title=self.row.title,
            view=view,
            side=side,
            players=self.players(),
            waiting=game.rules.pending(state),
            levels=self.levels(),
            pace=self.pace,
            others_pieces=self.others_pieces(view, seat.side, seat.user_id) if seat else (),
        )

    def send(self, post: Post | str, key: str | None = None) -> None:
        here = ToChannel(self.row.channel_id)
        self.outbox.enqueue(self.session, here, post, server_id=self.row.guild_id, key=key and self.key(key))

    async def revise(self, key: str, post: Post) -> bool:
        return await self.outbox.revise(self.session, self.key(key), post)

    def key(self, name: str) -> str:
        return f"match:{self.row.id}:{name}"


def orders_of(game: AnyGame, seat: MatchSeatRow) -> StandingOrders:
    saved = msgspec.convert(seat.standing_orders, list[StandingOrder])
    return StandingOrders(game, seat.side, {each.key: each for each in saved})


def keep_orders(seat: MatchSeatRow, orders: StandingOrders) -> None:
    seat.standing_orders = msgspec.json.decode(msgspec.json.encode(list(orders.orders.values())))


class Matches:
    """A match is found by its ID, which its controls carry, or else by the caller's thread or channel."""

    def __init__(
        self,
        db: Database,
        clock: Clock,
        outbox: Outbox,
        quotas: Quotas = NO_QUOTAS,
        after_match: Sequence[Callable[[Match], Awaitable[None]]] = (),
    ) -> None:
        self.db = db
        self.clock = clock
        self.outbox = outbox
        self.quotas = quotas
        self.after_match = after_match
        """Run in the transaction that ends a match."""

    @asynccontextmanager
    async def read(self, caller: Caller | None, match_id: int | None = None) -> AsyncIterator[Match]:
        async with self.db.read() as session:
            yield await self.load(session, caller, match_id)

    @asynccontextmanager
    async def write(self, caller: Caller | None, match_id: int | None = None) -> AsyncIterator[Match]:
        async with self.db.write() as session:
            match = await self.load(session, caller, match_id, lock=True)
            yield match
            match.row.revision += 1

    async def load(
        self, session: Session, caller: Caller | None, match_id: int | None, *, lock: bool = False
    ) -> Match:
        if match_id is None and caller is not None:
            match_id = await match_here(session, caller)
        row = await session.get(MatchRow, match_id, with_for_update=lock or None, populate_existing=True)
        if row is None or (caller and caller.guild_id != row.guild_id):
            raise Refusal("That match is gone, or belongs to another server.")
        concerns(match=row.id)
        if row.format > FORMAT:
            raise Refusal("A newer Warpost saved this match. Whoever hosts the bot must upgrade it.")
        seats = await session.exec(_SEATS, params={"id": row.id})
        return Match(
            session, self.outbox, row, list(seats), caller.user_id if caller else None, self.clock.now()
        )


async def match_here(session: Session, caller: Caller) -> int:
    """A live match of this place, or the caller's only one in its threads, or else the last of either."""
    place = caller.thread_id or caller.channel_id
    here, status = (await session.exec(_LATEST_IN, params={"id": place})).first() or (None, OVER)
    if here and status != OVER:
        return here
    own = select(MatchRow.id).join(MatchSeatRow).where(MatchSeatRow.user_id == caller.user_id)
    near = (await session.exec(own.where(MatchRow.parent_id == place, MatchRow.status != OVER))).all()
    if len(near) == 1:
        return near[0]
    if here and not near:
        return here
    if near:
        raise Refusal("You have several matches here. Use its thread, or pick one from /match list.")
    past = own.where(MatchRow.parent_id == place).order_by(col(MatchRow.id).desc())
    if last := (await session.exec(past)).first():
        return last
    raise NoMatch("No match is played here. /match list shows yours, and /match new opens one.")


async def live_in(session: Session, channel_id: int) -> MatchRow | None:
    query = select(MatchRow).where(MatchRow.channel_id == channel_id, MatchRow.status != OVER)
    return (await session.exec(query)).first()


async def is_referee(session: Session, caller: Caller) -> bool:
    server = await session.get(ServerRow, caller.guild_id) if caller.guild_id else None
    return caller.manages_server or bool(server and server.referee_role_id in caller.role_ids)


async def require_referee(session: Session, caller: Caller) -> None:
    if not await is_referee(session, caller):
        raise Refusal(
            "That is for a referee: someone with Manage Server, or the role chosen with /match referees."
        )
