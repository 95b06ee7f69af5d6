"""NSA: The Game, by Graham Shaw. `GAME` referees its battles, and `war` holds what outlasts them."""

from bot.games.nsa.game import Nsa

GAME = Nsa()
