"""Add the level of a seat."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    with op.batch_alter_table("match_seat", schema=None) as batch_op:
        batch_op.add_column(sa.Column("level", sa.String(), server_default="normal", nullable=False))
