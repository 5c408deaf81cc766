"""Fights played straight through the rules, by script or at random."""

import contextlib
import random
from itertools import product

from fullround.cogs.spells.lookup import power_named
from fullround.cogs.stories.chronicle import Chronicle
from fullround.cogs.stories.facts.reading import facts_of
from fullround.cogs.stories.facts.rounds import rounds_in
from fullround.cogs.stories.recap import recap_text, recaps_of
from fullround.core.spell_names import spell_named
from fullround_rules.dice.source import TableDice
from fullround_rules.engine.abilities.typed_damage import deal_damage
from fullround_rules.engine.attack.options import read_options
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.procedure import attack
from fullround_rules.engine.casting.orders import CastOrder
from fullround_rules.engine.casting.procedure import cast
from fullround_rules.engine.effects import add_effect
from fullround_rules.engine.encounter import roster, turns
from fullround_rules.engine.health.healing import heal
from fullround_rules.engine.maneuvers.attempt import combat_maneuver
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.effect import effect_named
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Narrated, Who
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import Encounter
from fullround_rules.readers.attack_line import parse_attacks
from fullround_rules.readers.statblock import parse_specials
from fullround_rules.records import changed
from fullround_rules.starters import STARTERS
from fullround_rules.systems import SYSTEMS, open_scene, with_settings
from fullround_rules.systems.a20 import techniques

ALL_SYSTEMS = [dict(zip(SYSTEMS, on, strict=True)) for on in product((True, False), repeat=4)]
VOICES = ("heroic", "grim", "plain")


def sheet(name, attacks, ac=16, hp=36, hd=4, **more):
    return Sheet(name, ac, ac, ac, hp, hd, routines=parse_attacks(attacks), **more)


BREATH = parse_specials("breath weapon (30-ft. cone, 4d6 fire, Reflex DC 15 half)")
HEROES = (
    sheet("Brakka", "+1 longsword +9/+4 (1d8+5/19-20)", 19, 52, 6, pronouns="she/her"),
    sheet("Tamsin", "composite longbow +9/+4 (1d8+3/x3)", 17, 40, 5),
    sheet("Pip", "dagger +8 (1d4+4/19-20)", 17, 30, 5, pronouns="he/him"),
    sheet("Ilse", "quarterstaff +3 (1d6)", 14, 26, 5),
    sheet("Silas", "heavy mace +7 (1d8+3)", 18, 38, 5),
    sheet("Oona", "mwk greataxe +10 (1d12+7/x3)", 15, 55, 5, pronouns="they/them"),
    sheet("Corvin", "rapier +8 (1d6+3/18-20), kukri +8 (1d4+1/18-20)", 18, 36, 5),
)
FOES = (
    (sheet("Owlbear", "2 claws +8 (1d6+4 plus grab), bite +8 (1d6+4)", 15, 47, 5), 1),
    (sheet("Goblin", "short sword +3 (1d4+1/19-20)", 16, 6, 1), 5),
    (sheet("Orc", "falchion +5 (2d4+4/18-20)", 13, 18, 2), 3),
    (sheet("Wolf", "bite +4 (1d6+1 plus trip)", 14, 13, 2, body="quadruped"), 3),
    (sheet("Ogre", "greatclub +7 (2d8+7)", 17, 30, 4), 1),
    (sheet("Grask the Red", "spear +9/+4 (1d8+5/x3)", 18, 50, 6, pronouns="he/him"), 1),
    (sheet("Drake", "bite +8 (2d6+4)", 17, 45, 6, specials=BREATH), 1),
    *((starter, 1) for starter in STARTERS[3:9]),
)


