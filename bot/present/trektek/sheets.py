"""Every card that describes a position, as opposed to what happened."""

from bot.present.trektek.forces import army_line, army_summary, design_card, design_line, hero_cards
from bot.present.trektek.nations import foreign_cards, nation_cards
from bot.present.trektek.prospects import happening_card, lot_card, quest_cards
from bot.present.trektek.standings import standings_card

__all__ = [
    "army_line",
    "army_summary",
    "design_card",
    "design_line",
    "foreign_cards",
    "happening_card",
    "hero_cards",
    "lot_card",
    "nation_cards",
    "quest_cards",
    "standings_card",
]
