"""Where a campaign stood before each rollback, so that it can be undone."""

from sqlmodel import Field, SQLModel

from data.store.tables.campaigns import NEVER_REUSE_IDS


class RollbackRow(SQLModel, table=True):
    __tablename__ = "turn_rollback"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(default=None, primary_key=True)
    campaign_id: int = Field(foreign_key="campaign.id", ondelete="CASCADE", index=True)
    left_id: int = Field(foreign_key="snapshot.id", ondelete="CASCADE")
    # Whether that turn had been resolved, and was waiting for the GM to publish it.
    in_review: bool = False
