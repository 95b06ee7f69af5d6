"""Warpost. `bot.app.create_bot` is public; every other module is internal."""
