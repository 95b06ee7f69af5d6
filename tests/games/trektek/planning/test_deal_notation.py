from functools import cache

import pytest

from bot.games.core.refusal import Refusal
from bot.games.trektek.planning.deal_notation import as_typed, read_deal
from tests.support.trektek.positions import Game, nation, rule

pytestmark = rule("TREK-121")


@cache
def view():
    towns = {"Newport": "E5", "Salt and Smoke": "E8", "Peace": "H2"}
    ours = nation(Van="G5: 3 Foot, Bow", Rear="G6: 2 Foot", towns=towns, items=["Blade"])
    return Game(ours, nation(Foe="N9: 2 Ox", towns={"Fort": "K9"})).view()


def read(give="", get=""):
    return read_deal(view(), "n2", give, get)


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("50 resources", ["50", "50 Gold", "50r", "resources: 50", "- fifty resources.", "pay 50", "**50**"]),
        ("1000 resources", ["1,000 resources", "1k", "1 000", "1.000 res"]),
        (
            "10 a turn for 5 turns",
            [
                "10/turn x5",
                "10 per turn for 5",
                "10 resources each turn, for five turns",
                "a tribute of 10 for 5 turns",
                "10/t (5 turns)",
            ],
        ),
        ("10 a turn until turn 5", ["10/turn through turn five", "a tribute of 10 until the end of turn 5"]),
        ("Newport", ["newport", "my town of Newport", "E5", "Newp", '"Newport"', "“Newport”"]),
        ("Salt and Smoke", ["salt and smoke"]),
        ("2 Iron", ["2x iron", "iron x2", "two Iron"]),
        ("Blade", ["the Blade", "1 Blade"]),
        ('"Peace"', ["H2"]),
        ("Van", ["the Van army"]),
        ("2 Foot from Van", ["2 foot in van"]),
        ("3 Foot from Van", ["3 Foot"]),
        ("1 Bow from Van", ["a Bow"]),
        ("sight for 10 turns", ["my sight", "vision", "10 turns of sight"]),
        ("", ["nothing", " ; ", "no", "0 Foot", "peace"]),
        (
            "1000 resources; Newport; Blade",
            [
                "1,000 resources, Newport and the Blade",
                "1000 + Newport + Blade",
                "1. 1000\n2. Newport\n3. Blade",
            ],
        ),
    ],
)
def test_what_is_given_is_read_as_people_type_it(meant, spellings):
    assert {text: as_typed(read(text).order)[0] for text in (meant, *spellings)} == dict.fromkeys(
        (meant, *spellings), meant
    )


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        (
            "peace for 10 turns",
            ["peace", "10 turns of peace", "a 10-turn truce", "NAP 10", "peace (10 turns)"],
        ),
        ("alliance for 5 turns", ["an alliance for five turns"]),
        ("alliance until turn 5", ["peace; alliance until turn 5", "alliance x5; ally till turn 5"]),
        ("alliance", ["an alliance"]),
        ("Fort; 1 Ox from Foe; Plate", ["your Fort, an Ox and Plate"]),
        ('5 resources; "Stay out; or else"', ['5, "Stay out; or else"']),
    ],
)
def test_what_is_asked_is_read_as_people_type_it(meant, spellings):
    assert {as_typed(read(get=text).order)[1] for text in (meant, *spellings)} == {meant}


def test_a_treaty_and_shared_sight_bind_both_sides_wherever_they_are_written():
    order = read("shared sight for 3 turns; peace for 4 turns", "truce").order
    assert as_typed(order) == ("sight for 3 turns", "sight for 3 turns; peace for 4 turns")


def test_a_sentence_is_taken_for_written_terms_and_is_marked_as_a_guess():
    order, guessed = read("50 and we stay out of the north", "note: no spies")
    assert (order.terms, guessed) == ("we stay out of the north; no spies", True)


def test_a_name_that_is_cut_short_is_marked_as_a_guess():
    assert [read(text).is_guess for text in ("Newp", "newport; E8; a Bow; 2 irons")] == [True, False]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("my city of Newprot", "Did you mean Newport"),
        ("50 and Newprot", "Did you mean Newport"),
        ("Salt and Smok3", "Did you mean Salt and Smoke"),
        ("10 a turn", "for how long"),
        ("10 for 5 turns", "each turn or in all"),
        ("2 Iron a turn for 5 turns", "Only resources"),
        ("Iron", "how much"),
        ("2 Foot", "Name the army"),
        ("Fort", "of yours"),
        ("-50", "no settlement"),
        ("truce for 0 turns", "before it began"),
        ("truce for 3 turns; alliance for 5 turns", "one treaty"),
        ("1;" * 99, "too long"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
