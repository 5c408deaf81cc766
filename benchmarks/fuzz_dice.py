"""Coverage-guided fuzzing of the dice notation. Anything raised but a Refusal is a fault.

pip install atheris
python -m benchmarks.fuzz_dice -max_total_time=60 -timeout=2 -max_len=600
"""

from contextlib import suppress
from random import Random

from benchmarks.options import fuzzer_for

atheris, _, ARGUMENTS = fuzzer_for(__doc__)

with atheris.instrument_imports(include=["fullround", "fullround_rules"]):
    from fullround.cogs.dice.cards import MAX_LENGTH, tell_rolls
    from fullround_rules.dice.limits import MAX_MAGNITUDE
    from fullround_rules.dice.notation import parse_rolls, parse_uncached, split_expression
    from fullround_rules.dice.rolling import lowest, roll_all, total, weapon_dice
    from fullround_rules.dice.source import Die
    from fullround_rules.errors import Refusal

# Coverage can't see into regular expressions, so the upper bytes stand for whole tokens.
TOKENS = (
    *("d20", "2d6", "4d6", "d%", "500d100", "d1", "0", "1", "2", "50#", "6#", "999999"),
    *("k3", "kl1", "dl1", "dh", "!", "e>1", "ro1", "rr<3", "rr>1", "mi2", "ma5", "[fire]"),
    *("+", "-", "*", "/", "(", ")", "+(1d4-2)", ";", " ! ", " dex", " t7", "–", "×", "٣", "²"),
    *("İ", "😀", "\ud800", "\u00a0"),
)


def fair() -> Die:
    chance = Random(0)
    return lambda sides: chance.randrange(sides) + 1


def check(data: bytes) -> None:
    text = "".join(chr(b) if b < 128 else TOKENS[b % len(TOKENS)] for b in data)
    with suppress(Refusal):
        split_expression(text)
    with suppress(Refusal):
        parse_uncached(text)
    try:
        rolls = parse_rolls(text)
    except Refusal:
        return
    # What was accepted must not even be refused from here on.
    results = roll_all(rolls, fair())
    assert len(tell_rolls(results, lambda words: words.replace("*", r"\*"))) <= MAX_LENGTH
    assert all(abs(result.total) <= MAX_MAGNITUDE for result in results)
    expression = rolls[0].expression
    saved = parse_uncached(expression.text)
    assert saved == expression
    assert total(saved, fair()) == results[0].total
    assert abs(lowest(expression)) <= MAX_MAGNITUDE
    assert weapon_dice(expression).has_dice == expression.has_dice


if __name__ == "__main__":
    atheris.Setup(ARGUMENTS, check)
    atheris.Fuzz()
