"""NSA's battles behind the protocol that every tactical game follows."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.games.core.files import convert
from bot.games.core.names import hint
from bot.games.core.refusal import BadFile
from bot.games.nsa import armies, corrections, deployment, faces, menus, showing, turns
from bot.games.nsa.card_sheet import CARD_SHEET
from bot.games.nsa.cards import read_card, read_cards
from bot.games.nsa.ground import Map, ground_of
from bot.games.nsa.notation import NOTATION
from bot.games.nsa.play import Play
from bot.games.nsa.rules import Settings, exact, rules_of
from bot.games.nsa.scenario import read_position
from bot.games.nsa.state import Battle
from bot.games.tactics.board import Board, CardFace
from bot.games.tactics.events import Event
from bot.games.tactics.game import Die, Game, Outcome, Pending, Step
from bot.games.tactics.library import Document, Entry, Library, Setup

FEWEST_ROWS = 6


class Nsa(Game[Battle]):
    name = "nsa"
    title = "NSA: The Game"
    credit = "NSA: The Game is by Graham Shaw."
    modes = {"battle": "Battle"}
    resign = "concede"
    teams = True
    notation = NOTATION
    corrections = corrections.CORRECTIONS
    card_template = faces.CARD_TEMPLATE
    card_sheet = CARD_SHEET
    state_type = Battle

    def face(self, name: str, card: Document) -> CardFace:
        return faces.card_face(name, read_card(name, card))

    def check_map(self, name: str, document: Document, cards: Mapping[str, Document]) -> None:
        path = f"maps.{name}"
        chart = convert(document, Map, path)
        chart.lying(path, cards)
        for mode in chart.modes:
            if mode not in self.modes:
                raise BadFile(
                    f'{path}.modes: there is no mode called "{mode[:40]}". {hint(mode, self.modes)}'
                )
        rows = chart.marks(path)
        if ground_of(rows).rows < FEWEST_ROWS:
            raise BadFile(f"{path}: a map needs {FEWEST_ROWS} rows for both armies to deploy.", "NSA-10")
        for edge in (rows[: FEWEST_ROWS // 2], rows[-FEWEST_ROWS // 2 :]):
            if not ground_of(edge).passable:
                raise BadFile(f"{path}.rows: each army needs passable squares in its own rows.", "NSA-10")

    def check_force(self, force: Sequence[Entry], cards: Mapping[str, Document], settings: Settings) -> None:
        rules = rules_of(settings)
        armies.check_one_off(force, read_cards(armies.card_names(force), cards, rules), rules)

    def budget(self, force: Sequence[Entry], cards: Mapping[str, Document], settings: Settings) -> str:
        rules = rules_of(settings)
        return armies.budget_line(
            force, read_cards(armies.card_names(force), cards, rules), exact(rules.battle_budget)
        )

    def setup(self, setup: Setup, die: Die) -> tuple[Battle, list[Event]]:
        play = deployment.open_battle(setup, die)
        return play.battle, play.events

    def from_scenario(self, document: Document, library: Library) -> Battle:
        return read_position(document, library)

    def pending(self, state: Battle) -> list[Pending]:
        side = state.to_act
        if state.ending:
            return []
        if state.deploying:
            prompt = f"Deploy your army in {deployment.zone_words(state, side)}."
            return [Pending(side=side, kind="setup", prompt=prompt, default="deploy")]
        return [
            Pending(side=side, kind="turn", prompt="Order your pieces, then end your turn.", default="end")
        ]

    def legal(self, view: Battle, side: str, path: Sequence[str] = ()) -> Step:
        return menus.legal(view, side, path)

    def apply(self, state: Battle, side: str, move: str, die: Die) -> tuple[Battle, list[Event]]:
        play = Play(state.copy(), die)
        turns.make_move(play, side, move)
        return play.battle, play.events

    def view(self, state: Battle, side: str | None) -> Battle:
        return deployment.seen_by(state, side)

    def outcome(self, state: Battle) -> Outcome | None:
        return (
            Outcome(state.ending.winner, showing.ending_words(state, state.ending)) if state.ending else None
        )

    def correct(self, state: Battle, line: str, die: Die) -> tuple[Battle, list[Event]]:
        play = Play(state.copy(), die)
        corrections.correct(play, line)
        return play.battle, play.events

    def warning(self, view: Battle, side: str, move: str) -> str:
        return menus.warning(view, side, move)

    def formation(self, state: Battle, side: str) -> str:
        return state.army(side).formation

    def deploy_like(self, view: Battle, side: str, formation: str) -> str:
        return deployment.deploy_like(view, side, formation)

    def board(self, view: Battle) -> Board:
        return showing.board(view)

    def piece_face(self, view: Battle, piece: str) -> CardFace:
        return faces.piece_face(view, view.piece(piece, ""))

    def result(self, state: Battle) -> dict[str, Any]:
        return showing.result(self.view(state, None))

    def faults(self, state: Battle) -> list[str]:
        return showing.faults(state)
