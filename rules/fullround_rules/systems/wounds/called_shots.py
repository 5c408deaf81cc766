"""Called shots: a hard single attack at one part of the body."""

from fullround_rules.engine.attack.action import AttackAction, PendingBlow, RollResolution
from fullround_rules.engine.attack.rolls import takes_criticals
from fullround_rules.engine.stats.scores import live_score, live_size
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.sheet import SIZES
from fullround_rules.model.events import Checked, Term, Who
from fullround_rules.model.state import Combatant
from fullround_rules.records import changed
from fullround_rules.systems.wounds.charts import called_shot_penalties, has_part, limb_of
from fullround_rules.systems.wounds.state import Openings

CONCENTRATION_DC = 13
_MOVED = -5


def out_of_reach(attacker: Combatant, attack: AttackProfile, target: Combatant, part: str) -> bool:
    """Head and wings are out of reach two sizes up, unless the target just bit at the attacker."""
    if limb_of(part) not in ("head", "wing") or attack.ranged or attack.reach:
        return False
    theirs, own = (SIZES.index(live_size(situation_of(c, "")).size) for c in (target, attacker))
    return theirs - own >= 2 and target.id not in attacker.state_of(Openings).bitten_by


def _penalties(action: AttackAction, part: str) -> tuple[Term, ...]:
    aimed = Term(f"called shot, {part}", called_shot_penalties(action.scene.book.rules)[part])
    return (aimed, Term("target moved", _MOVED)) if action.order.target_moved else (aimed,)


def check_none_made(action: AttackAction) -> None:
    """A called shot is its turn's only attack. Attacks of opportunity come on others' turns."""
    scene, attacker = action.scene, action.attacker
    attacked = scene.round and attacker.attacked_round == scene.round
    called = attacked and attacker.state_of(Openings).called_shot_round == scene.round
    if called and scene.is_up(attacker):
        scene.limit(f"{attacker.name}'s called shot was this turn's only attack.", "/next")


def declare(action: AttackAction, part: str) -> None:
    scene, attacker, attack = action.scene, action.attacker, action.order.routine[0]
    rules, target = scene.book.rules, scene[action.targets[0]]
    parts = [p for p in called_shot_penalties(rules) if has_part(rules, target.sheet, p)]
    if part not in parts:
        raise Refusal(f"{target.name} has no {part} to call. Choose from: {', '.join(parts)}.")
    if not attack.bonuses:
        raise Refusal(f"A called shot needs an attack roll, and {attack.name} has none.")
    openings = attacker.state_of(Openings)
    if scene.round and openings.called_shot_round == scene.round:
        scene.limit(f"{attacker.name} has already made a called shot this round.")
    elif attacker.position and not scene.is_up(attacker):
        scene.limit(f"{attacker.name} can make a called shot only on their own turn.", "/attack")
    elif scene.round and attacker.attacked_round == scene.round:
        scene.limit(f"A called shot opens a turn, and {attacker.name} has already attacked.")
    if out_of_reach(attacker, attack, target, part):
        scene.limit(f"{target.name}'s {part} is out of reach without a ranged or reach weapon.")
    scene.put(attacker.with_state(changed(openings, called_shot_round=scene.round)))
    action.terms += _penalties(action, part)

    sheet = attacker.sheet
    if sheet.has_weapon_feat("weapon focus", attack.name):
        return
    own = sheet.concentration
    term = Term("Con", live_score(action.situation, "constitution").now)
    term = term if own is None else Term("Concentration", own)
    die = scene.dice.roll(20, "concentration")
    total = die + term.amount
    action.spent = total < CONCENTRATION_DC
    who = Who.of(attacker)
    scene.emit(
        Checked(who, "concentration", die, (term,), total, CONCENTRATION_DC, not action.spent)
    )


def judge(resolution: RollResolution, blow: PendingBlow, part: str) -> None:
    if resolution.die == 1:
        return
    blow.can_threaten = False
    if resolution.die == 20 or blow.total >= blow.defence:
        blow.outcome = "hit"
        if takes_criticals(resolution.action, blow):
            blow.outcome, blow.multiplier = "critical", blow.planned.attack.multiplier
    elif (
        blow.total - sum(term.amount for term in _penalties(resolution.action, part))
        >= blow.target_number
    ):
        blow.outcome = "off target"
