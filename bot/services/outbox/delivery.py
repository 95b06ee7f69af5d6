"""Carrying one post to Discord, page by page, so that it can stop anywhere and resume."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace
from sqlmodel import col, delete, func, select

from bot.present.common.paging import is_short, paginate
from bot.present.common.post import Post
from bot.services.outbox.destinations import (
    ChannelGone,
    Destination,
    MessageGone,
    Sender,
    Sent,
    ToChannel,
    ToThread,
    ToUser,
    Undeliverable,
    UnderPost,
)
from bot.services.outbox.keyed import newest_with
from data.store.database import Database, Session
from data.store.tables.outbox import PARKED, OutboxRow, ThreadRow


class NoThread(Undeliverable):
    """The thread could not be made."""


class Delivery:
    """Holds no transaction while it waits for Discord, and so works on a detached copy of the row.

    It saves its progress before each send, the one step that cannot safely be done twice. Call `save` when
    it has stopped, however it did.
    """

    def __init__(self, db: Database, sender: Sender, row: OutboxRow) -> None:
        self._db = db
        self._sender = sender
        self._row = row

    async def deliver(self, destination: Destination) -> None:
        match destination:
            case ToChannel():
                await self._put_pages(destination.channel_id)
            case ToUser():
                await self._put_pages(await self._sender.open_dm(destination.user_id))
            case ToThread():
                try:
                    await self._put_pages(await self._thread(destination))
                except ChannelGone:
                    async with self._db.write() as session:
                        await session.exec(delete(ThreadRow).where(col(ThreadRow.key) == destination.key))
                    await self._put_pages(await self._thread(destination))
            case UnderPost():
                await self._put_under(destination)

    async def _put_under(self, wanted: UnderPost) -> None:
        row = self._row
        if row.channel_id and row.message_ids:
            with suppress(ChannelGone):
                await self._put_pages(row.channel_id)
                return
        thread_id = await self._thread_under(wanted)
        # A restored backup doubts a post before it knows the post's thread.
        row.channel_id = row.channel_id or thread_id
        await self._put_pages(thread_id)

    async def _thread_under(self, wanted: UnderPost) -> int:
        """The two posts share a lane, so the one above has been sent, or else is parked and is waited for."""
        async with self._db.read() as session:
            above = await newest_with(session, wanted.key)
        if above and above.status == PARKED:
            raise Undeliverable(above.failure)
        if not (above and above.channel_id and above.message_ids):
            raise NoThread("There is no post to put the thread under.")
        try:
            return await self._sender.open_thread_under(above.channel_id, above.message_ids[-1], wanted.name)
        except Undeliverable as failure:
            raise NoThread(str(failure)) from failure

    async def _thread(self, wanted: ToThread) -> int:
        async with self._db.read() as session:
            thread = await session.get(ThreadRow, wanted.key)
        if thread is None:
            try:
                thread_id = await self._sender.open_thread(wanted.parent_id, wanted.name)
            except Undeliverable as failure:
                raise NoThread(str(failure)) from failure
            thread = ThreadRow(key=wanted.key, campaign_id=self._row.campaign_id, thread_id=thread_id)
            async with self._db.write() as session:
                session.add(thread)
        missing = [user for user in dict.fromkeys(wanted.member_ids) if user not in thread.member_ids]
        if added := [user for user in missing if await self._sender.add_member(thread.thread_id, user)]:
            thread.member_ids = [*thread.member_ids, *added]
            async with self._db.write() as session:
                session.add(thread)
        return thread.thread_id

    async def _put_pages(self, channel_id: int) -> None:
        row = self._row
        if row.channel_id != channel_id:
            row.channel_id, row.message_ids, row.pages_done, row.in_doubt = channel_id, [], 0, False
        post = msgspec.msgpack.decode(row.post, type=Post)
        post = await self._sender.with_working_pings(channel_id, post) if post.ping_roles else post
        pages = paginate(post) if is_short(post) else await asyncio.to_thread(paginate, post)
        if row.in_doubt:
            await self._look_for_doubted(channel_id, pages)
        for number in range(row.pages_done, len(pages)):
            if not await self._edit(channel_id, number, pages[number]):
                await self._send(channel_id, number, pages[number])
            row.pages_done = number + 1
        if surplus := row.message_ids[len(pages) :]:
            for message_id in surplus:
                with suppress(MessageGone):
                    await self._sender.delete(channel_id, message_id)
            row.message_ids = row.message_ids[: len(pages)]

    async def _edit(self, channel_id: int, number: int, page: Post) -> bool:
        if number >= len(self._row.message_ids):
            return False
        try:
            await self._sender.edit(channel_id, self._row.message_ids[number], page)
        except MessageGone:
            return False
        return True

    async def _send(self, channel_id: int, number: int, page: Post) -> None:
        row, words = self._row, replace(page, files=[replace(file, data=b"") for file in page.files])
        row.in_doubt, row.doubted = True, msgspec.msgpack.encode((number, words))
        async with self._db.write() as session:
            await self.save(session)
        self._arrived(
            number, await self._sender.send(channel_id, page, f"{row.nonce}.{row.revision}.{number}")
        )

    async def _look_for_doubted(self, channel_id: int, pages: Sequence[Post]) -> None:
        """A page that is found is then edited like any other, in case the post has changed."""
        row = self._row
        if row.doubted:
            number, page = msgspec.msgpack.decode(row.doubted, type=tuple[int, Post])
        elif row.pages_done < len(pages):
            # A restored backup doubts posts that it had not begun to send.
            number, page = row.pages_done, pages[row.pages_done]
        else:
            return
        # An earlier post may have the same words, so only what came after the last known one counts.
        newest = select(func.max(OutboxRow.last_message_id)).where(OutboxRow.channel_id == channel_id)
        async with self._db.read() as session:
            after = (await session.exec(newest)).one()
        if found := await self._sender.find(channel_id, page, after):
            self._arrived(number, found)

    def _arrived(self, number: int, sent: Sent) -> None:
        row = self._row
        row.message_ids = [*row.message_ids[:number], sent.message_id, *row.message_ids[number + 1 :]]
        row.guild_id, row.last_message_id, row.in_doubt = sent.guild_id, sent.message_id, False

    async def save(self, session: Session) -> OutboxRow | None:
        """Returns the stored row, locked, unless it has been deleted."""
        row = self._row
        stored = await session.get(OutboxRow, row.id, with_for_update=True)
        if stored:
            stored.guild_id, stored.channel_id, stored.in_doubt = row.guild_id, row.channel_id, row.in_doubt
            stored.message_ids, stored.last_message_id = row.message_ids, row.last_message_id
            stored.doubted = row.doubted if row.in_doubt else None
            # If the post was revised meanwhile, its pages must all be gone through again.
            if stored.revision == row.revision:
                stored.pages_done = row.pages_done
        return stored
