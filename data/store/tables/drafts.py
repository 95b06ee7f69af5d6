"""What a user is in the middle of."""

from datetime import datetime

from sqlalchemy import BigInteger
from sqlmodel import Field, SQLModel


class DraftRow(SQLModel, table=True):
    __tablename__ = "draft"

    token: str = Field(primary_key=True)
    user_id: int = Field(sa_type=BigInteger)
    server_id: int | None = Field(default=None, sa_type=BigInteger)
    kind: str
    body: bytes
    expires_at: datetime = Field(index=True)
