"""Leaving a nation with the computer while its player is away, and taking it back."""

import asyncio

from bot.games.core.refusal import Refusal
from bot.games.trektek.state import Nation
from bot.present.post import Post
from bot.present.trektek.caretaker import away_post, back_post
from bot.present.trektek.wording import bold
from bot.services.caller import Caller
from bot.services.campaigns import orders
from bot.services.campaigns.computer import caretakers_orders
from bot.services.campaigns.deadlines import close_if_all_ready, waits_for_all
from bot.services.campaigns.sitting import Sitting
from bot.services.campaigns.store import Campaigns
from data.store import snapshots
from data.store.tables.campaigns import SeatRow


async def go_away(campaigns: Campaigns, caller: Caller) -> tuple[Post, int | None]:
    """Returns the campaign's ID too if only this nation was awaited, and its update is now due."""
    async with campaigns.write(caller) as sitting:
        nation, seat = _held_by_a_player(sitting)
        if nation.away:
            raise Refusal(f"The caretaker holds {nation.name} already. /orders back takes it back.")
        pending, world = (await orders.plan_in_play(sitting)).orders, sitting.edit()
        world.state.nations[nation.id].away = True
        if not (done := seat.ready_in == sitting.head):
            given = await asyncio.to_thread(caretakers_orders, world, nation.id, pending)
            await snapshots.save_orders(sitting.session, sitting.head, nation.id, given)
        await orders.record(sitting, "Leave the nation with the caretaker")
        news = f"🏖️ The player of {bold(nation.name)} is away, and the caretaker holds it."
        if waits_for_all(sitting.row) and not sitting.awaited():
            news += " Every player is now away, so each turn waits for `/gm update`."
        sitting.tell_gms(news)
        post = away_post(await orders.desk_of(sitting), done=done)
        due = close_if_all_ready(sitting)
        return post, sitting.row.id if due else None


async def come_back(campaigns: Campaigns, caller: Caller) -> Post:
    async with campaigns.write(caller) as sitting:
        nation, _ = _held_by_a_player(sitting)
        if not nation.away:
            raise Refusal(f"No caretaker holds {nation.name}. /orders away leaves it with one.")
        sitting.edit().state.nations[nation.id].away = False
        await orders.record(sitting, "Take the nation back from the caretaker")
        sitting.tell_gms(f"👋 The player of {bold(nation.name)} is back.")
        return back_post(await orders.desk_of(sitting))


def _held_by_a_player(sitting: Sitting) -> tuple[Nation, SeatRow]:
    nation = sitting.nation()
    sitting.require_started()
    sitting.require_time_left()
    seat = sitting.seat_of(nation.id)
    if seat is None:
        raise Refusal(f"{nation.name} has no player. /gm substitute hands it to one, or to the computer.")
    return nation, seat
