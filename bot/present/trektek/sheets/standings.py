"""The scores (TREK-7)."""

from bot.games.core.input.names import counted
from bot.games.trektek.model.view import WorldView
from bot.games.trektek.model.world import World
from bot.games.trektek.rules.story.victory import score
from bot.present.common.post import Embed
from bot.present.common.text import bold
from bot.present.trektek.words.wording import MONEY, bold_names, lines

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def _settlements(world: World, nation: str) -> str:
    homes = world.settlements_of(nation)
    given = sum(bool(home.given) for home in homes)
    return counted(len(homes), "settlement") + (f" ({given} too lately given to score)" if given else "")


def standings_embed(world: World) -> Embed:
    """Give it the whole world: a view does not hold other nations' quests. Equal scores share a place."""
    book, winners = world.book, world.state.winners
    scores = {nation.id: score(world, nation) for nation in world.nations()}
    rows = [f"🏆 Victory to {bold_names(world, winners)}!\n"] if winners else []
    for nation in sorted(world.nations(), key=lambda nation: -scores[nation.id]):
        place = 1 + sum(points > scores[nation.id] for points in scores.values())
        works = sum(len(town.works) for town in world.settlements_of(nation.id))
        holdings = [
            _settlements(world, nation.id),
            counted(sum(not unit.leader for _, unit in world.units_of(nation.id)), "unit"),
            *([counted(len(nation.finished_quests), "quest")] if nation.finished_quests else []),
            *([counted(works, "great work")] if works else []),
            *([f"{nation.glory} glory"] if nation.glory else []),
        ]
        points = counted(scores[nation.id], "point")
        rows.append(
            f"{_MEDALS.get(place, f'`{place}.`')} {bold(nation.name)}, {points}: {', '.join(holdings)}"
        )
    if fallen := [nation.id for nation in world.state.nations.values() if nation.out]:
        rows.append(f"☠️ Fallen: {bold_names(world, fallen)}")
    return Embed(
        "🏆 Standings",
        lines(*rows) or "No nation has been founded.",
        colour=MONEY,
        footer=f"Points: {book.number('score.level')} a settlement level, "
        f"{book.number('score.unit')} a unit, {book.number('score.quest')} a quest, and great works.",
    )


def known_standings_embed(view: WorldView) -> Embed:
    """Under fog: the viewer's own score, and what they have seen of the others, which may be out of date."""
    scores = {nation.id: score(view, nation) for nation in view.nations()}
    known = [each for each in view.nations() if view.settlements_of(each.id) or view.armies_of(each.id)]
    rows = []
    for nation in sorted(known, key=lambda nation: -scores[nation.id]):
        towns = _settlements(view, nation.id)
        units = counted(sum(not unit.leader for _, unit in view.units_of(nation.id)), "unit")
        seen = " (you)" if nation.id == view.viewer else ", as seen"
        rows.append(f"{bold(nation.name)}{seen}, {counted(scores[nation.id], 'point')}: {towns}, {units}")
    unseen = scores.keys() - {nation.id for nation in known}
    fallen = [nation.id for nation in view.state.nations.values() if nation.out]
    for words, ids in (("🌫️ Not seen", view.by_name(unseen)), ("☠️ Fallen", fallen)):
        if ids:
            rows.append(f"{words}: {bold_names(view, ids)}")
    return Embed(
        "🏆 Standings, as far as you know",
        lines(*rows) or "No nation has been founded.",
        colour=MONEY,
        footer="Under fog, others score only for settlements that you have seen and units now in sight.",
    )
