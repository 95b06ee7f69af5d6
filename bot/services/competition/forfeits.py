"""Losing a tournament's match without playing it out: by the clock, or by leaving."""

import zlib

from sqlmodel import col, select

from bot.games.competition.tournament import FORFEIT_AFTER
from bot.games.tactics.library import SIDE_NAMES
from bot.present.common.post import Post
from bot.present.common.text import bold
from bot.present.competition import tournament as posts
from bot.services.common.caller import Caller
from bot.services.common.off_lock import repeatable
from bot.services.competition import store
from bot.services.competition.records import server_of
from bot.services.competition.store import LoadedTournament
from bot.services.matches.advancing import advance_within
from bot.services.matches.clocks import out_of_time
from bot.services.matches.saving import call_off
from bot.services.matches.store import Match, Matches
from data.store.tables.matches import COMPUTER, PLAYING, MatchRow, PlyRow
from data.store.tables.tournaments import LIVE, SIGNING_UP, UNDER_WAY, EntrantRow, PairingRow, TournamentRow

RED, BLUE = SIDE_NAMES[:2]


async def leave(matches: Matches, caller: Caller, tournament_id: int, *, sure: bool) -> Post | str:
    """Once it has started, this forfeits every match that is left, and so is asked about first."""
    async with store.write(matches, server_of(caller), tournament_id) as loaded:
        entrant, name = loaded.own_entry(caller), bold(loaded.row.name)
        if loaded.row.status == SIGNING_UP:
            loaded.entrants.remove(entrant)
            await loaded.session.delete(entrant)
            await loaded.revise("sign-up", posts.sign_up_post(loaded.view))
        elif sure:
            entrant.withdrawn = True
        else:
            question = (
                f"Leave {name}? You forfeit every match that you have not finished, and cannot come back."
            )
            return posts.question_post(loaded.view, question, "leave")
    await enforce(matches, loaded.row.guild_id, tournament_id)
    return f"You have left {name}."


async def entered_by(matches: Matches, member: Caller) -> list[TournamentRow]:
    """The live tournaments that the member has not left."""
    own = select(TournamentRow).join(EntrantRow).filter_by(user_id=member.user_id, withdrawn=False)
    live = own.where(TournamentRow.guild_id == member.guild_id, col(TournamentRow.status).in_(LIVE))
    async with matches.db.read() as session:
        return list(await session.exec(live))


async def enforce(matches: Matches, guild_id: int, tournament_id: int) -> None:
    """Warn each player whose time has run out, and end the matches that are forfeited."""
    async with store.read(matches, guild_id, tournament_id) as loaded:
        due = [each.id for each in loaded.undecided if await _needs_enforcing(loaded, each)]
    for pairing_id in due:
        await _enforce(matches, guild_id, tournament_id, pairing_id)


async def _needs_enforcing(loaded: LoadedTournament, pairing: PairingRow) -> bool:
    playing = select(MatchRow.id).where(MatchRow.id == pairing.match_id, MatchRow.status == PLAYING)
    if loaded.row.status != UNDER_WAY or not await loaded.session.scalar(playing):
        return False
    if loaded.seeded(pairing.red).withdrawn or loaded.seeded(pairing.blue).withdrawn:
        return True
    late = select(PlyRow.id).filter_by(match_id=pairing.match_id, user_id=COMPUTER).limit(1)
    if not await loaded.session.scalar(late):
        return False
    match = await loaded.matches.load(loaded.session, None, pairing.match_id)
    missed = await _missed(match, RED), await _missed(match, BLUE)
    return missed != (pairing.red_warnings, pairing.blue_warnings)


async def _missed(match: Match, side: str) -> int:
    """The turns and set-ups that the clock has played. Letting a reaction go by is no fault."""
    late = select(PlyRow.before).filter_by(
        match_id=match.row.id, user_id=COMPUTER, note=out_of_time(side), undone=False
    )
    rules = match.game.rules
    states = (rules.decode(zlib.decompress(before)) for before in await match.session.exec(late))
    return sum(any(it.side == side and it.kind != "react" for it in rules.pending(state)) for state in states)


async def _has_moved(match: Match, user_id: int) -> bool:
    own = select(PlyRow.id).filter_by(match_id=match.row.id, user_id=user_id)
    return await match.session.scalar(own.limit(1)) is not None


@repeatable
async def _enforce(matches: Matches, guild_id: int, tournament_id: int, pairing_id: int) -> None:
    async with store.write(matches, guild_id, tournament_id) as loaded:
        pairing = next(each for each in loaded.pairings if each.id == pairing_id)
        match = await matches.load(loaded.session, None, pairing.match_id, lock=True)
        if match.row.status != PLAYING:
            return
        players = {RED: loaded.seeded(pairing.red), BLUE: loaded.seeded(pairing.blue)}
        warned = {RED: pairing.red_warnings, BLUE: pairing.blue_warnings}
        missed = {side: await _missed(match, side) for side in players}
        pairing.red_warnings, pairing.blue_warnings = missed[RED], missed[BLUE]
        late = {side for side in players if missed[side] >= FORFEIT_AFTER}
        for side, player in players.items():
            # Someone who never came would hold up every round in the same way.
            if late and missed[side] and not await _has_moved(match, player.user_id):
                player.withdrawn = True
                loaded.send(posts.absence_post(loaded.view, player.user_id))
        if losers := [side for side, player in players.items() if side in late or player.withdrawn]:
            pairing.forfeit = True
            await _end(matches, match, losers, late)
            return
        for side, player in players.items():
            if missed[side] > warned[side]:
                match.send(posts.warning_post(player.user_id, missed[side]))


async def _end(matches: Matches, match: Match, losers: list[str], late: set[str]) -> None:
    side, resign = losers[0], match.game.rules.resign
    if losers[1:]:
        await call_off(match, "Both players forfeit this match.")
    else:
        why = f"has run out of time {FORFEIT_AFTER} times" if side in late else "has left the tournament"
        note = f"{side} {why}, and forfeits."
        await advance_within(matches, match, lambda batch: batch.play(side, COMPUTER, resign, note), note)
    match.row.revision += 1
