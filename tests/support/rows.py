"""A database's whole content, for comparing."""

from sqlalchemy import select

from data.store.database import Database
from data.store.tables import metadata


async def all_rows(url):
    """Each table's rows as dictionaries, in an order that is the same on every database."""
    db = Database(url)
    try:
        async with db.read() as session:
            connection = await session.connection()
            return {
                name: sorted(map(dict, (await connection.execute(select(table))).mappings()), key=repr)
                for name, table in metadata.tables.items()
            }
    finally:
        await db.close()
