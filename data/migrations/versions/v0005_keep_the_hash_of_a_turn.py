"""Keep the hash of a turn."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    with op.batch_alter_table("snapshot", schema=None) as batch_op:
        batch_op.add_column(sa.Column("fingerprint", sa.String(), server_default="", nullable=False))
    table = sa.table("snapshot", sa.column("id"), sa.column("seed"), sa.column("fingerprint"))
    for id_, seed in op.get_bind().execute(sa.select(table.c.id, table.c.seed)).all():
        hashed = hashlib.sha256(seed.encode()).hexdigest()
        op.execute(table.update().where(table.c.id == id_).values(fingerprint=hashed))
