"""Numbers as players read and type them, alike in every game, post and picture."""

import re
import unicodedata
from typing import SupportsFloat

_WHOLE = re.compile(r"([-+]?) ?([0-9]{1,12}|[0-9]{1,3}(?:[, '][0-9]{3}){1,3})(?:[.,]0{1,2})?")


def percent(share: SupportsFloat, places: int = 0) -> str:
    """Only what is certain reads 0% or 100%. Of the decimal `places`, those that are zero are left off."""
    share = float(share)
    if 0 < share < 0.01:
        return "under 1%"
    if 0.99 < share < 1:
        return "over 99%"
    return f"{round(100 * share, places):g}%"


def signed(amount: float) -> str:
    """With a plus or a true minus sign, unless it is 0."""
    return f"{amount:+}".replace("-", "−") if amount else "0"


def whole_number(text: str) -> int | None:
    """`1500`, `1,500`, `1 500` or `1500.00`. None for anything else."""
    match = _WHOLE.fullmatch(unicodedata.normalize("NFKC", text[:40]))
    return int(match[1] + re.sub(r"\D", "", match[2])) if match else None
