"""Looking up a rule, or anything in a campaign's rulebook, by its ID, its name or a few words."""

import difflib
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.games.core.names import fold, listed
from bot.games.trektek.manual import Manual, Rule, filled, shown
from bot.games.trektek.rulebook import Rulebook
from bot.games.trektek.tuning import Dial, dials
from bot.present.post import Card, Field, Post
from bot.present.text import clip, escape
from bot.present.trektek.effects import describe_entry

# Events, quests and lots are left out: players are meant to meet them in play.
_NOUNS = {
    "keywords": "keyword",
    "governments": "government",
    "doctrines": "doctrine",
    "structures": "structure",
    "traits": "trait",
    "advancements": "advancement",
    "items": "item",
    "special": "special resource",
    "units": "unit",
}
_GENERAL_RULES = {
    "structures": "TREK-83",
    "traits": "TREK-24",
    "advancements": "TREK-87",
    "items": "TREK-109",
    "special": "TREK-81",
    "terrain": "TREK-9",
}
_KINDS = {
    "published": "A published rule.",
    "ruling": "A ruling: it fills a gap in the published rules.",
    "part ruling": "Part ruling: the core is published, and the details are ruled.",
}
_SMALL_WORDS = re.compile(
    r"an?|and|are|can|do|does|for|how|i|in|is|many|much|my|of|on|rules?|the|to|what|when|works?"
)
_MOST_SUGGESTIONS = 6
_LONGEST_LABEL = 100


class _Topic(NamedTuple):
    table: str
    key: str
    name: str
    label: str

    @property
    def value(self) -> str:
        return self.key if self.table == "rules" else f"{self.table}:{self.key}"


def topics(manual: Manual, book: Rulebook) -> list[tuple[str, str]]:
    """The label and value of everything that can be looked up. `lookup` takes either."""
    return [(topic.label, topic.value) for topic in _topics(manual, book)]


def lookup(manual: Manual, book: Rulebook, query: str, stock: Rulebook | None = None) -> Post:
    """The best match, or suggestions, or the contents for an empty query.

    Given `stock`, settings that differ from it are marked.
    """
    if not fold(query):
        return _contents(manual)
    everything = _topics(manual, book)
    matches = _named(everything, query) or _mentioning(manual, book, everything, query)
    if not matches:
        return _suggestions(everything, query)
    best, *others = matches
    card = _card(manual, book, best, stock)
    if others:
        also = Field("See also", "\n".join(escape(other.label) for other in others[:_MOST_SUGGESTIONS]))
        card = Card(card.title, card.body, [*card.fields, also], footer=card.footer)
    return Post(cards=[card])


def _topics(manual: Manual, book: Rulebook) -> list[_Topic]:
    found = [_Topic("rules", id_, rule.title, f"{id_} {rule.title}") for id_, rule in manual.rules.items()]
    found += [_Topic("pages", key, page.title, page.title) for key, page in manual.pages.items()]
    for table, noun in _NOUNS.items():
        found += [
            _Topic(table, name, name, clip(f"{name} ({noun})", _LONGEST_LABEL))
            for name in book.offered(table)
        ]
    return found + [_Topic("terrain", name, name, f"{name.title()} (terrain)") for name in book.terrain]


def _named(everything: Sequence[_Topic], query: str) -> list[_Topic]:
    wanted = fold(query)
    if number := re.fullmatch(r"(?:trek|rule)? ?#?0*([0-9]+)", wanted):
        return [topic for topic in everything if topic.value == f"TREK-{number[1]}"]
    if exact := [topic for topic in everything if wanted in (fold(topic.value), fold(topic.label))]:
        return exact
    stem = wanted.removesuffix("s")
    # An entry comes before a rule of the same name, because its card shows that rule too.
    same = [topic for topic in everything if fold(topic.name).removesuffix("s") == stem]
    return sorted(same, key=lambda topic: topic.table == "rules")[:1]


def _mentioning(manual: Manual, book: Rulebook, everything: Sequence[_Topic], query: str) -> list[_Topic]:
    """The topics that have every word, those with the words in their names first."""
    words = [word for word in re.findall(r"\w+", fold(query[:200])) if not _SMALL_WORDS.fullmatch(word)]
    stems = [re.sub(r"(?<=\w{3})(ing|es|ed|s|e)$", "", word) for word in words]
    patterns = [re.compile(rf"\b{re.escape(stem)}") for stem in stems]
    scored: list[tuple[tuple[int, ...], _Topic]] = []
    for topic in everything if patterns else ():
        chapter = manual.rules[topic.key].chapter if topic.table == "rules" else ""
        name, text = fold(f"{topic.name} {chapter}"), _wording(manual, book, topic).casefold()
        counts = [(len(each.findall(name)), len(each.findall(text))) for each in patterns]
        if all(map(any, counts)):
            in_name, in_text = map(sum, zip(*counts, strict=True))
            scored.append(((-in_name, topic.table != "rules", -in_text), topic))
    return [topic for _, topic in sorted(scored, key=lambda entry: entry[0])]


