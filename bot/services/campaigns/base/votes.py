"""The count of a vote to end the campaign, and the post that shows it (TREK-132)."""

from bot.games.trektek.model.state import Vote
from bot.games.trektek.rules.story.voting import Count, count_votes
from bot.present.campaign.endings import vote_post
from bot.services.campaigns.base.campaign import Campaign
from bot.services.campaigns.base.locked_campaign import LockedCampaign


def vote_key(campaign: Campaign) -> str:
    return f"vote:{campaign.row.id}"


def count_of(campaign: Campaign, vote: Vote) -> Count:
    players = [seat.nation_id for seat in campaign.players()]
    present = [seat.nation_id for seat in campaign.awaited()]
    return count_votes(campaign.book, vote, players, present)


async def show_count(campaign: LockedCampaign, verdict: str = "") -> None:
    """Bring the post of any open vote up to date."""
    if vote := campaign.world.state.vote:
        post = vote_post(campaign.world, vote, count_of(campaign, vote), campaign.head, verdict)
        await campaign.outbox.revise(campaign.session, vote_key(campaign), post)


async def clear_ballot(campaign: LockedCampaign, nation: str) -> None:
    """Call it once the nation has a new player, who casts their own."""
    if (vote := campaign.world.state.vote) and nation in vote.ballots:
        ballots = {id_: to_end for id_, to_end in vote.ballots.items() if id_ != nation}
        campaign.edit().state.vote = Vote(began=vote.began, ballots=ballots)
    await show_count(campaign)
