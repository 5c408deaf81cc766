"""Seeded random fights under all sixteen combinations."""

import itertools
import random

import pytest

from fullround.cogs.log.why_card import explain
from fullround.presentation.card_layout import tell
from fullround.presentation.cards import event_card
from fullround.presentation.secrecy import Viewer
from fullround.storage import codec
from fullround.storage.models import CommandRecord
from fullround_rules.dice.source import TableDice
from fullround_rules.engine.abilities.typed_damage import deal_damage
from fullround_rules.engine.attack.options import OPTION_NAMES, Option
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.procedure import attack
from fullround_rules.engine.effects import add_effect
from fullround_rules.engine.encounter import roster, turns
from fullround_rules.engine.health.healing import heal
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import EFFECT_NAMES, effect_named
from fullround_rules.model.events import Attacked
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import Encounter
from fullround_rules.records import changed
from fullround_rules.starters import STARTERS
from fullround_rules.systems import SYSTEMS, open_scene

COMBINATIONS = list(itertools.product([False, True], repeat=4))


def act(scene, choose):
    actor, *others = choose.sample(scene.in_order(), 3)
    targets = tuple(other.id for other in others[: choose.choice([1, 1, 2])])
    rules, kind = scene.book.rules, choose.random()
    if kind < 0.6:
        using = tuple(Option(name, 2) for name in choose.sample(OPTION_NAMES, choose.randint(0, 2)))
        order = AttackOrder(actor.id, targets, choose.choice(actor.sheet.routines), using=using)
        if kind < 0.08 and rules.on("wounds"):
            order = changed(order, full=False, called=choose.choice(["head", "leg", "torso"]))
        elif kind < 0.15 and rules.on("a20"):
            order = changed(order, aim=choose.choice(["arm", "leg", "tail"]))
        attack(scene, order)
    elif kind < 0.68:
        deal_damage(scene, None, targets, "2d6-3 fire", ("reflex", 13))
    elif kind < 0.76:
        heal(scene, None, targets, "3d8")
    elif kind < 0.82:
        add_effect(scene, targets[0], effect_named(choose.choice(EFFECT_NAMES)), 2)
    else:
        turns.next_turn(scene)


def fight(switches, seed):
    """Yields each step: the state before, the state after, its events, and a way to rerun it."""
    choose = random.Random(seed)

    def die(sides):
        # Loaded towards the ends, where criticals and fumbles are.
        return choose.choice([1, sides, *(choose.randint(1, sides) for _ in range(4))])

    rules = Rules(
        tuple(itertools.compress(SYSTEMS, switches)),
        edition=choose.choice(["pf1", "3.5"]),
        hide_numbers=seed % 2 == 0,
    )
    scene = open_scene(Encounter(rules), TableDice(die), by_gm=True)
    for index, sheet in enumerate(choose.sample(STARTERS, 5)):
        roster.join(scene, changed(roster.fresh(scene.book, sheet, 0), foe=index > 1))
    turns.start_fight(scene)
    before, _ = scene.finish()
    for _ in range(40):
        plan, dice = choose.random(), TableDice(die)

        def run(dice, before=before, plan=plan):
            scene = open_scene(before, dice, by_gm=True)
            act(scene, random.Random(plan))
            return scene.finish()

        try:
            after, events = run(dice)
        except Refusal:
            continue
        yield (
            before,
            after,
            events,
            lambda run=run, dice=dice: run(TableDice(None, "", dice.rolled)),
        )
        before = after


@pytest.mark.parametrize(
    "switches", COMBINATIONS, ids=lambda on: "+".join(itertools.compress(SYSTEMS, on))
)
def test_invariants(switches):
    outcomes = set()
    for before, after, events, rerun in itertools.chain(*(fight(switches, s) for s in range(6))):
        blows = [blow for event in events if isinstance(event, Attacked) for blow in event.blows]
        outcomes |= {blow.outcome for blow in blows}
        for harm in filter(None, (getattr(thing, "harm", None) for thing in (*blows, *events))):
            assert min(harm.to_hp, harm.to_threshold, *(roll.dealt for roll in harm.rolls)) >= 0
            assert harm.to_hp + harm.to_threshold + harm.nonlethal == harm.dealt
        for now in after.combatants:
            was = before.find(now.id)
            assert now.hp <= now.max_hp
            assert (now.threshold is not None) == after.rules.on("threshold")
            assert (now.threshold or 0) <= (was.threshold or 0)
            struck = [blow for blow in blows if blow.target.id == now.id]
            if was.guarded and now.guarded:
                assert all(blow.outcome == "critical" for blow in struck if blow.harm)
                if struck and not any(blow.outcome == "critical" for blow in struck):
                    assert now.hp == was.hp
        assert rerun() == (after, events)
        assert codec.decode_encounter(codec.encode_encounter(after)) == after
        assert (
            codec.decode_record(codec.encode_record(CommandRecord("gm", "", events))).events
            == events
        )
        for viewer in (Viewer(after), Viewer(after, gm=True)):
            assert event_card(events, tell(events, viewer), viewer, "").text
            assert explain(events, viewer)
    assert {"hit", "miss", "critical"} <= outcomes
    assert ("absorbed" in outcomes) == switches[2]
    assert "glance" not in outcomes or switches[0]
