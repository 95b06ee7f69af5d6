"""Alembic migrations. `scripts/migration` writes a new one from the tables."""
