"""Looking up a game's rules, by an ID, a name or a few words."""

import difflib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.games.core.input.names import fold, listed
from bot.games.core.manual import Manual, Rule, filled, shown
from bot.games.core.settings import Setting
from bot.present.common.post import Embed, EmbedField, Post, Row
from bot.present.common.text import bold, clip, escape

KINDS = {
    "published": "A published rule.",
    "ruling": "A ruling: it fills a gap in the published rules.",
    "part ruling": "Part ruling: the core is published, and the details are ruled.",
}
_SMALL_WORDS = re.compile(
    r"an?|and|are|can|do|does|for|how|i|in|is|many|much|my|of|on|rules?|the|to|what|when|works?"
)
_MOST_SUGGESTIONS = 6


class Topic(NamedTuple):
    value: str
    name: str
    label: str
    wording: Callable[[], str]
    """What a search looks through."""
    embed: Callable[[], Embed]
    rule: Rule | None = None
    controls: Row = ()
    overrides: bool = False
    """It comes before all else of its name, as a house rule does."""


@dataclass(frozen=True)
class RuleIndex:
    """A manual, with the settings that are in force."""

    title: str
    manual: Manual
    settings: Mapping[str, Setting]
    stock: Mapping[str, Setting]
    where: str = "campaign"
    entries: Sequence[Topic] = ()
    """What else can be looked up."""

    def topics(self) -> list[Topic]:
        rules = [
            Topic(
                id_,
                rule.title,
                f"{id_} {rule.title}",
                partial(_wording, rule),
                partial(self._embed, id_),
                rule,
            )
            for id_, rule in self.manual.rules.items()
        ]
        pages = [
            Topic(
                f"pages:{key}",
                page.title,
                page.title,
                partial(str, page.text),
                partial(Embed, page.title, page.text),
            )
            for key, page in self.manual.pages.items()
        ]
        return [*rules, *pages, *self.entries]

    def lookup(self, query: str, stock: str = "") -> Post:
        """The best match, or suggestions, or the contents. `stock` is the query in the manual's own words."""
        if not fold(query):
            return self._contents()
        topics = self.topics()
        matches = _named(topics, query) or _named(topics, stock or query)
        matches = matches or _mentioning(topics, stock or query) or _mentioning(topics, query)
        if not matches:
            return _suggestions(topics, query)
        embed = matches[0].embed()
        if others := "\n".join(escape(other.label) for other in matches[1 : _MOST_SUGGESTIONS + 1]):
            embed = Embed(
                embed.title, embed.body, [*embed.fields, EmbedField("See also", others)], footer=embed.footer
            )
        return Post(embeds=[embed], rows=[matches[0].controls])

    def _contents(self) -> Post:
        chapters: list[tuple[str, list[str]]] = []
        for id_, rule in self.manual.rules.items():
            if rule.chapter or not chapters:
                chapters.append((rule.chapter, []))
            chapters[-1][1].append(id_)
        lines = [f"**{title}**: {' to '.join(dict.fromkeys((ids[0], ids[-1])))}" for title, ids in chapters]
        if self.manual.pages:
            lines.append(f"**Typing**: {', '.join(page.title for page in self.manual.pages.values())}")
        footer = "Look up a rule's ID, the name of anything in the game, or any word."
        return Post(embeds=[Embed(f"The rules of {self.title}", "\n".join(lines), footer=footer)])

    def _embed(self, id_: str) -> Embed:
        rule = self.manual.rules[id_]
        names = [name for name, setting in self.settings.items() if setting.rule == id_]
        fields = [*self.further(rule), *self.values([*names, *rule.settings])]
        return Embed(f"{id_} {rule.title}", filled(rule.text, self.settings), fields, footer=KINDS[rule.kind])

    def further(self, rule: Rule) -> Iterator[EmbedField]:
        if rule.further:
            yield EmbedField(
                "Further rulings", "\n".join(f"- {filled(text, self.settings)}" for text in rule.further)
            )

    def values(self, names: Sequence[str]) -> Iterator[EmbedField]:
        lines = []
        for name in dict.fromkeys(name for name in names if name in self.settings):
            value = self.settings[name].value
            line = f"`{name.replace('`', '')}`: {shown(value)}"
            if name in self.stock and self.stock[name].value != value:
                line += f" (**changed** from {shown(self.stock[name].value)})"
            lines.append(line)
        if lines:
            yield EmbedField(f"Settings in this {self.where}", "\n".join(lines))


def _wording(rule: Rule) -> str:
    return " ".join((rule.text, *rule.further, *rule.settings))


def _named(topics: Sequence[Topic], query: str) -> list[Topic]:
    wanted, prefix = fold(query), topics[0].value.partition("-")[0]
    if number := re.fullmatch(rf"(?:{prefix.lower()}|rule)? ?#?0*([0-9]+)", wanted):
        return [topic for topic in topics if topic.value == f"{prefix}-{number[1]}"]
    exact = [topic for topic in topics if wanted in (fold(topic.value), fold(topic.label))]
    same = [topic for topic in topics if fold(topic.name).removesuffix("s") == wanted.removesuffix("s")]
    # An entry comes before a rule of the same name, because its embed shows that rule too.
    stock = sorted((topic for topic in same if not topic.overrides), key=lambda topic: topic.rule is not None)
    return [*(topic for topic in same if topic.overrides and topic not in exact), *(exact or stock[:1])]


def _mentioning(topics: Sequence[Topic], query: str) -> list[Topic]:
    """The topics that have every word, those with the words in their names first."""
    words = [word for word in re.findall(r"\w+", fold(query[:200])) if not _SMALL_WORDS.fullmatch(word)]
    stems = [re.sub(r"(?<=\w{3})(ing|es|ed|s|e)$", "", word) for word in words]
    patterns = [re.compile(rf"\b{re.escape(stem)}") for stem in stems]
    scored: list[tuple[tuple[int, ...], Topic]] = []
    for topic in topics if patterns else ():
        name, text = (
            fold(f"{topic.name} {topic.rule.chapter if topic.rule else ''}"),
            topic.wording().casefold(),
        )
        counts = [(len(each.findall(name)), len(each.findall(text))) for each in patterns]
        if all(map(any, counts)):
            in_name, in_text = map(sum, zip(*counts, strict=True))
            scored.append(((-in_name, topic.rule is None, -in_text), topic))
    return [topic for _, topic in sorted(scored, key=lambda entry: entry[0])]


def _suggestions(topics: Sequence[Topic], query: str) -> Post:
    spellings: dict[str, Topic] = {}
    for topic in topics:
        for spelling in (fold(topic.name), *fold(topic.name).split()):
            spellings.setdefault(spelling, topic)
    near = difflib.get_close_matches(fold(query[:100]), spellings, n=4, cutoff=0.7)
    labels = dict.fromkeys(bold(spellings[each].label) for each in near)
    advice = (
        f"Did you mean {listed(labels, 'or')}?"
        if labels
        else f"Try a rule's ID such as {topics[0].value}, or a word such as attack."
    )
    return Post(text=f'The rules have nothing on "{escape(clip(" ".join(query.split()), 80))}". {advice}')
