"""Filling a database with campaigns, each on a server of its own."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from bot.games.trektek.model.orders import Pending
from bot.games.trektek.model.state import State
from bot.services.campaigns.base.locked_campaign import new_seed
from data.content import stock_rulebook
from data.store import snapshots
from data.store.database import Session
from data.store.tables.campaigns import GM, RUNNING, CampaignRow, ChannelRow, SeatRow, SnapshotRow, StaffRow

BY_DM = 3
"""How many of a campaign's players have their reports sent to them."""


def unlike_the_others(saved: bytes, number: int) -> State:
    """Members play it, and a few hexes and all its names are its own: no other's pictures will do for it."""
    state = State.decode(saved)
    cells = [list(row) for row in state.board.rows]
    plains = [(row, at) for row in cells for at, terrain in enumerate(row) if terrain == "."]
    for bit, (row, at) in enumerate(plains[: number.bit_length()]):
        row[at] = ".f"[number >> bit & 1]
    state.board.rows = tuple("".join(row) for row in cells)
    for settlement in state.settlements.values():
        settlement.name += f" {number}"
    for nation in state.nations.values():
        if nation.temperament:
            nation.kind, nation.temperament, nation.name = "player", None, f"{nation.name} {number}"
    return state


async def store(
    session: Session,
    state: State,
    orders: Mapping[str, Sequence[Pending]],
    place: tuple[int, int],
    users: Sequence[int],
    deadline: datetime,
) -> int:
    """`place` is a server and its channel. The first user is the GM, and the rest take the nations."""
    (guild_id, channel_id), (gm, *players) = place, users
    book, began = await snapshots.save_rulebook(session, stock_rulebook()), deadline - timedelta(weeks=1)
    row = CampaignRow(
        guild_id=guild_id,
        name="Crowd",
        created_at=began,
        status=RUNNING,
        rulebook=book,
        schedule="every 168h",
        anchor=deadline,
        deadline=deadline,
        updates_channel_id=channel_id,
        table_channel_id=channel_id,
    )
    session.add(row)
    await session.flush()
    head = SnapshotRow(
        campaign_id=row.id,
        turn=state.turn,
        created_at=began,
        seed=new_seed(),
        state=state.encode(),
        rulebook=book,
    )
    session.add(head)
    session.add(ChannelRow(channel_id=channel_id, campaign_id=row.id))
    session.add(StaffRow(campaign_id=row.id, user_id=gm, role=GM))
    await session.flush()
    row.head_id = head.id
    nations = [nation.id for nation in state.nations.values() if nation.kind == "player"]
    for position, (user, nation) in enumerate(zip(players, nations, strict=True)):
        seat = SeatRow(campaign_id=row.id, user_id=user, nation_id=nation, reports_by_dm=position < BY_DM)
        seat.last_played = state.turn  # Or all would be taken for absent, and handed to the caretaker.
        session.add(seat)
    for nation, given in orders.items():
        await snapshots.save_orders(session, head.id, nation, given)
    return row.id
