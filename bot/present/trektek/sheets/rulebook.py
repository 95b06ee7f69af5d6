"""What can be looked up in a campaign's rulebook, beside the rules themselves."""

from dataclasses import replace
from functools import partial

from bot.games.core.manual import Manual, filled
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.rules.base.technology import has_tree
from bot.games.trektek.setup.settings import dials, settings_of
from bot.present.common.manual import KINDS, RuleIndex, Topic
from bot.present.common.post import Embed, EmbedField
from bot.present.common.text import clip, escape
from bot.present.trektek.sheets.technology import tree_embed
from bot.present.trektek.words.custom_actions import amend_house_rule
from bot.present.trektek.words.effects import describe_entry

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
    "works": "great work",
    "companies": "company",
    "schools": "doctrine school",
    "counters": "counter",
}
_GENERAL_RULES = {
    "structures": "TREK-83",
    "traits": "TREK-24",
    "advancements": "TREK-87",
    "items": "TREK-109",
    "special": "TREK-81",
    "works": "TREK-133",
    "companies": "TREK-137",
    "terrain": "TREK-9",
    "schools": "TREK-147",
    "counters": "TREK-148",
}
_LONGEST_LABEL = 100


def rules_of(manual: Manual, book: Rulebook, stock: Rulebook | None = None, snapshot: int = 0) -> RuleIndex:
    """Given `stock`, settings that differ from it are marked. A GM's `snapshot` adds Amend buttons."""
    rules = RuleIndex("Trektek", manual, settings_of(book), settings_of(stock) if stock else {})
    entries = [
        Topic(
            f"{table}:{name}",
            name,
            label := clip(f"{name} ({noun})", _LONGEST_LABEL),
            partial(describe_entry, book, table, name),
            partial(_embed, rules, book, table, name, label),
        )
        for table, noun in _NOUNS.items()
        for name in book.offered(table)
    ]
    for name in book.offered("terrain"):
        label = f"{name[0].upper()}{name[1:]} (terrain)"
        entries.append(
            Topic(f"terrain:{name}", name, label, str, partial(_embed, rules, book, "terrain", name, label))
        )
    if has_tree(book):
        entries.append(
            Topic("tree:all", "Technology tree", "Technology tree", str, partial(tree_embed, book))
        )
    return replace(rules, entries=[*entries, *_house_rules(book, snapshot)])


def _house_rules(book: Rulebook, snapshot: int) -> list[Topic]:
    """Each, and a list of them all."""
    topics = []
    for number, rule in book.house_rules_in_force().items():
        label = f"House rule {number}: {rule.title}"
        embed = partial(Embed, escape(label), escape(rule.text), footer="A ruling of this campaign's GM.")
        amend = [amend_house_rule(snapshot, number)] if snapshot else []
        topics.append(
            Topic(
                f"house rule {number}",
                rule.title,
                label,
                partial(str, rule.text),
                embed,
                controls=amend,
                overrides=True,
            )
        )
    if not topics:
        return []
    index = partial(Embed, "House rules", "\n".join(escape(topic.label) for topic in topics))
    return [*topics, Topic("house:all", "House rules", "House rules", str, index)]


def _embed(rules: RuleIndex, book: Rulebook, table: str, key: str, label: str) -> Embed:
    entry = book.table(table)[key]
    symbol = f" In a painted map it is `{entry.symbol}`." if table == "terrain" else ""
    flavour = f"\n> {escape(' '.join(entry.text.split()))}" if entry.text else ""
    body = escape(describe_entry(book, table, key)) + symbol + flavour
    id_ = getattr(entry, "rule", "") or _GENERAL_RULES.get(table, "")
    fields, footer = [], ""
    if related := rules.manual.rules.get(id_):
        fields = [
            EmbedField(f"{id_} {related.title}", filled(related.text, rules.settings)),
            *rules.further(related),
        ]
        footer = f"{id_}. {KINDS[related.kind]}"
    names = [name for name, dial in dials(book).items() if dial.path[:2] == (table, key)]
    return Embed(escape(label), body, [*fields, *rules.values(names)], footer=footer)
