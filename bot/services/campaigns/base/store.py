"""Finding, loading and locking campaigns."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any, TypeAlias

from cachetools import LRUCache
from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.games.core.refusal import Refusal
from bot.games.trektek.model.events import AnyEvent
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.state import State
from bot.games.trektek.model.world import World
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.common import off_lock
from bot.services.common.caller import Caller
from bot.services.common.clock import Clock
from bot.services.common.context import concerns
from bot.services.common.quotas import NO_QUOTAS, Quotas
from bot.services.outbox.outbox import Outbox
from data.store import map_pictures, snapshots
from data.store.batching import batched
from data.store.database import Database, Session
from data.store.tables.campaigns import CampaignRow, ChannelRow, SeatRow, SnapshotRow, StaffRow

CACHED = 32
CACHED_PICTURE_BYTES = 32 * 2**20

# Every command runs these, and building one takes half as long as running it.
_BY_SNAPSHOT = select(SnapshotRow.campaign_id).filter_by(id=bindparam("id"))
_BY_CHANNEL = select(ChannelRow.campaign_id).filter_by(channel_id=bindparam("id"))
_SEATS = select(SeatRow).filter_by(campaign_id=bindparam("id")).order_by(col(SeatRow.user_id))
_STAFF = select(StaffRow).filter_by(campaign_id=bindparam("id")).order_by(col(StaffRow.user_id))

AfterUpdate: TypeAlias = Callable[[LockedCampaign, Sequence[AnyEvent]], Awaitable[None]]
"""Runs in the transaction that publishes an update, once the new turn is the head."""


class Stale(Refusal):
    """A control from a turn that is over. `snapshot` is the present one."""

    def __init__(self, reason: str, rule: str = "", *, snapshot: int = 0) -> None:
        super().__init__(reason, rule)
        self.snapshot = snapshot


class Campaigns:
    """`who` is a caller, or for the scheduler a campaign's ID."""

    def __init__(
        self,
        db: Database,
        clock: Clock,
        outbox: Outbox,
        quotas: Quotas = NO_QUOTAS,
        after_update: Sequence[AfterUpdate] = (),
        after_custom: Sequence[Callable[[LockedCampaign], Awaitable[None]]] = (),
    ) -> None:
        self.db = db
        self.clock = clock
        self.outbox = outbox
        self.quotas = quotas
        self.after_update = after_update
        self.after_custom = after_custom
        """These end a transaction that has changed the custom actions among the orders."""
        self.before_update: Sequence[Callable[[int, int], Awaitable[None]]] = ()
        """Each gets a campaign's ID and its closed turn's, outside any transaction. It may run twice."""
        self.called_off: Callable[[Campaign], Awaitable[set[str]]] | None = None
        """Finds the custom actions that were withdrawn or refused, which an update that is run again ends."""
        self.closing = False
        """Set when the process is stopping, and should begin no further update."""
        self.resolving: list[int] = []
        """The campaigns whose updates this process is working out now."""
        self._worlds: LRUCache[int, tuple[int, World]] = LRUCache(CACHED)
        self._books: LRUCache[str, Rulebook] = LRUCache(CACHED)
        self._pictures: LRUCache[int, bytes] = LRUCache(CACHED_PICTURE_BYTES, getsizeof=len)

    @asynccontextmanager
    async def read(self, who: Caller | int) -> AsyncIterator[Campaign]:
        async with self.db.read() as session:
            yield Campaign(**await self._load(session, who, lock=False))

    @asynccontextmanager
    async def write(self, who: Caller | int) -> AsyncIterator[LockedCampaign]:
        """One transaction, under the campaign's lock. A refusal rolls it back. Never await Discord in it."""
        async with self.db.write() as session, batched(session):
            campaign = LockedCampaign(**await self._load(session, who, lock=True), outbox=self.outbox)
            yield campaign
            for hook in self.after_custom if campaign.custom_changed else ():
                await hook(campaign)
            await campaign.save()
            campaign.row.revision += 1
        off_lock.committed()
        self._remember(campaign.row, campaign.world)

    async def rulebook(self, session: Session, digest: str) -> Rulebook:
        book = self._books.get(digest) or await snapshots.load_rulebook(session, digest)
        self._books[digest] = book
        return book

    async def map_picture(self, session: Session, campaign_id: int) -> bytes:
        """Empty if it has none. A campaign's picture never changes."""
        picture = self._pictures.get(campaign_id) or await map_pictures.load(session, campaign_id)
        if picture:
            self._pictures[campaign_id] = picture
        return picture

    async def _load(self, session: Session, who: Caller | int, *, lock: bool) -> dict[str, Any]:
        campaign_id = who if isinstance(who, int) else await _campaign_id(session, who)
        concerns(campaign=campaign_id)
        row = await session.get_one(
            CampaignRow, campaign_id, with_for_update=lock or None, populate_existing=True
        )
        if isinstance(who, Caller) and who.guild_id is None:
            # What a tap in a DM leaves behind must go with the data of the campaign's server.
            concerns(guild=row.guild_id)
        revision, world = self._worlds.get(row.id, (-1, None))
        if world is None or revision != row.revision:
            state = State.decode((await snapshots.snapshot(session, row.head_id)).state)
            world = World(state, await self.rulebook(session, row.rulebook))
            self._remember(row, world)
        if isinstance(who, Caller):
            _check_origin(row, world, who)
        return {
            "session": session,
            "row": row,
            "world": world,
            "seats": list(await session.exec(_SEATS, params={"id": row.id})),
            "staff": list(await session.exec(_STAFF, params={"id": row.id})),
            "user_id": 0 if isinstance(who, int) else who.user_id,
            "map_picture": await self.map_picture(session, row.id) if world.state.board.backdrop else b"",
            "now": off_lock.drawn_once("now", self.clock.now),
        }

    def _remember(self, row: CampaignRow, world: World) -> None:
        if row.revision >= self._worlds.get(row.id, (-1, None))[0]:
            self._worlds[row.id] = row.revision, world


async def _campaign_id(session: Session, caller: Caller) -> int:
    if caller.snapshot_id is not None:
        query, id_ = _BY_SNAPSHOT, caller.snapshot_id
        missing = "That campaign is gone."
    else:
        query, id_ = _BY_CHANNEL, caller.channel_id
        missing = (
            "No campaign uses this channel. Go to your campaign's channel, or make one with /campaign create."
        )
    campaign_id = (await session.exec(query, params={"id": id_})).first()
    if campaign_id is None:
        raise Refusal(missing)
    return campaign_id


def _check_origin(row: CampaignRow, world: World, caller: Caller) -> None:
    if caller.guild_id not in (None, row.guild_id):
        raise Refusal("That belongs to a campaign on another server.")
    if caller.snapshot_id not in (None, row.head_id) and not caller.any_turn:
        raise Stale(
            f"That is from a turn that is over, so nothing was done. It is now turn {world.state.turn}.",
            snapshot=row.head_id,
        )
