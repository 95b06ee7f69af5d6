"""A server's NSA factions, where their wars are fought, and the offers between them."""

from datetime import datetime

from sqlalchemy import JSON, BigInteger
from sqlmodel import Field, SQLModel

from data.store.tables.campaigns import FORMAT, NEVER_REUSE_IDS

ADMISSION, ALLIANCE, CHALLENGE, SWAP, TREATY = "admission", "alliance", "challenge", "swap", "treaty"


class RealmRow(SQLModel, table=True):
    __tablename__ = "realm"

    guild_id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    format: int = FORMAT
    state: bytes


class WarRow(SQLModel, table=True):
    __tablename__ = "war"

    guild_id: int = Field(primary_key=True, sa_type=BigInteger)
    war_id: int = Field(primary_key=True)
    # Where it was declared, and where its news is posted.
    channel_id: int = Field(sa_type=BigInteger)
    # The battle that is being fought.
    match_id: int | None = Field(default=None, foreign_key="match.id", index=True)


class OfferRow(SQLModel, table=True):
    """Something that waits for a leader's answer. Answering deletes it, so its buttons work once."""

    __tablename__ = "faction_offer"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(default=None, primary_key=True)
    format: int = FORMAT
    guild_id: int = Field(sa_type=BigInteger, index=True)
    kind: str
    # A faction, or for an admission, a user.
    proposer: str
    recipient: str
    war_id: int | None = None
    # A challenge's objective and map, or a swap's two Artifacts.
    terms: list[str] = Field(default_factory=list, sa_type=JSON)
    # As it was posted, in markdown.
    words: str
    created_at: datetime
