"""Coverage-guided fuzzing of the readers. Anything raised but a Refusal is a fault.

pip install atheris
python -m benchmarks.fuzz_statblocks blocks -max_total_time=60 -timeout=5 -max_len=300
"""

from contextlib import suppress
from pathlib import Path

from benchmarks.options import fuzzer_for

atheris, TARGET, ARGUMENTS = fuzzer_for(__doc__, "blocks", "attacks", "defences", "files")

with atheris.instrument_imports(include=["fullround", "fullround_rules"]):
    from fullround.core.text_files import decode_text
    from fullround_rules.dice.notation import parse
    from fullround_rules.errors import Refusal
    from fullround_rules.model.creatures.attack import Routine
    from fullround_rules.model.creatures.sheet import MAX_NAME
    from fullround_rules.model.syntax.defences import parse_dr, parse_resistances
    from fullround_rules.readers.attack_line import parse_attacks, write_attacks
    from fullround_rules.readers.statblock import read_statblocks

FOLDER = Path(__file__).parents[1] / "tests/readers/blocks"
BLOCKS = [path.read_text("utf8") for path in sorted(FOLDER.iterdir())]
# Coverage can't see into regular expressions, so the upper bytes stand for whole tokens.
TOKENS = (
    *("bite +5 (", "2 claws +8/+3 (1d6+4", "+1 longsword ", " +7 ", "1d8", "2d6+4", "d4", "swarm"),
    *(")", " (", " plus ", " and ", " or ", ", ", "; ", "/19-20", "/x3", " x2", " fire", " grab"),
    *(" Con drain", " ranged", " touch", " two-handed", " silver", " automatic", " hooves", " 0"),
    *("AC 15", " flat-footed 9", "hp 7", " (3 hp)", "Init +2", "Melee ", "Full Attack:", "\t"),
    *("DR ", "5/", "magic", "cold 5", "Resist ", "Immune ", "regeneration 5", "Feats ", " CR 2"),
    *("Hit Dice:", "Huge ooze", "Str 9, Dex 8", "9" * 5000, "–", "×", "٣", "²", "İ", "ſ", "ﬁ"),
    *("😀", "\ud800", "\u00a0"),
)


def as_text(data: bytes) -> str:
    return "".join(chr(b) if b < 128 else TOKENS[b % len(TOKENS)] for b in data)


def check_routines(routines: tuple[Routine, ...]) -> None:
    for attack in (attack for routine in routines for attack in routine):
        assert 0 < len(attack.name) <= MAX_NAME
        for dice in filter(None, (attack.damage, *(extra.dice for extra in attack.extras))):
            parse(dice)


def attacks(data: bytes) -> None:
    try:
        routines = parse_attacks(as_text(data))
    except Refusal:
        return
    check_routines(routines)
    assert parse_attacks(write_attacks(routines)) == routines, repr(as_text(data))


def blocks(data: bytes) -> None:
    """Splice the input into a real block, at a place that its first bytes choose."""
    which, high, low, dropped = data[:4].ljust(4)
    block = BLOCKS[which % len(BLOCKS)] if which < 200 else ""
    at = (high * 256 + low) % (len(block) + 1)
    try:
        readings = read_statblocks(block[:at] + as_text(data[4:]) + block[at + dropped :])
    except Refusal:
        return
    for reading in readings:
        assert 0 < len(reading.sheet.name) <= MAX_NAME
        assert reading.sheet.hp > 0
        check_routines(reading.sheet.routines)


def defences(data: bytes) -> None:
    with suppress(Refusal):
        parse_resistances(as_text(data))
    try:
        reductions = parse_dr(as_text(data))
    except Refusal:
        return
    assert parse_dr(", ".join(map(str, reductions))) == reductions


def files(data: bytes) -> None:
    with suppress(Refusal):
        assert b"\r" not in decode_text(data).encode()


if __name__ == "__main__":
    atheris.Setup(ARGUMENTS, globals()[TARGET])
    atheris.Fuzz()
