"""Battleball behind the protocol that every tactical game follows."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.games.battleball import (
    actions,
    corrections,
    faces,
    formations,
    kickoff,
    menus,
    showing,
    teams,
    turns,
)
from bot.games.battleball.card_sheet import CARD_SHEET
from bot.games.battleball.cards import read_card
from bot.games.battleball.layout import check_field
from bot.games.battleball.notation import NOTATION, read_order, words_of
from bot.games.battleball.play import Play
from bot.games.battleball.rules import Rules, Settings, rules_of
from bot.games.battleball.scenario import read_position
from bot.games.battleball.state import Ending, Match
from bot.games.core.refusal import Refusal
from bot.games.tactics.board import Board, CardFace
from bot.games.tactics.events import Event
from bot.games.tactics.game import Die, Game, Outcome, Pending, Step
from bot.games.tactics.library import Document, Entry, Library, Setup


class Battleball(Game[Match]):
    name = "battleball"
    title = "Clix Battleball"
    credit = "Clix Battleball is a fan variant by Papyrus."
    modes = {"staggered": "Staggered grid", "square": "Square grid"}
    resign = "resign"
    notation = NOTATION
    corrections = corrections.CORRECTIONS
    card_template = faces.CARD_TEMPLATE
    card_sheet = CARD_SHEET
    state_type = Match

    def face(self, name: str, card: Document) -> CardFace:
        return faces.card_face(read_card(name, card), Rules())

    def check_map(self, name: str, document: Document, cards: Mapping[str, Document]) -> None:
        check_field(name, document)

    def check_force(self, force: Sequence[Entry], cards: Mapping[str, Document], settings: Settings) -> None:
        teams.check_team(force, cards, rules_of(settings))

    def budget(self, force: Sequence[Entry], cards: Mapping[str, Document], settings: Settings) -> str:
        cost = sum(card.points for card in teams.cards_of(force, cards))
        return f"{cost} of {rules_of(settings).team_points} points"

    def setup(self, setup: Setup, die: Die) -> tuple[Match, list[Event]]:
        play = kickoff.open_match(setup, die)
        return play.match, play.events

    def from_scenario(self, document: Document, library: Library) -> Match:
        return read_position(document, library)

    def pending(self, state: Match) -> list[Pending]:
        if state.phase == "setup":
            return [
                Pending(
                    side=each.side,
                    kind="setup",
                    prompt=menus.prompt_for(state, each.side),
                    default="setup auto",
                )
                for each in state.teams
                if not each.ready
            ]
        side = state.to_act
        return (
            [Pending(side=side, kind="turn", prompt=menus.prompt_for(state, side), default="end")]
            if side
            else []
        )

    def legal(self, view: Match, side: str, path: Sequence[str] = ()) -> Step:
        return menus.legal(view, side, path)

    def apply(self, state: Match, side: str, move: str, die: Die) -> tuple[Match, list[Event]]:
        play = Play(state.copy(), die)
        turns.make_move(play, side, move)
        return play.match, play.events

    def view(self, state: Match, side: str | None) -> Match:
        return kickoff.seen_by(state, side)

    def outcome(self, state: Match) -> Outcome | None:
        return Outcome(state.ending.winner, turns.ending_words(state, state.ending)) if state.ending else None

    def correct(self, state: Match, line: str, die: Die) -> tuple[Match, list[Event]]:
        play = Play(state.copy(), die)
        corrections.correct(play, line)
        return play.match, play.events

    def warning(self, view: Match, side: str, move: str) -> str:
        words = words_of(move)
        if side != view.to_act or not words:
            return ""
        try:
            order = read_order(view, words)
            actions.check_order(view, order)
        except Refusal:
            return ""
        return actions.warning(view, order)

    def hours(self, state: Match) -> float:
        return state.rules.win_hours

    def time_up(self, state: Match) -> tuple[Match, list[Event]]:
        play = Play(state.copy(), lambda sides: sides)
        if not state.ending:
            turns.finish(play, Ending(turns.leader(state), "hours"))
        return play.match, play.events

    def formation(self, state: Match, side: str) -> str:
        return state.team(side).formation

    def deploy_like(self, view: Match, side: str, formation: str) -> str:
        return formations.set_up_like(view, side, formation)

    def board(self, view: Match) -> Board:
        return showing.board(view)

    def piece_face(self, view: Match, piece: str) -> CardFace:
        return faces.figure_face(view.figure(piece), view.rules)

    def result(self, state: Match) -> dict[str, Any]:
        return showing.result(state)

    def faults(self, state: Match) -> list[str]:
        return showing.faults(state)
