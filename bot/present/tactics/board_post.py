"""The board post: one message for a turn, edited as its moves are made."""

from collections.abc import Sequence
from datetime import datetime

from bot.games.tactics.game import Pending
from bot.present.post import Button, Card, File, Post, Row
from bot.present.tactics.narration import Told, log_lines
from bot.present.tactics.panels import first_step_rows
from bot.present.tactics.position import Position
from bot.present.text import escape, timestamp


def past_post(position: Position, moves: Sequence[Told]) -> Post:
    """What a board post becomes once the next is up: its log alone."""
    return Post(cards=[Card(body="\n".join(log_lines(position, moves)) or "-# The match goes on below.")])


def board_post(
    position: Position,
    moves: Sequence[Told],
    picture: File,
    *,
    due: datetime | None = None,
    ping: Sequence[int] = (),
    notes: Sequence[str] = (),
    footer: str = "",
) -> Post:
    """`notes` are markdown."""
    outcome = position.game.outcome(position.view)
    lines = [
        f"{position.side_name(each.side)} ({position.who(each.side)}): {escape(each.prompt)}"
        for each in position.waiting
    ]
    if outcome:
        winner = (
            f" {position.who(outcome.winner)}" if outcome.winner and position.players[outcome.winner] else ""
        )
        lines = [f"## 🏆 {escape(outcome.words)}{winner}"]
    elif due:
        defaults = " or ".join(dict.fromkeys(f"`{each.default}`" for each in position.waiting))
        lines.append(
            f"-# ⏱️ With no move by {timestamp(due, 'f')} ({timestamp(due, 'R')}), the bot plays {defaults}."
        )
    body = [*log_lines(position, moves), *notes, *(f"-# {escape(note)}" for note in position.board.notes)]
    card = Card(body="\n".join(body), image=picture.name, footer=footer)
    return Post("\n".join(lines), [card], [picture], [] if outcome else _controls(position), ping)


def _controls(position: Position) -> list[Row]:
    game, first = position.game, position.waiting[0]
    tools = [
        position.button("Type a move", "match-type", emoji="⌨️"),
        position.button("Undo", "match-undo", emoji="↩️"),
        Button("Cards", "match-cards", [position.match], emoji="🃏"),
    ]
    if first.kind == "setup":
        return [_set_up(position), tools]
    if game.out_of_turn and first.kind == "turn":
        tools.insert(0, position.button(game.out_of_turn, "match-step", emoji="⚡"))
    if len(position.players[first.side]) > 1:
        tools.insert(0, position.button("I am done", "match-done", emoji="✅"))
    return [*first_step_rows(position, game.legal(position.view, first.side)), tools]


def _set_up(position: Position) -> list[Button]:
    """Whose pieces go where may be secret, so the choices are made in private."""
    return [
        position.button("Automatic", "match-deploy", "auto", style="success"),
        position.button("Same as last time", "match-deploy", "last"),
        position.button("Place by hand", "match-step"),
    ]


def reminder_post(
    position: Position, waiting: Sequence[Pending], ping: Sequence[int], link: str | None
) -> Post:
    lines = [f"⏰ {position.who(each.side)}: {escape(each.prompt)}" for each in waiting]
    return Post("\n".join([*lines, *([f"[To the board]({link})"] if link else [])]), ping_users=ping)
