"""The steps of a computer nation's turn. What takes effect at once comes first."""

from bot.ai.trektek.bidding import bid, equip_heroes
from bot.ai.trektek.choices import answer_events
from bot.ai.trektek.command import command_armies
from bot.ai.trektek.defence import detach_posses
from bot.ai.trektek.designing import design_units
from bot.ai.trektek.errands import detach_scouts, run_errands
from bot.ai.trektek.organising import organise
from bot.ai.trektek.spending import claim_fief, retrench, spend
from bot.ai.trektek.treaties import answer_offers, make_offers, send_gifts

ROUTINE = (
    answer_offers,
    make_offers,
    design_units,
    equip_heroes,
    organise,
    detach_scouts,
    detach_posses,
    bid,
    answer_events,
    retrench,
    spend,
    claim_fief,
    command_armies,
    run_errands,
    send_gifts,
)
