"""An interaction takes effect once, however many processes hear it.

Its ID is stored in the same transaction as its first change, so only one process can commit one.
A request that changes nothing stores nothing, and waits for no writer.
"""

import asyncio
from datetime import datetime, timedelta
from weakref import WeakKeyDictionary

from sqlalchemy import bindparam
from sqlalchemy.exc import IntegrityError
from sqlmodel import col, delete, insert, select
from sqlmodel.ext.asyncio.session import AsyncSession

from data.store.failures import Saved, saved_so_far
from data.store.tables.interactions import InteractionRow

LIFETIME = timedelta(days=1)
"""Far longer than a process can lag behind the gateway and still be sent what it missed."""

_CLAIM = insert(InteractionRow)
_CLAIMED = select(InteractionRow.id).where(InteractionRow.id == bindparam("id"))
_served: WeakKeyDictionary[asyncio.Task[object], tuple[int, datetime]] = WeakKeyDictionary()


class HandledElsewhere(asyncio.CancelledError):
    """Another process has the interaction. As a cancellation, this ends the task past every error handler."""


def serve(interaction_id: int, now: datetime) -> None:
    """The running task's changes are made for this interaction."""
    if task := asyncio.current_task():
        _served[task] = (interaction_id, now + LIFETIME)


async def claim(session: AsyncSession) -> None:
    """Make the task's interaction its own if this transaction commits, or raise `HandledElsewhere`."""
    task = asyncio.current_task()
    if task is None or task not in _served or saved_so_far() is not Saved.NOTHING:
        return
    interaction_id, expires_at = _served[task]
    connection = await session.connection()
    try:
        await connection.execute(_CLAIM, {"id": interaction_id, "expires_at": expires_at})
    except IntegrityError:
        raise HandledElsewhere from None


async def is_claimed(session: AsyncSession, interaction_id: int) -> bool:
    connection = await session.connection()
    return await connection.scalar(_CLAIMED, {"id": interaction_id}) is not None


async def purge(session: AsyncSession, now: datetime) -> None:
    await session.exec(delete(InteractionRow).where(col(InteractionRow.expires_at) <= now))
