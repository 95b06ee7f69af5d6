"""Matches for stakes, and battles that are fought out, in words."""

from collections.abc import Iterator

from bot.games.core.input.names import listed
from bot.games.trektek.model import deals
from bot.games.trektek.model.state import Contest, HeldBattle, Wager
from bot.games.trektek.model.view import WorldView
from bot.games.trektek.model.world import World
from bot.present.common.post import Button, Post
from bot.present.common.text import bold, escape, user_mention
from bot.present.trektek.words.offers import clause_lines, game_title
from bot.present.trektek.words.wording import lines, located


def title(world: World, contest: Contest) -> str:
    """Plain text. It may be shown outside the thread, so it names no place and no stake."""
    kind = "Stakes" if isinstance(contest, Wager) else "Battle"
    return f"{kind}: {' v '.join(map(world.name, contest.nations))}"


def opening(world: World, contest: Contest) -> str:
    one, other = (bold(world.name(nation)) for nation in contest.nations)
    if isinstance(contest, Wager):
        treaty = deals.treaty_words(contest.offer.treaty, contest.offer.turns, contest.offer.until)
        return lines(
            f"🎲 {one} (Red) and {other} (Blue) play {game_title(contest.offer)} for stakes.",
            *clause_lines(world, contest.offer),
            treaty and f"Whoever wins, both agree to {treaty}.",
            "Each of you chooses a force in the lobby below. Resigning loses. A draw, or leaving the lobby, "
            "gives the stakes back.",
            f"-# If it is unfinished at the update of turn {contest.until}, the computer finishes it.",
        )
    place = bold(located(world.place(contest.at), contest.at))
    return lines(
        f"⚔️ {one} and {other} fight it out at {place}, as a match of NSA.",
        *(f"{bold(world.name(id_))}: {_units(world, contest, id_, fallen=False)}" for id_ in contest.nations),
        "The next update begins with the losses, and the computer finishes the match if you have not. "
        "**Resigning gives up every unit that you have in it.**",
    )


def _units(world: World, battle: HeldBattle, nation: str, *, fallen: bool) -> str:
    counts: dict[str, int] = {}
    for rank in battle.ranks[battle.nations.index(nation)]:
        units = [id_ for id_ in rank.units if not fallen or (battle.wounds or {}).get(id_, 0) >= rank.hp]
        counts[rank.name] = counts.get(rank.name, 0) + len(units)
    heroes = {rank.name for side in battle.ranks for rank in side if rank.hero}
    named = (
        name if name in heroes and count == 1 else world.counted_units(count, name)
        for name, count in counts.items()
        if count
    )
    return escape(listed(named)) or "no one"


def ending(world: World, contest: Contest) -> str:
    if isinstance(contest, Wager) and contest.winner:
        return f"🏆 {bold(world.name(contest.winner))} takes the stakes, at the campaign's update."
    if isinstance(contest, Wager):
        return "🤝 There is no winner, so the stakes go back at the campaign's update."
    if contest.wounds is None:
        return "🎲 The match has no result, so the update fights the battle with dice."
    losses = (
        f"{bold(world.name(id_))} loses {_units(world, contest, id_, fallen=True)}" for id_ in contest.nations
    )
    return f"⚔️ At the campaign's update, {', and '.join(losses)}."


def new_player(side: str, user: int | None) -> Post:
    who = user_mention(user) if user else "The computer"
    return Post(f"🔁 {who} plays {bold(side)} from now on.", ping_users=[user] if user else [])


def contest_lines(world: World, one: str, other: str) -> Iterator[str]:
    """What is under way between two nations, for either of them or for the GM."""
    state = world.state
    for contest in (each for each in state.contests if {*each.nations} == {one, other}):
        if isinstance(contest, Wager):
            yield _wager_line(world, contest)
        elif contest.is_decided:
            yield ending(world, contest)
        else:
            yield f"⚔️ The battle at {escape(world.place(contest.at))} is being fought out, until the update"
    asking = _asking(world, one, other)
    if len(asking) == 2:
        yield "⚔️ Agreed: the next battle is fought out"
    elif asking:
        yield f"⚔️ {escape(world.name(asking[0]))} asks to fight out the next battle"


def _asking(world: World, one: str, other: str) -> list[str]:
    """Those of the two whose request to fight it out counts, which none does while the GM has that off."""
    requests = world.state.fight_requests if world.book.flag("fight.enabled") else []
    return [id_ for id_, of in ((one, other), (other, one)) if (id_, of) in requests]


def own_contest_lines(view: WorldView) -> Iterator[str]:
    """For the first screen of My turn, since orders are given before a match's result is carried out."""
    me, state = view.me.id, view.state
    for contest in state.contests:
        other = bold(view.name(next(id_ for id_ in contest.nations if id_ != me)))
        if isinstance(contest, Wager) and contest.is_decided:
            yield _wager_line(view, contest)
        elif isinstance(contest, Wager):
            yield f"🎲 Your match for stakes with {other}, in its own thread, through turn {contest.until}"
        elif contest.is_decided:
            yield ending(view, contest)
        else:
            yield (
                f"⚔️ Your battle with {other} at {escape(view.place(contest.at))}, in its own thread. "
                "The computer finishes it at the update, and the losses come before your orders"
            )
    for id_ in view.by_name({id_ for pair in state.fight_requests for id_ in pair} - {me}):
        asking, other = _asking(view, me, id_), bold(view.name(id_))
        if len(asking) == 2 and not state.nations[id_].out:
            yield f"⚔️ Your next battle with {other} is to be fought out"
        elif asking == [id_] and view.hostile(me, id_):
            yield f"⚔️ {other} asks to fight out your next battle. You can agree under **Diplomacy**"


def agree_button(snapshot: int, asker: str) -> Button:
    return Button("Fight it out", "turn", [snapshot, "diplomacy", asker, "fight"], "primary", "⚔️")


def _wager_line(world: World, wager: Wager) -> str:
    offer = wager.offer
    if wager.paid:
        owed = escape(deals.goods_words(offer.clauses))
        return f"🎲 {bold(world.name(wager.winner or ''))} is still owed {owed}"
    if wager.is_decided:
        return ending(world, wager)
    stakes = (
        f"{escape(world.name(id_))} stakes {escape(deals.goods_words(offer.given_by(id_)) or 'nothing')}"
        for id_ in wager.nations
    )
    return f"🎲 A match of {game_title(offer)}, through turn {wager.until}: {', and '.join(stakes)}"