def _wording(manual: Manual, book: Rulebook, topic: _Topic) -> str:
    if topic.table == "rules":
        rule = manual.rules[topic.key]
        return " ".join((rule.text, *rule.further, *rule.settings))
    if topic.table == "pages":
        return manual.pages[topic.key].text
    return "" if topic.table == "terrain" else describe_entry(book, topic.table, topic.key)


def _suggestions(everything: Sequence[_Topic], query: str) -> Post:
    spellings: dict[str, _Topic] = {}
    for topic in everything:
        for spelling in (fold(topic.name), *fold(topic.name).split()):
            spellings.setdefault(spelling, topic)
    near = difflib.get_close_matches(fold(query[:100]), spellings, n=4, cutoff=0.7)
    labels = dict.fromkeys(f"**{escape(spellings[each].label)}**" for each in near)
    advice = (
        f"Did you mean {listed(labels, 'or')}?"
        if labels
        else "Try a rule's ID such as TREK-77, a name such as Heavy, or a word such as siege."
    )
    return Post(text=f'The rules have nothing on "{escape(clip(" ".join(query.split()), 80))}". {advice}')


def _contents(manual: Manual) -> Post:
    chapters: list[tuple[str, list[str]]] = []
    for id_, rule in manual.rules.items():
        if rule.chapter or not chapters:
            chapters.append((rule.chapter, []))
        chapters[-1][1].append(id_)
    lines = [f"**{title}**: {ids[0]} to {ids[-1]}" for title, ids in chapters]
    lines.append(f"**Typing**: {', '.join(page.title for page in manual.pages.values())}")
    footer = "Look up a rule's ID, a keyword, government, structure or item, or any word."
    return Post(cards=[Card("The rules of Trektek", "\n".join(lines), footer=footer)])


def _card(manual: Manual, book: Rulebook, topic: _Topic, stock: Rulebook | None) -> Card:
    if topic.table == "pages":
        return Card(topic.name, manual.pages[topic.key].text)
    now, before = dials(book), dials(stock) if stock else {}
    if topic.table == "rules":
        rule = manual.rules[topic.key]
        names = [name for name, dial in now.items() if dial.setting.rule == topic.key]
        fields = [*_further(rule, now), *_settings([*names, *rule.settings], now, before)]
        return Card(topic.label, filled(rule.text, now), fields, footer=_KINDS[rule.kind])
    entry = book.table(topic.table)[topic.key]
    if topic.table == "terrain":
        body = _terrain(book, topic.key)
    else:
        flavour = f"\n> {escape(' '.join(entry.text.split()))}" if entry.text else ""
        body = escape(describe_entry(book, topic.table, topic.key)) + flavour
    id_ = getattr(entry, "rule", "") or _GENERAL_RULES.get(topic.table, "")
    fields, footer = [], ""
    if related := manual.rules.get(id_):
        fields = [Field(f"{id_} {related.title}", filled(related.text, now)), *_further(related, now)]
        footer = f"{id_}. {_KINDS[related.kind]}"
    names = [name for name, dial in now.items() if dial.path[:2] == (topic.table, topic.key)]
    return Card(escape(topic.label), body, [*fields, *_settings(names, now, before)], footer=footer)


def _terrain(book: Rulebook, name: str) -> str:
    terrain = book.terrain[name]
    cost = (
        "Ground units cross it only aboard a transport."
        if name == "ocean"
        else f"Costs ground units {terrain.cost} to enter."
    )
    tags = f" It counts as {listed(terrain.tags)}." if terrain.tags else ""
    return f"{cost}{tags} In a painted map it is `{terrain.symbol}`."


def _further(rule: Rule, now: Mapping[str, Dial]) -> Iterator[Field]:
    if rule.further:
        yield Field("Further rulings", "\n".join(f"- {filled(text, now)}" for text in rule.further))


def _settings(names: Sequence[str], now: Mapping[str, Dial], before: Mapping[str, Dial]) -> Iterator[Field]:
    lines = []
    for name in dict.fromkeys(name for name in names if name in now):
        value = now[name].setting.value
        line = f"`{name.replace('`', '')}`: {shown(value)}"
        if name in before and before[name].setting.value != value:
            line += f" (**changed** from {shown(before[name].setting.value)})"
        lines.append(line)
    if lines:
        yield Field("Settings in this campaign", "\n".join(lines))
