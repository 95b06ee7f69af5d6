"""The steps of a computer nation's turn. What takes effect at once comes first."""

from bot.ai.trektek.treaties import answer_offers, make_offers, send_gifts

ROUTINE = (answer_offers, make_offers, send_gifts)
