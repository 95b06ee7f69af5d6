import json

import pytest

from bot.games.core.refusal import BadFile
from bot.games.trektek.playthrough import play, result_of
from bot.games.trektek.scenario import read_scenario
from tests.support.trektek import BOOK

SCENARIO = """
dice = [4, 7]
turns = 2
covers = ["anything"]
settings = { combat.rounds = 3 }
map = { rows = [". . f .", "..~."], resources = ["B1"] }
lots = { Gem = { reserve = 5 } }

[nations.Ardor]
government = "despotism"
orders = ["attack Foe with Van", "", "bid 9 on Gem", "Dance"]
settlements = { Alba = { at = "A1", level = 2, structures = ["market"] } }
designs = { Foot = { type = "troop" }, Odd = { type = "naval" } }
armies = { Van = { at = "A1", units = { Foot = 1 } } }

[nations.Borea]
allies = []
settlements = { Brum = { at = "D2" } }
armies = { Foe = { at = "C1", units = { Infantry = 1 } } }
"""


def resolve(text):
    return result_of(play(read_scenario(text), BOOK, "seed"))


def test_a_scenario_is_played_for_its_turns_and_stated_as_json():
    result = json.loads(json.dumps(resolve(SCENARIO)))
    assert result["armies"] == {"Foe": {"owner": "Borea", "at": "C1", "units": {"Infantry": 1}, "hp": 1}}
    assert (result["nations"]["Ardor"]["treasury"], result["lots"]) == (
        195,
        {"Gem": {"winner": "Ardor", "price": 5}},
    )
    assert [(each["by"], each["text"], each["rule"]) for each in result["refused"]] == [
        ("Ardor", "Odd", "TREK-14"),
        ("Ardor", "Dance", ""),
    ]


def test_a_seed_makes_random_dice_repeatable():
    def battles(seed, fallback):
        return play(
            read_scenario(SCENARIO.replace("dice = [4, 7]", f"seed = {seed}")), BOOK, fallback
        ).updates

    assert battles(1, "a") == battles(1, "b") != battles(2, "a")


@pytest.mark.parametrize(
    ("right", "wrong", "key"),
    [
        ("[4, 7]", "[4]", "dice:"),
        ("[4, 7]", "[4, 11]", "dice:"),
        ("turns = 2", "turns = -1", "turns:"),
        ("turns = 2", "trns = 2", "trns:"),
        ("turns = 2", 'rules = "chess"', "rules:"),
        ("turns = 2", 'npcs = { Nobody = "B2" }', "npcs.Nobody:"),
        ("combat.rounds = 3", "combat.rounds = 0", "settings: combat.rounds"),
        ('"..~."', '"..~"', "map.rows: row 2"),
        ('"..~."', '"..x."', "map.rows: row 2"),
        ('rows = [". . f .", "..~."], ', "", "map:"),
        ('["B1"]', '["B9"]', "map.resources:"),
        ("reserve = 5", 'gives = { items = ["Hat"] }', "lots.Gem:"),
        ('"despotism"', '"Oligarchy"', "nations.Ardor"),
        ("allies = []", 'allies = ["Nobody"]', "nations.Borea"),
        ("allies = []", 'allies = ["Ardor"]\nat_war = ["Ardor"]', "nations.Borea"),
        ("allies = []", "treasury = -1", "nations.Borea.treasury:"),
        ('{ Brum = { at = "D2" } }', "{}", "nations.Borea.settlements:"),
        ('"D2"', '"C2"', "nations.Borea.settlements.Brum:"),
        ('"D2"', '"A1"', "nations.Borea.settlements.Brum:"),
        ("level = 2", "level = 6", "nations.Ardor.settlements.Alba:"),
        ('"market"', '"Moat"', "nations.Ardor.settlements.Alba:"),
        ('type = "naval"', 'type = "boat"', "nations.Ardor.designs.Odd.type:"),
        ('type = "naval"', 'type = "naval", keywords = ["Shiny"]', "nations.Ardor.designs.Odd:"),
        ('type = "naval"', 'from = "Nothing"', "nations.Ardor.designs.Odd:"),
        ("Foot = 1", "Odd = 1", "nations.Ardor.armies.Van:"),
        ('"C1"', '"there"', "nations.Borea.armies.Foe:"),
    ],
)
def test_a_file_that_cannot_be_used_names_the_key_at_fault(right, wrong, key):
    with pytest.raises(BadFile) as bad:
        resolve(SCENARIO.replace(right, wrong))
    assert bad.value.reason.startswith(key)
