"""Opening a contest: first its private thread, and once that exists, its match."""

from functools import partial

from bot.games.registry import GAMES, game_named
from bot.games.trektek.model.state import Contest, HeldBattle, Wager
from bot.present.trektek.words import contests as words
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.contests import forces
from bot.services.matches.advancing import advance_within
from bot.services.matches.collection import library_of
from bot.services.matches.lobby import hostless_row, open_match
from bot.services.matches.lobby_state import add_side, open_post
from bot.services.matches.store import Match, Matches
from data.content import stock_library
from data.store.tables.contests import ContestRow
from data.store.tables.matches import COMPUTER, MatchSeatRow


def players_of(campaign: Campaign, contest: Contest) -> list[int]:
    """Side by side. A nation that has no player is the computer's."""
    seats = map(campaign.seat_of, contest.nations)
    return [seat.user_id if seat else COMPUTER for seat in seats]


def can_open(campaign: Campaign, contest: Contest) -> bool:
    is_known = isinstance(contest, HeldBattle) or contest.offer.game in GAMES
    return is_known and not contest.is_decided and COMPUTER not in players_of(campaign, contest)


async def announce(campaign: LockedCampaign, contest: Contest) -> None:
    """Under fog the armies are a secret, and stakes always are, so only the two and the GMs are let in."""
    title = words.title(campaign.world, contest)
    thread = campaign.thread(f"match:{contest.id}:{campaign.head}", title, contest.nations)
    campaign.send(thread, words.opening(campaign.world, contest))
    campaign.session.add(
        ContestRow(campaign_id=campaign.row.id, key=contest.id, turn=campaign.turn, thread_key=thread.key)
    )


async def begin(
    matches: Matches, campaign: LockedCampaign, contest: Contest, link: ContestRow, thread_id: int
) -> None:
    session, table = campaign.session, campaign.row.table_channel_id
    game = game_named(contest.offer.game if isinstance(contest, Wager) else forces.GAME)
    title = words.title(campaign.world, contest)
    row = hostless_row(matches, game, title, campaign.row.guild_id, table, thread_id)
    row.invitation_only = True
    session.add(row)
    await session.flush()
    link.match_id, link.opened = row.id, True
    match = await matches.load(session, None, row.id)
    if isinstance(contest, Wager):
        await _open_lobby(campaign, match, players_of(campaign, contest))
    else:
        await _open_battle(matches, campaign, match, contest)


async def _open_lobby(campaign: LockedCampaign, match: Match, players: list[int]) -> None:
    match.row.clock_minutes = 60 * campaign.book.number("stakes.move_hours")
    for player in players:
        add_side(match, player)
    library = await library_of(match.session, match.row.guild_id, match.row.game)
    match.send(await open_post(match, library, players), "lobby")


async def _open_battle(matches: Matches, campaign: LockedCampaign, match: Match, battle: HeldBattle) -> None:
    names = [campaign.world.name(nation) for nation in battle.nations]
    setup = forces.setup_of(battle, names, stock_library(forces.GAME))
    match.row.map, match.row.changes = campaign.world.place(battle.at), dict(forces.SETTINGS)
    match.seats = [
        MatchSeatRow(match_id=match.row.id, side=name, user_id=player, position=position)
        for position, (name, player) in enumerate(zip(names, players_of(campaign, battle), strict=True))
    ]
    match.session.add_all(match.seats)
    await match.session.flush()
    await advance_within(matches, match, partial(open_match, setup=setup), setup)
