"""What autocomplete offers, its command takes."""

import pytest

from bot.games.core.names import Ambiguous, Unknown
from cogs.ui import errors
from tests.support.empire import HOSTILE_EMPIRE, empire

# For each command, the options that are offered, in the order of filling in, and the others.
COMMANDS = [
    ("recruit", "design at", {}),
    ("move", "army to via", {}),
    ("attack", "army target", {}),
    ("bid", "lot", {"amount": 20}),
    ("build settlement", "at", {"name": "Newport"}),
    ("build upgrade", "settlement", {}),
    ("build structure", "kind at", {}),
    ("build advancement", "name army unit", {}),
    ("design upgrade", "design", {}),
    ("design new", "keywords", {"name": "Novelty"}),
    ("army retrain", "unit to", {}),
    ("army disband", "army unit", {}),
    ("army spy", "army target", {}),
    ("army raze", "settlement", {}),
    ("diplomacy give", "nation gift", {"amount": 1}),
    ("hero equip", "item hero", {}),
    ("hero unequip", "item hero", {}),
    ("event answer", "event choice", {}),
    ("orders reorder", "order", {}),
    ("nation", "name", {}),
    ("rules", "query", {}),
    ("help", "topic", {}),
    ("campaign settings", "name", {}),
]


@pytest.fixture
def failures(monkeypatch):
    """Every error that a command ends in."""
    seen, explain = [], errors._explain

    def record(interaction, error):
        seen.append(error.__cause__ or error)
        return explain(interaction, error)

    monkeypatch.setattr(errors, "_explain", record)
    return seen


async def test_an_offered_name_is_always_understood(world, failures):
    table = await empire(world, HOSTILE_EMPIRE)
    for command, options, fixed in COMMANDS:
        usual, others = dict(fixed), []
        for option in options.split():
            values = await table.offered("alice", command, option, **usual)
            assert values, f"/{command} offers no {option}"
            usual[option] = values[0]
            others.append({option: values[-1]})
        for other in [{}, *others]:
            # The units on offer belong to the usual army.
            if not ("army" in other and "unit" in usual):
                await table.slash("alice", command, **usual | other)
        assert not [error for error in failures if isinstance(error, Unknown | Ambiguous)], command


async def test_lists_are_completed_piece_by_piece_and_namesakes_told_apart(world):
    table = await empire(world)
    offered = await table.offered("alice", "design new", "keywords", "Heavy, A", type="vehicle")
    assert "Heavy, Aged Weaponry" in offered
    assert "Fighter" not in await table.offered("alice", "design new", "keywords", "Fi")
    assert (await table.offered("alice", "move", "via", "E4 F4", army="First"))[0] == "E4 F4"
    assert await table.offered("alice", "army raze", "settlement") == ["Dover", "Spoils"]

    homes = await table.offered("alice", "map", "around", "Home")
    assert homes == ["Home (C2)", "Home (K1)"]
    assert "K1" in await table.say("alice", "map", around=homes[1])


async def test_a_gms_suggestions_are_accepted(table):
    for when in await table.offered("gm", "campaign schedule", "when"):
        [zone, *_] = await table.offered("gm", "campaign schedule", "timezone", "Lond")
        assert "Updates run" in await table.say("gm", "campaign schedule", when=when, timezone=zone)
    await table.slash("gm", "campaign schedule", when="every 48h")
    for by in await table.offered("gm", "campaign extend", "by"):
        assert "is extended" in await table.say("gm", "campaign extend", by=by)
    assert await table.offered("gm", "campaign settings", "value", name="auction.mode") == [
        "proxy",
        "open",
        "sealed",
    ]
    assert await table.offered("dave", "move", "army") == []
