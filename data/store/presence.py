"""Which processes are alive, so that work which a dead one had claimed is free at once.

On PostgreSQL a process holds an advisory lock on a connection of its own, and the server drops the lock
when the process dies. SQLite serves one process, so nobody else's claim ever stands.
"""

import asyncio
import secrets
from typing import Any

from sqlalchemy import ColumnElement, Integer, cast, column, false, func, select, table
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

NOBODY = 0
PRESENT, MIGRATING = 0x57415250, 0x57415251
"""The first keys of Warpost's two-key advisory locks."""

_locks = table("pg_locks", *map(column, ("locktype", "database", "classid", "objid", "objsubid")))
_databases = table("pg_database", column("oid"), column("datname"))


class Presence:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine.execution_options(isolation_level="AUTOCOMMIT")
        self._connection: AsyncConnection | None = None
        self._busy = asyncio.Lock()
        self.id = 1 + secrets.randbelow(2**31 - 1) if engine.name == "postgresql" else NOBODY
        """What this process writes in the `claimed_by` of a row."""

    def held_by_another(self, claimed_by: Any) -> ColumnElement[bool]:
        if self.id == NOBODY:
            return false()
        here = select(_databases.c.oid).where(_databases.c.datname == func.current_database())
        living = select(cast(_locks.c.objid, Integer)).where(
            _locks.c.locktype == "advisory",
            _locks.c.database == here.scalar_subquery(),
            cast(_locks.c.classid, Integer) == PRESENT,
            _locks.c.objsubid == 2,
        )
        held: ColumnElement[bool] = (claimed_by != self.id) & claimed_by.in_(living)
        return held

    async def announce(self) -> None:
        """Call before claiming. It takes the lock again if the server has restarted since."""
        if self.id == NOBODY:
            return
        async with self._busy:
            if self._connection:
                try:
                    await self._connection.execute(select(1))
                except (DBAPIError, OSError):
                    await self._leave()
            if not self._connection:
                self._connection = await self._engine.connect()
                await self._connection.execute(select(func.pg_try_advisory_lock(PRESENT, self.id)))

    async def close(self) -> None:
        async with self._busy:
            await self._leave()

    async def _leave(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            # Back in the pool, it would keep its lock.
            await connection.invalidate()
            await connection.close()
