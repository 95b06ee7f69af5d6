"""Reading the stake that a custom action's words end with (TREK-118)."""

import re
from collections.abc import Iterable

from bot.games.core.input.names import fold
from bot.games.core.numbers import whole_number
from bot.games.core.refusal import Refusal

_STAKING = re.compile(
    r"(?: \(?staking|(?:,| with a) stake(?: of)?:?| stake:| \(stake:?) [$€£]?([0-9](?:[0-9,. ]*[0-9])?) ?",
    re.IGNORECASE,
)
_MONEY = r"(?:resources?|res|gold(?: pieces?| coins?)?|coins?)\b"
_ENDING = re.compile(rf"(?:{_MONEY})?[).!]*", re.IGNORECASE)
_NO_NOUN = re.compile(rf"{_MONEY}|k\b|\W|(?:in|on|for|to|and|of)\b", re.IGNORECASE)


def split_stake(words: str, stores: Iterable[str]) -> tuple[str, int]:
    """The other words, and the stake or 0. `staking 3 claims` is prose, and `staking 3 Iron` a mistake."""
    for staking in _STAKING.finditer(words):
        stake, rest = whole_number(staking[1]), words[staking.end() :]
        if stake is not None and _ENDING.fullmatch(rest):
            return words[: staking.start()], stake
        if not rest or _NO_NOUN.match(rest) or fold(rest).startswith(tuple(map(fold, stores))):
            raise Refusal(
                "A stake is a whole number of resources, and comes last, as in: staking 50.", "TREK-118"
            )
    return words, 0
