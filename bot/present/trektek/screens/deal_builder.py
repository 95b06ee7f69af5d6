"""Putting a deal together by menus. The draft is the order itself, so Send is a Confirm button."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from bot.games.core.input.names import counted
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.deals import treaty_words
from bot.games.trektek.model.orders import Propose
from bot.games.trektek.model.state import OfferKind
from bot.games.trektek.model.terms import Term
from bot.games.trektek.planning.deal_notation import (
    EXAMPLE,
    LONGEST_SIDE,
    as_typed,
    mirrored,
    read_deal,
    things_of,
)
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.rules.realm.diplomacy import counterpart
from bot.games.trektek.rules.trade.consent import check_holding, clause_of
from bot.games.trektek.rules.trade.offers import LONGEST_TERMS, drafted
from bot.games.trektek.words.stock import verbatim
from bot.present.common.post import Args, Button, Embed, Form, Menu, Option, Post, TextField
from bot.present.common.text import escape
from bot.present.trektek.orders.receipts import PendingOrders, what_is_left
from bot.present.trektek.screens.page import chosen, whole_number
from bot.present.trektek.words.offers import game_title
from bot.present.trektek.words.wording import lines, sections

FIELDS = ("give", "get", "amount", "turns", "terms")
"""The keys of its forms' fields."""
MOST_OPTIONS = 25
_SPANS = (5, 10, 20)
_WRITE = "write"


def opening(plan: Plan, nation: str, offer: str = "") -> Propose:
    """An empty deal, or with `offer` the start of a counter-offer."""
    if not offer:
        return Propose(to=counterpart(plan.view, plan.view.me, nation).id, treaty="deal")
    found = next((each for each in plan.view.state.offers if each.id == offer), None)
    if found is None:
        raise Refusal("That offer is no longer open.", "TREK-114")
    if found.receiver != plan.me.id:
        raise Refusal(f"Only {plan.view.name(found.receiver)} can answer that offer.", "TREK-114")
    return mirrored(found)


def builder_post(pending: PendingOrders, order: Propose, token: str, note: str = "") -> Post:
    plan = pending.plan
    args: Args = [pending.snapshot, token]
    is_empty = not (order.give or order.get or order.terms) and order.treaty == "deal"
    problem = "" if is_empty else _problem(plan, order)
    both = [
        treaty_words(order.treaty, order.turns, order.until).capitalize(),
        order.terms and f"> {verbatim(escape(order.terms))}",
    ]
    fields = sections(
        (
            "You stake" if order.game else "You give",
            [f"- {escape(term.words)}" for term in order.give] or ["Nothing"],
        ),
        (
            "They stake" if order.game else "You get",
            [f"- {escape(term.words)}" for term in order.get] or ["Nothing"],
        ),
        ("Both agree to", both),
    )
    title = f"📜 {'A counter-offer to' if order.offer else 'A deal with'} {escape(plan.view.name(order.to))}"
    if order.game:
        title = f"🎲 A match of {game_title(order)} with {escape(plan.view.name(order.to))}"
        note = lines(note, "You give your stake if you lose, and get theirs if you win.")
    body = lines(note, problem and f"⚠️ {escape(problem)}", what_is_left(plan))
    treaties = [Option(treaty_words(*each).capitalize(), key) for key, each in _treaties(plan, order).items()]
    rows: list[list[Button | Menu]] = [
        [Menu("You give…", "deal", [*args, "give"], _options(plan, plan.me.id, order.to))],
        [Menu("You get…", "deal", [*args, "get"], _options(plan, order.to, plan.me.id))],
        [Menu("Both agree to…", "deal", [*args, "both"], [*treaties, Option("Written terms", _WRITE)])],
        [Menu("Take out…", "deal", [*args, "remove"], [Option(words, key) for key, words in _parts(order)])],
        [
            Button("Send", "confirm", args, "success", disabled=is_empty or bool(problem)),
            Button("Type it", "deal", [*args, "type"], emoji="⌨️"),
            Button("Never mind", "turn", [pending.snapshot]),
        ],
    ]
    return Post(
        embeds=[Embed(title, body, fields, footer="Nothing is sent until you press Send.")], rows=rows
    )


def _problem(plan: Plan, order: Propose) -> str:
    try:
        drafted(plan.view, plan.view.me, order, plan.world)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _goods(plan: Plan, giver: str, taker: str) -> dict[str, Term]:
    """By a key that is short enough for a form to carry. A term with no amount yet asks for one."""
    view, is_mine = plan.view, giver == plan.me.id
    goods = {"resources": Term("resources"), "payment": Term("payment")}
    if view.knowledge.sight is not None:
        goods["sight"] = Term("sight", turns=view.book.number("deals.usual_turns"))
    # What a foreigner has in store is secret, so its items are asked for by typing.
    things = (term for term in things_of(view, giver) if is_mine or term.kind != "item")
    goods |= {
        f"{term.kind} {term.name}"[:100]: term for term in things if _can_pass(plan, giver, taker, term)
    }
    for index, name in enumerate(view.book.special):
        if view.me.special.get(name) or (not is_mine and name in view.book.offered("special")):
            goods[f"s{index}"] = Term("special", name=name)
    return goods


