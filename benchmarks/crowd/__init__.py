"""Two hundred campaigns that fall due in the same minute, among a thousand that are stored."""

import multiprocessing

import msgspec

from benchmarks.crowd.rush import DUE, LATENCY, RATE, STORED, run
from benchmarks.measuring import Ratio, Section
from benchmarks.trektek.position import describe, mid_game
from bot.ai.trektek import play_turn


def measure() -> Section:
    world, _ = mid_game()
    orders = {nation.id: play_turn(world, nation.id).orders for nation in world.nations()}
    # In a process of its own, whose memory holds nothing of the other benchmarks.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        rush = pool.apply(run, (world.state.encode(), msgspec.json.encode(orders)))
    ratios = [
        Ratio("Seconds until every update is committed", rush.committed, 60, at_most=1),
        Ratio("Seconds until every public post is sent", rush.posted, 120, at_most=1),
        Ratio("The slowest command meanwhile, in ms", max(rush.commands.wall), 1000, at_most=1),
        Ratio("The process's peak memory, in MB", rush.megabytes, 300, at_most=1),
    ]
    setting = (
        f"{DUE} of {STORED:,} stored campaigns fall due at once, in one process. Each has {describe(world)} "
        f"Discord takes {RATE} requests a second, and answers each after {1000 * LATENCY:.0f} ms."
    )
    note = (
        f"The DMs were all sent after {rush.delivered:.0f} s. There were {rush.requests:,} requests in all."
    )
    return Section("A crowd", setting, [rush.commands], [note], ratios)
