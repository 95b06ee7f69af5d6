"""Alembic's entry point. The bot hands it a connection; the `alembic` command uses DATABASE_URL."""

import asyncio
import os
from typing import Literal

from alembic import context
from sqlalchemy import Connection, TypeDecorator

from data.migrations.runner import run_migrations
from data.store.database import Database
from data.store.tables import metadata


def _render(kind: str, item: object, _context: object) -> str | Literal[False]:
    """Write plain SQLAlchemy types, so that old migrations do not depend on SQLModel's internals."""
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl!r}"
    return False


def _migrate(connection: Connection) -> None:
    context.configure(connection, target_metadata=metadata, render_as_batch=True, render_item=_render)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    _migrate(given)
else:
    database = Database(os.environ.get("DATABASE_URL") or "sqlite:///warpost.db")
    asyncio.run(run_migrations(database.url, _migrate))
