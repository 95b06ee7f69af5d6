"""A nation's own account of an update, its dice, and what the GM must rule on."""

from collections.abc import Iterable, Sequence

from bot.games.core.input.names import counted, listed
from bot.games.core.numbers import signed
from bot.games.trektek.model.events import (
    AccountLine,
    Accounts,
    ActionReport,
    AnyEvent,
    Battle,
    CounterAccount,
    Marched,
    News,
    Refused,
    Rolled,
    Sold,
    StoryEvent,
)
from bot.games.trektek.model.world import World
from bot.present.common.post import Embed, EmbedField
from bot.present.common.text import bold, escape
from bot.present.trektek.reports.battles import battle_title, phase_name, roll_lines
from bot.present.trektek.reports.headlines import weight_of
from bot.present.trektek.reports.nearby import nearby
from bot.present.trektek.reports.news import outcome_text, tell
from bot.present.trektek.words.wording import (
    MONEY,
    PLAIN,
    REALM,
    STORY,
    WARNING,
    lines,
    name_of,
    number,
    sections,
)

_DONE, _MARCHES, _WAR = "Done", "On the march", "War"
_ABROAD, _DEALS, _HOME = "Abroad", "Deals", "At home"
_TOPICS = {
    _DONE: "recruited retrained founded upgraded built researched begun disbanded razed claimed work_begun "
    "work_hurried work_finished work_razed hired consigned",
    _MARCHES: "marching halted relieved stranded crashed drowned",
    _WAR: "victory out war holy_war lapsed civilians_lost looted bombed leader_slain hero_slain besieged "
    "work_captured work_halted fight_asked fight_agreed fight_withdrawn battle_held "
    "siege_lifted captured new_capital advancement_lost",
    _ABROAD: "peace alliance alliance_left offer offer_declined gift gift_accepted gift_failed spied "
    "race_joined race_won race_lost offer_expired "
    "offer_lapsed sabotaged incited converted mission_failed spy_caught contact offer_withdrawn "
    "war_resumed pact_broken alliance_ended",
    _DEALS: "deal delivered deal_void deal_fell goods_returned paid arrears defaulted deal_ended pact_ended "
    "wager wager_won wager_off stake_owed stake_gone",
}
_TOPIC_OF = {kind: topic for topic, kinds in _TOPICS.items() for kind in kinds.split()}
_SETBACKS = {
    **dict.fromkeys(("defaulted", "sabotaged", "incited", "converted", "spy_caught"), 45),
    **dict.fromkeys(
        ("race_lost", "arrears", "deal_void", "unpaid", "drowned", "crashed", "civilians_lost"), 35
    ),
    "lot_lost": 20,
}
"""News that is no headline, and yet opens its nation's report, by weight."""
_BEFALLING = ("event", "worse", "crisis", "world")
_MOODS = {"happiness": "🙂 Happiness", "order": "⚖️ Order"}
_LEDGER = {
    "between": "Before the update",
    "spending": "Spent",
    "income": "Income",
    "upkeep": "Upkeep",
    "deal": "Deals",
    "windfall": "Fortune",
}


def report_embeds(world: World, nation_id: str, turn: int, events: Sequence[AnyEvent]) -> list[Embed]:
    """What befell this nation, what happened near it, and then its own business.

    What it only heard of is in the update, unless fog kept it out.
    """
    fresh = (event for event in events if not (isinstance(event, StoryEvent) and event.told))
    known = [event for event in fresh if event.seen_by(nation_id)]
    own = [event for event in known if concerns(event, nation_id)]
    failed = [tell(world, event) for event in own if isinstance(event, Refused)]
    topics: dict[str, list[str]] = {topic: [] for topic in (_DONE, _MARCHES, _WAR, _ABROAD, _DEALS, _HOME)}
    for event in own:
        if not _gravity(event) and (topic := _topic(event)):
            topics[topic].append(tell(world, event))
    topics[_HOME] += _moods([event for event in own if isinstance(event, News)])
    foreign = [event for event in known if not concerns(event, nation_id)]
    # The marches that led to its own battles would only tell those again.
    fields_of_battle = {event.at for event in own if isinstance(event, Battle)}
    other = [
        each for each in foreign if not (isinstance(each, Marched) and each.path[-1] in fields_of_battle)
    ]
    near = nearby(world, nation_id, other)
    sighted = (
        _sighting(world, event)
        for event in foreign
        if event.audience
        and isinstance(event, News | Battle | Marched | StoryEvent)
        and all(event is not each.event for each in near)
    )
    fields = sections(
        ("Near you", (f"{_sighting(world, each.event)} *That is {each.where}.*" for each in near)),
        *topics.items(),
        ("Seen from afar", sighted),
    )
    stories = _stories(world, [event for event in own if isinstance(event, StoryEvent)])
    opening = lines(*_opening(world, nation_id, own, known))
    if not (opening or fields):
        opening = "Your armies held their ground, and your people went about their work."
    embeds = [Embed(f"📜 {name_of(world, nation_id)}, turn {turn}", opening, fields, colour=REALM)]
    if failed:
        title = f"🚫 {counted(len(failed), 'order')} failed"
        text = "\n\n".join(each.removeprefix("🚫 ") for each in failed)
        embeds.append(Embed(title, text, colour=WARNING, footer="A failed order costs nothing (TREK-5)."))
    if actions := [tell(world, event) for event in own if isinstance(event, ActionReport)]:
        embeds.append(Embed("✍️ Custom actions", "\n\n".join(actions), colour=STORY))
    if stories:
        embeds.append(Embed("📖 Events and quests", "\n\n".join(stories), colour=STORY))
    return embeds + [_treasury(event) for event in own if isinstance(event, Accounts)]


