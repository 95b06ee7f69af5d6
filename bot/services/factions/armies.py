"""A faction's secret army list, and who commands its troops."""

import re
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from bot.games.core.names import fold
from bot.games.core.refusal import Refusal
from bot.games.nsa import rosters
from bot.games.nsa.armies import card_names
from bot.games.nsa.cards import read_cards
from bot.games.nsa.realm import Faction
from bot.games.nsa.rules import rules_of
from bot.games.nsa.state import price
from bot.games.tactics.forces import read_force
from bot.games.tactics.library import Entry
from bot.present.factions.news import offer_buttons
from bot.present.factions.sheets import army_card
from bot.present.post import Card, Post
from bot.present.tactics.cards import Building
from bot.services.caller import Caller
from bot.services.factions import offers
from bot.services.factions.store import GAME, Hall, read, write
from bot.services.matches.store import Matches
from bot.services.matches.teams import teams_of
from data.store.tables.factions import CHALLENGE

_SPAN = re.compile(r"([0-9]{1,3})(?:-([0-9]{1,3}))?")


def _cost(hall: Hall, factions: Sequence[str]) -> Fraction:
    names = [name for each in factions for name in card_names(rosters.army_of(hall.realm.factions[each]))]
    return price(names, read_cards(names, hall.library.cards, rules_of(hall.settings)))


def _allowance(hall: Hall, faction: Faction) -> Fraction:
    """The most that it can field in any war beside its allies' lists, or in peace its own Manpower."""
    shares = [
        rosters.manpower(hall.realm, faction.name, hall.settings, war)
        - _cost(hall, [name for name in war.camp_of(faction.name).factions if name != faction.name])
        for war in hall.realm.wars_of(faction.name)
    ]
    return max(Fraction(0), *shares) if shares else rosters.manpower(hall.realm, faction.name, hall.settings)


def own_card(hall: Hall, faction: Faction) -> Card:
    """Anyone can join a faction, so a member sees only their own pieces, and the leader the whole list."""
    if faction.leader != hall.user:
        return army_card(faction, hall.user)
    return army_card(faction, hall.user, (_cost(hall, [faction.name]), _allowance(hall, faction)))


async def builder(matches: Matches, caller: Caller) -> Building:
    """It starts from the saved army, with the characters, so that they can be given items."""
    async with read(matches, caller) as hall:
        faction = hall.led("NSA-2")
        return Building(
            GAME,
            f"The army of {faction.name}",
            tuple(replace(entry, commander="", faction="") for entry in rosters.army_of(faction)),
            hall.settings | {"battle.budget": float(_allowance(hall, faction))},
            "faction-army-save",
            label="Save the army",
            owned=tuple(faction.artifacts),
            teams={team.name: team.force for team in await teams_of(hall.session, caller, GAME)},
            shared=True,
        )


async def save(matches: Matches, caller: Caller, force: Sequence[Entry] | str) -> Post:
    async with write(matches, caller) as hall:
        hall.led("NSA-2")
        force = read_force(force, hall.library.cards) if isinstance(force, str) else force
        faction = rosters.save_army(hall.realm, hall.user, force, hall.library.cards, hall.settings)
        hall.book.ready.add(faction.name)
        fighting = any(war.battle and faction.name in war.factions for war in hall.realm.wars.values())
        words = f"The army is saved{' for the next battle' * fighting}, and stays secret until it deploys."
        return await _receipt(hall, faction, words)


async def assign(matches: Matches, caller: Caller, member: int, troops: str) -> Post:
    async with write(matches, caller) as hall:
        numbers = _numbers(hall.led("NSA-3"), str(member), troops)
        faction = rosters.assign_troops(hall.realm, hall.user, numbers, str(member))
        return await _receipt(hall, faction, "They are assigned, from the next battle.")


async def _receipt(hall: Hall, faction: Faction, words: str) -> Post:
    attacks = [
        each
        for each in await offers.waiting(hall)
        if (each.kind, each.recipient) == (CHALLENGE, faction.name)
    ]
    return Post(
        "\n".join([words, *(each.words for each in attacks)]),
        [own_card(hall, faction)],
        rows=[offer_buttons(CHALLENGE, each.id) for each in attacks],
    )


def _numbers(faction: Faction, member: str, text: str) -> list[int]:
    """From `all`, from numbers such as `1 3-5`, or from pieces such as `2 Riflemen, Knight`."""
    troops = dict(enumerate(faction.troops, 1))
    if fold(text) == "all" or not troops:
        return list(troops)
    spans = [_SPAN.fullmatch(word) for word in text.replace(",", " ").split()]
    if all(spans):
        return [n for span in spans if span for n in range(int(span[1]), int(span[2] or span[1]) + 1)]
    # Troops that the member lacks come first, and of those, the ones that nobody was given.
    free = sorted(
        troops, key=lambda n: ((troops[n].commander or faction.leader) == member, bool(troops[n].commander))
    )
    numbers: list[int] = []
    for wanted in read_force(text, set(card_names(faction.troops))):
        alike = (
            n for n in free if troops[n].card == wanted.card and set(wanted.items) <= set(troops[n].items)
        )
        number = next((n for n in alike if n not in numbers), None)
        if number is None:
            raise Refusal(
                f"The army has too few {' + '.join((wanted.card, *wanted.items))} for that.", "NSA-3"
            )
        numbers.append(number)
    return numbers
