"""The servers that a process answers, and so whose clocks it keeps."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, true


@dataclass(frozen=True)
class Shards:
    count: int = 1
    ids: tuple[int, ...] = (0,)

    def serve(self, guild_id: Any) -> ColumnElement[bool]:
        """Whether a column of server IDs falls in these shards, by Discord's formula."""
        if len(self.ids) == self.count:
            return true()
        served: ColumnElement[bool] = (guild_id // 2**22 % self.count).in_(self.ids)
        return served


ALL_SERVERS = Shards()
