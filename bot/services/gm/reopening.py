"""Opening again the turn that a rollback has gone back to."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.games.core.dice import SeededDice
from bot.games.trektek.model.events import AnyEvent
from bot.games.trektek.model.orders import encode_order
from bot.games.trektek.model.world import World
from bot.games.trektek.planning.plan import PlannedOrder
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.games.trektek.rules.trade.auctions import open_lots
from bot.present.common.post import Post
from bot.present.trektek.words.controls import my_turn
from bot.present.trektek.words.wording import lines
from bot.services.campaigns.base.computer import ComputerTurns
from bot.services.campaigns.base.gm_notices import failing_orders, failure_lines
from bot.services.campaigns.base.locked_campaign import LockedCampaign, SavedWorld
from bot.services.campaigns.turns.lifecycle import file_computers
from bot.services.gm.timeline import Restored
from data.store import snapshots


@dataclass(frozen=True)
class Reopened:
    world: World
    state: bytes
    lots: list[AnyEvent]
    """Of drawing them, if the end had left none."""
    computer: ComputerTurns
    failing: dict[str, list[PlannedOrder]]


async def work_out(campaign: LockedCampaign, then: Restored, orders: snapshots.SavedOrders) -> Reopened:
    """Orders that were given come back as they were. The computer gives those that it still owes."""
    saved = SavedWorld(then.state, campaign.row.rulebook, campaign.book)
    seated = [seat.nation_id for seat in campaign.seats]
    return await campaign.apart(_reopened, saved, orders, seated, campaign.throwaway_seed(), then.was_over)


def _reopened(
    saved: SavedWorld, orders: snapshots.SavedOrders, seated: Collection[str], seed: str, was_over: bool
) -> Reopened:
    world = saved.open()
    turn = TurnInProgress(world, SeededDice(seed), {})
    if was_over and not world.state.lots:
        open_lots(turn)
        turn.changed()
    computer = ComputerTurns(world, [nation.id for nation in world.nations() if nation.id not in orders])
    given = {**orders, **{id_: list(map(encode_order, each)) for id_, each in computer.orders.items()}}
    failing = failing_orders(world, {id_: each for id_, each in given.items() if each and id_ in seated})
    return Reopened(world, world.state.encode(), turn.events, computer, failing)


async def announce(campaign: LockedCampaign, reopened: Reopened) -> None:
    """Call it once its world is the head's."""
    campaign.note(reopened.lots)
    await file_computers(campaign, reopened.computer)
    for nation, steps in reopened.failing.items():
        if steps:
            text = lines(
                f"⏪ Your orders for turn {campaign.turn} are back, but these would fail:",
                *failure_lines(steps),
            )
            campaign.whisper(nation, Post(text, rows=[[my_turn(campaign.head)]]))
