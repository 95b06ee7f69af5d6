"""Armies, designs and characters."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.games.core.hexes import hex_name
from bot.games.core.input.names import listed
from bot.games.trektek.model import orders as o
from bot.games.trektek.model.profiles import Profile
from bot.games.trektek.model.rulebook import Rulebook
from bot.games.trektek.model.state import Army, Unit
from bot.games.trektek.model.view import WorldView
from bot.games.trektek.model.world import World
from bot.games.trektek.planning.plan import Plan
from bot.games.trektek.rules.base.armies import hero_cap, hero_count
from bot.games.trektek.rules.realm.items import characters_of
from bot.present.common.post import Embed, EmbedField
from bot.present.common.text import bold, escape
from bot.present.trektek.words.effects import describe_effects
from bot.present.trektek.words.setting import price_tag
from bot.present.trektek.words.wording import (
    REALM,
    STORY,
    breakdown,
    contracts,
    lines,
    located,
    number,
    sections,
    sentence,
    tally,
)

_STANCES = {"intercept": "to intercept", "support": "to support friends", "fire": "to fire"}


def army_summary(view: World, army: Army) -> str:
    """Plain text, for a menu: `3 Infantry, Arthur at B2`."""
    return f"{_roster(view, army) or 'No units'} at {hex_name(army.at)}"


def army_line(view: World, army: Army, plan: Plan | None = None) -> str:
    """With a plan, the army's new orders are shown in place of its standing ones."""
    where = escape(located(view.place(army.at), army.at))
    ordered = plan.world.state.armies.get(army.id, army) if plan else army
    notes = "; ".join([*_condition(army), *_standing(view, ordered), *(_errands(plan, army) if plan else ())])
    return f"{bold(army.name)} at {where}: {escape(_roster(view, army))}" + (f" · *{notes}*" if notes else "")


def _roster(world: World, army: Army) -> str:
    proper = (world.unit_name(unit) for unit in army.units if world.is_character(unit))
    return tally(map(world.unit_name, army.units), proper)


def _condition(army: Army) -> Iterator[str]:
    if wounded := sum(unit.wounds > 0 for unit in army.units):
        yield f"{wounded} wounded"
    if stranded := sum(unit.stranded > 0 for unit in army.units):
        yield f"{stranded} beyond the fuel radius"
    yield from contracts(army)
    for name, count in Counter(each.name for unit in army.units for each in unit.advancements).items():
        yield f"{count} with {escape(name)}"


def _standing(world: World, army: Army) -> Iterator[str]:
    if march := army.march:
        foe = world.state.armies.get(world.state.merged.get(march.foe, march.foe))
        goal = escape(foe.name if foe else world.place(march.to))
        via = f" via {' '.join(map(hex_name, march.via))}" if march.via else ""
        yield f"{'attacking' if march.attack else 'marching to'} {goal}{via}" + (
            ", forced" if march.forced else ""
        )
    if army.overwatch:
        yield f"on overwatch, {_STANCES[army.overwatch]}"
    if army.flees:
        yield "set to flee"


def _errands(plan: Plan, army: Army) -> Iterator[str]:
    """Orders that last one turn, and so leave no mark on the army."""
    view = plan.view
    for order in (step.order for step in plan.steps if not step.refusal):
        if isinstance(order, o.Bombard) and order.army == army.id:
            foe = view.state.armies.get(view.state.merged.get(order.foe, order.foe))
            yield f"bombarding {escape(foe.name if foe else view.place(order.at))}"
        elif isinstance(order, o.Drop) and order.army == army.id:
            yield f"dropping on {hex_name(order.to)}"
        elif isinstance(order, o.Spy) and order.army == army.id:
            yield f"on a mission to {escape(view.place(order.at))}"
        elif isinstance(order, o.Explore) and order.army == army.id:
            yield "exploring"


def design_line(profile: Profile, priced: bool = True) -> str:
    facts = [
        bold(profile.design.name),
        f"{_kind(profile)} `{profile.line}`",
        f"move {profile.movement}",
        f"costs {escape(price_tag(profile.price.total, profile.needs))}, upkeep {profile.upkeep}"
        if priced
        else "",
        f"requires {escape(listed(profile.prerequisites))}" if priced and profile.prerequisites else "",
        ", ".join(map(escape, _keywords(profile))),
    ]
    return " · ".join(filter(None, facts))


