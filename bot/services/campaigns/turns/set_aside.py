"""What was handed in for the turns that rollbacks have left. It is read from their snapshots, which stay."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sqlmodel import col, select

from bot.games.trektek.model.orders import PlaceBid, Propose, Reply
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.state import State
from bot.games.trektek.model.world import World
from bot.games.trektek.planning.reissuing import Given, as_given
from bot.present.trektek.reports.public_posts import Story
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.stories import stories_of
from data.store import immediate_orders, snapshots
from data.store.tables.campaigns import SnapshotRow
from data.store.tables.rollbacks import RollbackRow


@dataclass(frozen=True)
class DiscardedTurn:
    """One playing of a turn, which a rollback has left."""

    snapshot: int
    led_by: str
    """The hash of the seed of the update before it."""
    ready: list[str]


@dataclass
class HandedIn:
    """What one nation handed in for a turn. The GM's story is that of the nation ""."""

    snapshot: int
    turn: int
    given: list[Given] = field(default_factory=list)
    stories: list[Story] = field(default_factory=list)

    @property
    def words(self) -> list[str]:
        return [*(each.order.text for each in self.given), *(each.text for each in self.stories)]


@dataclass(frozen=True)
class _Saved:
    """What a snapshot holds of people's orders, not yet decoded."""

    state: bytes
    at_once: list[str]
    pending: snapshots.SavedOrders


async def discarded_turns(campaign: Campaign, turn: int) -> list[DiscardedTurn]:
    """The latest to be left comes first."""
    session, id_ = campaign.session, campaign.row.id
    latest_first = select(RollbackRow).filter_by(campaign_id=id_).order_by(col(RollbackRow.id).desc())
    rollbacks = (await session.exec(latest_first)).all()
    if not rollbacks:
        return []
    query = select(SnapshotRow.id, SnapshotRow.parent_id, SnapshotRow.turn, SnapshotRow.fingerprint)
    rows = {row[0]: row for row in await session.exec(query.where(SnapshotRow.campaign_id == id_))}
    found: dict[int, DiscardedTurn] = {}
    for rollback in rollbacks:
        at, parent, number, _ = rows[rollback.left_id]
        while parent and number > turn:
            at, parent, number, _ = rows[parent]
        if number == turn and at not in found:
            ready = rollback.ready.split() if at == rollback.left_id else []
            found[at] = DiscardedTurn(at, rows[parent][3] if parent else "", ready)
    return list(found.values())


async def turn_to_resume(campaign: Campaign, resolved: SnapshotRow) -> DiscardedTurn | None:
    """The next turn as it was left, if the update of `resolved` is that one's own, run again."""
    playings = await discarded_turns(campaign, resolved.turn + 1)
    return playings[0] if playings and playings[0].led_by == resolved.fingerprint else None


async def given_in(campaign: Campaign, snapshot_id: int) -> list[Given]:
    """People's orders, in an order in which they can be given again: those at once, bids, and the rest."""
    (given,) = await _given_in_each(campaign, [snapshot_id])
    return given


async def _given_in_each(campaign: Campaign, snapshot_ids: Sequence[int]) -> list[list[Given]]:
    session = campaign.session
    saved = [
        _Saved(
            await snapshots.state_of(session, id_),
            await immediate_orders.given_in(session, id_),
            await snapshots.saved_orders(session, id_),
        )
        for id_ in snapshot_ids
    ]
    return await campaign.apart(_decoded, campaign.book, saved) if saved else []


def _decoded(book: Rulebook, saved: Sequence[_Saved]) -> list[list[Given]]:
    return [_given(book, each) for each in saved]


def _given(book: Rulebook, saved: _Saved) -> list[Given]:
    world, pending = World(State.decode(saved.state), book), snapshots.decode_orders(saved.pending)
    given = [
        *map(Given.decode, saved.at_once),
        *_bids(world),
        *(as_given(world, nation, order) for nation, orders in pending.items() for order in orders),
    ]
    people = {id_ for id_, nation in world.state.nations.items() if not nation.temperament}
    return [each for each in given if each.nation in people or is_gms_answer(world, each)]


def is_gms_answer(world: World, given: Given) -> bool:
    """Whether it accepts, declines or counters an offer for a computer nation (TREK-125)."""
    nation = world.state.nations.get(given.nation)
    return nation is not None and nation.gm_negotiates and isinstance(given.order, Reply | Propose)


def _bids(world: World) -> Iterator[Given]:
    for lot in world.state.lots.values():
        for bid in lot.bids:
            order = PlaceBid(text=f"Bid {bid.amount} on {lot.name}", lot=lot.id, amount=bid.amount)
            yield as_given(world, bid.nation, order)


async def work_in(campaign: Campaign, snapshot_id: int, turn: int) -> dict[str, HandedIn]:
    """By nation, for those that handed anything in."""
    return await _by_nation(campaign, snapshot_id, turn, await given_in(campaign, snapshot_id))


async def _by_nation(
    campaign: Campaign, snapshot_id: int, turn: int, orders: list[Given]
) -> dict[str, HandedIn]:
    work: dict[str, HandedIn] = {}
    for given in orders:
        work.setdefault(given.nation, HandedIn(snapshot_id, turn)).given.append(given)
    for story in await stories_of(campaign, snapshot_id):
        work.setdefault(story.nation, HandedIn(snapshot_id, turn)).stories.append(story)
    return work


async def latest_work(campaign: Campaign, turn: int) -> dict[str, HandedIn]:
    """Each nation's, from the last playing of the turn in which it handed anything in."""
    work: dict[str, HandedIn] = {}
    played = [playing.snapshot for playing in await discarded_turns(campaign, turn)]
    for id_, given in zip(played, await _given_in_each(campaign, played), strict=True):
        work = await _by_nation(campaign, id_, turn, given) | work
    return work
