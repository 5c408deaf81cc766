"""Today's records in the shape that format 1's snapshot spells out, to compare with it."""

from fullround_rules.model.modifier import FLAGS
from fullround_rules.systems import settings_of
from fullround_rules.systems.a20.state import Techniques
from fullround_rules.systems.threshold import Guard
from fullround_rules.systems.wounds.state import Openings, WoundSettings

_TRAITS = {"target miss chance": "blind", "denies dex": "invisible", "extra attack": "extra attack"}


def _combatant(c):
    guard, openings, techniques = (c.state_of(kind) for kind in (Guard, Openings, Techniques))
    return {
        "max_threshold": guard.maximum,
        "eroded": guard.eroded,
        "hurt": guard.recovery_delay_damage,
        "readied_manoeuvre": techniques.readied,
        "recharging": [
            {"manoeuvre": w.technique, "rounds": w.rounds} for w in techniques.recharging
        ],
        **vars(openings),
    }


def _effect(effect):
    traits = [_TRAITS.get(m.stat, m.stat) for m in effect.modifiers if m.stat in (*FLAGS, *_TRAITS)]
    return {
        "modifiers": [
            m for m in effect.modifiers if m.stat not in (*FLAGS, *_TRAITS, "miss chance")
        ],
        "traits": ["stance"] if effect.ability.naming.use_as == "stance" else traits,
        "miss_chance": sum(m.amount for m in effect.modifiers if m.stat == "miss chance"),
        "amount": effect.size,
        "bleed": effect.dice,
    }


OLD_FIELDS = {
    "Combatant": _combatant,
    "Effect": _effect,
    "Entry": lambda entry: {"deed": entry.record},
    "Modifier": lambda modifier: {"foe": modifier.vs},
    "Rules": lambda rules: settings_of(rules) | vars(rules.of(WoundSettings)),
}
