"""What waits for a person's decision, and what has been said about it."""

from sqlalchemy import BigInteger, Index
from sqlmodel import Field, SQLModel

from data.store.tables.campaigns import NEVER_REUSE_IDS


class MatterRow(SQLModel, table=True):
    __tablename__ = "matter"
    __table_args__ = (Index(None, "campaign_id", "verdict"), NEVER_REUSE_IDS)

    id: int = Field(default=None, primary_key=True)
    campaign_id: int = Field(foreign_key="campaign.id", ondelete="CASCADE")
    snapshot_id: int
    turn: int
    # Empty for a late joiner, who has no nation yet.
    nation_id: str
    user_id: int = Field(sa_type=BigInteger)
    title: str
    details: bytes
    # Buttons carry it, and each act that must not happen twice raises it.
    step: int = 0
    players_move: bool = False
    # How it ended; empty while it is open.
    verdict: str = ""
    # Where its card was last posted, and for whom.
    thread_key: str = ""
    readers: str = ""


class RemarkRow(SQLModel, table=True):
    """Kept so that a matter can be followed where there are no threads."""

    __tablename__ = "remark"

    id: int = Field(default=None, primary_key=True)
    matter_id: int = Field(foreign_key="matter.id", ondelete="CASCADE", index=True)
    markdown: str
