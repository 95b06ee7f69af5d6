"""Posts that are stored with the change that they announce, and sent once it has committed."""

import dataclasses
import logging
import secrets
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from datetime import timedelta
from functools import partial

import msgspec
from msgspec.structs import replace
from sqlmodel import col, select

from bot.present.common.notices import inbox_button
from bot.present.common.own_words import reworded
from bot.present.common.post import Post, as_post
from bot.services.common.clock import Clock
from bot.services.common.own_words import wording
from bot.services.outbox import notices
from bot.services.outbox.delivery import Delivery, NoThread
from bot.services.outbox.destinations import (
    ClosedDMs,
    Destination,
    NotBefore,
    Sender,
    ToChannel,
    ToThread,
    ToUser,
    TryLater,
    Undeliverable,
    UnderPost,
    lane_of,
)
from bot.services.outbox.keyed import newest_of_each, newest_with
from bot.services.outbox.notices import Notice
from bot.services.outbox.pictures import PictureSource, has_deferred_pictures, with_pictures
from bot.services.outbox.queue import Dispatcher
from data.store.batching import add_row
from data.store.database import Database, Session, after_commit
from data.store.presence import NOBODY
from data.store.tables.outbox import DROPPED, PARKED, PENDING, SENT, OutboxRow, ThreadRow

log = logging.getLogger(__name__)

FIRST_WAIT = timedelta(seconds=5)
LONGEST_WAIT = timedelta(minutes=15)
MOST_ATTEMPTS = 32  # about six hours
_TELLING = "telling_of_a_parked_post"
_NO_PRIVATE_WAY = (
    "📪 The bot has private news for you, but can make no private thread here, and you take no DMs. "
    "It is in your `/inbox`. To have it sent, open your DMs, or have a GM run `/campaign repair`."
)
_destinations: msgspec.msgpack.Decoder[Destination] = msgspec.msgpack.Decoder(Destination)


class Parked(msgspec.Struct, frozen=True):
    """A post that waits for someone to mend something. `reason` is plain text."""

    campaign_id: int | None
    destination: Destination
    reason: str


