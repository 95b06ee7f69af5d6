"""Finding stored posts by their keys. Of several with one key, the newest counts."""

from collections.abc import Collection

from sqlalchemy import bindparam
from sqlmodel import col, func, select

from data.store.database import Session
from data.store.tables.outbox import OutboxRow

_KEYED = select(OutboxRow).filter_by(key=bindparam("key")).order_by(col(OutboxRow.id).desc()).limit(1)
_KEYED_LOCKED = _KEYED.with_for_update().execution_options(populate_existing=True)


async def newest_with(session: Session, key: str, *, lock: bool = False) -> OutboxRow | None:
    return (await session.exec(_KEYED_LOCKED if lock else _KEYED, params={"key": key})).first()


async def newest_of_each(session: Session, keys: Collection[str]) -> dict[str, OutboxRow]:
    """They are locked."""
    if not keys:
        return {}
    newest = select(func.max(OutboxRow.id)).where(col(OutboxRow.key).in_(list(keys))).group_by(OutboxRow.key)
    query = select(OutboxRow).where(col(OutboxRow.id).in_(newest.correlate(None))).order_by(col(OutboxRow.id))
    rows = await session.exec(query.with_for_update().execution_options(populate_existing=True))
    return {row.key: row for row in rows if row.key}
