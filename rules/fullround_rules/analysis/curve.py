"""Mean damage against each AC in a range."""

from collections.abc import Sequence

from fullround_rules.analysis.exact import ExactAttack
from fullround_rules.analysis.odds import check_size, sampled_odds
from fullround_rules.dice.branching import Budget, OutOfReach
from fullround_rules.dice.source import Die
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.model.abilities.features import Held
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.state import Combatant, Encounter
from fullround_rules.records import changed, record
from fullround_rules.systems import rulebook
from fullround_rules.systems.threshold import Guard

ACS = range(10, 46)
EXACT_STEPS = 25_000_000
SAMPLES = 500
SAMPLING_WORK = 75_000
"""The work allowed for each AC of a sampled curve, which samples every fifth AC."""

_DUMMY = -1_000
_ENDLESS_HP = 10**18
_LEFT_OUT = ("unconscious", "sanctuary")


@record
class Curve:
    means: dict[int, float]
    margin: float | None = None
    """Half the widest 95% interval of a sampled curve."""

    @property
    def exact(self) -> bool:
        return self.margin is None


def anyone(guard_broken: bool) -> Combatant:
    """A blank target with only an AC, so that its curve reveals nothing about any foe."""
    nobody = Combatant(_DUMMY, "", Sheet("", 10, 10, 10, 1), 1, 1)
    return nobody.with_state(Guard(0)) if guard_broken else nobody


def curve_of(
    encounter: Encounter, order: AttackOrder, like: Combatant, die: Die, acs: Sequence[int] = ACS
) -> Curve:
    """Mean damage by AC, against a copy of `like` with a broken guard and unlimited hit points.

    The copy's touch and flat-footed AC keep their offsets from its normal AC.
    """
    check_size(order)
    book, attacker = rulebook(encounter.rules), encounter.find(order.attacker)
    assert attacker is not None
    own = book.armour_class(like.sheet)
    has_guard = like.guard is not None and encounter.rules.on(Guard.system)
    dummy = changed(
        like,
        id=_DUMMY,
        hp=_ENDLESS_HP,
        max_hp=_ENDLESS_HP,
        life="alive",
        # Keep an unconscious target's penalties but not the flag: exact odds need it standing.
        effects=tuple(
            changed(effect, modifiers=tuple(m for m in modifiers if m.stat not in _LEFT_OUT))
            for effect in like.all_effects
            for modifiers in [Held(effect.ability, effect).modifiers]
            if effect.ability.naming.use_as != "stance"
        ),
        wounds=(),
    ).with_state(Guard(0 if has_guard else None))

    def at(ac: int) -> Combatant:
        touch, flat_footed = ac + own.touch - own.normal, ac + own.flat_footed - own.normal
        numbers = changed(like.sheet, ac=ac, touch=touch, flat_footed=flat_footed)
        return changed(dummy, sheet=changed(numbers, bdb=None, innate_ac=None))

    def against(ac: int) -> Encounter:
        return changed(encounter, combatants=(attacker, at(ac)))

    order = changed(order, targets=(_DUMMY,), hits=())
    try:
        attack = ExactAttack(against(acs[0]), order, Budget(EXACT_STEPS))
        means = {}
        for ac in acs:
            attack.scene.put(at(ac))
            means[ac] = attack.mean()
        return Curve(means)
    except OutOfReach:
        sampled = {
            ac: sampled_odds(against(ac), order, die, SAMPLES, SAMPLING_WORK) for ac in acs[::5]
        }
        margin = max(odds.mean_margin for odds in sampled.values())
        return Curve({ac: odds.mean for ac, odds in sampled.items()}, margin)
