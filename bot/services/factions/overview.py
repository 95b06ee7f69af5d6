"""Looking at the factions, and the rules that their wars are fought under."""

from bot.games.core.manual import shown
from bot.games.core.names import fold
from bot.games.core.refusal import Refusal
from bot.present.factions import news, sheets
from bot.present.post import Card, Post, Row
from bot.present.text import escape
from bot.services.caller import Caller
from bot.services.factions import armies, fronts, offers
from bot.services.factions.store import Hall, read, write
from bot.services.matches.clocks import clock_words, read_clock
from bot.services.matches.store import Matches, require_referee
from data.store.tables.matches import MatchRow

CLOCK = "clock"
MOST_ROWS = 4


async def show(matches: Matches, caller: Caller, name: str) -> Post:
    """With no name the caller's own faction, or if they have none, a list of all."""
    async with read(matches, caller) as hall:
        realm = hall.realm
        faction = realm.faction(name) if name else realm.home_of(hall.user)
        if faction is None:
            return sheets.directory(realm, hall.settings)
        cards, wars = [sheets.faction_card(realm, faction, hall.settings)], realm.wars_of(faction.name)
        for war in wars:
            match_id = hall.fronts[war.id].match_id
            battle = await hall.session.get(MatchRow, match_id) if match_id else None
            cards.append(sheets.war_card(realm, war, hall.settings, battle.channel_id if battle else None))
        if hall.user in faction.members:
            cards.append(armies.own_card(hall, faction))
        if hall.user != faction.leader:
            return Post(cards=cards)
        # The offer's own post may be far up, or in a channel that this leader cannot see.
        asked = [each for each in await offers.waiting(hall) if each.recipient == faction.name]
        stuck = bool(await fronts.cut_off(hall, faction.name))
        asked = asked[: MOST_ROWS - stuck]
        marks = [f"{number}. " * (len(asked) > 1) for number in range(1, len(asked) + 1)]
        rows: list[Row] = [
            news.offer_buttons(each.kind, each.id, mark) for each, mark in zip(asked, marks, strict=True)
        ]
        rows += [[fronts.REHOME]] * stuck
        if asked:
            lines = (mark + each.words for each, mark in zip(asked, marks, strict=True))
            cards.append(Card("Waiting for your answer", "\n".join(lines)))
        due = [war for war in wars if war.attacker.name == faction.name and not war.battle]
        return Post(cards=cards, rows=[*rows, news.war_buttons(due[0])] if len(due) == 1 else rows)


async def rules(matches: Matches, caller: Caller, setting: str, value: str) -> Post:
    """Anyone may read them. A referee changes one in the open, for the battles that open afterwards."""
    if not setting and not value:
        async with read(matches, caller) as hall:
            return sheets.rules_post(hall.library, hall.book.changes, clock_words(hall.book.clock_minutes))
    async with write(matches, caller) as hall:
        await require_referee(hall.session, caller)
        if not setting or not value:
            raise Refusal("Give both a setting and its value, or neither to see them all.")
        words = (
            f"⚖️ {news.mention(hall.user)} sets {escape(_change(hall, setting, value))} for this server's "
            "wars."
        )
        hall.announce(words)
        return Post("It is set. Battles that have begun keep their rules.")


def _change(hall: Hall, setting: str, value: str) -> str:
    book, library = hall.book, hall.library
    if fold(setting) == CLOCK:
        book.clock_minutes = read_clock(value)
        return f"the clock to {clock_words(book.clock_minutes) or 'off'}"
    name = library.setting_named(setting)
    values = library.values(book.changes | {name: value})
    book.changes = {key: each for key, each in values.items() if each != library.settings[key].value}
    return f"{name} to {shown(values[name])}"