def _can_pass(plan: Plan, giver: str, taker: str, term: Term) -> bool:
    try:
        check_holding(plan.view, clause_of(plan.view, giver, taker, term))
    except Refusal:
        return False
    return True


def _options(plan: Plan, giver: str, taker: str) -> list[Option]:
    """One menu's worth. Anything else can be typed."""
    whose = "Your" if giver == plan.me.id else "Their"
    names = {
        "resources": f"{whose} resources",
        "payment": f"{whose} payment each turn",
        "sight": f"{whose} sight",
    }
    notes = {
        "units": "An army",
        "settlement": "A settlement",
        "item": "An item",
        "special": "A special resource",
    }
    goods = list(_goods(plan, giver, taker).items())[:MOST_OPTIONS]
    return [Option(term.name or names[term.kind], key, notes.get(term.kind, "")) for key, term in goods]


def _treaties(plan: Plan, order: Propose) -> dict[str, tuple[OfferKind, int]]:
    spans = [turns for turns in _SPANS if turns <= plan.view.book.number("deals.most_turns")]
    treaties: list[tuple[OfferKind, int]] = [("peace", turns) for turns in spans]
    treaties += [("alliance", turns) for turns in spans]
    if order.to not in plan.view.me.allies:
        treaties.append(("alliance", 0))
    return {f"{kind} {turns}": (kind, turns) for kind, turns in treaties}


def _parts(order: Propose) -> Iterator[tuple[str, str]]:
    yield from ((f"give {index}", f"You give {term.words}") for index, term in enumerate(order.give))
    yield from ((f"get {index}", f"You get {term.words}") for index, term in enumerate(order.get))
    if order.treaty != "deal":
        yield "treaty", treaty_words(order.treaty, order.turns, order.until).capitalize()
    if order.terms:
        yield "terms", "The written terms"


def typing_form(title: str, action: str, args: Args, order: Propose) -> Form:
    fields = [
        TextField(key, label, text, placeholder=EXAMPLE, required=False, long=True, max_length=LONGEST_SIDE)
        for key, label, text in zip(("give", "get"), ("You give", "You get"), as_typed(order), strict=True)
    ]
    return Form(title, action, args, fields)


def step(
    plan: Plan, order: Propose, args: Args, verb: str, key: str, typed: Mapping[str, str] | None
) -> Propose | Form:
    """The draft after a choice, or the form that the choice needs. `typed` is that form, filled in."""
    if verb == "type":
        if typed is None:
            return typing_form("Type the deal", "deal", [*args, verb], order)
        return replace(
            read_deal(plan.view, order.to, typed["give"], typed["get"], order.offer).order, game=order.game
        )
    if verb == "remove":
        return _without(order, key)
    if verb == "both" and key == _WRITE:
        if typed is not None:
            return replace(order, terms=typed["terms"])
        hint = "They are kept in the register. The game does not enforce them."
        field = TextField(
            "terms", "Written terms", order.terms, long=True, max_length=LONGEST_TERMS, hint=hint
        )
        return Form("Written terms", "deal", [*args, verb, key], [field])
    if verb == "both":
        treaty, turns = chosen(_treaties(plan, order), key)
        return replace(order, treaty=treaty, turns=turns, until=0)
    giver, taker = (plan.me.id, order.to) if verb == "give" else (order.to, plan.me.id)
    term = chosen(_goods(plan, giver, taker), key)
    if term.kind in ("resources", "payment", "special"):
        if typed is None:
            return _amount_form(plan, term, verb, [*args, verb, key])
        turns = whole_number(typed["turns"]) if term.kind == "payment" else 0
        term = replace(term, amount=whole_number(typed["amount"]), turns=turns)
    side = order.give if verb == "give" else order.get
    side = (*(each for each in side if (each.kind, each.name) != (term.kind, term.name)), term)
    return replace(order, give=side) if verb == "give" else replace(order, get=side)


def _amount_form(plan: Plan, term: Term, verb: str, args: Args) -> Form:
    question = {"resources": "How many resources?", "payment": "How many resources a turn?"}
    fields = [TextField("amount", question.get(term.kind, f"How much {term.name}?"), max_length=11)]
    if term.kind == "payment":
        most = counted(plan.view.book.number("deals.most_turns"), "turn")
        fields.append(TextField("turns", "For how many turns?", max_length=4, hint=f"At most {most}"))
    return Form(f"You {verb}", "deal", args, fields)


def _without(order: Propose, key: str) -> Propose:
    return replace(
        order,
        give=tuple(term for index, term in enumerate(order.give) if key != f"give {index}"),
        get=tuple(term for index, term in enumerate(order.get) if key != f"get {index}"),
        treaty="deal" if key == "treaty" else order.treaty,
        turns=0 if key == "treaty" else order.turns,
        until=0 if key == "treaty" else order.until,
        terms="" if key == "terms" else order.terms,
    )
