"""Posts on their way to Discord, and the private threads that were opened for them."""

from datetime import datetime

from sqlalchemy import JSON, BigInteger, Index
from sqlmodel import Field, SQLModel

PENDING = "pending"
SENT = "sent"
PARKED = "parked"
DROPPED = "dropped"


class OutboxRow(SQLModel, table=True):
    __tablename__ = "outbox"
    __table_args__ = (Index(None, "status", "lane"),)

    id: int | None = Field(default=None, primary_key=True)
    campaign_id: int | None = Field(default=None, index=True)
    # The server whose data this is, for a post of no campaign. `guild_id` is where a post landed.
    server_id: int | None = Field(default=None, sa_type=BigInteger)
    key: str | None = Field(default=None, index=True)
    # Posts in one lane are sent in the order of their IDs.
    lane: str
    destination: bytes
    post: bytes
    # One of its pictures is still to be drawn.
    sketched: bool = Field(default=False, sa_column_kwargs={"server_default": "0"})
    revision: int = 0
    nonce: str
    created_at: datetime
    # A notice about a parked post must not cause another notice if it is parked too.
    is_notice: bool = False

    status: str = PENDING
    # The process that is sending it.
    claimed_by: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    attempts: int = 0
    not_before: datetime
    failure: str = ""
    pages_done: int = 0
    # Set while a send is under way: if it is still set later, the page may or may not have arrived.
    in_doubt: bool = False
    # That page's number and words, since the post may be revised before anyone has looked for it.
    doubted: bytes | None = None

    guild_id: int | None = Field(default=None, sa_type=BigInteger)
    channel_id: int | None = Field(default=None, sa_type=BigInteger, index=True)
    message_ids: list[int] = Field(default_factory=list, sa_type=JSON)
    last_message_id: int | None = Field(default=None, sa_type=BigInteger)


class ThreadRow(SQLModel, table=True):
    __tablename__ = "private_thread"

    key: str = Field(primary_key=True)
    campaign_id: int | None = Field(default=None, index=True)
    thread_id: int = Field(sa_type=BigInteger, index=True)
    member_ids: list[int] = Field(default_factory=list, sa_type=JSON)
