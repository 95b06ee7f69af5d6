from fractions import Fraction

from bot.games.core.effects import BreakdownLine, Effect, EffectSet, Modifier, Value, scoped


def sheet(counts=None, **effects):
    return EffectSet(
        [Modifier(source=name, effects=(Effect(stat="x", **e),)) for name, e in effects.items()], counts
    )


def test_sets_come_before_additions_and_those_before_multipliers():
    value = sheet(double={"times": 2}, more={"add": 3}, base={"set": 10}).value("x", 1, frozenset())
    assert value == Value(
        26,
        (
            BreakdownLine("double", "times", 2),
            BreakdownLine("more", "add", 3),
            BreakdownLine("base", "set", 10),
        ),
    )


def test_joined_sets_keep_their_order_and_are_left_as_they_were():
    first, second = sheet(base={"set": 10}), sheet(other={"set": 4}, more={"add": 1, "per": "allies"})
    value = EffectSet.joined([first, second], {"allies": 3}).value("x", 1, frozenset())
    assert (value.total, [part.source for part in value.parts]) == (7, ["base", "other", "more"])
    assert (first.total("x", 1, frozenset()), second.total("x", 1, frozenset())) == (10, 4)


def test_fractions_round_up_once_at_the_end():
    assert sheet(a={"times": 0.5}, b={"times": 3}).value("x", Fraction(5, 2), frozenset()).total == 4


def test_a_decimal_multiplier_is_exact():
    assert sheet(tenth={"times": 1.1}).total("x", 50, frozenset()) == 55


def test_when_needs_every_tag_and_against_any():
    effects = sheet(e={"add": 1, "when": ("a", "not b"), "against": ("c", "d")})
    cases = [("a", "d"), ("ab", "d"), ("", "c"), ("a", "")]
    assert [effects.total("x", 0, frozenset(own), frozenset(other)) for own, other in cases] == [1, 0, 0, 0]


def test_an_addition_may_be_per_count():
    assert sheet({"allies": 3}, e={"add": -2, "per": "allies"}).total("x", 10, frozenset()) == 4


def test_scoping_keeps_only_the_effects_of_that_scope():
    aura = Effect(stat="x", add=1, scope="army")
    modifiers = [Modifier(source="Flag", effects=(Effect(stat="x", add=2), aura))]
    assert [each.effects for each in scoped(modifiers, "army")] == [(aura,)]
    assert list(scoped(modifiers, "nation")) == []
