"""The answer to an order: what will happen, what it costs and what is left, or else a question first."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from msgspec.structs import replace

from bot.games.core.input.names import Unknown, counted, listed
from bot.games.core.numbers import signed
from bot.games.core.refusal import Refusal
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.deals import treaty_words
from bot.games.trektek.model.state import Offer
from bot.games.trektek.planning.lines import bare
from bot.games.trektek.planning.notation import Malformed
from bot.games.trektek.planning.odds.estimate import Odds
from bot.games.trektek.planning.plan import Plan, PlannedOrder
from bot.games.trektek.planning.submit import Accepted, war_started_by
from bot.games.trektek.rules.realm.diplomacy import ended_by, own_deal
from bot.present.common.post import Button, Embed, Menu, Option, Post, Row
from bot.present.common.text import bold, clip, escape
from bot.present.trektek.forecasts.odds import odds_caveat, odds_line, odds_lines
from bot.present.trektek.forecasts.warnings import cautions, exposed, regrets, warnings
from bot.present.trektek.orders.consequences import consequences
from bot.present.trektek.orders.next_orders import next_orders, ready_button
from bot.present.trektek.sheets.forces import design_embed
from bot.present.trektek.words.controls import my_turn, take_back
from bot.present.trektek.words.offers import (
    breach_words,
    clause_lines,
    deal_lines,
    offer_buttons,
    offer_words,
    owed_words,
    promise_lines,
)
from bot.present.trektek.words.wording import REALM, WARNING, lines, number

Stage: TypeAlias = Literal["lobby", "open", "closed"]
"""A turn is closed from its deadline until its update is published, and for good once the campaign ends."""


@dataclass(frozen=True)
class PendingOrders:
    """A nation's turn as it stands."""

    plan: Plan
    ids: list[int]
    """The stored ID of each of the plan's orders."""
    snapshot: int
    campaign: str
    deadline: str
    ready: bool
    acting: bool = False
    """Whether it is a GM who is standing in for the nation."""
    unread: int = 0
    """How many notices in the inbox are new."""
    stage: Stage = "open"
    map_picture: bytes = field(default=b"", repr=False)
    note: str = ""
    matters: Mapping[int, str] = field(default_factory=dict)
    """The titles of those that wait for the player's answer, by ID."""
    can_vote: bool = False
    """Whether a vote to end the campaign lacks the nation's ballot."""


@dataclass(frozen=True)
class Receipt:
    accepted: Accepted
    before: Plan
    snapshot: int
    order_id: int | None
    """None for an order that took effect at once."""
    answer: str = ""
    """A computer nation's, to an offer."""
    counter: Offer | None = None
    """What it offers instead."""
    in_lobby: bool = False

    @property
    def plan(self) -> Plan:
        return self.accepted.plan


@dataclass(frozen=True)
class Question:
    """An order that would be accepted, but that the player must confirm."""

    order: o.AnyOrder
    plan: Plan
    snapshot: int
    holy_war: o.War | None = None
    """The same war as a Holy War, if the nation may declare that instead."""


@dataclass(frozen=True)
class LineAnswer:
    line: str
    answer: Receipt | Question | Refusal

    @property
    def order(self) -> o.AnyOrder | None:
        if isinstance(self.answer, Refusal):
            return None
        return self.answer.order if isinstance(self.answer, Question) else self.answer.accepted.order


def what_is_left(plan: Plan) -> str:
    held = f" ({plan.held} more is held for your bid)" if plan.held else ""
    actions, funds = counted(plan.actions_left, "paid action"), counted(plan.spendable, "resource")
    left = f"**{actions}** and **{funds}** left{held}."
    counters = (
        f"{escape(name)} **{number(plan.me.special.get(name, 0))}**"
        for name in plan.world.book.offered("counters")
    )
    return lines(left, " · ".join(counters), owed_words(plan.world, plan.me.id))


def _with_caretaker(post: Post, plan: Plan, snapshot: int) -> Post:
    """A player who is back, and orders by command, may not know that the caretaker still holds the nation."""
    if not plan.me.away:
        return post
    words = f"🏖️ The caretaker holds {bold(plan.me.name)}, and gives its orders until you take it back."
    *rows, last = post.rows
    return replace(post, text=lines(post.text, words), rows=[*rows, [*last, take_back(snapshot)]])


def _dealt(receipt: Receipt) -> Iterator[str]:
    """An offer's clauses while it waits, and once it is accepted what it binds the nation to."""
    order, view = receipt.accepted.order, receipt.plan.view
    id_ = order.offer if isinstance(order, o.Reply) else receipt.accepted.made
    for offer in (each for each in view.state.offers if each.id == id_):
        if offer.turns:
            yield f"🕊️ {treaty_words(offer.treaty, offer.turns, offer.until).capitalize()}"
        yield from clause_lines(view, offer)
    for offer in (each for each in view.state.promised if each.id == id_):
        yield from promise_lines(view, offer, view.me.id)
    for deal in (each for each in view.state.deals if each.offer.id == id_):
        yield from deal_lines(view, deal, view.me.id)
    if receipt.counter:
        yield offer_words(view, receipt.counter)


