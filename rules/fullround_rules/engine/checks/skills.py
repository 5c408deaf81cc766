"""Skill checks, ability checks, and concentration and caster level checks."""

from fullround_rules.engine.checks.rerolls import roll_d20
from fullround_rules.engine.checks.saves import mod_term
from fullround_rules.engine.effects import use_up_bonuses
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.scores import live_score, live_size, number_of
from fullround_rules.engine.stats.situation import Situation, situation_of
from fullround_rules.engine.stats.stacking import applying, gather
from fullround_rules.model.creatures.casting_score import casting_score
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.events import Checked, Term, Who, total_of
from fullround_rules.model.modifier import SCORES, SKILLS
from fullround_rules.model.state import Combatant

CASTER_CHECKS = ("concentration", "caster level")
FOR_EACH_SIZE = {"stealth": -4, "hide": -4, "fly": -2}
_CALM_SCORES = ("dexterity", "intelligence", "charisma")
_ALLOWED_IN_RAGE = {
    "pf1": ("acrobatics", "fly", "intimidate", "ride"),
    "3.5": ("balance", "escape artist", "intimidate", "ride"),
}


def check_names(*sheets: Sheet) -> list[str]:
    """The names of every check, with the sheets' own skills first."""
    own = (skill.name for sheet in sheets for skill in sheet.skills)
    return list(dict.fromkeys([*own, *SKILLS, *SCORES, *CASTER_CHECKS]))


def check_terms(roller: Combatant, kind: str, edition: str, *facts: str) -> tuple[Term, ...]:
    sheet, stem = roller.sheet, kind.partition(" (")[0]
    listed = next((skill.bonus for skill in sheet.skills if skill.name == kind), None)
    own = situation_of(roller, edition, f"{SKILLS.get(stem)} skill", f"{kind} check", *facts)
    if kind == "caster level":
        return (Term(kind, number_of(roller, "CL", edition)),)
    if kind == "concentration":
        bonus = sheet.concentration if listed is None else listed
        moved = () if bonus is None else _since_printed(own)
        if bonus is None and edition == "pf1":
            best = max(live_score(own, score).now for score in SCORES[3:])
            bonus = number_of(roller, "CL", edition) + best
        bonus = live_score(own, "constitution").now if bonus is None else bonus
        return (Term(kind, bonus), *moved, *gather(own, "concentration"))
    if name := next((score for score in SCORES if score == kind), None):
        score = live_score(own, name)
        return (Term(kind, score.printed), *score.terms, *gather(own, "ability checks"))
    score = live_score(own, SKILLS.get(stem, "intelligence"))
    printed = Term(kind, score.printed if listed is None else listed)
    size = live_size(own)
    bulk = FOR_EACH_SIZE.get(stem, 0) * size.steps
    sized = (Term(f"size {size.size}", bulk),) if bulk else ()
    return (printed, *score.terms, *sized, *gather(own, "skills", "skill", of=("", kind, stem)))


def _since_printed(own: Situation) -> tuple[Term, ...]:
    """How a printed concentration bonus has moved with the numbers that it is made of."""
    if own.edition == "3.5":
        return *live_score(own, "constitution").terms, *gather(own, "skills")
    sheet = own.me.sheet
    innate = bool(sheet.spells) and all(spell.spell_like for spell in sheet.spells)
    score = casting_score(sheet, "innate" * innate, own.edition)
    return *live_score(own, score).terms, *gather(own, "caster level")


def forbidden_by(roller: Combatant, kind: str, edition: str) -> str | None:
    """The effect, such as rage, that rules out this skill."""
    stem = kind.partition(" (")[0]
    if SKILLS.get(stem) not in _CALM_SCORES or stem in _ALLOWED_IN_RAGE[edition]:
        return None
    causes = applying(situation_of(roller, edition), "no calm skills")
    return causes[0].held.effect.name if causes else None


def skill_check(scene: Scene, roller: Combatant, kind: str, dc: int | None, mod: int) -> Checked:
    """Roll a check. A natural 20 or 1 is no automatic success or failure."""
    if cause := forbidden_by(roller, kind, scene.book.edition):
        scene.limit(f"{roller.name} can't use {kind}: {cause}.")
    terms = check_terms(roller, kind, scene.book.edition) + mod_term(mod)
    die, other = (
        (scene.dice.roll(20, "check"), None)
        if kind in CASTER_CHECKS
        else roll_d20(scene, roller, "check")
    )
    total = die + total_of(terms)
    success = None if dc is None else total >= dc
    use_up_bonuses(scene, roller.id, terms)
    return Checked(Who.of(roller), f"{kind} check", die, terms, total, dc, success, discarded=other)
