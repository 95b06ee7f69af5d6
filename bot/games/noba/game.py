"""N.O.B.A. behind the protocol that every tactical game follows."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.games.core.files import convert
from bot.games.core.names import hint
from bot.games.core.refusal import BadFile
from bot.games.noba import cautions, corrections, deployment, faces, menus, showing, turns
from bot.games.noba.card_sheet import CARD_SHEET
from bot.games.noba.cards import read_card
from bot.games.noba.edges import EDGES, spots
from bot.games.noba.notation import NOTATION
from bot.games.noba.play import Play
from bot.games.noba.rules import MODES, MOST_SIDES, Settings, rules_of
from bot.games.noba.scenario import read_position
from bot.games.noba.state import Match
from bot.games.noba.terrain import Map, terrain_of
from bot.games.tactics.board import Board, CardFace
from bot.games.tactics.events import Event
from bot.games.tactics.game import Die, Game, Outcome, Pending, Step
from bot.games.tactics.library import Document, Entry, Library, Setup

FEWEST_ROWS = 4
SMALLEST_PARTY = 3


class Noba(Game[Match]):
    name = "noba"
    title = "N.O.B.A."
    credit = "From the N.O.B.A. rule book. The card format, characters and maps are Warpost's own."
    modes = MODES
    most_sides = MOST_SIDES
    resign = "concede"
    out_of_turn = "Snap"
    auto_pass = turns.AUTO_PASS
    notation = NOTATION
    corrections = corrections.CORRECTIONS
    card_template = faces.CARD_TEMPLATE
    card_sheet = CARD_SHEET
    state_type = Match

    def face(self, name: str, card: Document) -> CardFace:
        return faces.card_face(name, read_card(name, card))

    def check_map(self, name: str, document: Document, cards: Mapping[str, Document]) -> None:
        path = f"maps.{name}"
        chart = convert(document, Map, path)
        terrain = terrain_of(chart.marks(path))
        for mode in chart.modes:
            if mode not in MODES:
                raise BadFile(f'{path}.modes: there is no mode called "{mode[:40]}". {hint(mode, MODES)}')
        if "hill" in chart.modes and not terrain.hills:
            raise BadFile(f"{path}.rows: a map for {MODES['hill']} needs a hill flag, F.", "NOBA-45")
        if terrain.rows < FEWEST_ROWS:
            raise BadFile(f"{path}: a map needs {FEWEST_ROWS} rows for two parties to deploy.", "NOBA-4")
        for edge in EDGES[2]:
            if len(spots(terrain, edge, FEWEST_ROWS // 2)) < SMALLEST_PARTY or not spots(terrain, edge, 1):
                raise BadFile(
                    f"{path}.rows: the {edge} two rows need {SMALLEST_PARTY} open hexes, "
                    "one of them on the edge.",
                    "NOBA-4",
                )

    def check_force(self, force: Sequence[Entry], cards: Mapping[str, Document], settings: Settings) -> None:
        deployment.check_party(force, cards, rules_of(settings))

    def budget(self, force: Sequence[Entry], cards: Mapping[str, Document], settings: Settings) -> str:
        return f"{len(force)} of {rules_of(settings).party_size} characters"

    def setup(self, setup: Setup, die: Die) -> tuple[Match, list[Event]]:
        return deployment.open_match(setup), [Event(kind="opened", name=MODES[setup.mode])]

    def from_scenario(self, document: Document, library: Library) -> Match:
        return read_position(document, library)

    def pending(self, state: Match) -> list[Pending]:
        return showing.pending(state)

    def legal(self, view: Match, side: str, path: Sequence[str] = ()) -> Step:
        return menus.legal(view, side, path)

    def apply(self, state: Match, side: str, move: str, die: Die) -> tuple[Match, list[Event]]:
        play = Play(state.copy(), die)
        turns.make_move(play, side, move)
        return play.match, play.events

    def view(self, state: Match, side: str | None) -> Match:
        return deployment.seen_by(state, side)

    def outcome(self, state: Match) -> Outcome | None:
        return (
            Outcome(state.ending.winner, showing.ending_words(state, state.ending)) if state.ending else None
        )

    def correct(self, state: Match, line: str, die: Die) -> tuple[Match, list[Event]]:
        play = Play(state.copy(), die)
        corrections.correct(play, line)
        return play.match, play.events

    def warning(self, view: Match, side: str, move: str) -> str:
        return cautions.typed_warning(view, side, move)

    def formation(self, state: Match, side: str) -> str:
        return state.sides[side].formation

    def deploy_like(self, view: Match, side: str, formation: str) -> str:
        return deployment.deploy_like(view, view.sides[side], formation)

    def board(self, view: Match) -> Board:
        return showing.board(view)

    def piece_face(self, view: Match, piece: str) -> CardFace:
        return faces.piece_face(view.named(piece, ""))

    def result(self, state: Match) -> dict[str, Any]:
        return showing.result(self.view(state, None))

    def faults(self, state: Match) -> list[str]:
        return showing.faults(state)