def _price(step: PlannedOrder) -> str:
    cost = counted(step.cost, "resource") if step.cost else ""
    actions = counted(step.actions, "paid action") if step.actions else ""
    needs = (f"{count} {escape(name)}" for name, count in step.needs.items())
    return listed(filter(None, [cost, *needs, actions]))


def receipt_post(receipt: Receipt, odds: Odds | None = None) -> Post:
    accepted, plan = receipt.accepted, receipt.plan
    order, step = accepted.order, accepted.step
    dropped = [old.text for old in receipt.before.orders if old not in plan.orders]
    warned = warnings(plan)
    if isinstance(order, o.Move | o.Attack | o.Drop):
        warned += exposed(plan, only=plan.world.state.armies[order.army].at)
    if isinstance(order, o.Give) and (times := plan.orders.count(order)) > 1:
        warned.append(f"⚠️ This gift is in your orders {times} times. Cancel it if you meant it once.")
    body = lines(
        *map(escape, consequences(accepted, receipt.before)),
        *(odds_lines(odds) if odds else ()),
        receipt.answer,
        *_dealt(receipt),
        *(f"It replaces “{escape(text)}”." for text in dropped),
        f"Costs {_price(step)}." if step and _price(step) else "",
        what_is_left(plan),
        *warned,
    )
    footer = "It happens at the update, and stays secret until then." if step else "Done at once."
    embeds = [Embed(f"✅ {escape(order.text)}", body, colour=WARNING if warned else REALM, footer=footer)]
    if isinstance(order, o.NewDesign | o.UpgradeDesign):
        embeds.append(design_embed(plan.view.profile(plan.me.id, accepted.made)))
    buttons = [my_turn(receipt.snapshot)]
    if isinstance(order, o.Move | o.Attack | o.Drop | o.Found):
        buttons.append(Button("Map", "map", [receipt.snapshot, "orders"], emoji="🗺️"))
    if receipt.order_id is not None:
        if odds and odds.engagement.in_sight:
            buttons.append(Button("Odds", "odds", [receipt.snapshot, receipt.order_id], emoji="🎲"))
        buttons.append(Button("Cancel", "cancel", [receipt.snapshot, receipt.order_id], "danger"))
    answers = [offer_buttons(receipt.counter, receipt.snapshot)] if receipt.counter else []
    onward = [] if receipt.in_lobby else next_orders(plan, receipt.snapshot)
    return _with_caretaker(Post(embeds=embeds, rows=[*answers, *onward, buttons]), plan, receipt.snapshot)


def question_words(question: Question) -> str:
    order, plan = question.order, question.plan
    view = plan.view
    if isinstance(order, o.PlaceBid):
        lot = view.state.lots[order.lot]
        how = {
            "proxy": "Your maximum stays secret, and you pay only what it takes to beat the next bid.",
            "open": "All see your bid, and you pay it in full if it wins.",
            "sealed": "No one sees your bid, and you pay it in full if it wins.",
        }[lot.mode]
        until = "until the update" if lot.mode == "sealed" else "while you lead"
        return (
            f"{how} **{order.amount}** is held back from other spending {until}. You can raise a bid, but "
            "**not lower or withdraw it**, "
            "and this is the only lot that you can bid on this turn (TREK-100, TREK-101)."
        )
    if isinstance(order, o.Renounce):
        deal = own_deal(view, view.me, order.deal)
        ending = f"This ends **at once**. {breach_words(view, [deal], view.me.id)}"
        return lines(*deal_lines(view, deal, view.me.id), ending)
    if isinstance(order, o.Leave):
        breach = breach_words(view, ended_by(view, view.me.id, order.ally, "peace"), view.me.id)
        return (
            f"The alliance with {bold(view.name(order.ally))} ends **at once**, "
            f"and everyone is told (TREK-114). {breach}"
        ).strip()
    enemy = war_started_by(plan, order)
    betrayal = " It breaks your alliance." if enemy in view.me.allies else ""
    breach = breach_words(view, ended_by(view, view.me.id, enemy, "war"), view.me.id)
    holy = (
        " While it lasts, your Happiness penalties are greatly increased."
        if getattr(order, "holy", False)
        else ""
    )
    return (
        f"This **declares war** on {bold(view.name(enemy))} at the update.{betrayal}{holy} After that "
        "it cannot be "
        f"taken back: peace needs their consent (TREK-114). {breach}"
    ).strip()


def question_post(question: Question, token: str, holy_token: str = "", odds: Odds | None = None) -> Post:
    """`holy_token` confirms the same war as a Holy War."""
    snapshot = question.snapshot
    buttons = [Button("Confirm", "confirm", [snapshot, token], "danger")]
    body = lines(question_words(question), *(odds_lines(odds) if odds else ()))
    if odds and odds.engagement.in_sight:
        buttons.append(Button("Odds", "odds-first", [snapshot, token], emoji="🎲"))
    if holy_token:
        buttons.append(Button("Make it a Holy War", "confirm", [snapshot, holy_token], "danger"))
        body += (
            "\nIn a **Holy War** your units hate this enemy and converted settlements pay you, "
            "but your Happiness penalties are greatly increased (TREK-99)."
        )
    embed = Embed(f"{escape(question.order.text)}?", body, colour=WARNING)
    return Post(embeds=[embed], rows=[[*buttons, Button("Never mind", "turn", [snapshot])]])


