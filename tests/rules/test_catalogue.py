"""Every built-in ability is sound: a slip in the data would otherwise be silently never true."""

import re
from dataclasses import fields, is_dataclass
from functools import cache
from typing import get_type_hints

import pytest
from pydantic import ConfigDict, TypeAdapter

from fullround.cogs.stories.facts.reading import facts_of
from fullround.cogs.stories.facts.rounds import RecordedRound
from fullround.cogs.stories.recap import recap
from fullround.recap_records import StoryMemory
from fullround_rules.data.core_spells import CORE_SPELLS
from fullround_rules.dice.notation import parse
from fullround_rules.engine.attack.options import what_it_needs
from fullround_rules.engine.checks.skills import check_names
from fullround_rules.engine.stats.situation import is_condition
from fullround_rules.model.abilities.catalogue import (
    CATALOGUE,
    DIFFERENCES_IN_35,
    EFFECTS,
    as_chosen,
    as_in_35,
    read_file,
)
from fullround_rules.model.abilities.formulas import evaluate, filled
from fullround_rules.model.abilities.pools import is_a_pool
from fullround_rules.model.abilities.specials.played import _values
from fullround_rules.model.abilities.steps import (
    Apply,
    Attack,
    CastSpell,
    Check,
    End,
    Heal,
    Maneuver,
    Prolong,
    Spend,
    Step,
    all_steps,
)
from fullround_rules.model.against import MANEUVERS
from fullround_rules.model.creatures.classes import CLASS_NAMES
from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.model.events import EffectBegan, Standing, Vitals, Who
from fullround_rules.model.modifier import FLAGS, SCORES
from fullround_rules.model.syntax.damage import read_damage
from fullround_rules.model.syntax.modifiers import read_modifiers

ABILITIES = [ability for of_a_kind in CATALOGUE.values() for ability in of_a_kind.values()]
ABILITIES += [
    as_in_35(CATALOGUE[kind][name]) for kind, name in DIFFERENCES_IN_35 if kind != "effect"
]
ABILITIES += [as_chosen(ability, choice) for ability in ABILITIES for choice in ability.variants]
EFFECT_NAMES = {name for effect in EFFECTS.values() for name in (effect.id, effect.shown)}
TAGS = {tag for ability in ABILITIES for tag in ability.tags}
OF_A_CREATURE = ("HD", "BAB", "CL", "HP", "SIZE", "CMD", "SR", "NATURAL", "ARMOUR", "SHIELD")
OF_A_CREATURE += tuple(f"{name.replace(' ', '_')}_level" for name in CLASS_NAMES)
OF_A_CREATURE += tuple(name.upper() for score in SCORES for name in (score, score[:3]))
OF_A_CREATURE += tuple(f"{score[:3].upper()}_gained" for score in SCORES)
VALUES = {
    **dict.fromkeys((*OF_A_CREATURE, *(f"target_{name}" for name in OF_A_CREATURE)), 4),
    **dict.fromkeys(("n", "DC", "has_DC", "own_DC", "dealt", "lethal", "hours", "ticks"), 4),
    **dict.fromkeys(("roll", "shots", "place", "harmed", "threatened", "total", "margin"), 4),
    **dict.fromkeys(
        (
            "with_giver",
            "passed",
            "resisted",
            "aligned",
            *("holding", "its_turn", "pf1"),
            "count",
            "armed",
            "lasts",
            "innate",
            "plus",
            "throws_anything",
            "sneak_dice",
            "nth",
            "named",
            "spells_named",
            "level_named",
        ),
        1,
    ),
    **dict.fromkeys(("dice", "weapon_dice"), "2d6"),
    **{"weapon": "club", "part": "arm", "divine": "sacred", "user": "#1", "target": "#2"},
}
"""The names that a formula can use, with a sample of each."""
PRINTED = Special(
    "sample", dice="2d6", damage="2d6 fire", duration="4 rounds", dc=14, attacks="claw +4 (1d6)"
)
OF_A_SPECIAL = _values(PRINTED) | {"LEVEL": 4}
OF_A_SHEET = dict.fromkeys(("HD", "LEVEL", "HEX", *(score[:3].upper() for score in SCORES)), 4)
OF_A_SHEET |= {name: 4 for name in OF_A_CREATURE if name.endswith("_level")}
"""The names that a formula in `usual` can use."""

