"""Keep the hashes of a match."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    with op.batch_alter_table("match", schema=None) as batch_op:
        batch_op.add_column(sa.Column("fingerprint", sa.String(), server_default="", nullable=False))
        batch_op.add_column(sa.Column("earlier_seeds", sa.JSON(), server_default="[]", nullable=False))
    table = sa.table("match", sa.column("id"), sa.column("seed"), sa.column("fingerprint"))
    for id_, seed in op.get_bind().execute(sa.select(table.c.id, table.c.seed)).all():
        hashed = hashlib.sha256(seed.encode()).hexdigest()
        op.execute(table.update().where(table.c.id == id_).values(fingerprint=hashed))
