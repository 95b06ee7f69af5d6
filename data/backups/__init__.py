"""Backups. One is a SQLite file whatever the database is, so it can be restored to either kind."""