each_ability = pytest.mark.parametrize("ability", ABILITIES, ids=lambda a: f"{a.kind} {a.id}")


def lookups(ability):
    is_special = ability.kind == "special" or ability.origin.classes
    own = VALUES | (OF_A_SPECIAL if is_special else {}) | dict(ability.values)
    # With no list of choices, the step that applies it gives a combatant or an amount.
    return [(own | {"choice": choice}).__getitem__ for choice in ability.choices or ["4"]]


def within(steps):
    for step in steps:
        yield step
        for field in fields(step):
            if isinstance(value := getattr(step, field.name), tuple):
                yield from within(inner for inner in value if isinstance(inner, Step))


def steps_of(ability):
    return list(within(step for steps in ability.on.values() for step in steps))


def is_known(fact):
    name = re.sub(r"^(?:not |target |attacker )*", "", fact)
    if name.startswith("has "):
        return name.removeprefix("has ") in {*EFFECT_NAMES, *FLAGS}
    if name.startswith("class "):
        return name.removeprefix("class ").rstrip("0123456789 ") in CLASS_NAMES
    if name.startswith("using "):
        return name.removeprefix("using ").rstrip(" 0123456789") in EFFECT_NAMES
    return is_condition(fact)


@each_ability
def test_its_modifiers_parse_and_its_conditions_are_known(ability):
    for lookup in lookups(ability):
        modifiers = read_modifiers(filled(ability.modifiers, lookup))
        conditions = [
            *ability.when,
            *ability.naming.needs,
            *ability.lasting.ends_when,
            *ability.aim.only,
            *ability.activation.requires,
        ]
        conditions += [c for each in (*modifiers, *steps_of(ability)) for c in each.when]
        formulas = [c for c in conditions if c.startswith("{")]
        assert all(evaluate(formula[1:-1], lookup) in (0, 1) for formula in formulas)
        facts = [
            f for c in conditions if c not in formulas for f in filled(c, lookup).split(" or ")
        ]
        assert [fact for fact in facts if not is_known(fact)] == []


@cache
def validators(kind):
    strict = ConfigDict(strict=True)
    return {
        name: TypeAdapter(tuple[hint], config=strict) for name, hint in get_type_hints(kind).items()
    }


@each_ability
def test_its_fields_have_their_types(ability):
    parts = (value for value in vars(ability).values() if is_dataclass(value))
    for record in (ability, *parts, *steps_of(ability)):
        for name, validator in validators(type(record)).items():
            validator.validate_python((getattr(record, name),))


@each_ability
def test_its_formulas_evaluate(ability):
    readers = {"damage": read_damage, "gives": read_modifiers}
    readers |= dict.fromkeys(("dc", "size", "bonus", "escape", "shrink", "keeping"), int)
    readers |= dict.fromkeys(("heal", "rounds", "dice", "roll", "critical"), parse)
    aim, activation = ability.aim, ability.activation
    for lookup in lookups(ability):
        for formula in (ability.size, aim.targets, aim.shots):
            assert isinstance(evaluate(formula or "1", lookup), int)
        for record in (aim, activation, *steps_of(ability)):
            for name, template in vars(record).items():
                if template and isinstance(template, str):
                    text = filled(template, lookup)
                    assert readers.get(name, str)(text) is not None
    if casts := [step for step in ability.steps if isinstance(step, CastSpell)]:
        # An ability that only casts is settled from its sheet, before there is a fight.
        own = (OF_A_SPECIAL | dict(ability.values)).__getitem__
        assert all(filled(step.level, own).isdigit() for step in casts)
    for template in ability.origin.usual.values():
        filled(str(template), OF_A_SHEET.__getitem__)


@each_ability
def test_only_a_use_attacks_or_casts(ability):
    triggered = (step for when, on in ability.on.items() if when != "use" for step in all_steps(on))
    assert not any(isinstance(step, Attack | Maneuver | CastSpell) for step in triggered)
    assert list(all_steps(ability.steps)) == list(within(ability.steps))


