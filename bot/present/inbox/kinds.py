"""The kinds of matter. Each is saved with its matter, so a field that is added needs a default."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from msgspec import Struct

from bot.games.trektek.gm.inventions import Invention, tally
from bot.games.trektek.model.state import ActionRuling, CustomAction
from bot.games.trektek.model.world import World
from bot.present.common.post import Embed

RULED = "Ruled on"


class MatterKind(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    noun: ClassVar[str]
    emoji: ClassVar[str]


class Claim(MatterKind, frozen=True, tag="Claim"):
    noun = "Quest claim"
    emoji = "🏅"
    quest: str
    step: int
    task: str
    words: str = ""


class Roleplay(MatterKind, frozen=True, tag="Roleplay"):
    noun = "Roleplay"
    emoji = "🎭"
    scene: str
    reward: str
    """Markdown for what the objective has paid already."""


class Talk(MatterKind, frozen=True, tag="Talk"):
    noun = "Talks"
    emoji = "💬"
    npc: str


class Dispute(MatterKind, frozen=True, tag="Dispute"):
    noun = "Dispute"
    emoji = "⚖️"
    about: str
    rolls: Embed | None = None
    ruling: str = ""


class Action(MatterKind, frozen=True, tag="Action"):
    noun = "Action"
    emoji = "✍️"
    action: CustomAction
    target: str = ""
    turns: int = 1
    """This and the target are set before the ruling, which takes them up."""
    ruling: ActionRuling | None = None


class Applicant(MatterKind, frozen=True, tag="Applicant"):
    noun = "Late joiner"
    emoji = "🚩"
    name: str
    government: str = ""
    """Empty if they ask for a vacant nation."""
    doctrines: tuple[str, ...] = ()


class Proposal(MatterKind, frozen=True, tag="Proposal"):
    noun = "Proposal"
    emoji = "🏛️"
    invention: Invention
    ayes: tuple[int, ...] = ()
    noes: tuple[int, ...] = ()


Details: TypeAlias = Action | Claim | Roleplay | Talk | Dispute | Applicant | Proposal


@dataclass(frozen=True)
class Matter:
    """A matter as it stands, with all that is needed to show it."""

    world: World
    snapshot: int
    id: int
    step: int
    turn: int
    nation: str
    user_id: int
    title: str
    details: Details
    players_move: bool
    verdict: str
    electors: Sequence[int]
    thread_id: int | None
    sealed: bool = False
    """It is a rival's secret to the GM who reads, and shows no nation, title or thread until opened."""

    @property
    def args(self) -> list[int]:
        return [self.snapshot, self.id, self.step]

    @property
    def nation_name(self) -> str:
        """A rollback can take a nation away from under its matter."""
        nation = self.world.state.nations.get(self.nation)
        return nation.name if nation else ""

    @property
    def advice(self) -> str:
        """The Council's, once it has any."""
        details = self.details
        return tally(self.electors, details.ayes, details.noes) if isinstance(details, Proposal) else ""

    @property
    def waits_for(self) -> str:
        if self.players_move:
            return "the player"
        return "the Council" if self.electors and not self.advice else "the GM"


@dataclass(frozen=True)
class MatterRights:
    """What a reader may do with a matter that is still open."""

    decide: bool
    approve: bool
    draft: bool
    vote: bool
    revise: bool
    reply: bool
    withdraw: bool
