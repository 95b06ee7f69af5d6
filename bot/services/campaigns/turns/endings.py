"""The GM's choice of how a campaign ends (TREK-7, TREK-131), and the players' vote to end it (TREK-132)."""

from collections.abc import Sequence

from bot.games.core.refusal import Refusal
from bot.games.core.settings import SettingValue
from bot.games.trektek.model.events import AnyEvent
from bot.games.trektek.model.state import Vote
from bot.games.trektek.rules.story.season import in_finale
from bot.games.trektek.rules.story.victory import leaders
from bot.games.trektek.rules.story.voting import closes_after
from bot.games.trektek.setup.settings import tuned
from bot.present.campaign.endings import ending_post, vote_post, vote_question
from bot.present.common.post import Post
from bot.present.common.text import plain
from bot.present.trektek.words.endings import ending_words
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.locked_campaign import LockedCampaign
from bot.services.campaigns.base.store import Campaigns
from bot.services.campaigns.base.votes import count_of, show_count, vote_key
from bot.services.campaigns.turns.publishing import close_campaign, final_map
from bot.services.common.caller import Caller
from bot.services.common.off_lock import repeatable
from data.store.tables.campaigns import LOBBY

SEASON = "season"
LONGEST_FINALE = 5
"""A season's finale is its last third, up to this many turns."""


async def show(campaigns: Campaigns, caller: Caller) -> Post:
    async with campaigns.read(caller) as campaign:
        campaign.require_live()
    votes = campaign.seat in campaign.players() and campaign.book.flag("vote.enabled")
    return ending_post(
        campaign.world, campaign.head, chooses=campaign.is_gm, votes=votes and not campaign.not_started
    )


@repeatable
async def choose(campaigns: Campaigns, caller: Caller, ending: str, turns: int = 0) -> str:
    """`ending` is a victory condition, or a season of so many `turns`, of which the open one is the first."""
    async with campaigns.write(caller) as campaign:
        campaign.require_gm()
        changes: dict[str, SettingValue] = {"victory.condition": ending}
        if ending == SEASON:
            changes = {
                "victory.condition": "turn limit",
                "victory.turns": campaign.turn + turns - 1,
                "victory.finale": min(LONGEST_FINALE, -(-turns // 3)),
            }
        before = ending_words(campaign.book)
        await campaign.set_rulebook(await campaign.apart(tuned, campaign.book, changes))
        words, started = ending_words(campaign.book), campaign.row.status != LOBBY
        world = campaign.edit()
        world.state.favourites = leaders(world) if started and in_finale(world.book, campaign.turn) else []
        if words != before:
            campaign.log(f"Chose the ending. {plain(words)}")
            if started:
                campaign.announce(f"🏁 The GM has chosen the ending. {words}", ping=True)
        return f"🏁 {words}" + ("" if started else "\n`/campaign start` opens the first turn, and says so.")


async def vote(campaigns: Campaigns, caller: Caller) -> Post:
    """The vote that is open, or else the question whether to call one."""
    async with campaigns.read(caller) as campaign:
        _require_voting(campaign)
    if ballot := campaign.world.state.vote:
        return vote_post(campaign.world, ballot, count_of(campaign, ballot), campaign.head)
    alone = Vote(began=campaign.turn, ballots={_voter(campaign): True})
    return vote_question(count_of(campaign, alone), campaign.head)


async def cast(campaigns: Campaigns, caller: Caller, began: int | None, *, to_end: bool) -> str:
    """Vote in the vote that `began` in that turn. With None, call one if none is open."""
    async with campaigns.write(caller) as campaign:
        _require_voting(campaign)
        nation, state = _voter(campaign), campaign.edit().state
        if began is not None and (state.vote is None or state.vote.began != began):
            raise Refusal("That vote is over. /campaign vote calls a new one.", "TREK-132")
        is_new = state.vote is None
        state.vote = ballot = state.vote or Vote(began=campaign.turn)
        ballot.ballots[nation] = to_end
        count = count_of(campaign, ballot)
        if is_new:
            post = vote_post(campaign.world, ballot, count, campaign.head)
            campaign.announce(post, ping=True, key=vote_key(campaign))
        await _decide(campaign, ballot)
        if count.carried:
            return "🗳️ The vote is carried, and the campaign is over."
        side = "end the campaign" if to_end else "play on"
        return f"🗳️ You vote to {side}. Ending it has {len(count.ayes)} of the {count.needed} votes needed."


async def recount(campaign: LockedCampaign, _events: Sequence[AnyEvent]) -> None:
    """After an update, which may have left more players absent or out."""
    state = campaign.world.state
    if state.vote and state.winners is None:
        await _decide(campaign, state.vote)


async def _decide(campaign: LockedCampaign, ballot: Vote) -> None:
    count, verdict = count_of(campaign, ballot), ""
    is_allowed = campaign.book.flag("vote.enabled")
    if is_allowed and count.carried:
        verdict = "**Carried.** The campaign is over."
    elif not is_allowed or campaign.turn > closes_after(campaign.book, ballot):
        verdict = "**Not carried.** The campaign goes on."
    await show_count(campaign, verdict)
    if not verdict:
        return
    world = campaign.edit()
    world.state.vote = None
    if is_allowed and count.carried:
        world.state.winners = leaders(world)
        campaign.log(f"The players voted to end the campaign, by {len(count.ayes)} to {len(count.noes)}")
        await close_campaign(campaign, final_map(campaign), why="The players have voted to end it.")
    else:
        campaign.announce("🗳️ The vote to end the campaign has not been carried. Play goes on.")


def _require_voting(campaign: Campaign) -> None:
    campaign.require_started()
    if not campaign.book.flag("vote.enabled"):
        raise Refusal(
            "Only the GM can end this campaign. The setting vote.enabled lets the players vote.", "TREK-132"
        )


def _voter(campaign: Campaign) -> str:
    """A GM who acts for a nation does not cast its vote."""
    if campaign.seat is None or campaign.seat not in campaign.players():
        raise Refusal("Only those who play a nation can vote. A GM has /campaign end.", "TREK-132")
    return campaign.seat.nation_id
