"""N.O.B.A.: a hex skirmish between small parties, with six-sided dice. `GAME` referees it."""

from bot.games.noba.game import Noba

GAME = Noba()
