"""The legal moves, in steps: a character, a verb, and then a target, a hex or an amount."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from bot.games.core.hexes import Hex, hex_name
from bot.games.core.names import counted
from bot.games.noba import deployment
from bot.games.noba.aiming import aims, attack_targets
from bot.games.noba.answers import answers
from bot.games.noba.faces import ability_words, special_words
from bot.games.noba.options import ability_option, attack_option, route_option
from bot.games.noba.orders import friends_by, may, payable, turn_bar
from bot.games.noba.paths import Route, Walker, is_disengaged, step_bar
from bot.games.noba.rounds import as_if_begun
from bot.games.noba.state import Character, Match, Order, Side
from bot.games.tactics.game import Option, Step

MOST_AMOUNTS = 24

Branch: TypeAlias = tuple[Option, Callable[[], "Menu"] | None]
"""An option, with the menu that it opens unless it is a whole move."""
Menu: TypeAlias = tuple[str, list[Branch], bool]
"""A prompt, its branches, and whether they are spaces."""


def legal(match: Match, side: str, path: Sequence[str]) -> Step:
    if match.ending or match.sides[side].out or match.asking[:1] not in ((), (side,)):
        return Step()
    prompt, branches, spaces = _set_up(match, match.sides[side]) if match.deploying else _first(match, side)
    for key in path:
        opens = next((opens for option, opens in branches if option.key == key), None)
        if opens is None:
            return Step()
        prompt, branches, spaces = opens()
    return Step(prompt=prompt, options=[option for option, _ in branches], spaces=spaces)


def _leaves(prompt: str, options: Sequence[Option], *, spaces: bool = False) -> Menu:
    return prompt, [(option, None) for option in options], spaces


def _whole(key: str, label: str, move: str, hint: str = "") -> Branch:
    return Option(key=key, label=label, move=move, hint=hint), None


def _piece(character: Character, hint: str) -> Option:
    return Option(key=character.id, label=str(character), hint=hint, piece=character.id, at=character.at)


def _set_up(match: Match, side: Side) -> Menu:
    if side.deployed:
        return "", [], False
    party = match.living(side.name)
    free = [at for at in deployment.zone(match, side) if all(each.at != at for each in party)]
    placed = sum(bool(each.at) for each in party)
    label = (
        "Hand in these places" if placed == len(party) else "Place the rest for me" if placed else "Automatic"
    )
    branches = [_whole("deploy", label, "deploy")]
    for each in party if free else ():
        hint = f"On {hex_name(each.at)}" if each.at else "Not placed"
        branches.append(
            (_piece(each, hint), partial(_places, f"Where does {each} start?", f"{each.id} place", free))
        )
    if match.mode == "ctf":
        label = f"Flag's home: {hex_name(side.home)}" if side.home else "Choose the flag's home"
        homes = list(deployment.homes(match, side))
        branches.append(
            (Option(key="flag", label=label), partial(_places, "Where is your flag's home?", "flag", homes))
        )
    return f"Place your party on {deployment.zone_words(match, side)}.", branches, False


def _places(prompt: str, stem: str, hexes: Sequence[Hex]) -> Menu:
    options = [
        Option(key=hex_name(at), label=hex_name(at), move=f"{stem} {hex_name(at)}", at=at) for at in hexes
    ]
    return _leaves(prompt, options, spaces=True)


def _first(match: Match, side: str) -> Menu:
    branches: list[Branch] = [(option, None) for option in answers(match, side)] if match.asking else []
    for each in match.living(side):
        hint = f"{each.hp} of {each.card.hp} HP, {counted(each.mags, 'Mag')}"
        if not match.asking and not turn_bar(match, each):
            branches.append((_piece(each, hint), partial(_verbs, match, each)))
        elif snaps := list(_abilities(match, each, "snap")):
            branches.append((_piece(each, f"Can snap. {hint}"), partial(_menu, "Snap which ability?", snaps)))
    if match.asking:
        return "Snap, or pass.", branches, False
    if side != match.to_act:
        return "Who snaps?", branches, False
    if not match.active:
        return "Whose turn is it to be?", branches, False
    branches.append(_whole("end", "End turn", f"{match.active} end"))
    return f"It is {match.characters[match.active]}'s turn.", branches, False


def _menu(prompt: str, branches: list[Branch]) -> Menu:
    return prompt, branches, False


def _verbs(before: Match, character: Character) -> Menu:
    match = as_if_begun(before, character.id)
    user = match.characters[character.id]
    branches = [*_fighting(match, user), *_abilities(match, user, "use"), *_chores(match, user)]
    if not before.active:
        branches += _abilities(before, character, "snap")
    branches.append(_whole("end", "End turn", f"{user.id} end"))
    left = [word for word, spent in (("its movement", match.moved), ("its action", match.acted)) if not spent]
    return f"{user} has {', '.join([*left, counted(user.mags, 'Mag')])}.", branches, False


def _fighting(match: Match, user: Character) -> Iterator[Branch]:
    if may(match, user, "move") and not step_bar(user):
        routes = [route for route in Walker(match, user).destinations().values() if route.end != user.at]
        if routes:
            yield Option(key="move", label="Move"), partial(_routes, match, user, "move", routes, None)
    if may(match, user, "attack") and (targets := attack_targets(match, user, user.at)):
        attacks = [attack_option(match, user, each, "attack") for each in targets]
        yield Option(key="attack", label="Attack"), partial(_leaves, "Attack whom?", attacks)
    hint = special_words(user.card, match.rules)
    if may(match, user, "charge"):
        ways: dict[str, list[Route]] = {}
        for route in Walker(match, user, "charge").destinations().values():
            for each in attack_targets(match, user, route.end):
                ways.setdefault(each.id, []).append(route)
        charges: list[Branch] = [
            (
                attack_option(match, user, each, "charge"),
                partial(_routes, match, user, "charge", ways[each.id], each),
            )
            for each in match.living()
            if each.id in ways
        ]
        if charges:
            yield Option(key="charge", label="Charge", hint=hint), partial(_menu, "Charge whom?", charges)
    if may(match, user, "retreat"):
        routes = list(Walker(match, user, "retreat").destinations().values())
        yield (
            Option(key="retreat", label="Retreat", hint=hint),
            partial(_routes, match, user, "retreat", routes, None),
        )


def _routes(
    match: Match, user: Character, verb: str, routes: Sequence[Route], target: Character | None
) -> Menu:
    options = [route_option(match, user, verb, route, target) for route in routes]
    return _leaves(f"{verb.title()} to which hex?", options, spaces=True)


def _abilities(match: Match, user: Character, verb: str) -> Iterator[Branch]:
    for name in payable(user, verb):
        ability, orders = user.card.abilities[name], list(aims(match, user, name, verb))
        key = f"{verb}-{list(user.card.abilities).index(name) + 1}"
        label = f"{'Snap ' * (verb == 'snap')}{name} ({counted(ability.cost, 'Mag')})"
        if ability.target == "self":
            yield replace(ability_option(match, orders[0]), key=key, label=label, at=0), None
        elif orders:
            yield Option(key=key, label=label, hint=ability_words(ability)), partial(_aims, match, orders)


def _aims(match: Match, orders: Sequence[Order]) -> Menu:
    options = [ability_option(match, order) for order in orders]
    return _leaves(f"Aim {orders[0].ability}.", options, spaces=bool(orders[0].at))


def _chores(match: Match, user: Character) -> Iterator[Branch]:
    if may(match, user, "rest"):
        yield _whole("rest", "Rest", f"{user.id} rest", special_words(user.card, match.rules))
    if may(match, user, "escape") and user.held:
        yield _whole("escape", "Escape", f"{user.id} escape", "Get free of the trap.")
    if may(match, user, "disengage") and not match.moved and not is_disengaged(match, user):
        yield _whole(
            "disengage", "Disengage", f"{user.id} disengage", "Leave bubbles with no counter-attack."
        )
    friends = friends_by(match, user)
    for verb, prompt in (("give", "Give Mags to whom?"), ("take", "Take Mags from whom?")):
        partners: list[Branch] = [
            (
                Option(key=each.id, label=str(each), at=each.at),
                partial(_amounts, f"{user.id} {verb} {each.id}", mags),
            )
            for each in friends
            if (mags := (user if verb == "give" else each).mags)
        ]
        if partners and may(match, user, verb):
            yield Option(key=verb, label=f"{verb.title()} Mags"), partial(_menu, prompt, partners)
    hands = [
        Option(key=each.id, label=str(each), move=f"{user.id} hand {each.id}", at=each.at)
        for each in friends
        if user.carrying and not each.carrying
    ]
    if hands:
        yield Option(key="hand", label="Hand the flag on"), partial(_leaves, "To whom?", hands)


def _amounts(stem: str, most: int) -> Menu:
    amounts = dict.fromkeys([*range(1, min(most, MOST_AMOUNTS) + 1), most])
    return _menu("How many?", [_whole(str(each), counted(each, "Mag"), f"{stem} {each}") for each in amounts])
