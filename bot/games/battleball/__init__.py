"""Clix Battleball, by Papyrus: football for two teams of clix figures."""

from bot.games.battleball.game import Battleball

GAME = Battleball()
