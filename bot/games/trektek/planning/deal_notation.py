"""Reading a deal as players type it: `50 resources; 10 a turn for 5 turns; Newport; peace for 10 turns`."""

import difflib
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.games.core.hexes import parse_hex
from bot.games.core.input.names import Ambiguous, Unknown, find, fold, listed, tidy
from bot.games.core.refusal import Refusal
from bot.games.trektek.model.deals import treaty_words
from bot.games.trektek.model.orders import Propose
from bot.games.trektek.model.state import Offer, Treaty
from bot.games.trektek.model.terms import Term
from bot.games.trektek.model.view import WorldView
from bot.games.trektek.words.typed import read_either_way

LONGEST_SIDE = 1500
"""Characters in what one side gives."""
MOST_PIECES = 24
EXAMPLE = "50 resources; 10 a turn for 5 turns; Newport; peace for 10 turns"

_SPELLED = {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "a hundred": 100} | {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"), 1
    )
}
_NUMBER = rf"(?:[0-9]{{1,3}}(?:[,. ][0-9]{{3}}){{1,3}}|[0-9]{{1,10}}k?|{'|'.join(_SPELLED)})"
_MONEY = r"(?:resources?|res|r|gold|g|coins?|money|cash|credits?)"
_TURNS = r"(?:turns?|t|updates?|rounds?)"
_EACH_TURN = rf"(?:(?:(?:a|per|each|every) |/ ?){_TURNS})"
_SPAN = (
    rf"(?:,? ?\(?(?:(?:for|over|of|lasting|x|×|\*) ?)?(?:the next )?(?P<turns>{_NUMBER})[ -]?{_TURNS}?\)?"
    rf"| (?:until|till|through|to) (?:the end of )?turn (?P<until>{_NUMBER}))"
)
_LASTING = {
    "peace": r"peace(?: treaty| pact| deal)?|truce|cease[- ]?fire|armistice|non[- ]?aggression(?: pact)?|nap",
    "alliance": r"alliance|ally|allies",
    "shared": r"(?:shared|mutual) (?:sight|vision|maps?)",
    "sight": r"(?:share (?:my |our |your )?)?(?:sight|vision)",
}


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_SPAN_FIRST = rf"(?P<turns>{_NUMBER})[ -]?{_TURNS}(?: of)? "
_SPANNED = [
    (kind, _pattern(form))
    for kind, words in _LASTING.items()
    for form in (rf"(?:{words}){_SPAN}?", rf"{_SPAN_FIRST}(?:{words})")
]
_AMOUNT = rf"(?P<amount>{_NUMBER}) ?{_MONEY}?"
_RESOURCES = (
    _pattern(rf"{_AMOUNT}(?: now| up ?front| at once)?"),
    _pattern(rf"{_MONEY}:? x?(?P<amount>{_NUMBER})"),
)
_PAYMENTS = (
    _pattern(rf"(?:(?:tribute|payment)(?: of|:)? )?{_AMOUNT}(?: tribute)? ?{_EACH_TURN}{_SPAN}?"),
    _pattern(rf"(?:tribute|payment)(?: of|:)? {_AMOUNT}(?= for| until){_SPAN}"),
)
_VAGUE_PAYMENT = _pattern(rf"{_AMOUNT} (?:for|over) {_NUMBER} {_TURNS}")
_COUNTED = (
    _pattern(rf"(?P<amount>{_NUMBER})(?: ?[x×])? (?:of )?(?:my |our |your |their )?(?P<name>.+)"),
    _pattern(rf"(?P<name>.+?) [x×] ?(?P<amount>{_NUMBER})"),
)
_LEAD = _pattern(
    r"(?:[-*•+]|[0-9][.)](?= )|and|plus|also|pay|give|cede|my|our|your|their|the|an?)(?: |$)|[*•]"
)
_KIND_OF = _pattern(
    r"(?:town|city|village|settlement|army|item|hero)(?: of| called|:)? (.+)|(.+) (?:army|town)"
)
_NOTHING = _pattern(r"nothing|none|no|n/?a|-*|0")
_WRITTEN = _pattern(r'(?:notes?|terms?|text|promise): ?(.+)|"(.+)"')
_PIECE = re.compile(r'(?:"[^"\n]*"|[^;\n])+')
_COMMA = _pattern(r",(?![0-9]{3}\b)(?! ?(?:for|until) )|\. ")
_AND = _pattern(r" (?:and|plus|&) | ?\+ ?")


