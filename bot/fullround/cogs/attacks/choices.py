"""The attacks and options that a combatant is offered, and the attack that it made last."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from fullround.cogs.attacks.weapons import chosen_routine, routine_name, routines_by_name
from fullround.core.request import Request
from fullround_rules.engine.attack.ability_weapons import ability_behind
from fullround_rules.engine.attack.dropped_weapons import dropped_by
from fullround_rules.engine.attack.options import OPTIONS, Option, is_traded, read_options
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.engine.attack.usable_weapons import usable
from fullround_rules.engine.casting.spellstrike import DEFENSIVELY, SPELL_COMBAT, SPELLSTRIKE
from fullround_rules.engine.scene import Scene
from fullround_rules.engine.stats.action_limits import against_full_attack
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.catalogue import with_included
from fullround_rules.model.abilities.specials.class_features import feature_names
from fullround_rules.model.creatures.attack import Routine
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.creatures.weapons import is_firearm
from fullround_rules.model.state import Combatant, Declared, Encounter
from fullround_rules.records import changed

# Read one by one, since a list of options keeps only the last size of each.
_CIRCUMSTANCES = tuple(
    read_options(text)[0]
    for text in (
        *("flank", "charge", "into melee", "flat-footed", "fighting defensively", "cover"),
        *("concealment", "high ground", "range 2", "range 3", "nonlethal", "touch"),
        "coup de grace",
    )
)
_OF_THE_TARGET = (
    *("flank", "into melee", "against flat-footed", "cover", "concealment", "total concealment"),
    *("high ground", "range"),
)
_ARCHERY = {"point-blank shot", "precise shot", "rapid shot", "deadly aim", "manyshot"}
_LIKELY_FEATS = ("power attack", "rapid shot", "deadly aim", "point-blank shot")
"""Offered to a character that was typed in with no list of feats."""


_KEPT = {"weapon", "mod", "extra", "aim"}


_ONE_OFF = (
    *("charge", "spirited charge", "set against charge", "target moving", "coup de grace"),
    *("true strike", "will save", "flat-footed", "invisible"),
    *("spell combat", "spellstrike", "casting defensively", "deadeye"),
)
"""Options that hold for one attack only, so Again never repeats them."""


@dataclass(frozen=True)
class Way:
    """One weapon or routine, in a full attack or a single one."""

    weapon: str
    full: bool
    routine: Routine

    @property
    def command(self) -> str:
        return "fullattack" if self.full else "attack"

    @property
    def label(self) -> str:
        return f"{'Full' if self.full else 'One'} attack: {self.weapon}"


def sheet_ways(sheet: Sheet) -> list[Way]:
    full = [Way(name, True, routine) for name, routine in routines_by_name(sheet).items()]
    names = [attack.name for routine in sheet.routines for attack in routine]
    # A dagger that is also thrown goes by a second name.
    names += [way.weapon for way in full if len(way.routine) == 1]
    single = [Way(n, False, chosen_routine(sheet, n, False)) for n in dict.fromkeys(names)]
    return [way for way in full if not _is_one_throw(sheet, way.routine)] + single


def _is_one_throw(sheet: Sheet, routine: Routine) -> bool:
    """A bomb is a standard action, unless its line or the sheet's discoveries say otherwise."""
    first = routine[0]
    if len(routine) > 1 or len(first.bonuses) > 1 or not ability_behind(sheet, first):
        return False
    return "fast bombs" not in feature_names(sheet.specials, sheet.classes)


def remember_attack(scene: Scene, order: AttackOrder, request: Request) -> None:
    """An attack of opportunity, or one on a bare AC, leaves the usual attack as it was."""
    attacker = scene[order.attacker]
    if min(order.attacker, *order.targets) < 0 or not scene.is_up(attacker):
        return
    options = {k: str(v) for k, v in request.model_dump(include=_KEPT).items() if v}
    lasting = (
        o for o in order.using if o.name not in _ONE_OFF and not OPTIONS[o.name].lasting.adds_up
    )
    if using := ", ".join(map(str, lasting)):
        options["using"] = using
    declared = Declared(request.command, order.targets, tuple(options.items()))
    scene.put(changed(attacker, last_attack=declared))


def way_named(c: Combatant, command: str, weapon: object) -> Way | None:
    """None if that weapon has left the sheet."""
    full, typed = command == "fullattack", str(weapon) if weapon else None
    try:
        routine = chosen_routine(c.sheet, typed, full)
    except Refusal:
        return None
    same = (way for way in sheet_ways(c.sheet) if (way.full, way.routine) == (full, routine))
    return next(same, None) or Way(typed or routine_name(routine), full, routine)


def last_way(c: Combatant) -> Way | None:
    last = c.last_attack
    return way_named(c, last.command, dict(last.options).get("weapon")) if last else None


def likeliest_way(c: Combatant) -> Way | None:
    """The last one used, or else a bomb or an archer's bow, or else the first on the sheet."""
    ways = sheet_ways(c.sheet)
    if (last := last_way(c)) or not ways:
        return last
    bombs = (w for w in ways if ability_behind(c.sheet, w.routine[0]) and usable(c, w.routine))
    if bomb := next(bombs, None):
        return bomb
    bows = (way for way in ways if way.full and _shoots(way))
    bow = max(bows, key=_first_bonus, default=None)
    trained = len(_ARCHERY.intersection(c.sheet.feats)) > 1
    lead = _first_bonus(bow) - _first_bonus(ways[0]) if bow else 0
    return bow if bow and lead >= (-1 if trained else 2) else ways[0]


