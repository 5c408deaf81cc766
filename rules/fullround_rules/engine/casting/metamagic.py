"""Metamagic that is added as a spell is cast, which takes a spontaneous caster's higher slot."""

from fullround_rules.engine.abilities.powers import SLOTS_HIGHER, Power
from fullround_rules.engine.scene import Scene
from fullround_rules.model.creatures.printed_abilities import KnownSpell
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed

_FEATS = {
    "quickened": "quicken spell",
    "empowered": "empower spell",
    "maximized": "maximize spell",
    "intensified": "intensified spell",
    "extended": "extend spell",
}


def _slots_above(sheet: Sheet, power: Power, levels: int) -> KnownSpell | None:
    caster, _, level = power.pool.rpartition(" ")
    return next((s for s in sheet.spells if s.slots == f"{caster} {int(level) + levels}"), None)


def _is_spontaneous(sheet: Sheet, power: Power) -> bool:
    return power.kind == "spell" and any(spell.slots == power.pool for spell in sheet.spells)


def metamagic_offered(sheet: Sheet, power: Power) -> list[str]:
    """What the caster's feats and slots allow on this spell."""
    own = [name for name, feat in _FEATS.items() if sheet.has_feat(feat)]
    if not (own and _is_spontaneous(sheet, power)):
        return []
    return [name for name in own if _slots_above(sheet, power, SLOTS_HIGHER[name])]


def in_higher_slot(scene: Scene, caster: Combatant, power: Power, added: tuple[str, ...]) -> Power:
    """With no feat for it, metamagic is taken to come from a rod, and costs nothing more."""
    own = [name for name in added if name in _FEATS and caster.sheet.has_feat(_FEATS[name])]
    levels = sum(SLOTS_HIGHER[name] for name in own if name not in power.name)
    if not (levels and _is_spontaneous(caster.sheet, power)):
        return power
    if slots := _slots_above(caster.sheet, power, levels):
        return changed(power, pool=slots.slots or "", uses=slots.uses)
    scene.limit(f"{caster.name} has no slot {levels} level(s) above {power.name}.")
    return power
