"""Carrying one post to Discord, page by page, so that it can stop anywhere and resume."""

from contextlib import suppress

import msgspec
from sqlmodel import col, delete, func, select, update

from bot.present.paging import paginate
from bot.present.post import Post
from bot.services.sending import (
    ChannelGone,
    Destination,
    MessageGone,
    Sender,
    Sent,
    ToChannel,
    ToThread,
    ToUser,
    Undeliverable,
)
from data.store.database import Database
from data.store.tables.outbox import OutboxRow, ThreadRow


class NoThread(Undeliverable):
    """The private thread could not be made."""


class Courier:
    """Holds no transaction while it waits for Discord, and so works on a detached copy of the row."""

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
        pages = paginate(msgspec.msgpack.decode(row.post, type=Post))
        for number in range(row.pages_done, len(pages)):
            if not await self._edit(channel_id, number, pages[number]):
                sent = await self._send(channel_id, number, pages[number])
                row.message_ids = [*row.message_ids[:number], sent.message_id, *row.message_ids[number + 1 :]]
                row.guild_id, row.last_message_id, row.in_doubt = sent.guild_id, sent.message_id, False
            row.pages_done = number + 1
            await self._save()
        if surplus := row.message_ids[len(pages) :]:
            for message_id in surplus:
                with suppress(MessageGone):
                    await self._sender.delete(channel_id, message_id)
            row.message_ids = row.message_ids[: len(pages)]
            await self._save()

    async def _edit(self, channel_id: int, number: int, page: Post) -> bool:
        if number >= len(self._row.message_ids):
            return False
        try:
            await self._sender.edit(channel_id, self._row.message_ids[number], page)
        except MessageGone:
            return False
        return True

    async def _send(self, channel_id: int, number: int, page: Post) -> Sent:
        row = self._row
        if row.in_doubt:
            # An earlier post may have the same words, so only what came after the last known one counts.
            newest = select(func.max(OutboxRow.last_message_id)).where(OutboxRow.channel_id == channel_id)
            async with self._db.read() as session:
                after = (await session.exec(newest)).one()
            if found := await self._sender.find(channel_id, page, after):
                return found
        row.in_doubt = True
        await self._save()
        return await self._sender.send(channel_id, page, f"{row.nonce}.{row.revision}.{number}")

    async def _save(self) -> None:
        row = self._row
        async with self._db.write() as session:
            this = update(OutboxRow).where(col(OutboxRow.id) == row.id)
            facts = {"guild_id", "channel_id", "message_ids", "last_message_id", "in_doubt"}
            await session.exec(this.values(row.model_dump(include=facts)))
            # If the post was revised meanwhile, its pages must all be gone through again.
            unrevised = this.where(col(OutboxRow.revision) == row.revision)
            await session.exec(unrevised.values(pages_done=row.pages_done))
