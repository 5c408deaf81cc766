"""The steps that an ability is made of. Text fields may hold formulas in braces."""

from collections.abc import Iterator, Sequence
from dataclasses import field
from typing import Literal

from fullround_rules.model.creatures.printed_abilities import Affliction, Save
from fullround_rules.model.modifier import Modifier
from fullround_rules.records import record


@record
class Step:
    when: tuple[str, ...] = field(default=(), kw_only=True)
    to: Literal["each", "first", "rest", "self"] = field(default="each", kw_only=True)
    """Which targets the step is for. `self` turns it on the user, once for each target."""

    def is_for(self, place: int) -> bool:
        """Whether the step is played for the target at this place in the list, from 0."""
        return self.to != ("rest" if place == 0 else "first")


@record
class Group(Step):
    """Steps that share a `when` or a `to`."""

    steps: tuple[Step, ...]


@record
class Attack(Step):
    """A touch attack. A willing target needs none, and nor does one that a blow has just hit."""

    attack: Literal["melee", "ranged", "spiritual"]
    """`spiritual` adds Wisdom, and is against normal AC."""
    hit: tuple[Step, ...] = ()
    miss: tuple[Step, ...] = ()
    weapon: str | None = None
    """The attack on the sheet whose printed bonus is used, if there is one."""
    bonus: str = "0"
    """What the ability adds to a bonus that is not printed."""
    sneaks: bool = True
    """Whether a hit can deal sneak attack, which a splash weapon's cannot."""
    times: int = 1
    """How many attacks are rolled. Later steps know how many landed as `hits`."""
    touch: bool = True


@record
class Maneuver(Step):
    maneuver: str
    success: tuple[Step, ...] = ()
    level: str | None = None
    """For a spell's own maneuver, what stands for BAB. Its steps know the check's `margin`."""
    bonus: str = "0"
    """For a spell's own maneuver, what stands for Strength."""
    failure: tuple[Step, ...] = ()
    """What follows when a spell's own maneuver fails."""
    shared: bool = False
    """One d20 serves all of an area's targets."""


@record
class Check(Step):
    """The user's check against a DC."""

    check: str
    """`caster level`, `concentration`, a skill or an ability score."""
    dc: str = "{DC}"
    bonus: str = "0"
    success: tuple[Step, ...] = ()
    failure: tuple[Step, ...] = ()


@record
class CastSpell(Step):
    """Plays a spell's entry, with no slot or components, at the ability's own DC."""

    cast: str
    level: str = "{LEVEL}"
    """The caster level."""


@record
class TakeShape(Step):
    """Lends the size and natural attacks of the creature that was chosen."""

    shape: str
    """A table of `shapes.toml`."""
    rounds: str | None = None
    most_hd: str | None = None
    speaks_if: str | None = None
    """The condition on which a form with no speech can still cast."""


@record
class Summon(Step):
    """Brings the creature that was chosen into the fight."""

    summon: str
    """A list of `summon_lists.toml`, or else the kind of creature."""
    level: str = "0"
    rounds: str | None = None
    companion: str | None = None
    """The effect that keeps a companion here until it dies, in place of a duration."""
    number: str | None = None
    """How many come, where no list says. `summon` is then the creature's name."""


@record
class DealDamage(Step):
    damage: str
    """As `/damage` takes it: `2d6 fire`, `1d4 con` or `1 negative level`."""
    cause: Literal["ability", "spell", "bleed", "dying", "fumble", "ongoing"] = "ability"
    as_weapon: bool = False
    """Treat the damage as the attack's weapon damage, for DR."""
    spares: bool = False
    """The damage cannot take the target's last hit point."""
    critical: str | None = None
    """The only dice that a critical hit rolls again, where it does not multiply them all."""


@record
class SavingThrow(Step):
    save: Save
    dc: str = "{DC}"
    damage: str | None = None
    half: bool = False
    """Whether success halves `damage`, rather than negating it."""
    failure: tuple[Step, ...] = ()
    success: tuple[Step, ...] = ()
    as_weapon: bool = False
    bonus: str = "0"
    """What the ability itself adds to the saver's roll."""
    objects: bool = False
    """The ability works on objects, so undead and constructs are not immune to its save."""
    spares: bool = False
    times: int = 1
    """`damage` is this many equal sets of dice, each with a save, and is dealt as one. `bonus`
    knows which save it is as `nth`, from 1."""


@record
class NewSave(Step):
    """Gives another save against each of these effects, at the DC that it was given with."""

    new_save: tuple[str, ...]
    """The names, ids or tags of the effects."""
    bonus: str = "0"
    kind: str = "untyped"
    """The type of the bonus."""
    giver: tuple[str, ...] = ()
    """Conditions on whoever gave the effect."""
    success: tuple[Step, ...] = ()
    """What a success does, in place of ending the effect."""
    last_failed: Save | None = None
    """In place of named effects, all that the last failed save of this kind let in."""


@record
class PastResistance(Step):
    """The part of a spell that spell resistance stops, where it does not stop the rest."""

    past_resistance: tuple[Step, ...]


@record
class Repeat(Step):
    """Runs its steps several times, each with its own dice and its number as `nth`."""

    repeat: int
    steps: tuple[Step, ...] = ()


@record
class Heal(Step):
    heal: str
    temporary: bool = False
    ends_with: str | None = None
    """The temporary hit points are lost when this effect ends."""
    regrows: bool = False
    """All nonlethal damage and every wound go, however little is healed."""


@record
class Revive(Step):
    """Heals someone who died of their wounds within a round, who lives if that is enough."""

    revive: str
    success: tuple[Step, ...] = ()


