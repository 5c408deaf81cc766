from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fullround.cogs.dice.cards import MAX_LENGTH, tell_rolls
from fullround_rules.dice.limits import checked_bounds
from fullround_rules.dice.notation import parse, parse_rolls, split_expression
from fullround_rules.dice.rolling import lowest, roll_all, total, weapon_dice
from fullround_rules.errors import Refusal

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def fair(seed):
    chance = Random(seed)
    return lambda sides: chance.randint(1, sides)


class AnotherDie(Exception):
    pass


def distribution(text, most_dice=20):
    """The exact chance of each total, by rolling every run of faces up to that length."""
    chances = Counter()
    runs = [((), Fraction(1))]
    while runs:
        faces, chance = runs.pop()
        left = list(faces)

        def die(sides, left=left):
            if not left:
                raise AnotherDie(sides)
            return left.pop(0)

        try:
            chances[total(parse(text), die)] += chance
        except AnotherDie as wanted:
            (sides,) = wanted.args
            if len(faces) < most_dice:
                runs += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return dict(chances)


def chances_of(die):
    return {outcome: die.probability(outcome) for outcome in die}


@seeded
@given(st.integers(2, 3), st.integers(2, 4), st.integers(1, 2), st.integers(0, 9))
def test_pools_match_icepool(count, sides, n, which):
    die = icepool.d(sides)
    operator, expected = [
        ("kh", die.highest(count, n)),
        ("kl", die.lowest(count, n)),
        ("dl", die.pool(count).highest(count - n).sum()),
        ("dh", die.pool(count).lowest(count - n).sum()),
        ("mi", count @ die.map(lambda face: max(face, n))),
        ("ma", count @ die.map(lambda face: min(face, n))),
        ("ro", count @ die.reroll([n], depth=1)),
        ("ro<", count @ die.reroll(range(n), depth=1)),
        ("/", (count @ die) // n),
        ("-1d", count @ die - icepool.d(n)),
    ][which]
    assert distribution(f"{count}d{sides}{operator}{n}") == chances_of(expected)


def test_explosions_match_icepool():
    found = distribution("2d4!", most_dice=6)
    expected = chances_of(2 @ icepool.d4.explode(depth=6))
    assert all(found[value] == expected[value] for value in range(2, 18))


def test_rerolling_until_it_sticks_matches_icepool():
    found = distribution("1d6rr<3", most_dice=9)
    expected = chances_of(icepool.d6.reroll([1, 2], depth="inf"))
    assert found == pytest.approx(expected, rel=1e-3)


def combined(leaves, symbols):
    return st.recursive(
        leaves,
        lambda inner: (
            st.tuples(inner, st.sampled_from(symbols), inner).map("".join)
            | inner.map("({})".format)
            | inner.map("-{}".format)
        ),
        max_leaves=6,
    )


numbers = st.integers(1, 20).map(str)
operators = ["k2", "kl1", "dl1", "dh1", "ro<3", "rr1", "rr>2", "mi3", "mi9", "ma2"]
pools = st.builds(
    "{}d{}{}{}{}".format,
    st.integers(1, 4),
    st.sampled_from([4, 6, 20]),
    st.sampled_from(["", *operators]),
    st.sampled_from(["", "!", *operators]),
    st.sampled_from(["", "[fire]"]),
)


@seeded
@given(combined(numbers, "+-*") | st.tuples(combined(numbers, "+-*"), numbers).map("/".join))
def test_arithmetic_matches_python(text):
    assert total(parse(text), fair(0)) == eval(text.replace("/", "//"))


@seeded
@given(combined(numbers | pools, "+-*/"), st.integers(0, 1000))
def test_an_accepted_expression_always_rolls_and_survives_saving(text, seed):
    try:
        expression = parse(text)
    except Refusal as refusal:
        reason = refusal.reason
    else:
        reason = ""
    if reason:
        assert "zero" in reason or "could pass" in reason
        return
    value = total(expression, fair(seed))
    low, high = checked_bounds(expression.root, text)
    assert low <= value <= high
    assert low <= lowest(expression) <= high
    assert parse(expression.text) == expression
    assert roll_all(parse_rolls(expression.text), fair(seed))[0].total == value
    bare = weapon_dice(expression)
    assert total(parse(bare.text), fair(seed)) == total(bare, fair(seed))


@seeded
@given(st.integers(0, 120), st.integers(1, 1200), st.integers(-12_000, 12_000))
def test_the_shortcut_for_common_rolls_agrees_with_the_full_parser(dice, sides, flat):
    text = f"{dice}d{sides}{flat:+}"
    short, full = parse(text), parse(text + " ")
    assert (short, short.root, short.work) == (full, full.root, full.work)


scraps = [*"d0126%+-*/x()[]!#;<> \n–×٣²", "20", "d6", "999999", "fire", "@", *operators]


@seeded
@given(st.lists(st.sampled_from(scraps), max_size=12).map("".join) | st.text(max_size=20))
def test_any_text_is_told_or_refused(rest):
    for text in (rest, "2d6" + rest):
        try:
            reply = tell_rolls(roll_all(parse_rolls(text), fair(0)), str)
            split_expression(text)
        except Refusal as refusal:
            reply = refusal.reason
        assert 0 < len(reply) <= MAX_LENGTH
