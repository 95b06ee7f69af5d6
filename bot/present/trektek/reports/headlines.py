"""Choosing the few things that matter most in an update, and putting each in a line."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.games.core.input.names import counted
from bot.games.trektek.model.events import AnyEvent, Battle, Marched, News, NewsKind, Sold, StoryEvent
from bot.games.trektek.model.view import WorldView, under_fog, view_of
from bot.games.trektek.model.world import World
from bot.present.common.prose import excerpt
from bot.present.common.text import bold, escape
from bot.present.trektek.reports.battles import verdict
from bot.present.trektek.reports.news import tell
from bot.present.trektek.reports.rumours import rumours
from bot.present.trektek.words.custom_actions import rolled_actions
from bot.present.trektek.words.wording import MOODS, bold_names, few_names, name_of, pick

MOST_HEADLINES = 6
MOST_ALIKE = 2
"""More of one kind share a line: the greatest is told, and the others are counted."""
_TEASER = 130

_NEWS: dict[NewsKind, tuple[int, str]] = {
    "out": (95, "nations fell"),
    "race_won": (88, "wonders were completed"),
    "pact_broken": (86, "pacts were broken"),
    "captured": (84, "settlements changed hands"),
    "work_captured": (80, "great works changed hands"),
    "razed": (79, "settlements were razed"),
    "leader_slain": (78, "leaders fell"),
    "holy_war": (76, "Holy Wars were proclaimed"),
    "war": (74, "wars were declared"),
    "war_resumed": (72, "treaties fell through"),
    "work_razed": (70, "great works perished"),
    "peace": (68, "wars ended"),
    "alliance_left": (58, "alliances were broken off"),
    "alliance": (56, "alliances were sworn"),
    "revolt": (52, "towns rose in revolt"),
    "battle_held": (50, "battles are being fought out"),
    "besieged": (48, "towns lie under siege"),
    "race_joined": (46, "great works were begun"),
    "hero_slain": (44, "heroes fell"),
    "siege_lifted": (42, "sieges were lifted"),
    "bombed": (40, "structures were bombed"),
    "quest_finished": (38, "quests were completed"),
    "alliance_ended": (36, "alliances ran out"),
    "deserted": (34, "armies lost deserters"),
    "founded": (24, "settlements were founded"),
    "contact": (22, "first meetings took place"),
    "upgraded": (18, "towns grew"),
    "claimed": (12, "fiefs were claimed"),
}
"""How much each kind weighs, and how several more of it are counted."""
_VICTORY, _CORRECTION, _WORLD_EVENT, _CRISIS, _ACTION, _BATTLE, _TALE, _SALE = 100, 90, 82, 62, 60, 50, 30, 26
_SECOND_OF_ITS_KIND = 15
_MOST_FOR_BLOODSHED = 25

_QUIET = (
    "No banners moved and no swords were drawn. Behind closed doors, plans are being laid.",
    "The roads were empty and the granaries filled. It cannot last.",
    "The heralds had nothing to cry, and spent the day listening at doors.",
    "Peace, or something that looks like it from a distance.",
)
_UNSEEN = (
    "Whatever stirred, it stirred beyond the fog. Your own report has what your scouts saw.",
    "Only rumours crossed the fog. Your own report has what your people know.",
)

_Weighed = tuple[int, str]


@dataclass(frozen=True)
class FrontNews:
    headlines: Sequence[str]
    """The weightiest first, and never none."""
    rumours: Sequence[str] = ()


def front_news(world: World, events: Sequence[AnyEvent]) -> FrontNews:
    """Only what an onlooker knows is weighed, so that not even the choice or the order tells a secret."""
    view, public = view_of(world, None), [event for event in events if event.seen_by(None)]
    weighed = [*_news(view, public), *_battles(view, public), *_tales(view, public), *_deeds(view, public)]
    chosen = [line for _, line in sorted(weighed, key=lambda each: -each[0])[:MOST_HEADLINES]]
    talk = rumours(view, public) if under_fog(world) else []
    return FrontNews(chosen[: MOST_HEADLINES - len(talk) + 1] or [_nothing_much(view, public)], talk)


def quiet_words(world: World) -> str:
    return pick(_UNSEEN if world.book.flag("fog.enabled") else _QUIET, world.state.turn)


def weight_of(event: News | Battle) -> int:
    """0 for a nation's housekeeping."""
    if isinstance(event, Battle):
        return _BATTLE + min(_MOST_FOR_BLOODSHED, sum(fighter.slain for fighter in event.fighters))
    return _VICTORY if event.kind == "victory" else _NEWS.get(event.kind, (0, ""))[0]


def _nothing_much(view: WorldView, events: Sequence[AnyEvent]) -> str:
    marching = [event.nation for event in events if isinstance(event, Marched)]
    return f"👣 {few_names(view, marching)} had armies on the move." if marching else quiet_words(view)