class Outbox:
    """Each destination gets its posts in order, but for one that is parked: later posts pass it.

    `on_parked` runs in the transaction that parks a post, unless another already waits in the same place
    for the same reason. What it enqueues never causes another call.

    `pictures` supplies deferred pictures, for one post at a time. Meanwhile other channels go ahead.
    """

    def __init__(
        self,
        db: Database,
        clock: Clock,
        sender: Sender,
        pictures: PictureSource | None = None,
        on_parked: Callable[[Session, Parked], Awaitable[None]] | None = None,
    ) -> None:
        self._pictures = pictures
        self._on_parked = on_parked
        self._db = db
        self._clock = clock
        self._sender = sender
        self._dispatcher = Dispatcher(db, clock, self._attempt)
        self.wake, self.idle, self.close = (
            self._dispatcher.wake,
            self._dispatcher.idle,
            self._dispatcher.close,
        )

    def enqueue(
        self,
        session: Session,
        destination: Destination,
        post: Post | str,
        *,
        campaign_id: int | None = None,
        server_id: int | None = None,
        key: str | None = None,
        notice: Notice | None = None,
    ) -> None:
        """Send the post if this transaction commits. A key that is used again names the newer post.

        Name its campaign or else its server, so that it goes when the server's data is deleted. A private
        post needs a `notice`, which keeps it in its readers' inboxes whatever becomes of the sending.
        """
        post, now = _in_own_words(as_post(post), campaign_id), self._clock.now()
        if notice and notice.post:
            notice = dataclasses.replace(notice, post=_in_own_words(notice.post, campaign_id))
        shared = {
            "campaign_id": campaign_id,
            "server_id": server_id,
            "key": key,
            "nonce": secrets.token_urlsafe(9),
            "created_at": now,
        }
        add_row(
            session,
            OutboxRow,
            lane=lane_of(destination),
            destination=msgspec.msgpack.encode(destination),
            post=msgspec.msgpack.encode(post),
            sketched=has_deferred_pictures(post),
            not_before=now,
            is_notice=session.info.get(_TELLING, False),
            **shared,
        )
        if notice:
            notices.keep(session, post, notice, **shared)
        after_commit(session, self.wake)

    async def revise(self, session: Session, key: str, post: Post) -> bool:
        """Change what a post says, whether it has been sent or not. False if there is no such post."""
        row = await newest_with(session, key, lock=True)
        return row is not None and await self.rewrite(session, row, post)

    async def revise_all(self, session: Session, posts: Mapping[str, Post]) -> None:
        """As `revise` for each key, in a few statements however many they are."""
        rows = await newest_of_each(session, posts)
        await self.rewrite_all(session, [(row, posts[key]) for key, row in rows.items()])

    async def rewrite(self, session: Session, row: OutboxRow, post: Post) -> bool:
        """As `revise`, for a row in hand. A post that has not appeared yet keeps its pings."""
        await self.rewrite_all(session, [(row, post)])
        return row.status != DROPPED

    async def rewrite_all(self, session: Session, revised: Sequence[tuple[OutboxRow, Post]]) -> None:
        revised = [(row, _in_own_words(post, row.campaign_id)) for row, post in revised]
        await notices.revise(session, revised)
        for row, post in revised:
            if row.status != DROPPED:
                self._rewrite(session, row, post)

    def _rewrite(self, session: Session, row: OutboxRow, post: Post) -> None:
        if not (row.message_ids or post.ping_users or post.ping_roles):
            old = msgspec.msgpack.decode(row.post, type=Post)
            post = replace(
                post,
                ping_users=old.ping_users,
                ping_roles=old.ping_roles,
                role_holders=old.role_holders,
                roles_pinged_already=old.roles_pinged_already,
            )
        row.post, row.sketched, row.pages_done = msgspec.msgpack.encode(post), has_deferred_pictures(post), 0
        row.revision += 1
        if row.status == SENT:
            self._requeue(session, row)

    async def posts(self, session: Session, keys: Collection[str]) -> dict[str, Post]:
        """As `post`, for those of these keys that have one. They are locked, to be revised."""
        rows = await newest_of_each(session, keys)
        return {key: msgspec.msgpack.decode(row.post, type=Post) for key, row in rows.items()}

    async def post(self, session: Session, key: str) -> Post | None:
        """What a post says now. One that has been sent no longer has its files."""
        row = await newest_with(session, key)
        return msgspec.msgpack.decode(row.post, type=Post) if row else None

    async def link(self, session: Session, key: str) -> str | None:
        """The address of a post's first message, once it has been sent."""
        row = await newest_with(session, key)
        if row is None or not row.message_ids:
            return None
        return f"https://discord.com/channels/{row.guild_id or '@me'}/{row.channel_id}/{row.message_ids[0]}"

    async def appeared_after(self, session: Session, key: str, moment: int) -> bool:
        """Whether a post came later than the Discord ID `moment`, or is on its first try now."""
        row = await newest_with(session, key)
        if row is None:
            return False
        return row.message_ids[0] > moment if row.message_ids else (row.status, row.attempts) == (PENDING, 0)

    async def thread_id(self, session: Session, key: str) -> int | None:
        thread = await session.get(ThreadRow, key)
        return thread.thread_id if thread else None

    async def parked(self, session: Session, campaign_id: int | None) -> list[Parked]:
        return [_describe(row) for row in await _parked_rows(session, campaign_id)]

    async def retry_parked(self, session: Session, campaign_id: int | None) -> int:
        """Try a campaign's parked posts again, and say how many there are."""
        rows = await _parked_rows(session, campaign_id)
        for row in rows:
            self._requeue(session, row)
        return len(rows)

    async def with_pictures(self, post: Post) -> Post:
        """The post with the bytes of its deferred pictures."""
        return await with_pictures(post, self._pictures) if self._pictures else post

    def _requeue(self, session: Session, row: OutboxRow) -> None:
        row.status, row.attempts, row.failure, row.not_before = PENDING, 0, "", self._clock.now()
        after_commit(session, self.wake)

    async def _draw(self, taken: OutboxRow) -> None:
        """The picture is not stored: it is drawn again in the rare case that the post must be tried again."""
        try:
            post = await self.with_pictures(msgspec.msgpack.decode(taken.post, type=Post))
            taken.post = msgspec.msgpack.encode(post)
        finally:
            self._dispatcher.done_drawing()

    async def _attempt(self, taken: OutboxRow) -> None:
        if taken.sketched:
            await self._draw(taken)
        destination = _destinations.decode(taken.destination)
        failure: Exception | None = None
        delivery = Delivery(self._db, self._sender, taken)
        try:
            await delivery.deliver(destination)
        except (TryLater, Undeliverable) as error:
            failure = error
        except Exception:
            log.exception("Post %s could not be sent", taken.id)
            failure = Undeliverable(f"The bot failed unexpectedly. Its log has more, under post {taken.id}.")
        async with self._db.write() as session:
            row = await delivery.save(session)
            if row is None:
                return
            row.claimed_by = NOBODY
            if failure is None:
                if row.revision == taken.revision:
                    _finish(row, SENT)
            elif isinstance(failure, ClosedDMs | NoThread):
                self._divert(session, row, destination)
            elif isinstance(failure, NotBefore):
                row.not_before = self._clock.now() + failure.wait
            elif isinstance(failure, TryLater) and row.attempts < MOST_ATTEMPTS:
                row.not_before = self._clock.now() + min(FIRST_WAIT * 2**row.attempts, LONGEST_WAIT)
                row.attempts += 1
            else:
                await self._park(session, row, str(failure))

    def _divert(self, session: Session, row: OutboxRow, destination: Destination) -> None:
        session.info[_TELLING] = row.is_notice
        instead = partial(self.enqueue, session, campaign_id=row.campaign_id, server_id=row.server_id)
        match destination:
            case ToUser(fallback=Post() as post, fallback_channel_id=int(channel_id)):
                instead(ToChannel(channel_id), post)
            case UnderPost(fallback=Post() as post) if not row.message_ids:
                instead(ToChannel(destination.channel_id), post)
            case ToThread():
                post = msgspec.msgpack.decode(row.post, type=Post)
                for user_id in dict.fromkeys(destination.member_ids):
                    call = Post(_NO_PRIVATE_WAY, rows=[[inbox_button()]], ping_users=[user_id])
                    instead(ToUser(user_id, call, destination.parent_id), post)
        _finish(row, DROPPED)

    async def _park(self, session: Session, row: OutboxRow, reason: str) -> None:
        log.warning("Post %s to %s is parked: %s", row.id, row.lane, reason)
        waiting = await _parked_rows(session, row.campaign_id)
        told = any((other.lane, other.failure) == (row.lane, reason) for other in waiting)
        row.status, row.failure = PARKED, reason
        if self._on_parked is None or told or row.is_notice:
            return
        session.info[_TELLING] = True
        parked, post_id = _describe(row), row.id
        try:
            async with session.begin_nested():
                await self._on_parked(session, parked)
        except Exception:
            log.exception("Nobody could be told that post %s is parked", post_id)


def _in_own_words(post: Post, campaign_id: int | None) -> Post:
    words = wording(campaign_id) if campaign_id else None
    return reworded(post, words.say) if words and not words.is_stock else post


def _finish(row: OutboxRow, status: str) -> None:
    row.status, row.sketched = status, False
    row.post = msgspec.msgpack.encode(replace(msgspec.msgpack.decode(row.post, type=Post), files=()))


def _describe(row: OutboxRow) -> Parked:
    return Parked(row.campaign_id, _destinations.decode(row.destination), row.failure)


async def _parked_rows(session: Session, campaign_id: int | None) -> Sequence[OutboxRow]:
    parked = select(OutboxRow).where(OutboxRow.status == PARKED, OutboxRow.campaign_id == campaign_id)
    return (await session.exec(parked.order_by(col(OutboxRow.id)))).all()