def _opening(world: World, nation: str, own: Sequence[AnyEvent], known: Sequence[AnyEvent]) -> Iterable[str]:
    """The gravest first, and then a word on what is told at length further down."""
    yield from (tell(world, event) for event in sorted(filter(_gravity, own), key=_gravity, reverse=True))
    yield from (tell(world, sale) for sale in known if isinstance(sale, Sold) and sale.winner == nation)
    tales = [event for event in own if isinstance(event, StoryEvent) and event.kind in _BEFALLING]
    if titles := listed(dict.fromkeys(bold(tale.title) for tale in tales)):
        yield f"📖 There is news of {titles}, below."
    if any(isinstance(event, ActionReport) and event.result in ("befell", "traced") for event in own):
        yield "🕵️ Another nation has aimed an action at you. It is told below."
    if failed := sum(isinstance(event, Refused) for event in own):
        yield f"🚫 {counted(failed, 'order')} of yours failed, as told below."


def _gravity(event: AnyEvent) -> int:
    """0 for what does not open a report."""
    if isinstance(event, Battle):
        return weight_of(event)
    if not isinstance(event, News) or _TOPIC_OF.get(event.kind) == _DONE or event.kind == "race_joined":
        return 0
    return weight_of(event) or _SETBACKS.get(event.kind, 0)


def rolls_embed(world: World, events: Sequence[AnyEvent]) -> Embed:
    rolls = [tell(world, event).removeprefix("🎲 ") for event in events if isinstance(event, Rolled)]
    fields = [
        EmbedField(f"⚔️ {escape(battle_title(world, event))}", lines(*_battle_dice(world, event)))
        for event in events
        if isinstance(event, Battle)
    ]
    body = lines(*rolls) or ("" if fields else "No dice were rolled.")
    return Embed("🎲 The dice", body, fields, colour=PLAIN, footer="Dice are d10 unless it says otherwise.")


def gm_lines(world: World, events: Sequence[AnyEvent]) -> list[str]:
    return [tell(world, event) for event in events if event.audience == ()]


def ledger_lines(entries: Iterable[AccountLine]) -> list[str]:
    return [f"`{signed(line.amount):>4}` {escape(line.label)}" for line in entries]


def counter_lines(accounts: Iterable[CounterAccount], rest: str) -> list[str]:
    """`rest` names whatever else has changed one."""
    rows = []
    for each in accounts:
        other = each.closing - (each.opening - each.spent + each.income)
        changes = (("spent", -each.spent), ("income", each.income), (rest, other))
        causes = ", ".join(f"{signed(amount)} {cause}" for cause, amount in changes if amount)
        change = f"{number(each.opening)} → **{number(each.closing)}** ({causes})"
        rows.append(f"{escape(each.name)}: {change if causes else f'**{number(each.closing)}**'}")
    return ["__Counters__", *rows] if rows else []


def _battle_dice(world: World, battle: Battle) -> Iterable[str]:
    for phase in battle.phases:
        yield f"__{phase_name(phase)}__"
        yield from roll_lines(world, battle, phase)


def concerns(event: AnyEvent, nation: str) -> bool:
    match event:
        case Battle():
            return any(fighter.nation == nation for fighter in event.fighters)
        case News():
            return nation in (event.nation, event.other)
        case StoryEvent():
            return event.nation in (nation, "")
        case ActionReport():
            return event.audience == (nation,)
        case Refused() | Marched() | Accounts():
            return event.nation == nation
    return False


def _topic(event: AnyEvent) -> str:
    if isinstance(event, News):
        return "" if event.kind in _MOODS else _TOPIC_OF.get(event.kind, _HOME)
    return _WAR if isinstance(event, Battle) else _MARCHES if isinstance(event, Marched) else ""


def _moods(news: list[News]) -> Iterable[str]:
    """These drift in most settlements on most turns, so each kind gets one line."""
    for kind, title in _MOODS.items():
        shifts = [
            f"{escape(each.place)} {'▲' if each.count > each.of else '▼'} to **{signed(each.count)}**"
            for each in news
            if each.kind == kind
        ]
        if shifts:
            yield f"{title}: {', '.join(shifts)}"


def _sighting(world: World, event: AnyEvent) -> str:
    if isinstance(event, Marched):
        return f"{tell(world, event).removesuffix('.')} ({name_of(world, event.nation)})."
    return tell(world, event)


def _stories(world: World, tales: list[StoryEvent]) -> list[str]:
    """Each tale, with its result beneath it."""
    stories: list[str] = []
    latest: dict[str, int] = {}
    for tale in tales:
        if tale.kind == "result" and tale.title in latest:
            gain = outcome_text(world, tale.outcome)
            stories[latest[tale.title]] += f"\n➡️ {gain}" if gain else ""
        else:
            latest[tale.title] = len(stories)
            stories.append(tell(world, tale).replace(f" · {name_of(world, tale.nation)}", "", 1))
    return stories


def _treasury(accounts: Accounts) -> Embed:
    rows = [f"`{accounts.opening:>4}` **At the start**"]
    for kind, title in _LEDGER.items():
        if entries := [line for line in accounts.lines if line.kind == kind]:
            rows += [f"__{title}__", *ledger_lines(entries)]
    rows.append(f"`{accounts.closing:>4}` **At the close** ({signed(accounts.closing - accounts.opening)})")
    rows += counter_lines(accounts.counters, "by events or its bounds")
    return Embed("💰 Treasury", lines(*rows), colour=MONEY)
