"""Private posts, kept so that they can be read whether or not a thread or a DM could carry them.

A nation's notices pass with the nation, and a GM's or a councillor's are closed to them once they step down.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from cachetools import LRUCache, cached
from msgspec.structs import replace
from sqlalchemy import ColumnElement, bindparam, tuple_
from sqlmodel import col, func, or_, select, update
from sqlmodel.sql.expression import SelectOfScalar

from bot.present.common.post import Post
from data.store.batching import add_row
from data.store.database import Session
from data.store.tables.campaigns import GM, CampaignRow, SeatRow, StaffRow
from data.store.tables.notices import NoticeRow
from data.store.tables.outbox import OutboxRow

LARGEST_FILE = 64 * 2**10
"""A larger one is a picture or an export, which is stored elsewhere or can be asked for again."""


@dataclass(frozen=True)
class Reader:
    """Whoever plays the nation, or else a user for as long as they hold the role, if one is named."""

    nation_id: str = ""
    user_id: int = 0
    role: str = ""
    unread: bool = True


@dataclass(frozen=True)
class Notice:
    """For whom a post is kept. `place` is plain text, and `post` is kept in place of what is sent."""

    readers: Sequence[Reader]
    place: str = ""
    turn: int | None = None
    post: Post | None = None


def for_user(user_id: int) -> Notice:
    return Notice([Reader(user_id=user_id)])


def for_gms(gms: Iterable[int], turn: int | None = None) -> Notice:
    return Notice([Reader(user_id=gm, role=GM) for gm in gms], "GM desk", turn)


def keep(session: Session, post: Post, notice: Notice, **sent: Any) -> None:
    """`sent` is the columns that it shares with its row in the outbox."""
    body = encoded(notice.post or post)
    for reader in notice.readers:
        add_row(
            session,
            NoticeRow,
            nation_id=reader.nation_id,
            user_id=reader.user_id,
            role=reader.role,
            unread=reader.unread,
            turn=notice.turn,
            place=notice.place,
            post=body,
            **sent,
        )


async def revise(session: Session, revised: Iterable[tuple[OutboxRow, Post]]) -> None:
    changes = [
        {"sent_key": sent.key, "sent_nonce": sent.nonce, "post": encoded(post)}
        for sent, post in revised
        if sent.key and sent.campaign_id
    ]
    if changes:
        same = update(NoticeRow).filter_by(key=bindparam("sent_key"), nonce=bindparam("sent_nonce"))
        await session.exec(same.execution_options(dml_strategy="core_only"), params=changes)


def encoded(post: Post) -> bytes:
    files = [replace(file, data=b"") if len(file.data) > LARGEST_FILE else file for file in post.files]
    return msgspec.msgpack.encode(replace(post, files=files, ping_users=(), ping_roles=()))


def post_of(row: NoticeRow) -> Post:
    return msgspec.msgpack.decode(row.post, type=Post)


@dataclass(frozen=True)
class Mailbox:
    """What one user may read now: on one server, and of one campaign if it is named."""

    user_id: int
    guild_id: int | None
    campaign_id: int | None = None
    acting_for: str = ""
    """A nation that the user, a GM, stands in for. Its notices stay unread for its player."""

    async def get(self, session: Session, notice_id: int) -> NoticeRow | None:
        return (
            await session.exec(select(NoticeRow).where(NoticeRow.id == notice_id, self._readable()))
        ).first()

    async def newest(self, session: Session, most: int, start: int | None = None) -> Sequence[NoticeRow]:
        """Newest first, from the notice `start` back."""
        query = select(NoticeRow).where(self._listed()).order_by(col(NoticeRow.id).desc()).limit(most)
        return (await session.exec(query if start is None else query.where(NoticeRow.id <= start))).all()

    async def unread(self, session: Session) -> Sequence[int]:
        """Their IDs, newest first."""
        return (await session.exec(self._unread())).all()

    async def mark_read(self, session: Session, ids: Iterable[int]) -> None:
        await session.exec(
            update(NoticeRow).where(col(NoticeRow.id).in_(ids), self._own()).values(unread=False)
        )

    @cached(LRUCache(256))
    def _unread(self) -> SelectOfScalar[int]:
        """Every screen of My turn asks, and building this takes longer than running it."""
        query = select(NoticeRow.id).where(self._listed(), self._own(), col(NoticeRow.unread))
        return query.order_by(col(NoticeRow.id).desc())

    def _listed(self) -> ColumnElement[bool]:
        """A post that was made again under its key is listed once."""
        post = func.coalesce(NoticeRow.key, NoticeRow.nonce)
        latest = select(func.max(NoticeRow.id)).where(self._readable()).group_by(post)
        return col(NoticeRow.id).in_(latest.correlate(None))

    def _readable(self) -> ColumnElement[bool]:
        campaign = col(NoticeRow.campaign_id)
        on_the_server = campaign.in_(select(CampaignRow.id).where(CampaignRow.guild_id == self.guild_id))
        here = or_(
            on_the_server if self.campaign_id is None else campaign == self.campaign_id,
            campaign.is_(None) & (col(NoticeRow.server_id) == self.guild_id),
        )
        if self.acting_for:
            return here & (self._own() | (col(NoticeRow.nation_id) == self.acting_for))
        return here & self._own()

    def _own(self) -> ColumnElement[bool]:
        campaign, role = col(NoticeRow.campaign_id), col(NoticeRow.role)
        seats = select(SeatRow.campaign_id, SeatRow.nation_id).where(SeatRow.user_id == self.user_id)
        roles = select(StaffRow.campaign_id, StaffRow.role).where(StaffRow.user_id == self.user_id)
        return or_(
            tuple_(campaign, col(NoticeRow.nation_id)).in_(seats),
            (col(NoticeRow.user_id) == self.user_id) & ((role == "") | tuple_(campaign, role).in_(roles)),
        )
