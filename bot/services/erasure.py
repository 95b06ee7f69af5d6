"""Deleting all that the bot holds of one server."""

from sqlalchemy import ColumnElement, Table, delete, func, or_, select, text

from bot.games.core.names import counted, listed
from bot.games.core.refusal import Refusal
from bot.services.caller import Caller
from data.content import stock_rulebook
from data.store.database import Database, Session
from data.store.tables import metadata

_NOUNS = {
    "campaign": ("campaign", ""),
    "match": ("match", "matches"),
    "card": ("card or map", "cards or maps"),
    "team": ("saved force", ""),
    "war": ("faction war", ""),
}


def require_manager(caller: Caller) -> int:
    if caller.guild_id is None or not caller.manages_server:
        raise Refusal("Deleting a server's data takes Manage Server.")
    return caller.guild_id


def _owned(table: Table, guild_id: int) -> list[ColumnElement[bool]]:
    """The ways in which a row can name its server. A row with none goes with the row that it refers to."""
    campaigns = metadata.tables["campaign"]
    ways = [table.c[name] == guild_id for name in ("guild_id", "server_id") if name in table.c]
    if "campaign_id" in table.c:
        ways.append(table.c.campaign_id.in_(select(campaigns.c.id).where(campaigns.c.guild_id == guild_id)))
    return ways


async def holdings(db: Database, caller: Caller) -> str:
    """Such as "2 campaigns and 1 match", or nothing."""
    guild_id, found = require_manager(caller), []
    async with db.read() as session:
        for name, (noun, plural) in _NOUNS.items():
            table = metadata.tables[name]
            rows = select(func.count()).select_from(table).where(table.c.guild_id == guild_id)
            if number := await session.scalar(rows):
                found.append(counted(number, noun, plural))
    return listed(found)


async def erase(db: Database, caller: Caller) -> None:
    guild_id = require_manager(caller)
    async with db.write(server=guild_id) as session:
        connection = await session.connection()
        if db.file:
            await connection.execute(text("PRAGMA secure_delete=ON"))
        # A move that is being saved must finish first, or its posts would be left behind.
        for game in (metadata.tables["campaign"], metadata.tables["match"]):
            await connection.execute(select(game.c.id).where(game.c.guild_id == guild_id).with_for_update())
        # Campaigns go last, since posts and threads are found through them with no foreign key.
        children_first = metadata.sorted_tables[::-1]
        for table in sorted(children_first, key=lambda table: table.name == "campaign"):
            if ways := _owned(table, guild_id):
                await connection.execute(delete(table).where(or_(*ways)))
        await _drop_unused_rulebooks(session)


async def _drop_unused_rulebooks(session: Session) -> None:
    """Servers share a rulebook when theirs are the same, so none has an owner."""
    books = metadata.tables["rulebook"]
    keys = (key for table in metadata.sorted_tables for key in table.foreign_keys if key.references(books))
    unused = (books.c.digest.not_in(select(key.parent)) for key in keys)
    await session.exec(delete(books).where(books.c.digest != stock_rulebook().digest(), *unused))