def _outlay(step: PlannedOrder) -> str:
    spent = [signed(-step.cost)] if step.cost else []
    spent += [f"{signed(-count)} {escape(name)}" for name, count in step.needs.items()]
    return f" ({', '.join(spent)})" if spent else ""


def order_lines(plan: Plan) -> list[str]:
    return [
        f"`{number}` {'⚠️ ' if step.refusal else ''}{escape(step.order.text)}" + _outlay(step)
        for number, step in enumerate(plan.steps, 1)
    ]


def cancel_menu(pending: PendingOrders) -> Menu:
    options = [
        Option(f"{number}. {order.text}", str(id_))
        for number, (id_, order) in enumerate(zip(pending.ids, pending.plan.orders, strict=True), 1)
    ]
    return Menu("Cancel an order", "cancel", [pending.snapshot], options)


def orders_post(pending: PendingOrders, lead: str = "", warn: Callable[[Plan], list[str]] = cautions) -> Post:
    plan = pending.plan
    body = lines(
        *(order_lines(plan) or ["No orders yet."]),
        "\u200b",
        what_is_left(plan),
        *warn(plan),
        pending.deadline,
    )
    embed = Embed(f"{escape(plan.me.name)}: orders for turn {plan.view.state.turn}", body)
    post = Post(lead, [embed], rows=[[cancel_menu(pending)], [my_turn(pending.snapshot)]])
    return _with_caretaker(post, plan, pending.snapshot)


def last_chance_post(pending: PendingOrders, words: str) -> Post:
    post = orders_post(pending, f"✋ {words}", regrets)
    anyway = Button("Ready anyway", "ready", [pending.snapshot, 1, "sure"], "danger")
    return Post(post.text, post.embeds, rows=[[cancel_menu(pending)], [my_turn(pending.snapshot), anyway]])


def paste_post(
    verdicts: Sequence[LineAnswer],
    pending: PendingOrders,
    tokens: Sequence[str],
    odds: Mapping[o.AnyOrder, Odds],
    refused: str = "",
) -> Post:
    """`tokens` has one for each question, in order, and `refused` is that of the lines to mend."""
    answers, questions, caveat_at = [], [], 0
    for verdict in verdicts:
        answer = verdict.answer
        if isinstance(answer, Refusal):
            answers.append(f"❌ {escape(clip(verdict.line.strip(), 300))}\n-# {escape(str(answer))}")
        elif isinstance(answer, Question):
            answers.append(f"❓ {escape(answer.order.text)}: confirm it below.\n-# {question_words(answer)}")
            questions.append(answer)
        else:
            step = answer.accepted.step
            price = f" ({_price(step)})" if step and _price(step) else ""
            answers.append(f"✅ {escape(answer.accepted.order.text)}{price}")
        if verdict.order and verdict.order in odds:
            answers.append(odds_line(odds[verdict.order]))
            caveat_at = len(answers)
    answers.insert(caveat_at, odds_caveat(list(odds.values())))
    confirms = [
        Button(f"Confirm: {question.order.text}", "confirm", [pending.snapshot, token, "apart"], "danger")
        for question, token in zip(questions, tokens, strict=True)
    ]
    body = lines(*answers, "\u200b", what_is_left(pending.plan), *cautions(pending.plan))
    embed = Embed("Your orders, line by line", body)
    mend = (
        [Button("Mend the refused lines", "mend", [pending.snapshot, refused], emoji="✏️")] if refused else []
    )
    offer = _as_custom(verdicts, pending, refused)
    done = [] if confirms or mend or pending.ready else [ready_button(pending.snapshot)]
    last = [my_turn(pending.snapshot), *mend, *done]
    post = Post(embeds=[embed], rows=[confirms, offer, [cancel_menu(pending)], last])
    return _with_caretaker(post, pending.plan, pending.snapshot)


def _as_custom(verdicts: Sequence[LineAnswer], pending: PendingOrders, token: str) -> Row:
    """The offer to make a custom action of a line that is no order. It names the line by its place."""
    refused = (verdict for verdict in verdicts if verdict.order is None)
    options = [
        Option(bare(verdict.line), str(place), emoji="✍️")
        for place, verdict in enumerate(refused)
        if isinstance(verdict.answer, Malformed | Unknown)
    ]
    if not (token and options and pending.plan.view.book.number("custom.most")):
        return []
    args: list[str | int] = [pending.snapshot, token]
    if len(options) > 1:
        return [Menu("Make a line a custom action", "custom", args, options)]
    return [Button("Make it a custom action", "custom", [*args, options[0].value], "primary", "✍️")]
