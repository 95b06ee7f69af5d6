"""The minute of the deadline, on the real bot and a simulated Discord that keeps to its rate limit."""

import asyncio
import contextvars
import itertools
import resource
import sys
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import msgspec
import simcord
from sqlmodel import col, func, select, update

from benchmarks.crowd.campaigns import BY_DM, store, unlike_the_others
from benchmarks.measuring import Row
from bot.app import WAKE_JOB
from bot.cli.demo.server import DemoServer, open_server
from bot.games.trektek.model.orders import Pending
from bot.hosting.memory import quieten_collector, share_one_heap
from bot.services.outbox.destinations import ToChannel, lane_of
from data.store.tables.campaigns import CampaignRow, SnapshotRow
from data.store.tables.outbox import PENDING, SENT, OutboxRow

DUE, STORED = 200, 1000
RATE, LATENCY = 50, 0.1
NATIONS = 12
BYSTANDERS = 40
COMMANDS: list[tuple[str, dict[str, Any]]] = [
    ("nation", {}),
    ("recruit", {"design": "Infantry"}),
    ("orders list", {}),
    ("campaign status", {}),
]


@dataclass
class Rush:
    """The times are seconds from the deadline."""

    commands: Row = field(default_factory=lambda: Row("A command in another campaign, meanwhile", 1000))
    committed: float = 0
    posted: float = 0
    delivered: float = 0
    requests: int = 0
    megabytes: float = 0


def run(state: bytes, orders: bytes, due: int = DUE, stored: int = STORED) -> Rush:
    share_one_heap()
    return asyncio.run(_rush(state, msgspec.json.decode(orders, type=dict[str, list[Pending]]), due, stored))


async def _rush(state: bytes, orders: dict[str, list[Pending]], due: int, stored: int) -> Rush:
    rush = Rush()
    async with open_server() as server:
        quieten_collector()
        server.bot.scheduler.pause_job(WAKE_JOB)
        bystanders, lanes = await _fill(server, state, orders, due, stored)
        _keep_to_the_rate(server, rush)
        _keep_no_pictures(server)
        async with server.bot.services.db.write() as session:
            first = update(CampaignRow).where(col(CampaignRow.id) <= due)
            await session.exec(first.values(deadline=datetime.now(UTC)))
        # In a context of its own, as the timer is, or simcord would wait for it after each command.
        timer = asyncio.create_task(_deadline(server, rush, lanes), context=contextvars.Context())
        for (member, channel), (command, options) in zip(
            itertools.cycle(bystanders), itertools.cycle(COMMANDS), strict=False
        ):
            if timer.done():
                break
            with rush.commands.timing():
                await member.slash(channel, command, **options)
            await asyncio.sleep(1)
        await timer
        await _check(server, due)
    rush.megabytes = _peak_bytes() / 1e6
    return rush


def _peak_bytes() -> int:
    # On Linux, `getrusage` would give the parent's peak if that were higher.
    if sys.platform == "linux":
        return 1024 * int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


async def _fill(
    server: DemoServer, state: bytes, orders: dict[str, list[Pending]], due: int, stored: int
) -> tuple[list[tuple[simcord.MemberActor, simcord.ChannelHandle]], list[str]]:
    """Store the campaigns and read each once. Returns some players elsewhere, and the public lanes."""
    env, services = server.env, server.bot.services
    later, unknown = datetime.now(UTC) + timedelta(days=3), itertools.count(1)
    bystanders, lanes = [], []
    for number in range(stored):
        # Only what the run will touch exists on the simulated Discord, whose memory is counted too.
        place, users = (next(unknown), next(unknown)), [next(unknown) for _ in range(1 + NATIONS)]
        if number < due + BYSTANDERS:
            guild = env.create_guild()
            channel = guild.create_text_channel("table")
            members = [guild.add_member(env.create_user(f"{number}.{each}")) for each in range(BY_DM)]
            place, users[1 : 1 + BY_DM] = (guild.id, channel.id), [member.id for member in members]
            if number < due:
                lanes.append(lane_of(ToChannel(channel.id)))
            else:
                bystanders.append((members[0], channel))
        async with services.db.write() as session:
            its_orders = orders if number < due else {}
            campaign = await store(session, unlike_the_others(state, number), its_orders, place, users, later)
        async with services.campaigns.read(campaign) as opened:
            opened.view()
    # The bot has been running, so its first look at every server and campaign is behind it.
    await services.wake()
    await env.settle()
    return bystanders, lanes


def _keep_to_the_rate(server: DemoServer, rush: Rush) -> None:
    """Answers to commands go another way, and Discord does not count them."""
    request, free_at = server.bot.http.request, 0.0

    async def paced(*args: Any, **options: Any) -> Any:
        nonlocal free_at
        free_at = max(free_at, time.perf_counter()) + 1 / RATE
        rush.requests += 1
        await asyncio.sleep(free_at - time.perf_counter() + LATENCY)
        return await request(*args, **options)

    server.bot.http.request = paced  # type: ignore[method-assign]


def _keep_no_pictures(server: DemoServer) -> None:
    """They are Discord's to hold, and would count as the bot's memory. So would simcord's logs."""
    backend = server.env.backend
    cdn = backend.cdn
    keep = cdn.store_attachment

    def forget(attachment_id: int, channel_id: int, name: str, _data: bytes, alt: str | None) -> Any:
        backend.http_requests.clear()
        backend.transcript.clear()
        return keep(attachment_id, channel_id, name, b"", alt)

    cdn.store_attachment = forget  # type: ignore[method-assign, assignment]


async def _deadline(server: DemoServer, rush: Rush, lanes: list[str]) -> None:
    services, began = server.bot.services, time.perf_counter()

    async def until_none(*wanted: Any) -> float:
        waiting = select(func.count()).where(OutboxRow.status == PENDING, *wanted)
        while True:
            async with services.db.read() as session:
                if not (await session.exec(waiting)).one():
                    return time.perf_counter() - began
            await asyncio.sleep(1)

    await services.wake()
    rush.committed = time.perf_counter() - began
    rush.posted = await until_none(col(OutboxRow.lane).in_(lanes))
    rush.delivered = await until_none()


async def _check(server: DemoServer, due: int) -> None:
    async with server.bot.services.db.read() as session:
        updates = (await session.exec(select(func.count()).where(col(SnapshotRow.by_timer)))).one()
        unsent = (await session.exec(select(func.count()).where(OutboxRow.status != SENT))).one()
    if (updates, unsent) != (due, 0):
        raise RuntimeError(f"{updates} of {due} updates ran, and {unsent} posts were not sent.")
