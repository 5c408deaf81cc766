import pytest

from fullround_rules.model.creatures.weapons import adds_strength, is_secondary_kind, weapon_named


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("battle axe", ("1d8", 20, 3)),
        ("Battleaxe", ("1d8", 20, 3)),
        ("short sword", ("1d6", 19, 2)),
        ("shortswords", ("1d6", 19, 2)),
        ("crossbow", ("1d8", 19, 2)),
        ("mwk heavy crossbow", ("1d10", 19, 2)),
        ("+1 rapier of the long bow", ("1d6", 18, 2)),
        ("frying pan", (None, 20, 2)),
        ("bite", (None, 20, 2)),
    ],
)
def test_dice_and_critical(name, numbers):
    weapon = weapon_named(name)
    assert (weapon.damage, weapon.threat, weapon.multiplier) == numbers
    assert weapon.bonuses == ()


@pytest.mark.parametrize(
    ("name", "traits"),
    [
        ("+2 holy cold iron longsword", ("slashing", "cold iron", "good", "magic")),
        ("mithral dagger", ("piercing", "slashing", "silver")),
        ("+6 club", ("bludgeoning", "magic", "epic")),
        ("evil outsider bane club", ("bludgeoning",)),
        ("claws", ("bludgeoning", "slashing")),
    ],
)
def test_what_gets_past_dr(name, traits):
    assert weapon_named(name).traits == traits


def test_how_it_is_used():
    assert (weapon_named("glaive").grip, weapon_named("glaive").reach) == ("two-handed", True)
    assert weapon_named("light flail").grip == "one-handed"
    assert weapon_named("two-handed bastard sword").grip == "two-handed"
    assert weapon_named("javelin").ranged
    assert not weapon_named("+1 ghost touch longsword").touch
    assert weapon_named("Tail Slaps").natural


def test_strength():
    names = ["longbow", "composite longbow", "crossbow", "musket", "ray", "sling", "claw", "pan"]
    adding = [name for name in names if adds_strength(weapon_named(name))]
    assert adding == ["composite longbow", "sling", "claw", "pan"]


def test_secondary_kinds():
    assert all(map(is_secondary_kind, ["hooves", "tentacle", "wings", "pincers", "tail slap"]))
    assert not any(map(is_secondary_kind, ["bite", "claw", "tail sting", "longsword", ""]))