class _Treaty(NamedTuple):
    kind: Treaty
    turns: int
    until: int = 0


class _Shared(NamedTuple):
    """What both sides give."""

    term: Term


class _Written(NamedTuple):
    words: str


_Read = Term | _Treaty | _Shared | _Written


class Reading(NamedTuple):
    order: Propose
    is_guess: bool
    """A name was cut short, or a sentence was taken for written terms, so the player should check it."""


def read_deal(view: WorldView, to: str, give: str, get: str, counters: str = "") -> Reading:
    """`to` is a nation's ID, and `counters` that of its offer which this one answers."""
    sides: dict[str, list[Term]] = {"give": [], "get": []}
    treaties: list[_Treaty] = []
    written: list[_Written] = []
    shared: list[Term] = []
    ours, theirs = _Side(view, view.me.id), _Side(view, to)
    for side, reads in (("give", ours.read(give)), ("get", theirs.read(get))):
        for read in reads:
            if isinstance(read, Term):
                sides[side].append(read)
            elif isinstance(read, _Treaty):
                treaties.append(read)
            elif isinstance(read, _Shared):
                shared.append(read.term)
            else:
                written.append(read)
    for terms in sides.values():
        terms += [term for term in dict.fromkeys(shared) if term not in terms]
    treaty = _one_treaty(view, to, treaties)
    order = Propose(
        to=to,
        treaty=treaty.kind if treaty else "deal",
        turns=treaty.turns if treaty else 0,
        until=treaty.until if treaty else 0,
        terms="; ".join(dict.fromkeys(each.words for each in written)),
        give=tuple(sides["give"]),
        get=tuple(sides["get"]),
        offer=counters,
    )
    return Reading(order, ours.has_guessed or theirs.has_guessed)


def _one_treaty(view: WorldView, to: str, treaties: list[_Treaty]) -> _Treaty | None:
    """Both sides may name it, and an alliance is a peace too."""
    if not treaties:
        return None
    kind: Treaty = "alliance" if any(each.kind == "alliance" for each in treaties) else "peace"
    timed = {each for each in treaties if each.turns}
    if len({each.turns for each in timed}) > 1 or (timed and kind not in {each.kind for each in timed}):
        choices = listed(dict.fromkeys(treaty_words(*each) for each in treaties), "or")
        raise Refusal(f"A deal holds one treaty, which binds both sides. Choose {choices}.", "TREK-121")
    usual = view.book.number("deals.usual_turns") if kind == "peace" and to not in view.me.at_war else 0
    return max(timed, default=_Treaty(kind, usual), key=lambda each: each.until)._replace(kind=kind)


def as_typed(order: Propose) -> tuple[str, str]:
    """What is given and what is got, in words that `read_deal` reads back."""
    written = f'"{order.terms.replace(chr(34), chr(39))}"' if order.terms else ""
    get = (*map(_typed, order.get), treaty_words(order.treaty, order.turns, order.until), written)
    return "; ".join(map(_typed, order.give)), "; ".join(filter(None, get))


def _typed(term: Term) -> str:
    """A name goes in quotes if it would be read as something else."""
    forms = (_NOTHING, _WRITTEN, _VAGUE_PAYMENT, *_RESOURCES, *_PAYMENTS, *(form for _, form in _SPANNED))
    is_mistaken = ";" in term.name or any(form.fullmatch(term.name) for form in forms)
    return f'"{term.name}"' if is_mistaken and term.words == term.name else term.words


def mirrored(offer: Offer) -> Propose:
    """The same deal as its receiver would offer it, to be changed into a counter-offer."""
    return Propose(
        to=offer.sender,
        treaty="deal" if offer.treaty == "gift" else offer.treaty,
        turns=offer.turns,
        until=offer.until,
        terms=offer.terms,
        give=tuple(clause.term for clause in offer.given_by(offer.receiver)),
        get=tuple(clause.term for clause in offer.given_by(offer.sender)),
        offer=offer.id,
        game=offer.game,
    )