@pytest.mark.parametrize(
    ("slip", "named"),
    [
        ('steps = [{ attack = "rnaged" }]', "rnaged"),
        ('steps = [{ attack = "ranged", hit = [{ save = "wil" }] }]', "wil"),
        ('steps = [{ attack = "ranged", hits = [] }]', "hits"),
        ('steps = [{ damgae = "1d6" }]', "damgae"),
        ('steps = [{ damage = "{LEVLE}d6" }]', "LEVLE"),
        ('steps = [{ damage = "{wich_level}d6" }]', "wich_level"),
        ('steps = [{ say = "so", to = "frist" }]', "frist"),
        ('on.hti = [{ say = "so" }]', "hti"),
        ('usual = { dc = "{10 + CL}" }', "CL"),
        ('area = "yes"', "yes"),
        ("aera = true", "aera"),
    ],
)
def test_a_slip_in_the_data_is_caught(slip, named):
    def check():
        found = {"special": {}}
        read_file("class_witch.toml", f"[special.sample]\n{slip}", found)
        test_its_fields_have_their_types(found["special"]["sample"])
        test_its_formulas_evaluate(found["special"]["sample"])

    with pytest.raises((ValueError, KeyError), match=named):
        check()


@each_ability
def test_what_it_names_exists(ability):
    assert set(ability.includes) <= set(CATALOGUE[ability.kind])
    assert {*ability.variants, *ability.origin.unlocked_by} <= set(ability.choices)
    assert {*ability.origin.classes, *ability.origin.gained_at} <= CLASS_NAMES
    assert set(ability.origin.usual) <= {"choice", *vars(PRINTED)}
    assert {ability.lasting.worsens_to, ability.naming.added_as} <= {None, *EFFECTS}
    assert {ability.activation.toggles, ability.activation.free_while} <= {None, *EFFECT_NAMES}
    assert ability.origin.for_evil in {None, *CATALOGUE["special"]}
    assert {*ability.lasting.combines, *ability.lasting.combines.values()} <= set(EFFECTS)
    assert set(ability.lasting.suppresses) <= EFFECT_NAMES | TAGS
    # `end_on` plays no `end` steps.
    assert "end" not in ability.on or {"rest"} >= set(ability.lasting.ends_on)
    assert all(what_it_needs(ability.id, need)[0] for need in ability.naming.needs)
    for step in steps_of(ability):
        if isinstance(step, Apply):
            assert step.effect in EFFECTS or step.name
        if isinstance(step, Heal) and step.temporary:
            assert step.ends_with in {s.effect for s in steps_of(ability) if isinstance(s, Apply)}
        if isinstance(step, CastSpell):
            assert step.cast in {*CATALOGUE["spell"], *CORE_SPELLS}
        if isinstance(step, Check):
            assert step.check in check_names()
        if isinstance(step, Maneuver):
            assert step.maneuver in (*MANEUVERS, "swallow")
        if isinstance(step, Spend):
            assert step.spend in CATALOGUE["special"] or is_a_pool(step.spend)
        if isinstance(step, Prolong):
            assert set(step.prolong) <= EFFECT_NAMES | TAGS
        if isinstance(step, End):
            assert set(step.end) <= EFFECT_NAMES | TAGS


@pytest.mark.parametrize("effect", EFFECTS.values(), ids=lambda effect: effect.id)
def test_a_round_in_which_it_begins_can_be_told(effect):
    """A round's story is told as it ends, so a failure here would stop the fight."""
    pip, orc = Who(1, "Pip"), Who(2, "Orc", foe=True)
    standings = tuple(Standing(who, Vitals(9, 9, None, None, "standing")) for who in (pip, orc))
    told = RecordedRound(1, ((EffectBegan(orc, effect.shown, 1, pip),),), standings, standings)
    assert recap(facts_of([told]), "heroic", 1, StoryMemory()).passages


@pytest.mark.parametrize("kind", CATALOGUE)
def test_no_name_means_two_things(kind):
    names = [name for each in CATALOGUE[kind].values() for name in (each.id, *each.aliases)]
    assert sorted(names) == sorted(set(names))
