"""A match to test with, set up and played through Discord alone."""

from sqlmodel import select

from bot.ai.tactics.players import greedy_move
from bot.games.core.dice import fingerprint
from bot.services.common.caller import Caller
from data.content import stock_library
from data.store.tables.matches import PlyRow
from tests.support.server.messages import text_of
from tests.support.server.saved_worlds import played_once
from tests.support.trektek.campaigns import Table


class Arena(Table):
    """`channel` becomes the match's thread once it is opened. alice is Red and bob is Blue."""

    @played_once
    async def open(self, game="nsa", **options):
        home = self.home = self.channel
        known = {thread.id for thread in home.threads}
        answer = await self.say("alice", "match new", game=game, **options)
        assert "The lobby is open" in answer, answer
        self.channel = next((thread for thread in home.threads if thread.id not in known), home)
        self.game_name = game
        return self

    @played_once
    async def begin(
        self,
        game="nsa",
        forces=None,
        settings="",
        clock="",
        deploy=True,
        map_name="",
        pace="table",
        **options,
    ):
        """`forces` has each player's force as it is typed, or None for the first ready-made one.

        With no `pace`, the lobby keeps its default.
        """
        await self.open(game, **options, **({"pace": pace} if pace else {}))
        if map_name:
            await self.tap("alice", self.posts(), map_name)
        if settings or clock:
            form = await self.tap("alice", self.posts(), "Settings")
            await self.fill("alice", form, settings=settings, clock=clock)
        for player, force in (forces or {"alice": None, "bob": None}).items():
            await self.choose_force(player, force)
        started = text_of(await self.tap("alice", self.posts(), "Start"))
        assert "has begun" in started, started
        while deploy and (waiting := await self.waiting()) and waiting[0][1].kind == "setup":
            await self.tap(waiting[0][0], self.board(), "Automatic")
        return self

    async def choose_force(self, player, force=None):
        if force is None:
            chosen = await self.tap(player, self.posts(), next(iter(stock_library(self.game_name).forces)))
        else:
            form = await self.tap(player, self.posts(), "Build my own", "Type it")
            chosen = await self.tap(player, await self.fill(player, form, force=force), "Use this force")
        assert "You play" in text_of(chosen), text_of(chosen)

    async def fill(self, who, form, **answers):
        return await self.world.fill(self.world.member(who), form, **answers)

    def board(self):
        """The latest post with a picture."""
        return next(
            post
            for post in reversed(self.posts())
            if post.attachments or any(e.image.url for e in post.embeds)
        )

    async def match(self):
        caller = Caller(self.world.gm.id, self.world.guild.id, self.channel.id)
        async with self.world.services.matches.read(caller) as match:
            return match

    async def moves(self):
        """Every move so far, as it was recorded."""
        query = select(PlyRow.move).where(PlyRow.match_id == (await self.match()).row.id).order_by(PlyRow.id)
        async with self.world.services.db.read() as session:
            return list(await session.exec(query))

    async def waiting(self):
        """Each awaited side's leading player, with what is awaited."""
        match = await self.match()
        players = match.players()
        return [
            (self.world.name_of(players[each.side][0]), each)
            for each in match.game.rules.pending(match.state)
        ]

    async def mover(self):
        return (await self.waiting())[0][0]

    async def pieces(self):
        match = await self.match()
        return {piece.id: piece for piece in match.game.display.board(match.state).pieces}

    async def play(self, who, move):
        """Type moves, confirming any warning."""
        answer = await self.slash(who, "match play", move=move)
        return (
            await self.tap(who, answer, "Confirm")
            if "⚠️" in text_of(answer) and "\nPlay `" in text_of(answer)
            else answer
        )

    async def rule(self, correction):
        answer = await self.say("gm", "match rule", correction=correction)
        assert "rules:" in answer, answer

    async def set_seed(self, seed):
        """For a test that needs the dice to fall one way."""
        async with self.world.services.matches.write(None, (await self.match()).row.id) as match:
            match.row.seed, match.row.fingerprint = seed, fingerprint(seed)

    async def pass_to(self, who):
        if await self.mover() != who:
            await self.play(await self.mover(), "end")

    async def play_on(self, until=lambda match: False, most=2000):
        """Type the greedy player's moves for whoever is awaited, to the end or until a condition holds."""
        for _ in range(most):
            match, waiting = await self.match(), await self.waiting()
            if not waiting or until(match):
                return match
            who, pending = waiting[0]
            answer = await self.play(
                who, greedy_move(match.game, match.game.rules.view(match.state, pending.side), pending.side)
            )
            assert (await self.match()).row.step > match.row.step, text_of(answer)
        raise AssertionError("The match did not end")