def design_embed(profile: Profile) -> Embed:
    book = profile.book
    stats = (
        f"HP **{profile.hp}** · Attacks **{profile.attacks}** · Off **{number(profile.offense().total)}** · "
        f"Def **{number(profile.defense().total)}** · Move **{profile.movement}**"
    )
    aloft = f"Against attackers without Anti-Air, its Def is {book.number('air.defense')} (TREK-17)."
    needs = listed(f"{count} {escape(name)}" for name, count in profile.needs.items())
    price = [breakdown(profile.price.parts), needs and f"Each also takes {needs}."]
    explained = (
        f"{bold(name)}: {_meaning(book, 'keywords' if name in book.keywords else 'traits', name)}"
        for name in _keywords(profile)
    )
    return Embed(
        escape(profile.design.name),
        lines(_kind(profile), stats, aloft if profile.design.type == "aircraft" else ""),
        sections(
            (f"💰 Price {profile.price.total}, upkeep {profile.upkeep} a turn", price),
            ("🏷️ Keywords", explained),
            ("✨ Abilities", [escape(sentence(describe_effects(profile.design.effects)))]),
        ),
        colour=REALM,
    )


def _kind(profile: Profile) -> str:
    design = profile.design
    noun = "ship" if profile.is_naval and not design.monster else design.type
    return f"{design.tier} {noun}{' monster' if design.monster else ''}"


def _keywords(profile: Profile) -> list[str]:
    return list(filter(None, (*profile.design.keywords, profile.design.trait)))


def _meaning(book: Rulebook, table: str, name: str) -> str:
    """What an entry does, without its price."""
    entry = book.table(table)[name]
    ruling = entry.ruling and f"GM's ruling: {entry.ruling}"
    facts = " ".join(map(sentence, filter(None, (describe_effects(entry.effects), ruling))))
    return escape(facts or entry.text or "No effect.")


def hero_embeds(view: WorldView) -> list[Embed]:
    me, book = view.me, view.book
    characters = sorted(characters_of(view, me.id), key=lambda pair: (not pair[1].leader, pair[1].id))
    body = f"Heroes: **{hero_count(view, me.id)}** of {hero_cap(view, me)}, besides your leader."
    embeds = [
        Embed(
            "🦸 Leader and heroes",
            body if characters else "You have no characters. Heroes come from auctions, quests and events.",
            [_character(view, army, unit) for army, unit in characters],
            colour=STORY,
            footer="Stats read HP/Attacks/Off/Def, with items counted." if characters else "",
        )
    ]
    if me.items:
        embeds.append(Embed("🎒 Spare items", lines(*_item_lines(book, me.items)), colour=STORY))
    return embeds


def _character(view: WorldView, army: Army, unit: Unit) -> EmbedField:
    book, profile = view.book, view.profiles(army)[army.units.index(unit)]
    health = f" · {max(1, profile.hp - unit.wounds)} HP left" if unit.wounds else ""
    free = Counter(book.slots) - Counter(slot for item in unit.items for slot in book.items[item].slots)
    slots = ", ".join(slot + (f" ×{count}" if count > 1 else "") for slot, count in free.items())
    text = lines(
        f"`{profile.line}` · move {profile.movement}{health}",
        f"With {escape(army.name)} at {escape(located(view.place(army.at), army.at))}",
        ", ".join(map(escape, _keywords(profile))),
        escape(sentence(describe_effects(profile.design.effects))),
        *_item_lines(book, unit.items),
        f"Free slots: {slots or 'none'}",
    )
    return EmbedField(f"{'👑' if unit.leader else '🗡️'} {escape(view.unit_name(unit))}", text)


def _item_lines(book: Rulebook, items: Sequence[str]) -> Iterator[str]:
    for name, count in Counter(items).items():
        slots, copies = ", ".join(book.items[name].slots), f" ×{count}" if count > 1 else ""
        yield f"• {bold(name)}{copies} ({slots or 'no slot'}): {_meaning(book, 'items', name)}"
