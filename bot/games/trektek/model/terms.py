"""What one side of a deal may give, by the names that players type (TREK-121)."""

from typing import Literal, TypeAlias

from msgspec import Struct

from bot.games.core.hexes import Hex
from bot.games.core.input.names import counted
from bot.games.core.input.plurals import counted_units

TermKind: TypeAlias = Literal["resources", "special", "item", "units", "settlement", "payment", "sight"]


def span_words(turns: int, until: int) -> str:
    return f"until turn {until}" if until else f"for {counted(turns, 'turn')}"


class Term(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """It holds no ID, so it means the same in every playing of a turn."""

    kind: TermKind
    amount: int = 0
    name: str = ""
    """Of the special resource, the item, the army or the settlement."""
    unit: str = ""
    """With `amount`, which of the army's units. Empty for all of them."""
    at: Hex = 0
    """The settlement's hex."""
    turns: int = 0
    """For how many updates a payment is made, or sight is shared. All else passes once."""
    until: int = 0
    """Its last turn, if that was named. Then `turns` runs down while its offer waits."""

    @property
    def words(self) -> str:
        """Plain text, as it may be typed."""
        match self.kind:
            case "resources":
                return counted(self.amount, "resource")
            case "special":
                return f"{self.amount} {self.name}"
            case "payment":
                return f"{self.amount} a turn {span_words(self.turns, self.until)}"
            case "sight":
                return f"sight {span_words(self.turns, self.until)}"
        return f"{counted_units(self.amount, self.unit)} from {self.name}" if self.unit else self.name
