"""Queries on a campaign's turns, and the documents that they hold."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlalchemy.exc import IntegrityError
from sqlmodel import col, delete, insert, literal, select

from bot.games.core.refusal import Refusal
from bot.games.trektek.model.orders import Pending, decode_order, encode_order
from bot.games.trektek.model.rulebook import Rulebook
from data.content import stock_rulebook
from data.store.database import Session
from data.store.tables.campaigns import FORMAT, OrderRow, RulebookRow, SnapshotRow

SavedOrders = Mapping[str, Sequence[str]]
"""By nation, and not yet decoded."""

_OF_A_NATION = (OrderRow.snapshot_id == bindparam("snapshot"), OrderRow.nation_id == bindparam("nation"))
_ORDER_ROWS = select(OrderRow).where(*_OF_A_NATION).order_by(col(OrderRow.position))
_ORDER_BODIES = select(OrderRow.id, OrderRow.body).where(*_OF_A_NATION).order_by(col(OrderRow.position))


class SavedOrder(NamedTuple):
    id: int
    order: Pending


class Ancestor(NamedTuple):
    id: int
    turn: int
    seed: str


def _require_known(format_: int) -> None:
    if format_ > FORMAT:
        raise Refusal("A newer Warpost saved this campaign. Whoever hosts the bot must upgrade it.")


async def snapshot(session: Session, snapshot_id: int) -> SnapshotRow:
    row = await session.get_one(SnapshotRow, snapshot_id)
    _require_known(row.format)
    return row


async def state_of(session: Session, snapshot_id: int) -> bytes:
    """Without the turn's events and rolls, which may be larger."""
    query = select(SnapshotRow.format, SnapshotRow.state).where(SnapshotRow.id == snapshot_id)
    format_, state = (await session.exec(query)).one()
    _require_known(format_)
    return state


async def lineage(session: Session, campaign_id: int, head_id: int) -> list[Ancestor]:
    """The turns that led to the head, oldest first. Those undone by a rollback are not among them."""
    query = select(SnapshotRow.id, SnapshotRow.parent_id, SnapshotRow.turn, SnapshotRow.seed)
    rows = {row[0]: row for row in await session.exec(query.where(SnapshotRow.campaign_id == campaign_id))}
    line: list[Ancestor] = []
    at: int | None = head_id
    while at is not None:
        id_, at, turn, seed = rows[at]
        line.append(Ancestor(id_, turn, seed))
    return line[::-1]


async def load_rulebook(session: Session, digest: str) -> Rulebook:
    """A stored rulebook, with the settings that have been added since."""
    row = await session.get_one(RulebookRow, digest)
    _require_known(row.format)
    return Rulebook.decode(row.body).with_missing_settings(stock_rulebook())


async def save_rulebook(session: Session, book: Rulebook) -> str:
    digest = book.digest()
    if (await session.exec(select(RulebookRow.digest).where(RulebookRow.digest == digest))).first() is None:
        # Another server's campaign may be saving the same one.
        with suppress(IntegrityError):
            async with session.begin_nested():
                session.add(RulebookRow(digest=digest, body=book.encode()))
    return digest


async def _order_rows(session: Session, snapshot_id: int, nation: str) -> Sequence[OrderRow]:
    return (await session.exec(_ORDER_ROWS, params={"snapshot": snapshot_id, "nation": nation})).all()


async def orders_of(session: Session, snapshot_id: int, nation: str) -> list[SavedOrder]:
    rows = await session.exec(_ORDER_BODIES, params={"snapshot": snapshot_id, "nation": nation})
    return [SavedOrder(id_, decode_order(body)) for id_, body in rows]


async def all_orders(session: Session, snapshot_id: int) -> dict[str, list[Pending]]:
    return decode_orders(await saved_orders(session, snapshot_id))


async def saved_orders(session: Session, snapshot_id: int) -> SavedOrders:
    orders: dict[str, list[str]] = {}
    query = select(OrderRow.nation_id, OrderRow.body).where(OrderRow.snapshot_id == snapshot_id)
    for nation, body in (await session.exec(query.order_by(col(OrderRow.position)))).all():
        orders.setdefault(nation, []).append(body)
    return orders


async def custom_orders(session: Session, snapshot_id: int) -> dict[str, list[Pending]]:
    """The others are not read, since decoding a whole turn's orders would hold the lock too long."""
    orders: dict[str, list[Pending]] = {}
    query = select(OrderRow.nation_id, OrderRow.body).where(
        OrderRow.snapshot_id == snapshot_id, col(OrderRow.body).startswith('{"order":"custom"')
    )
    for nation, body in (await session.exec(query.order_by(col(OrderRow.position)))).all():
        orders.setdefault(nation, []).append(decode_order(body))
    return orders


def decode_orders(saved: SavedOrders) -> dict[str, list[Pending]]:
    return {nation: [decode_order(body) for body in bodies] for nation, bodies in saved.items()}


async def copy_orders(session: Session, source_id: int, snapshot_id: int) -> None:
    rows = select(literal(snapshot_id), OrderRow.nation_id, OrderRow.position, OrderRow.body)
    rows = rows.where(OrderRow.snapshot_id == source_id).order_by(col(OrderRow.id))
    await session.exec(insert(OrderRow).from_select(["snapshot_id", "nation_id", "position", "body"], rows))


async def replace_orders(session: Session, snapshot_id: int, orders: Mapping[str, Sequence[Pending]]) -> None:
    """Make these the orders of their nations, in two statements however many they are. All get new IDs."""
    theirs = (col(OrderRow.snapshot_id) == snapshot_id) & col(OrderRow.nation_id).in_(orders)
    await session.exec(delete(OrderRow).where(theirs))
    rows = [
        {"snapshot_id": snapshot_id, "nation_id": nation, "position": position, "body": encode_order(order)}
        for nation, given in orders.items()
        for position, order in enumerate(given)
    ]
    if rows:
        await session.exec(insert(OrderRow), params=rows)


async def save_orders(
    session: Session, snapshot_id: int, nation: str, orders: Sequence[Pending]
) -> list[SavedOrder]:
    """Make these the nation's orders. One that was there before keeps its ID, and so its Cancel button."""
    unclaimed = list(await _order_rows(session, snapshot_id, nation))
    rows = []
    for position, body in enumerate(map(encode_order, orders)):
        index = next((index for index, row in enumerate(unclaimed) if row.body == body), None)
        row = (
            OrderRow(snapshot_id=snapshot_id, nation_id=nation, position=0, body=body)
            if index is None
            else unclaimed.pop(index)
        )
        row.position = position
        session.add(row)
        rows.append(row)
    for row in unclaimed:
        await session.delete(row)
    await session.flush()
    return [SavedOrder(row.id, order) for row, order in zip(rows, orders, strict=True)]
