import re
from random import Random

import pytest

from fullround.cogs.dice.cards import MAX_LENGTH, tell_rolls
from fullround_rules.dice.notation import parse_rolls
from fullround_rules.dice.rolling import roll_all


def escape(text):
    return re.sub(r"([*_@])", r"\\\1", text)


def told(text, *faces):
    left = list(faces)
    return tell_rolls(roll_all(parse_rolls(text), lambda _: left.pop(0)), escape)


def test_the_total_comes_first():
    assert told("d20+5 Stealth", 13) == "🎲 **18** · Stealth\n1d20 (13) + 5"


def test_repeats_share_a_heading():
    assert told("2#2d6k1 luck", 2, 5, 4, 1).splitlines() == [
        "🎲 2 rolls · luck",
        "**5** · 2d6kh1 (~~2~~, 5)",
        "**4** · 2d6kh1 (4, ~~1~~)",
    ]


def test_what_became_of_each_die_shows():
    assert told("2d6ro1!mi3", 1, 6, 4, 2).endswith("(~~1~~↻, 4, 6!, 2→3)")


def test_naturals_are_marked():
    assert told("d20+1", 20) == "🎲 **21** · 💥 natural 20\n1d20 (**20**) + 1"
    assert "💀 natural 1" in told("d20+1", 1)


@pytest.mark.parametrize(
    ("text", "faces"),
    [("d100", [20]), ("d6", [1]), ("2d20kl1", [20, 7]), ("d20ro1", [1, 7]), ("d20mi20", [7])],
)
def test_only_a_d20_that_counts_is_a_natural(text, faces):
    assert "natural" not in told(text, *faces)


def test_nothing_typed_becomes_markdown():
    assert told("-2*d6[*hot*]*3 @everyone", 4).splitlines() == [
        r"🎲 **-24** · \@everyone",
        r"−2 × 1d6 (4) [\*hot\*] × 3",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "20#500d100",
        "50#200d20k100",
        "50#" + "+".join(["2d6*2"] * 80),
        "50#d6[" + "*" * 400 + "]",
        "50#d20 " + "😀" * 490,
        "50#-100d20*400000000",
        ";".join(f"9d20*{n} @" for n in range(50, 99)),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_long_result_keeps_every_total(text):
    chance = Random(1)
    results = roll_all(parse_rolls(text), lambda sides: chance.randint(1, sides))
    message = tell_rolls(results, escape)
    assert len(message.encode("utf-16-le")) // 2 <= MAX_LENGTH
    shown = re.findall(r"\*\*(-?\d+)\*\*", re.sub(r"\(.*\)", "", message))
    assert shown == [str(result.total) for result in results]
