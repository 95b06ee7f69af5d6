"""When players could last reach the bot."""

from datetime import datetime

from sqlmodel import Field, SQLModel


class PulseRow(SQLModel, table=True):
    __tablename__ = "pulse"

    shard_count: int = Field(primary_key=True)
    shard_id: int = Field(primary_key=True)
    seen_at: datetime
