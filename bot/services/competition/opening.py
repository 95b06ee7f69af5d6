"""Opening a tournament's matches, each in a thread under its pairing's post."""

from dataclasses import replace
from functools import partial

from sqlmodel import select

from bot.games.core.refusal import Refusal
from bot.games.tactics.forces import write_force
from bot.present.common.post import Post
from bot.present.common.text import bold
from bot.present.competition import tournament as posts
from bot.services.common.caller import Caller
from bot.services.common.off_lock import repeatable
from bot.services.common.quotas import Quotas
from bot.services.competition import store
from bot.services.competition.forces import map_of, setup_for
from bot.services.competition.records import server_of
from bot.services.competition.rounds import announce_pairings, post_key
from bot.services.competition.sign_up import require_free_channel
from bot.services.competition.store import LoadedTournament, pairing_of
from bot.services.matches import lobby
from bot.services.matches.advancing import advance_within
from bot.services.matches.store import Matches, live_in
from bot.services.outbox.destinations import MessageGone, Sender, ToUser, TryLater, Undeliverable
from bot.services.outbox.notices import for_user
from data.store.tables.matches import COMPUTER, MatchSeatRow
from data.store.tables.outbox import PARKED, OutboxRow
from data.store.tables.tournaments import LIVE, UNDER_WAY, PairingRow


async def open_matches(matches: Matches, sender: Sender, guild_id: int, tournament_id: int) -> None:
    """Whatever cannot open yet is tried again at the next wake-up."""
    async with store.read(matches, guild_id, tournament_id) as loaded:
        waiting = [it for it in loaded.undecided if it.match_id is None and loaded.row.status == UNDER_WAY]
    try:
        for pairing in waiting:
            if thread_id := await _thread_for(loaded, sender, pairing):
                await _open(matches, guild_id, tournament_id, pairing.id, thread_id)
    except TryLater:
        return
    except MessageGone:
        async with store.write(matches, guild_id, tournament_id) as loaded:
            await _post_afresh(loaded)
    except (Refusal, Undeliverable) as obstacle:
        if str(obstacle) != loaded.row.obstacle:
            await _tell_of(matches, guild_id, tournament_id, str(obstacle))


def _server_quotas(loaded: LoadedTournament) -> tuple[Quotas, Caller]:
    """The matches are the server's, and no member's."""
    quotas = replace(loaded.matches.quotas, member_matches=0, member_lobbies=0, member_megabytes=0)
    return quotas, Caller(COMPUTER, loaded.row.guild_id, loaded.row.channel_id)


async def _thread_for(loaded: LoadedTournament, sender: Sender, pairing: PairingRow) -> int | None:
    """None until the pairing's post has been sent. A post has one thread, so a crash cannot make two."""
    quotas, caller = _server_quotas(loaded)
    async with loaded.matches.db.read() as session:
        await quotas.allow_match(session, caller)
        await quotas.allow_bytes(session, caller)
        keyed = select(OutboxRow).where(OutboxRow.key == loaded.key(post_key(loaded, pairing)))
        post = (await session.exec(keyed)).one()
    if post.status == PARKED:
        raise Undeliverable(post.failure)
    if not (post.channel_id and post.message_ids):
        return None
    names = " v ".join(loaded.seeded(seed).name for seed in (pairing.red, pairing.blue))
    name = f"{loaded.view.stage(pairing.round)} · {names}"
    return await sender.open_thread_under(post.channel_id, post.message_ids[0], name)


@repeatable
async def _open(matches: Matches, guild_id: int, tournament_id: int, pairing_id: int, thread_id: int) -> None:
    async with store.write(matches, guild_id, tournament_id) as loaded:
        pairing = next(each for each in loaded.pairings if each.id == pairing_id)
        if pairing.result or pairing.match_id or loaded.row.status != UNDER_WAY:
            return
        session, view, library = loaded.session, loaded.view, await loaded.library()
        if await live_in(session, thread_id):
            raise Refusal("Another match is being played in the thread of one.")
        quotas, caller = _server_quotas(loaded)
        await quotas.allow_match(session, caller)
        players = [loaded.seeded(pairing.red), loaded.seeded(pairing.blue)]
        setup = setup_for(loaded.row, library, [each.force for each in players], pairing.round)
        title = f"{view.name} · {view.stage(pairing.round)}"
        row = lobby.hostless_row(matches, view.game, title, guild_id, view.channel, thread_id)
        row.mode, row.map = view.mode, map_of(loaded.row, library)
        row.clock_minutes = loaded.row.clock_minutes
        session.add(row)
        await session.flush()
        session.add_all(
            MatchSeatRow(
                match_id=row.id,
                side=side.name,
                user_id=player.user_id,
                position=position,
                force=write_force(side.force),
            )
            for position, (side, player) in enumerate(zip(setup.sides, players, strict=True))
        )
        pairing.match_id, loaded.row.obstacle = row.id, ""
        match = await matches.load(session, None, row.id)
        match.send(posts.opening_post(view, pairing_of(pairing)))
        await advance_within(matches, match, partial(lobby.open_match, setup=setup), setup)


async def _tell_of(matches: Matches, guild_id: int, tournament_id: int, obstacle: str) -> None:
    """By DM, since the channel may be the trouble. Those who wait are told too: any of them can move it."""
    async with store.write(matches, guild_id, tournament_id) as loaded:
        told_before, loaded.row.obstacle = loaded.row.obstacle, obstacle
        if told_before:
            return
        waiting = (seed for it in loaded.undecided if it.match_id is None for seed in (it.red, it.blue))
        post = posts.obstacle_post(loaded.view, obstacle)
        for user in dict.fromkeys([loaded.row.organiser_id, *(loaded.seeded(it).user_id for it in waiting)]):
            matches.outbox.enqueue(
                loaded.session, ToUser(user), post, server_id=guild_id, notice=for_user(user)
            )


async def _post_afresh(loaded: LoadedTournament) -> None:
    loaded.row.posting += 1
    await announce_pairings(loaded)


async def move_here(matches: Matches, caller: Caller, tournament_id: int) -> str:
    """For one whose matches cannot open. Its own channel will do, once that is mended."""
    async with store.write(matches, server_of(caller), tournament_id) as loaded:
        row = loaded.row
        if not loaded.entrant(caller.user_id):
            await loaded.require_organiser(caller)
        loaded.require_live()
        if not row.obstacle:
            raise Refusal(f"Nothing holds up {row.name}, so it stays where it is.")
        others = await store.on_server(loaded.session, caller)
        require_free_channel([it for it in others if it.status in LIVE and it.id != row.id], caller)
        row.channel_id, row.obstacle = caller.channel_id, ""
        loaded.send(Post(f"{bold(row.name)} goes on here.", rows=[[loaded.view.button("Table", "show")]]))
        await _post_afresh(loaded)
        return "Its matches open here within a minute or two."
