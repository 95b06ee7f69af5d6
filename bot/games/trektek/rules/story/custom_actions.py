"""Actions in a player's own words, which the GM rules on and the update rolls (TREK-118, TREK-119)."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from bot.games.core.input.names import counted, tidy
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.content import Outcome
from bot.games.trektek.model.events import AccountLine, ActionReport, StoryEvent
from bot.games.trektek.model.orders import Custom, Pending
from bot.games.trektek.model.state import ActionRuling, CustomAction, Nation, State
from bot.games.trektek.rules.base.turn import TurnInProgress
from bot.games.trektek.rules.story.outcomes import apply_outcome

LONGEST_ACTION = 1000
LARGEST_STAKE = 100_000
CERTAIN = 1
"""What a ruling needs if no die is to be rolled."""


def action_of(nation: str, turn: int, order: Custom) -> CustomAction:
    """Its ID follows from all that was asked, so a ruling never passes to an order that has been changed."""
    words = tidy(order.words)
    digest = hashlib.sha256(f"{order.stake} {order.public} {words}".encode()).hexdigest()
    return CustomAction(
        id=f"{nation}-{turn}-{digest[:16]}", words=words, stake=order.stake, public=order.public, began=turn
    )


def under_way(state: State, orders: Mapping[str, Iterable[Pending]]) -> Iterator[tuple[str, CustomAction]]:
    """Each action that is still to be rolled, with its nation: those begun, then those ordered this turn."""
    for nation in state.nations.values():
        if not nation.out and state.winners is None:
            ordered = (order for order in orders.get(nation.id, ()) if isinstance(order, Custom))
            for action in (*nation.actions, *(action_of(nation.id, state.turn, each) for each in ordered)):
                yield nation.id, action


def begin(turn: TurnInProgress, nation: Nation, order: Custom) -> None:
    action, most = action_of(nation.id, turn.state.turn, order), turn.book.number("custom.most")
    if not most:
        raise Refusal("The GM of this campaign takes no custom actions.", "TREK-118")
    if not any(each.isalnum() for each in action.words):
        raise Refusal("Say what you want to do, such as: Hold a grand festival.", "TREK-118")
    if len(action.words) > LONGEST_ACTION:
        raise Refusal(f"Say it in {LONGEST_ACTION:,} characters at most.", "TREK-118")
    if not 0 <= action.stake <= LARGEST_STAKE:
        raise Refusal(f"A stake is from 0 to {LARGEST_STAKE:,}.", "TREK-118")
    if any(each.id == action.id for each in nation.actions):
        raise Refusal("That action is among your orders already.", "TREK-118")
    if len(nation.actions) >= most:
        raise Refusal(
            f"You have {counted(len(nation.actions), 'custom action')} under way, and may have {most}. "
            "Wait for one to end, or withdraw one in /inbox.",
            "TREK-118",
        )
    turn.pay(nation, "A custom action", action.stake, actions=1)
    nation.actions.append(action)


def call_off(turn: TurnInProgress, nation: Nation, action_id: str) -> None:
    """End an action that an earlier update began, and refund its stake. The caller tells its player."""
    action = next(each for each in nation.actions if each.id == action_id)
    nation.actions.remove(action)
    turn.state.action_rulings.pop(action_id, None)
    title, refund = "A stake returned", Outcome(resources=action.stake)
    turn.enter(nation, AccountLine("windfall", title, action.stake))
    if action.stake:
        turn.events.append(
            StoryEvent(
                audience=(nation.id,), kind="grant", title=title, nation=nation.id, outcome=refund, told=True
            )
        )


def run_custom_actions(turn: TurnInProgress) -> None:
    """Roll those that are ruled on and whose work is done. The others wait, at no further cost."""
    state = turn.state
    for nation in turn.world.nations():
        for action in list(nation.actions):
            ruling = state.action_rulings.get(action.id)
            if ruling is None:
                turn.events.append(_report(nation, action))
                continue
            action.worked += 1
            if action.worked < ruling.turns:
                left = ruling.turns - action.worked
                turn.events.append(replace(_report(nation, action), result="working", turns_left=left))
            else:
                nation.actions.remove(action)
                _roll(turn, nation, action, ruling)
    for nation in state.nations.values():
        if nation.out:
            nation.actions = []
    left_over = {action.id for _, action in under_way(state, {})}
    state.action_rulings = {id_: each for id_, each in state.action_rulings.items() if id_ in left_over}


def _report(nation: Nation, action: CustomAction) -> ActionReport:
    return ActionReport(
        audience=(nation.id,), result="waiting", nation=nation.id, action=action.id, words=action.words
    )


def _roll(turn: TurnInProgress, nation: Nation, action: CustomAction, ruling: ActionRuling) -> None:
    face = CERTAIN
    if ruling.needs > CERTAIN:
        face = turn.check(nation.id, f"action/{nation.id}", f"Custom action: {action.title}", ruling.needs)
    succeeds = face >= ruling.needs
    report = replace(_report(nation, action), result="success" if succeeds else "failure")
    if action.public:
        turn.events.append(replace(report, audience=None))
    # Allies, spies and captors see what a settlement's effects are called, so the name holds no secret.
    source = f"A custom action of turn {action.began}"
    real = apply_outcome(turn, nation, ruling.success if succeeds else ruling.failure, source, of_action=True)
    report = replace(report, outcome=real, told=ruling.told if succeeds else "")
    target = turn.state.nations.get(ruling.target)
    if target and not target.out:
        author = nation.id if action.public else ""
        if succeeds:
            # The author hears what was ruled. What really happened would show what the target had.
            report = replace(report, other=target.id, to_target=ruling.to_target)
            _befall(turn, target, ruling.to_target, author)
        elif not author and face <= turn.book.number("custom.traced_on"):
            report = replace(report, other=target.id)
            turn.events.append(
                ActionReport(audience=(target.id,), result="traced", nation=target.id, other=nation.id)
            )
    turn.events.append(report)


def _befall(turn: TurnInProgress, target: Nation, outcome: Outcome, author: str) -> None:
    """`author` is empty if the action is secret. What changes nothing goes unnoticed."""
    source = f"{turn.world.name(author) if author else 'An unknown hand'}, in turn {turn.state.turn}"
    real = apply_outcome(turn, target, outcome, source, of_action=True)
    if real != Outcome():
        turn.events.append(
            ActionReport(audience=(target.id,), result="befell", nation=target.id, other=author, outcome=real)
        )