@record
class Restore(Step):
    """Heals damage or drain to the ability score that has lost most."""

    restore: str
    """Dice, or `all`."""
    drain: bool = False
    every_score: bool = False
    score: str = ""
    """If this names a score, that one is healed instead."""


@record
class Stabilise(Step):
    stabilise: bool
    """False sets a stable creature dying again."""


@record
class Apply(Step):
    effect: str
    """A catalogue id. Anything else gives a custom effect called `name`."""
    name: str | None = None
    size: str | None = None
    dice: str | None = None
    choice: str | None = None
    modifiers: tuple[Modifier, ...] | None = None
    gives: str | None = None
    """Modifiers as text with formulas, for an effect that takes several numbers from its user."""
    kept_up: bool = False
    """Each round of the effect costs another daily use, as rage does."""
    rounds: str | None = None
    until: Literal["turn begins", "turn ends"] | None = None
    """`turn begins` ends the effect as the bearer's next turn begins. `turn ends` ends it after the
    current turn, `rounds` rounds from now."""
    adds: Literal["dice", "rounds"] | None = None
    """What grows if the target has the effect already."""
    escape: str | None = None
    """The DC of the check that frees the bearer."""
    weapon: bool = False
    """The effect applies only to the attack's weapon."""
    quiet: bool = False
    """Mark the effect as incidental, since its attack or chart result already reports it."""


@record
class End(Step):
    end: tuple[str, ...]
    """The names, ids or tags of the effects to end."""
    spells: tuple[str, ...] = ()
    """The spells whose effects end too, whatever those are."""
    given: bool = False
    """End the matching effects that the user gave, on every combatant."""
    after: str | int = 0
    """The rounds for which the effects linger first, as a number or dice."""
    sparing: tuple[str, ...] = ()
    """The effects that stay, although they match."""
    one_score: bool = False
    """End only those that lower one ability score: the one that they lower most."""
    becomes: str | None = None
    """The condition that takes each one's place, for the time that it had left."""
    keeping: str = "0"
    """How many of the newest stay."""


@record
class Prolong(Step):
    """Lengthens the effects that the user gave, on every combatant."""

    prolong: tuple[str, ...]
    """The names, ids or tags of the effects."""
    by: int = 1
    """In rounds. Fewer than none shorten the effects, and may end them."""


@record
class Dispel(Step):
    """Caster level checks that end spells on the target. `choice` can name the one to end."""

    dispel: str
    """The most spells that it ends."""
    bonus: str = "{CL}"
    each: bool = False
    """Each spell has its own check, where otherwise one serves for every spell and target."""
    afflictions: tuple[str, ...] = ()
    """Which of `curse`, `poison` and `disease` it also ends, against their own DCs."""
    only: tuple[str, ...] = ()
    """It ends only spells of these kinds, even instantaneous ones of 5th level or less."""


@record
class Afflict(Step):
    """A poison or disease, with its first save."""

    afflict: Affliction
    save: Save = "fortitude"


@record
class Roll(Step):
    """Rolls dice. The nested steps' formulas can use the result as `roll`."""

    roll: str
    steps: tuple[Step, ...] = ()
    shared: bool = False
    """One roll serves all of an area's targets."""
    variable: bool = False
    """Empower Spell and Maximize Spell apply to the roll."""
    shown: str | None = None
    """A label under which the card shows the roll."""
    at_least: str | None = None
    """The target's number that a shown roll succeeds by reaching."""
    at_most: str | None = None
    """The chance that a shown roll succeeds by keeping within."""
    twice_on: int | None = None
    """This highest face stands for two more rolls of the other faces, as on a table of rays."""
    faces: tuple[str, ...] = ()
    """What the card calls each result, from 1."""


@record
class Offer(Step):
    """Rolls dice whose meaning is unknown, for the table to apply as damage or as healing."""

    dice: str
    kind: str = ""
    """The word printed after the dice, such as `fire`."""


@record
class Shrink(Step):
    """Reduces the size of the effect that triggered the step. The effect ends at 0."""

    shrink: str


@record
class Remember(Step):
    """Marks the target on the effect that triggered the step, for as long as that casting lasts."""

    remember: Literal["passed", "resisted"]


@record
class Spend(Step):
    """Spends from one of the user's pools."""

    spend: str
    """The name of any special ability that has uses, such as `arcane pool`."""
    amount: int | str = 1
    """A formula is for a `spend` that is not the ability's cost."""
    otherwise: tuple[str, ...] = ()
    """For an ability's cost, the pools that serve a sheet that lacks the first."""


@record
class Regain(Step):
    """Gives a use back to one of the user's pools or spells, unless none is spent."""

    regain: str
    required: bool = False
    """With none spent, the whole command is refused."""


@record
class Kill(Step):
    kill: bool


@record
class Negate(Step):
    """On the `struck` trigger, cancels the blow."""

    negate: bool


@record
class Say(Step):
    say: str
    """What the players must resolve themselves."""


def all_steps(steps: Sequence[Step]) -> Iterator[Step]:
    """The steps, and all that are nested in them."""
    for step in steps:
        yield step
        match step:
            case Attack():
                yield from all_steps(step.hit + step.miss)
            case SavingThrow() | Check():
                yield from all_steps(step.failure + step.success)
            case Maneuver():
                yield from all_steps(step.success + step.failure)
            case Roll() | Repeat() | Group():
                yield from all_steps(step.steps)
            case NewSave() | Revive():
                yield from all_steps(step.success)
            case PastResistance():
                yield from all_steps(step.past_resistance)