def things_of(view: WorldView, nation: str) -> list[Term]:
    """Its settlements, armies and items as far as the viewer knows. A foreigner may have any item."""
    items = view.me.items if nation == view.viewer else view.book.offered("items")
    return [
        *(Term("settlement", name=each.name, at=each.at) for each in view.settlements_of(nation)),
        *(Term("units", name=each.name) for each in view.armies_of(nation)),
        *(Term("item", name=name) for name in dict.fromkeys(items)),
    ]


def _number(text: str) -> int:
    text = text.lower()
    return _SPELLED.get(text) or int(re.sub("[,. ]", "", text).replace("k", "000"))


class _Side:
    """Reads what one nation gives."""

    def __init__(self, view: WorldView, giver: str) -> None:
        self.view = view
        self.giver = giver
        self.has_guessed = False
        self.armies = view.armies_of(giver)
        worn = [item for _, unit in view.units_of(giver) for item in unit.items]
        shown = [each.term for offer in view.state.offers for each in offer.given_by(giver) if each.term.name]
        things = [*things_of(view, giver), *(Term("item", name=item) for item in worn), *shown]
        self.things = [(term.words, term) for term in things if term.kind != "special"]
        self.units = {view.unit_name(unit) for army in self.armies for unit in army.units}

    def read(self, text: str) -> Iterator[_Read]:
        pieces = _PIECE.findall("\n".join(map(tidy, text[: LONGEST_SIDE + 1].splitlines())))
        if len(text) > LONGEST_SIDE or len(pieces) > MOST_PIECES:
            raise Refusal(f"That is too long for a deal. Write it like this: {EXAMPLE}", "TREK-121")
        for piece in pieces:
            yield from self._piece(piece.strip())

    def _piece(self, text: str) -> list[_Read]:
        """A name may hold `and` or a comma, so the text is tried whole before it is taken for a list."""
        if written := _WRITTEN.fullmatch(text):
            named = [term for name, term in self.things if written[2] and fold(name) == fold(written[2])]
            return [*named[:1]] or [_Written(written[1] or written[2])]
        try:
            return read_either_way(self.view.book.words, text, self._term)
        except Unknown as unknown:
            refusal = unknown
        before, quote, after = text.partition('"')
        for joint in (_COMMA, _AND):
            *parts, last = (part.strip() for part in joint.split(before))
            if len(parts) > MOST_PIECES or (joint is _AND and _AND.search(self._near(text))):
                break
            if parts and any(map(self._is_term, (*parts, last))):
                return [read for part in (*parts, last + quote + after) for read in self._piece(part)]
        *_, bare = _spellings(text)
        if len(bare.split()) >= 3 and not bare[0].isdigit() and not self._near(bare):
            self.has_guessed = True
            return [_Written(text)]
        raise refusal

    def _is_term(self, text: str) -> bool:
        with suppress(Unknown):
            return bool(read_either_way(self.view.book.words, text, self._term))
        return False

    def _near(self, text: str) -> str:
        """The name that the text may be a mistyping of, if there is one."""
        names = (fold(name) for name, _ in self.things)
        return "".join(difflib.get_close_matches(fold(text[:100]), names, n=1, cutoff=0.8))

    def _term(self, text: str) -> list[_Read]:
        """A town called Peace needs quotes, so that no one gives it away by asking for peace."""
        for bare in _spellings(text):
            if _NOTHING.fullmatch(bare):
                return []
            if read := self._lasting(bare) or self._money(bare):
                return [read]
            if any(fold(name) == fold(bare) for name, _ in self.things):
                return [self._named(bare)]
        for match in filter(None, (form.fullmatch(bare) for form in _COUNTED)):
            count = _number(match["amount"])
            return list(self._counted(match["name"], count)) if count else []
        return list(self._counted(bare, 0))

    def _lasting(self, text: str) -> _Read | None:
        for kind, form in _SPANNED:
            if match := form.fullmatch(text):
                turns, until = self._span(match)
                if kind in ("peace", "alliance"):
                    return _Treaty("peace" if kind == "peace" else "alliance", turns, until)
                sight = Term("sight", turns=turns or self.view.book.number("deals.usual_turns"), until=until)
                return _Shared(sight) if kind == "shared" else sight
        return None

    def _span(self, match: re.Match[str]) -> tuple[int, int]:
        """The turns, and the last of them if it names that. 0 for what it does not name."""
        until = match.groupdict().get("until")
        if not (until or match["turns"]):
            return 0, 0
        turns = _number(until) + 1 - self.view.state.turn if until else _number(match["turns"])
        if turns < 1:
            raise Refusal(f'"{match[0]}" would be over before it began.', "TREK-121")
        return turns, _number(until) if until else 0

    def _money(self, text: str) -> Term | None:
        for match in filter(None, (form.fullmatch(text) for form in _RESOURCES)):
            return Term("resources", _number(match["amount"]))
        for match in filter(None, (form.fullmatch(text) for form in _PAYMENTS)):
            amount, (turns, until) = _number(match["amount"]), self._span(match)
            if not turns:
                raise Refusal(f"Say for how long, as in: {amount} a turn for 5 turns.", "TREK-123")
            return Term("payment", amount, turns=turns, until=until)
        if _VAGUE_PAYMENT.fullmatch(text):
            raise Ambiguous(
                f'"{text}" could be each turn or in all. Write it like this: 10 a turn for 5 turns.',
                "TREK-123",
            )
        return None

    def _counted(self, text: str, count: int) -> list[Term]:
        """So many of a special resource, an item or a unit, or with no count a thing by its name."""
        is_list = _COMMA.search(text) or _AND.search(text)
        if count and re.search(_EACH_TURN + r"\b", text, re.IGNORECASE) and not is_list:
            raise Refusal("Only resources are paid each turn, as in: 10 a turn for 5 turns.", "TREK-123")
        if part := re.fullmatch(r"(.+?) (?:from|in|of) (.+)", text, re.IGNORECASE):
            with suppress(Unknown):
                armies = ((army.name, army.name) for army in self.armies)
                unit = find(part[1], ((name, name) for name in sorted(self.units)), "unit")
                return [Term("units", count or 1, find(part[2], armies, "army"), unit)]
        kinds = [
            *((name, Term("special", count, name)) for name in self.view.book.special),
            *((name, Term("units", count or 1, unit=name)) for name in sorted(self.units)),
        ]
        term = self._named(text, kinds)
        if term.kind == "special" and not count:
            raise Refusal(f"Say how much {term.name}, as in: 2 {term.name}.", "TREK-121")
        if term.unit:
            return [self._from_the_only_army(term)]
        if count > 1 and term.kind != "special":
            if term.kind != "item" or count > MOST_PIECES:
                raise Refusal(f"There are not {count} of {term.name}. Name it with no number.", "TREK-121")
            return [term] * count
        return [term]

    def _named(self, text: str, more: list[tuple[str, Term]] | None = None) -> Term:
        at = parse_hex(text)
        here = [(text, term) for _, term in self.things if at and term.at == at]
        whose = "yours" if self.giver == self.view.viewer else f"{self.view.name(self.giver)} that you know"
        try:
            term = find(
                text, [*self.things, *here, *(more or ())], f"settlement, army, unit or item of {whose}"
            )
        except Unknown as unknown:
            raise Unknown(
                f"{unknown.reason} Terms are written like this: {EXAMPLE}. Put a promise in quotes.",
                "TREK-121",
            ) from None
        name = fold(term.unit or term.name)
        self.has_guessed |= not here and fold(text) not in (name, f"{name}s", f"{name}es", fold(term.words))
        return term

    def _from_the_only_army(self, term: Term) -> Term:
        held = {
            army.name: sum(self.view.unit_name(unit) == term.unit for unit in army.units)
            for army in self.armies
        }
        able = [name for name, count in held.items() if count >= term.amount] or [
            max(held, key=held.__getitem__)
        ]
        if len(able) > 1:
            raise Ambiguous(
                f"Name the army too, as in: {term.amount} {term.unit} from {able[0]}. "
                f"{listed(able[:8])} have them.",
                "TREK-121",
            )
        return Term("units", term.amount, able[0], term.unit)


def _spellings(text: str) -> Iterator[str]:
    """The text, and then with each word gone that only leads up to a term, as in `my town of Newport`."""
    yield text
    yield (text := text.strip(" .!*_"))
    while lead := _LEAD.match(text):
        yield (text := text[lead.end() :].strip())
    if kind := _KIND_OF.fullmatch(text):
        yield kind[1] or kind[2]
