"""The bot's removal from a server, and its return. No one can play meanwhile, so no clock may run."""

from sqlmodel import col, select

from bot.present.post import Post
from bot.present.text import escape
from bot.services.campaigns.repairs import live_on, pause_for
from bot.services.campaigns.store import Campaigns
from bot.services.matches.posting import wind_clock
from bot.services.matches.store import Matches
from bot.services.redirects import bound_for, redirect
from data.store.database import Session
from data.store.tables.factions import WarRow
from data.store.tables.matches import OVER, PLAYING, MatchRow
from data.store.tables.outbox import OutboxRow


async def _live_matches(session: Session, guild_id: int) -> list[MatchRow]:
    return list(
        await session.exec(select(MatchRow).where(MatchRow.guild_id == guild_id, MatchRow.status != OVER))
    )


async def removed(campaigns: Campaigns, matches: Matches, guild_id: int) -> None:
    async with campaigns.db.read() as session:
        rows, fought = await live_on(session, guild_id), await _live_matches(session, guild_id)
    for row in rows:
        async with campaigns.write(row.id) as sitting:
            if pause_for(sitting, "The bot was removed from the server"):
                # This is parked until the bot is back.
                text = (
                    f"⏸️ The bot was removed from this server, so **{escape(row.name)}** was paused. Every "
                    "order stands. A GM checks it over with `/campaign repair`, and then `/campaign resume`."
                )
                sitting.announce(Post(text, ping_users=sitting.staff_ids()))
    for each in fought:
        async with matches.write(None, each.id) as match:
            match.row.due_at = match.row.remind_at = match.row.ends_at = None


async def returned(campaigns: Campaigns, matches: Matches, guild_id: int) -> None:
    """Send what was parked, and give each awaited move, and each timed match, its whole time again."""
    async with campaigns.db.read() as session:
        rows, fought = await live_on(session, guild_id), await _live_matches(session, guild_id)
        fronts = set(await session.exec(select(WarRow.channel_id).where(WarRow.guild_id == guild_id)))
    for each in fought:
        async with matches.write(None, each.id) as match:
            if match.row.status == PLAYING and match.row.due_at is None:
                wind_clock(match)
    places = map(bound_for, fronts | {each.channel_id for each in fought})
    for posts in (*places, *(col(OutboxRow.campaign_id) == row.id for row in rows)):
        async with campaigns.db.write() as session:
            await redirect(campaigns.outbox, session, posts, {}, campaigns.clock.now())
