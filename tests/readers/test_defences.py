import pytest

from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import Resistance
from fullround_rules.model.syntax.defences import parse_dr, parse_resistances


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("5/adamantine", ["5/adamantine"]),
        ("10/cold iron and good, 5/-", ["10/cold iron and good", "5/—"]),
        ("5", ["5/—"]),
        ("DR 10 / Silver or Holy and DR 2/—", ["10/silver or good", "2/—"]),
        ("none", []),
    ],
)
def test_dr(text, read):
    assert [str(reduction) for reduction in parse_dr(text)] == read


@pytest.mark.parametrize(
    "text", ["magic", "5/adamantin", "0/magic", "-5", "5/magic and", "9" * 400]
)
def test_bad_dr(text):
    with pytest.raises(Refusal) as refusal:
        parse_dr(text)
    assert parse_dr(refusal.value.example)


@pytest.mark.parametrize("text", ["fire 10, electricity 5", "Resist 10 Fire and lightning 5"])
def test_resistances(text):
    assert parse_resistances(text) == (Resistance("fire", 10), Resistance("electricity", 5))


@pytest.mark.parametrize("text", ["fire", "10", "fier 10", "fire 1000", "fire 5, fire 10"])
def test_bad_resistances(text):
    with pytest.raises(Refusal) as refusal:
        parse_resistances(text)
    assert parse_resistances(refusal.value.example)
