"""Choices to offer while a user types."""

from collections.abc import Iterable

from discord.app_commands import Choice

from bot.games.core.names import fold
from bot.present.text import clip, length

MOST = 25
LONGEST = 100


def suggest(typed: str, candidates: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    """The `(label, value)` pairs that match, best first. Equal matches keep the order they came in."""
    wanted = fold(typed)
    ranked = [
        (rank, label, value)
        for label, value in candidates
        if label.strip() and length(value) <= LONGEST
        if (rank := _rank(wanted, fold(label), fold(value))) is not None
    ]
    ranked.sort(key=lambda entry: entry[0])
    return [Choice(name=clip(label, LONGEST), value=value) for _, label, value in ranked[:MOST]]


def _rank(wanted: str, label: str, value: str) -> int | None:
    matches = (
        not wanted or wanted in (label, value),
        label.startswith(wanted),
        f" {wanted}" in label,
        all(word in label for word in wanted.split()),
    )
    return matches.index(True) if any(matches) else None