def _alike(weight: int, told: Sequence[str], more: str) -> Iterator[_Weighed]:
    """`told` has the greatest first."""
    if len(told) > MOST_ALIKE:
        yield weight, f"{told[0]} {len(told) - 1} more {more}."
    else:
        yield from ((weight - place * _SECOND_OF_ITS_KIND, line) for place, line in enumerate(told))


def _news(view: WorldView, events: Sequence[AnyEvent]) -> Iterator[_Weighed]:
    news = [event for event in events if isinstance(event, News)]
    if winners := [each.nation for each in news if each.kind == "victory"]:
        yield _VICTORY, f"🏆 {few_names(view, winners)} {'have' if winners[1:] else 'has'} won the campaign!"
    betrayals = {(each.nation, each.other) for each in news if each.kind == "pact_broken"}
    towns = view.state.settlements
    sizes = Counter(town.owner for town in towns.values())

    def greatness(each: News) -> tuple[int, int, int]:
        level = towns[each.at].level if each.at in towns else 0
        return level, each.count, sizes[each.nation] + sizes[each.other]

    def put(each: News) -> str:
        if each.kind == "pact_broken" and any(
            _is_war(other) and _pair(other) == _pair(each) for other in news
        ):
            traitor, victim = (bold_names(view, [nation]) for nation in _pair(each))
            return f"🗡️ Treachery! {traitor} broke its pact with {victim}, and declared war."
        return tell(view, each)

    fresh = [each for each in news if not (_is_war(each) and _pair(each) in betrayals)]
    void = {_pair(each) for each in news if each.kind == "war_resumed"}
    fresh = [each for each in fresh if not (each.kind in ("peace", "alliance") and _pair(each) in void)]
    for kind, (weight, more) in _NEWS.items():
        alike = sorted((each for each in fresh if each.kind == kind), key=greatness, reverse=True)
        yield from _alike(weight, [put(each) for each in alike], more)


def _is_war(news: News) -> bool:
    return news.kind in ("war", "holy_war")


def _pair(news: News) -> tuple[str, str]:
    return news.nation, news.other


def _battles(view: WorldView, events: Sequence[AnyEvent]) -> Iterator[_Weighed]:
    """A battle for a settlement that fell is old news beside its fall."""
    fallen = {event.at for event in events if isinstance(event, News) and event.kind == "captured"}
    battles = [event for event in events if isinstance(event, Battle) and event.at not in fallen]
    battles.sort(key=lambda battle: -sum(fighter.slain for fighter in battle.fighters))
    if battles:
        told = [verdict(view, battle) for battle in battles]
        yield from _alike(weight_of(battles[0]), told, "battles were fought")


def _tales(view: WorldView, events: Sequence[AnyEvent]) -> Iterator[_Weighed]:
    tales = [event for event in events if isinstance(event, StoryEvent) and event.text and not event.told]
    if any(tale.kind == "correction" for tale in tales):
        yield _CORRECTION, "✏️ The GM has corrected a result of this turn."
    worldwide = [f"🌍 {bold(tale.title)}: {_teaser(tale.text)}" for tale in tales if tale.kind == "world"]
    yield from _alike(_WORLD_EVENT, worldwide, "events touched the whole world")
    crises = [
        f"🤝 {bold(tale.title)}, a crisis around {name_of(view, tale.nation)}: {_teaser(tale.text)}"
        for tale in tales
        if tale.kind == "crisis"
    ]
    yield from _alike(_CRISIS, crises, "crises began or ended")
    local = [tale for tale in tales if tale.kind in ("worse", "event")]
    local.sort(key=lambda tale: (tale.kind != "worse", tale.mood != "bad"))
    told = [
        f"{MOODS.get(tale.mood, MOODS['mixed'])} {bold(tale.title)}"
        + (f", in {name_of(view, tale.nation)}" if tale.nation else "")
        + f": {_teaser(tale.text)}"
        for tale in local
    ]
    yield from _alike(_TALE, told, "tales came in from the nations")


def _deeds(view: WorldView, events: Sequence[AnyEvent]) -> Iterator[_Weighed]:
    actions = sorted(rolled_actions(events), key=lambda action: action.result != "success")
    verbs = {"success": "succeeded", "failure": "tried and failed"}
    told = [
        f"✍️ {bold_names(view, [action.nation])} {verbs[action.result]}: “{_teaser(action.words)}”"
        for action in actions
    ]
    yield from _alike(_ACTION, told, "public actions were tried")
    if sales := [event for event in events if isinstance(event, Sold) and event.winner]:
        others = f" {counted(len(sales) - 1, 'more lot')} sold." if sales[1:] else ""
        yield _SALE, tell(view, max(sales, key=lambda sale: sale.price)) + others


def _teaser(text: str) -> str:
    return excerpt(escape(" ".join(text.split())), _TEASER)
