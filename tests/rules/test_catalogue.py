"""Every built-in ability is sound: a slip in the data would otherwise be silently never true."""

import re
from dataclasses import fields
from typing import get_args

import pytest

from fullround.cogs.stories.narration.recap import recap
from fullround.cogs.stories.narration.rounds import Round
from fullround.recap_records import StoryMemory
from fullround_rules.dice.notation import parse
from fullround_rules.engine.attack.options import what_it_needs
from fullround_rules.engine.stats.situation import is_condition
from fullround_rules.model.abilities.ability import Ending, Trigger
from fullround_rules.model.abilities.catalogue import CATALOGUE, EFFECTS, as_chosen
from fullround_rules.model.abilities.formulas import evaluate, filled
from fullround_rules.model.abilities.specials import _values
from fullround_rules.model.abilities.steps import Apply, End, Heal, Step
from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.model.events import EffectBegan, Standing, Vitals, Who
from fullround_rules.model.modifier import FLAGS, SCORES
from fullround_rules.model.syntax.damage import read_damage
from fullround_rules.model.syntax.modifiers import read_modifiers

ABILITIES = [ability for of_a_kind in CATALOGUE.values() for ability in of_a_kind.values()]
ABILITIES += [as_chosen(ability, choice) for ability in ABILITIES for choice in ability.variants]
EFFECT_NAMES = {name for effect in EFFECTS.values() for name in (effect.id, effect.shown)}
TAGS = {tag for ability in ABILITIES for tag in ability.tags}
OF_A_CREATURE = ("HD", "BAB", "CL", "HP", "SIZE", "CMD", "SR", "NATURAL")
OF_A_CREATURE += tuple(name.upper() for score in SCORES for name in (score, score[:3]))
VALUES = {
    **dict.fromkeys((*OF_A_CREATURE, *(f"target_{name}" for name in OF_A_CREATURE)), 4),
    **dict.fromkeys(("n", "DC", "has_DC", "dealt", "lethal", "hours", "ticks"), 4),
    **dict.fromkeys(("roll", "shots", "place", "harmed", "threatened", "total", "margin"), 4),
    **dict.fromkeys(("with_giver", "count", "armed", "lasts"), 1),
    **dict.fromkeys(("dice", "weapon_dice"), "2d6"),
    **{"weapon": "club", "user": "#1", "target": "#2"},
}
"""The names that a formula can use, with a sample of each."""
PRINTED = Special(
    "sample", dice="2d6", damage="2d6 fire", duration="4 rounds", dc=14, attacks="claw +4 (1d6)"
)

each_ability = pytest.mark.parametrize("ability", ABILITIES, ids=lambda a: f"{a.kind} {a.id}")


def lookups(ability):
    own = VALUES | (_values(PRINTED) if ability.kind == "special" else {}) | dict(ability.values)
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
    if name.startswith("using "):
        return name.removeprefix("using ") in EFFECT_NAMES
    return is_condition(fact)


@each_ability
def test_its_modifiers_parse_and_its_conditions_are_known(ability):
    for lookup in lookups(ability):
        modifiers = read_modifiers(filled(ability.modifiers, lookup))
        conditions = [*ability.when, *ability.needs, *ability.ends_when]
        conditions += [c for each in (*modifiers, *steps_of(ability)) for c in each.when]
        formulas = [c for c in conditions if c.startswith("{")]
        assert all(evaluate(formula[1:-1], lookup) in (0, 1) for formula in formulas)
        facts = [
            f for c in conditions if c not in formulas for f in filled(c, lookup).split(" or ")
        ]
        assert [fact for fact in facts if not is_known(fact)] == []


@each_ability
def test_its_formulas_evaluate(ability):
    readers = {"damage": read_damage, "dc": int, "size": int, "say": str}
    readers |= dict.fromkeys(("heal", "rounds", "dice"), parse)
    for lookup in lookups(ability):
        assert isinstance(evaluate(ability.size or "1", lookup), int)
        for step in steps_of(ability):
            for name, read in readers.items():
                if template := getattr(step, name, None):
                    assert read(filled(template, lookup)) is not None


@each_ability
def test_what_it_names_exists(ability):
    assert set(ability.includes) <= set(CATALOGUE[ability.kind])
    assert set(ability.variants) <= set(ability.choices)
    assert set(ability.on) <= set(get_args(Trigger))
    assert set(ability.ends_on) <= set(get_args(Ending))
    assert {ability.worsens_to, ability.added_as} <= {None, *EFFECTS}
    assert {*ability.combines, *ability.combines.values()} <= set(EFFECTS)
    assert set(ability.suppresses) <= EFFECT_NAMES | TAGS
    # `end_on` plays no `end` steps.
    assert "end" not in ability.on or {"rest"} >= set(ability.ends_on)
    assert all(what_it_needs(ability.id, need)[0] for need in ability.needs)
    for step in steps_of(ability):
        if isinstance(step, Apply):
            assert step.effect in EFFECTS or step.name
        if isinstance(step, Heal) and step.temporary:
            assert step.ends_with in {s.effect for s in steps_of(ability) if isinstance(s, Apply)}
        if isinstance(step, End):
            assert set(step.end) <= EFFECT_NAMES | TAGS


@pytest.mark.parametrize("effect", EFFECTS.values(), ids=lambda effect: effect.id)
def test_a_round_in_which_it_begins_can_be_told(effect):
    """A round's story is told as it ends, so a failure here would stop the fight."""
    pip, orc = Who(1, "Pip"), Who(2, "Orc", foe=True)
    standings = tuple(Standing(who, Vitals(9, 9, None, None, "standing")) for who in (pip, orc))
    told = Round(1, ((EffectBegan(orc, effect.shown, 1, pip),),), standings, standings)
    assert recap(told, "heroic", 1, StoryMemory()).passages


@pytest.mark.parametrize("kind", CATALOGUE)
def test_no_name_means_two_things(kind):
    names = [name for each in CATALOGUE[kind].values() for name in (each.id, *each.aliases)]
    assert sorted(names) == sorted(set(names))
