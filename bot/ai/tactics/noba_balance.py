"""How fair a N.O.B.A. roster is: greedy play between random parties, in every mode and on every map."""

from collections import Counter, deque
from dataclasses import dataclass, field

from bot.ai.tactics.selfplay import plies
from bot.games.core.dice import SeededDice
from bot.games.noba import GAME
from bot.games.tactics.library import SIDE_NAMES, Entry, Library, Setup, Side

FAIR = (0.4, 0.6)


@dataclass
class Tally:
    played: Counter[str] = field(default_factory=Counter)
    """By character."""
    half_wins: Counter[str] = field(default_factory=Counter)
    """A win counts 2, and a draw 1."""
    endings: Counter[str] = field(default_factory=Counter)
    rounds: int = 0

    def shares(self) -> dict[str, float]:
        return {name: self.half_wins[name] / (2 * games) for name, games in sorted(self.played.items())}

    def unfair(self) -> list[str]:
        return [name for name, share in self.shares().items() if not FAIR[0] <= share <= FAIR[1]]


def random_match(library: Library, dice: SeededDice, mode: str) -> Setup:
    """No character is on both sides, where it would win and lose at once and look fairer than it is."""
    settings, roster = library.values({}), list(library.cards)
    sides = tuple(
        Side(
            name=name,
            force=tuple(
                Entry(card=roster.pop(roster.index(dice.draw(roster, "deal"))))
                for _ in range(int(settings["party.size"]))
            ),
        )
        for name in SIDE_NAMES[:2]
    )
    chart = library.maps[dice.draw(library.maps_for(mode), "deal")]
    return Setup(mode=mode, map=chart, settings=settings, cards=library.cards, sides=sides)


def measure(library: Library, games: int, seed: int) -> Tally:
    tally, modes = Tally(), list(GAME.modes)
    for number in range(games):
        dice = SeededDice(f"balance/{seed}/{number}")
        setup = random_match(library, dice, modes[number % len(modes)])
        last = deque(plies(GAME, setup, dice), maxlen=1)[0]
        ending = last.state.ending
        winner, how = (ending.winner, ending.how) if ending else (None, "unfinished")
        captured = any(event.kind == "captured" for event in last.events)
        tally.endings["capture" if captured else how] += 1
        tally.rounds += last.state.round
        for side in setup.sides:
            for entry in side.force:
                tally.played[entry.card] += 1
                tally.half_wins[entry.card] += 1 if winner is None else 2 * (winner == side.name)
    return tally