def _shoots(way: Way) -> bool:
    attack = way.routine[0]
    is_a_ray = attack.touch and not is_firearm(attack)
    return attack.ranged and bool(attack.bonuses) and not (attack.natural or is_a_ray)


def _first_bonus(way: Way) -> int:
    return next(iter(way.routine[0].bonuses), 0)


def of_the_attacker(options: Iterable[Option]) -> tuple[Option, ...]:
    """Without those that describe one target, such as flanking it."""
    return tuple(option for option in options if option.name not in _OF_THE_TARGET)


def last_options(c: Combatant) -> tuple[Option, ...]:
    return read_options(dict(c.last_attack.options).get("using", "")) if c.last_attack else ()


def ways_of(c: Combatant) -> list[Way]:
    """The attacks on the sheet, plus a typed weapon if that was the last one used."""
    ways, last = sheet_ways(c.sheet), last_way(c)
    if last and last not in ways:
        ways += [Way(last.weapon, full, last.routine) for full in (True, False)]
    return ways


def switched(c: Combatant, way: Way, full: bool) -> Way:
    """The same weapon, in the other kind of attack."""
    if way.full == full:
        return way
    others = [other for other in ways_of(c) if other.full == full]
    first = way.routine[0]
    alike = (
        o for o in others for a in o.routine if (a.name, a.ranged) == (first.name, first.ranged)
    )
    return next((o for o in others if o.weapon == way.weapon), None) or next(alike, way)


def within_limits(c: Combatant, way: Way, encounter: Encounter) -> Way:
    """A single attack, for someone who has no time for more or whose turn it is not."""
    limited = against_full_attack(c, encounter) or not encounter.is_up(c)
    return switched(c, way, False) if limited or dropped_weapon(c, way) else way


def dropped_weapon(c: Combatant, way: Way) -> str | None:
    """One that this attack would have to pick up first."""
    return next((attack.name for attack in way.routine if attack.name in dropped_by(c)), None)


def _needs(option: Option) -> set[str]:
    return {
        need for ability in with_included(OPTIONS[option.name]) for need in ability.naming.needs
    }


def needs_full(c: Combatant, option: Option) -> bool | None:
    """True for a full attack, False for a single one, and None if either will do."""
    needs = _needs(option)
    pounces = any(special.name == "pounce" for special in c.sheet.specials)
    if "single attack" in needs or (option.name.endswith("charge") and not pounces):
        return False
    return True if "full attack" in needs else None


def suits_weapon(option: Option, way: Way) -> bool:
    wanted = {"ranged"} if option.name == "range" else _needs(option) & {"melee", "ranged"}
    return wanted <= {"ranged" if attack.ranged else "melee" for attack in way.routine}


def fitting(c: Combatant, options: Iterable[Option], way: Way) -> tuple[Option, ...]:
    """The options that suit this attack. Of two sizes of one option, the later is kept."""
    kept = (o for o in options if suits_weapon(o, way) and needs_full(c, o) in (None, way.full))
    return tuple({option.name: option for option in kept}.values())


def _sizes(c: Combatant, name: str, edition: str) -> Iterator[Option]:
    ability, bab = OPTIONS[name], c.sheet.bab
    if is_traded(ability) and bab is None:
        yield from (Option(name, size) for size in (1, 2, 3))
    elif ability.naming.chosen_in_35 and edition == "3.5" and bab is not None:
        sizes = {*range(1, min(bab, 5) + 1), bab // 2, bab} - {0}
        yield from (Option(name, size) for size in sorted(sizes) if size < 100)
    elif ({"pf1", "3.5"} - {edition}).isdisjoint(ability.naming.needs):
        yield Option(name)


def feat_options(c: Combatant, edition: str) -> list[Option]:
    feats = c.sheet.feats or (_LIKELY_FEATS if c.owner is not None else ())
    names = [n for n, a in OPTIONS.items() if n in feats and (a.modifiers or a.on or a.includes)]
    return [option for name in names for option in _sizes(c, name, edition)]


def _feature_options(c: Combatant) -> list[Option]:
    """The options that the sheet's class features and firearms bring."""
    own = feature_names(c.sheet.specials, c.sheet.classes)
    held = {f"special {name}" for name in own - {SPELLSTRIKE.name}}
    if any(is_firearm(attack) for routine in c.sheet.routines for attack in routine):
        held.add("firearm")
    wanted = {
        name: {need for need in a.naming.needs if need.startswith(("special ", "firearm"))}
        for name, a in OPTIONS.items()
    }
    found = [Option(name) for name, needs in wanted.items() if needs and needs <= held]
    return found + [DEFENSIVELY] * (SPELL_COMBAT in found)


def options_of(c: Combatant, edition: str) -> list[Option]:
    """The likeliest first."""
    feats = feat_options(c, edition)
    found = [_CIRCUMSTANCES[0], *feats, *_feature_options(c), *last_options(c), *_CIRCUMSTANCES[1:]]
    return list(dict.fromkeys(found))


def usual_sets(c: Combatant, way: Way, edition: str) -> list[tuple[Option, ...]]:
    """Options that often go with this weapon, so that one choice can change both."""
    sized = [option for option in feat_options(c, edition) if option.amount is None]
    feats = fitting(c, (o for o in sized if OPTIONS[o.name].naming.use_as == "stance"), way)
    sneaks = any(special.name == "sneak attack" for special in c.sheet.specials)
    flank = fitting(c, _CIRCUMSTANCES[:1] * sneaks, way)
    sets = [(option,) for option in (*flank, *feats)]
    return sets + [feats] * (len(feats) > 1 and bool(c.sheet.feats))