class Fight:
    def __init__(self, seed=0, **rules):
        self.random = random.Random(seed)
        self.encounter = Encounter(with_settings(Rules(), **rules), fight=seed)
        self.commands = []

    def do(self, action, *args, dice="", by_gm=True, **options):
        rolled = TableDice(lambda sides: self.random.randint(1, sides), dice)
        scene = open_scene(self.encounter, rolled, by_gm)
        action(scene, *args, **options)
        self.encounter, events = scene.finish()
        self.commands.append(events)

    def __getitem__(self, name):
        return next(c for c in self.encounter.combatants if c.name == name)

    def add(self, sheet, foe=False, **fields):
        def join(scene):
            newcomer = roster.fresh(scene.book, sheet, 0)
            roster.join(scene, changed(newcomer, foe=foe, owner=None if foe else 1, **fields))

        self.do(join)
        return self

    def start(self):
        self.do(turns.start_fight)
        return self

    def attack(self, name, target, dice="", by_gm=True, **order):
        routine = self[name].sheet.routines[0]
        order = AttackOrder(self[name].id, (self[target].id,), routine, **order)
        self.do(attack, order, dice=dice, by_gm=by_gm)

    def damage(self, name, targets, amount, direct=False, **options):
        ids = [self[target].id for target in targets]
        self.do(
            lambda s: deal_damage(
                s, name and s.who(self[name].id), ids, amount, tags=["direct"] * direct, **options
            )
        )

    def heal(self, name, target, amount):
        self.do(lambda s: heal(s, s.who(self[name].id), [self[target].id], amount))

    def use(self, name, power, targets):
        user = self[name]
        found = (power_named if power == "breath weapon" else spell_named)(user, power)
        self.do(cast, CastOrder(user.id, found, tuple(self[t].id for t in targets), dc=14))

    def say(self, name, line):
        """With the last command."""
        self.commands[-1] += (Narrated("say", line, 1, Who.of(self[name])),)

    def end_round(self):
        number = self.encounter.round
        while self.encounter.round == number:
            self.do(turns.next_turn)

    @property
    def rounds(self):
        return rounds_in(self.commands)

    @property
    def facts(self):
        return facts_of(self.rounds)

    def told(self, voice="heroic"):
        return recaps_of(self.facts, {}, voice, self.encounter.fight)

    def recaps(self, voice="heroic"):
        pairs = zip(self.told(voice), self.facts.rounds, strict=True)
        return [recap_text(recap, facts) for recap, facts in pairs]

    def chronicle(self, voice="heroic"):
        return Chronicle(self.rounds, {}, voice, self.encounter.fight)

    def play(self, most_rounds=12, tricks=True):
        while self.encounter.round <= most_rounds:
            for acting in self.encounter.acting:
                me = self.encounter.find(acting.id)
                others = [c for c in self.encounter.combatants if c.foe != me.foe and not c.down]
                if others and not me.down:
                    with contextlib.suppress(Refusal):
                        self._act(me, others, self.random.random() if tricks else 1)
                        if tricks and self.random.random() < 0.05:
                            self.say(
                                me.name, f"{'Zzyzx' if me.unseen else 'Cry'} {len(self.commands)}!"
                            )
            if len({c.foe for c in self.encounter.combatants if not c.down}) < 2:
                break
            self.do(turns.next_turn)
        self.do(turns.end_fight)
        return self

    def _act(self, me, enemies, whim):
        pick, rules = self.random.choice, self.encounter.rules
        target = pick([*enemies, enemies[0]])
        friends = [c for c in self.encounter.combatants if c.foe == me.foe and c.life != "dead"]
        weakest = min(friends, key=lambda c: c.hp / c.max_hp)
        if me.name == "Silas" and 2 * weakest.hp < weakest.max_hp:
            self.heal(me.name, weakest.name, "2d8+5")
        elif me.name in ("Ilse", "Zzyzx") and self.random.random() < 0.5 and whim < 1:
            spell = pick(["fireball", "magic missile", "scorching ray", "hold person"])
            self.use(
                me.name, spell, [c.name for c in (enemies if spell == "fireball" else [target])]
            )
        elif me.name == "Drake" and whim < 0.4:
            self.use(me.name, "breath weapon", [c.name for c in enemies])
        elif me.name == "Ilse" and whim < 0.4 and len(enemies) > 1:
            energy = pick(["fire", "cold", "electricity", "acid"])
            self.damage(me.name, [c.name for c in enemies], f"4d6 {energy}", save=("reflex", 14))
        elif me.name == "Ilse" and whim < 0.9:
            self.damage(me.name, [target.name], pick(["3d4+3 force", "4d6 fire", "3d6 sonic"]))
        elif whim < 0.04:
            self.do(combat_maneuver, me, pick(["trip", "grapple", "bull rush"]), target, None, 5)
        elif whim < 0.08 and not me.foe:
            name, on = pick([("bless", friends), ("shaken", [target]), ("blur", [me])])
            effect = effect_named(name)
            self.do(lambda s: [add_effect(s, c.id, effect, 3, source=s.who(me.id)) for c in on])
        elif whim < 0.14 and rules.on("wounds") and not me.foe:
            self.attack(me.name, target.name, called=pick(["leg", "torso"]), full=False, mod=4)
        elif whim < 0.19 and rules.on("a20") and not me.foe:
            self.attack(me.name, target.name, aim=pick(["arm", "leg", "head"]), mod=4)
        elif whim < 0.23 and rules.on("a20") and not me.foe:
            self.do(techniques.use, me, pick(techniques.SAMPLES[:3]), [target.id])
        else:
            using = read_options(pick(["flank", "charge"]) if whim < 0.33 else "")
            self.attack(me.name, target.name, by_gm=False, using=using)


def random_fight(seed, unseen=False, **rules):
    fight = Fight(seed, **rules)
    for hero in fight.random.sample(HEROES, fight.random.randint(2, 4)):
        fight.add(hero)
    for foe, count in fight.random.sample(FOES, fight.random.randint(1, 2)):
        for number in range(1, count + 1):
            fight.add(changed(foe, name=f"{foe.name} {number}") if count > 1 else foe, foe=True)
    if unseen:
        fight.add(sheet("Zzyzx", "khopesh +9 (1d8+3)", 14, 30, 3), foe=True, unseen=True)
    return fight.start().play()
