"""The post that gathers players, kept up to date as they join."""

from bot.games.trektek.founding import free_starts
from bot.games.trektek.state import Nation
from bot.present.post import Card, File, Post
from bot.present.text import escape
from bot.present.trektek.bulletin import lobby_post
from bot.services.campaigns.campaign import Campaign
from bot.services.campaigns.sitting import Sitting
from data.store.tables.campaigns import LOBBY


def vacant_nations(campaign: Campaign) -> list[Nation]:
    """Nations from a scenario that wait for a player."""
    return [
        each for each in campaign.world.nations() if not each.temperament and not campaign.seat_of(each.id)
    ]


async def refresh_lobby(sitting: Sitting, picture: File | None = None, *, first: bool = False) -> None:
    row, key = sitting.row, f"lobby:{sitting.row.id}"
    roster = [
        (nation, seat.user_id if (seat := sitting.seat_of(nation.id)) else None)
        for nation in sitting.world.nations()
    ]
    places = len(free_starts(sitting.world)) if row.status == LOBBY else None
    post = lobby_post(roster, vacant_nations(sitting), places, sitting.staff_ids(), sitting.head)
    # A restart in the middle of creating a campaign leaves a lobby with no post to revise.
    if not first and (await sitting.outbox.revise(sitting.session, key, post) or row.status != LOBBY):
        return
    cards = [Card(image=picture.name)] if picture else []
    sitting.announce(
        Post(f"# 🏰 {escape(row.name)}\nA campaign of Trektek.", cards, [picture] if picture else [])
    )
    sitting.announce(post, key=key)
