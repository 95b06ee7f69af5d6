"""A campaign to test with, set up and played through Discord alone."""

from bot.services.common.caller import Caller
from tests.support.server.messages import buttons_of, text_of
from tests.support.server.saved_worlds import played_once

QUIET = """
[settings]
events.enabled = false
morale.enabled = false
quests.enabled = false
roleplay.routine = false
vote.enabled = false
absence.turns = 0
absence.hours = 0
"auction.lots" = 0
"""

THREE_REALMS = (
    QUIET
    + """
[map]
rows = [
    "-.....f.......",
    "-.....f....h..",
    "-.............",
    "-....m........",
    "-.............",
    "-.............",
    "-......f......",
    "--...........~",
]
resources = ["C4"]
starts = ["M7"]

[lots]
Chalice = { reserve = 10 }
Banner = { reserve = 15 }

[nations.Avalon]
government = "Monarchy"
leader = "Arthur"
settlements = { Camelot = { at = "B2" } }
designs = { Infantry = { type = "troop" } }
armies = { First = { at = "C2", units = { Infantry = 3 } } }

[nations.Brack]
government = "Theocracy"
settlements = { Brackholm = { at = "L2" }, Outpost = { at = "F2" } }
designs = { Infantry = { type = "troop" } }
armies = { Raiders = { at = "I3", units = { Infantry = 2 } } }

[nations.Corvin]
government = "Federation"
settlements = { Corvale = { at = "E7" } }
designs = { Infantry = { type = "troop" } }
armies = { Guard = { at = "E7", units = { Infantry = 1 } } }
"""
)
COUNTING_ABSENCES = THREE_REALMS.replace("absence.turns = 0\nabsence.hours = 0\n", "")
PLAYERS = {"alice": "Avalon", "bob": "Brack", "carol": "Corvin"}


class Table:
    """One campaign in one channel. Members are named by strings, such as "alice" and "gm"."""

    def __init__(self, world, channel=None):
        self.world = world
        self.channel = channel or world.channel

    @played_once
    async def create(self, scenario=THREE_REALMS, players=PLAYERS, name="Saga", start=True):
        """`players` take the scenario's nations."""
        file = ("scenario.toml", scenario.encode())
        made = await self.slash("gm", "campaign create", name=name, scenario=file, channels=False)
        assert "is ready" in text_of(made), text_of(made)
        for player, nation in players.items():
            await self.world.pick(self.world.member(player), self.world.posts(self.channel), nation)
        if start:
            assert "is open" in await self.say("gm", "campaign start")
        return self

    async def slash(self, who, command, /, **options):
        return await self.world.member(who).slash(self.channel, command, **options)

    async def say(self, who, command, /, **options):
        """Run a command, and return all the pages of its answer as text."""
        return await self.world.read_pages(self.world.member(who), await self.slash(who, command, **options))

    async def offered(self, who, command, option, typed="", /, **filled):
        """The values that autocomplete offers."""
        choices = await self.world.member(who).autocomplete(self.channel, command, option, typed, **filled)
        return [choice["value"] for choice in choices]

    async def tap(self, who, seen, *labels):
        """Follow buttons and menu options by label, starting from a message or an answer."""
        member = self.world.member(who)
        for label in labels:
            is_button = any(label in (button or "") for button in buttons_of(seen))
            seen = await (self.world.click if is_button else self.world.pick)(member, seen, label)
        return seen

    async def turn(self, who, *labels):
        """Open My turn from the latest post, and follow these labels."""
        return await self.tap(who, self.posts(), "My turn", *labels)

    async def confirm(self, who, command, /, **options):
        return await self.tap(who, await self.slash(who, command, **options), "Confirm")

    async def update(self, **options):
        """Run the update, and return its public posts, with those in its thread last."""
        before = len(self.posts())
        answer = await self.say("gm", "gm update", **options)
        assert "is resolved" in answer, answer
        return self.with_threads(self.posts()[before:])

    def with_threads(self, posts):
        """These posts, and then all that is in their threads."""
        ids = {post.id for post in posts}
        return [*posts, *(post for each in self.channel.threads if each.id in ids for post in each.history())]

    def posts(self):
        return self.world.posts(self.channel)

    def thread(self, name):
        """The private thread whose name contains this."""
        return next(thread for thread in reversed(self.channel.threads) if name in thread.name)

    async def state(self):
        """The true state, for assertions."""
        return (await self.loaded()).world.state

    async def loaded(self):
        caller = Caller(self.world.gm.id, self.world.guild.id, self.channel.id)
        async with self.world.services.campaigns.read(caller) as campaign:
            return campaign

    async def nation(self, name):
        return next(nation for nation in (await self.state()).nations.values() if nation.name == name)

    async def army(self, name):
        return next((army for army in (await self.state()).armies.values() if army.name == name), None)
