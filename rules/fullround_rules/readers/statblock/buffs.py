"""What each printed buff adds to a block's totals.

The catalogue says what a spell gives. Base Statistics settles only what the block leaves open: a
size that depends on a caster level, and temporary hit points, which were rolled.
"""

import re
from collections.abc import Iterator, Mapping

from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.catalogue import EFFECTS, named
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.features import Held
from fullround_rules.model.abilities.formulas import filled
from fullround_rules.model.abilities.innate import printed_defences
from fullround_rules.model.abilities.steps import Apply, Heal
from fullround_rules.model.creatures.sheet import Buff, Sheet, modifier
from fullround_rules.model.creatures.weapons import enhancement_to_hit, takes_buff, weapon_named
from fullround_rules.model.modifier import SAVE_STATS, SCORES, Modifier, Stat
from fullround_rules.readers.statblock.base_grips import with_base_grips
from fullround_rules.readers.statblock.gear import gear_text
from fullround_rules.readers.statblock.layout.blocks import Block
from fullround_rules.readers.statblock.mutagens import mutagen_buffs
from fullround_rules.readers.statblock.tactics import Tactics, read_tactics
from fullround_rules.records import changed

_RAGES = {"mighty rage": 8, "greater rage": 6, "rage": 4}
_WARDS: dict[str, Stat] = {"resist energy": "resist", "protection from energy": "immune"}
_IMMUNITIES = {"delay poison": "poison"}
_WEARING_OUT = (
    (
        "DR",
        r"/[a-z ]{1,30}\([^()]{0,60}\d (?:hit )?(?:points|hp)\)",
        {"stoneskin", "protection from arrows"},
    ),
    (
        "Immunity",
        r"(?:acid|cold|electricity|fire|sonic) \(\d+ points\)",
        {"protection from energy"},
    ),
)
"""Defences that are printed with points left, and the spells that would explain them."""
_MAX_CASTER_LEVEL = 40
_MAX_ROUNDS = 99_999


def with_buffs(sheet: Sheet, block: Block) -> Sheet:
    tactics = read_tactics(block, sheet)
    sheet = changed(sheet, printed_with=tactics.inside, before_combat=tactics.offered)
    defences = " ".join(block.all("saves", "defences")).lower()
    for what, printed, spells in _WEARING_OUT:
        if re.search(printed, defences) and spells.isdisjoint(tactics.inside):
            block.assumed.append(f"{what} that a spell gives is taken as lasting.")
    if not tactics.inside:
        return sheet
    buffs = [buff for name in tactics.inside for buff in _buffs(name, sheet, tactics, defences)]
    buffs += _on_other_weapons(buffs, sheet, tactics.base)
    if bark := re.search(r"\+(\d) barkskin", block.first("ac").lower()):
        buffs = [changed(b, size=int(bark[1])) if b.name == "barkskin" else b for b in buffs]
    buffs = _with_temporary_hp(_with_armour_sizes(buffs, sheet, tactics.base), sheet, tactics.base)
    situational = (*sheet.situational, *_as_printed(buffs, sheet))
    return changed(
        sheet,
        routines=with_base_grips(sheet, tactics.base),
        buffs=tuple(changed(buff, gives=buff.gives + _gives(buff, sheet)) for buff in buffs),
        worn=_not_stacked(sheet, tactics.base) + tuple(_own_pluses(buffs, gear_text(block))),
        situational=tuple(_while_raging(each, tactics) for each in situational),
        # A sense that a spell gives ends with it.
        feats=tuple(feat for feat in sheet.feats if feat == "rage" or feat not in tactics.inside),
    )


def _not_stacked(sheet: Sheet, base: str) -> tuple[Modifier, ...]:
    """The worn bonuses, less a belt's that the book has added to a spell's whole +4."""

    def is_stacked(bonus: Modifier) -> bool:
        without = bonus.stat in SCORES and re.search(rf"\b{bonus.stat[:3]} (\d\d?)\b", base)
        if not without or "rage" in sheet.printed_with or sheet.level_in("alchemist"):
            return False
        return bool(getattr(sheet.abilities, bonus.stat) == int(without[1]) + 4)

    return tuple(bonus for bonus in sheet.worn if not is_stacked(bonus))


def with_active_spells(sheet: Sheet, sizes: Mapping[str, int]) -> Sheet:
    """Record the spells that a builder says its totals hold, each with its bonus if it has one."""
    names = tuple(name for name in sizes if name not in sheet.printed_with)
    found = (b for name in names for b in _buffs(name, sheet, Tactics(names, (), "", ""), ""))
    buffs = [
        changed(buff, size=sizes[buff.name])
        if sizes.get(buff.name) and buff.effect and "+{n}" in EFFECTS[buff.effect].modifiers
        else buff
        for buff in found
    ]
    own = (changed(buff, gives=buff.gives + _gives(buff, sheet)) for buff in buffs)
    return changed(
        sheet,
        printed_with=sheet.printed_with + names,
        buffs=(*sheet.buffs, *own),
        worn=sheet.worn + tuple(_own_pluses(buffs, "")),
    )


def rage_of(sheet: Sheet, base: str = "", barbarian_level: int = 0) -> Buff:
    """A barbarian's rage, or the spell's for a creature whose Constitution rises by only 2."""
    names = " ".join(f"{each.name}," for each in sheet.specials)
    size = next(size for name, size in _RAGES.items() if f"{name}," in f"{names} rage,")
    size = max(size, 4 + 2 * (barbarian_level >= 11) + 2 * (barbarian_level >= 20))
    calm = _number("con", base)
    if calm and "bear's endurance" not in sheet.printed_with:
        gained = (sheet.abilities.constitution or 0) - calm
        if gained == 2:
            return Buff("rage", "spell rage")
        size = gained if gained in _RAGES.values() else size
    return Buff("rage", "true rage", size)


def _number(label: str, base: str) -> int | None:
    found = re.search(rf"\b{label} ?(\d{{1,4}})", base)
    return int(found[1]) if found else None


def _buffs(name: str, sheet: Sheet, tactics: Tactics, defences: str) -> Iterator[Buff]:
    if name == "rage":
        yield rage_of(sheet, tactics.base)
        return
    if name == "mutagen":
        yield from mutagen_buffs(sheet, tactics)
        return
    spell = named("spell", name)
    steps = [step for step in spell.on.get("use", ()) if isinstance(step, Apply)] if spell else []
    step = next((step for step in steps if step.effect in EFFECTS and not step.gives), None)
    if step is None:
        yield Buff(name)
        return
    effect, level = EFFECTS[step.effect], _caster_level(name, sheet)
    size = None
    if step.size and not re.search("DC|roll", step.size):
        size = int(filled(step.size, lambda _: level))
    own = named("effect", name)
    shown = effect.shown if own and own.shown == effect.shown else name
    buff = Buff(shown, effect.id, size, effect.choices[0] if effect.choices else None)
    buff = changed(buff, rounds=_duration(name, step, sheet))
    if name in _WARDS:
        yield from _wards(buff, effect, sheet, tactics, defences)
    elif effect.lasting.on_weapon:
        yield _on_weapon(buff, effect.lasting.on_weapon, sheet)
    elif name == "stoneskin" and (points := re.search(r"adamantine \((\d{1,3}) ", defences)):
        yield changed(buff, size=int(points[1]))
    elif name == "shield of faith" and sheet.armour.deflection > _worn(sheet, "deflection"):
        yield changed(buff, size=sheet.armour.deflection)
    else:
        yield buff


def _duration(name: str, step: Apply, sheet: Sheet) -> int | None:
    """The whole duration of a spell that is on the creature's own list, at one caster level."""
    own = [spell for spell in sheet.spells if spell.name == name]
    castings = {(spell.caster_level, "extended" in spell.metamagic) for spell in own}
    if len(castings) != 1 or any(spell.constant or not spell.caster_level for spell in own):
        return None
    if not step.rounds or set(re.findall(r"[A-Za-z_]+", step.rounds)) - {"CL", "min", "max"}:
        return None
    rounds = int(filled(step.rounds, lambda _: _caster_level(name, sheet)))
    return min(_MAX_ROUNDS, rounds * (2 if castings.pop()[1] else 1)) or None


def _caster_level(name: str, sheet: Sheet) -> int:
    """The level of the creature's own casting. A potion or a scroll is of the lowest."""
    own = [spell.caster_level or 1 for spell in sheet.spells if spell.name == name]
    return min(_MAX_CASTER_LEVEL, max(own, default=3))


def _wards(
    buff: Buff, effect: Ability, sheet: Sheet, tactics: Tactics, defences: str
) -> Iterator[Buff]:
    """One buff for each energy that the block prints, and that is not there without the spell."""
    stat = _WARDS[buff.name]
    printed = [m for m in printed_defences(sheet) if m.stat == stat and m.of in effect.choices]
    bracket = re.search(rf"{buff.name} \(([^()]*)", tactics.words)
    line = re.search(rf"\b{stat}([^;]*)", tactics.base)
    if bracket:
        printed = [each for each in printed if each.of in bracket[1]]
    elif line:
        printed = [each for each in printed if each.of not in line[1]]
    elif stat == "resist":
        printed = [each for each in printed if each.amount == buff.size]
    else:
        printed = [each for each in printed if re.search(rf"{each.of} \(\d", defences)]
    for each in printed:
        points = re.search(rf"{each.of} \((\d{{1,3}}) ", defences)
        size = each.amount if stat == "resist" else int(points[1]) if points else buff.size
        yield changed(buff, size=size, choice=each.of, gives=(each,))
    if not printed:
        yield Buff(buff.name)


def _on_weapon(buff: Buff, kind: str, sheet: Sheet) -> Buff:
    attacks = [attack for routine in sheet.routines for attack in routine]
    fitting = [attack for attack in attacks if takes_buff(attack, kind)]
    if not fitting:
        return buff
    weapon = max(fitting, key=lambda attack: attack.enhancement)
    return changed(buff, weapon=weapon.name, size=buff.size and max(buff.size, weapon.enhancement))


def _on_other_weapons(buffs: list[Buff], sheet: Sheet, base: str) -> list[Buff]:
    """A second casting, on a weapon that has the spell's plus and lacks it in Base Statistics."""
    attacks = {attack.name: attack for routine in sheet.routines for attack in routine}
    return [
        changed(buff, weapon=name)
        for buff in buffs
        for name, attack in attacks.items()
        if buff.weapon not in (None, name) and attack.enhancement == buff.size
        if name.lower() not in base and name.lower().partition(" ")[2] in base
    ]


def _own_pluses(buffs: list[Buff], gear: str) -> Iterator[Modifier]:
    """What a weapon keeps when its buff ends: the plus that the gear gives it, or masterwork's."""
    for buff in buffs:
        if not buff.weapon:
            continue
        head = re.escape(buff.weapon.lower().partition(" (")[0].split()[-1])
        listed = re.search(rf"[^,;]{{0,80}}{head}", gear)
        own = weapon_named(listed[0] if listed else re.sub(r"\+\d", "", buff.weapon))
        when = (f"wielding {buff.weapon}",)
        yield Modifier("attack", enhancement_to_hit(own), "enhancement", when=when)
        yield Modifier("damage", own.enhancement, "enhancement", when=when)


def _worn(sheet: Sheet, kind: str) -> int:
    return max((m.amount for m in sheet.worn if (m.stat, m.kind) == ("ac", kind)), default=0)


def _modifiers(buff: Buff) -> tuple[Modifier, ...]:
    effect = Effect(buff.name, buff.effect, buff.size, choice=buff.choice)
    return Held(effect.ability, effect).modifiers


def _added(buffs: list[Buff], sheet: Sheet, stat: Stat, kind: str) -> int:
    """What the buffs add to a stat with bonuses of one type, over the gear's."""

    def best(modifiers: list[Modifier]) -> int:
        fitting = (m for m in modifiers if (m.stat, m.kind, m.vs) == (stat, kind, None))
        return max((each.amount for each in fitting), default=0)

    given = [each for buff in buffs for each in _modifiers(buff)]
    return max(0, best(given) - best(list(sheet.worn)))


def _with_armour_sizes(buffs: list[Buff], sheet: Sheet, base: str) -> list[Buff]:
    """Barkskin and magic vestment share what is left of the change in AC beyond touch AC's."""
    kinds = {"barkskin": "natural", "magic vestment": "enhancement"}
    buffs = [
        changed(buff, size=min(buff.size or 2, sheet.armour.natural))
        if buff.name == "barkskin" and sheet.armour.natural
        else buff
        for buff in buffs
    ]
    ac, unsure = _number("ac", base), next((buff for buff in buffs if buff.name in kinds), None)
    if ac is None or unsure is None:
        return buffs
    others = [buff for buff in buffs if buff is not unsure]
    left = (sheet.ac - sheet.touch) - (ac - (_number("touch", base) or sheet.touch))
    left -= sum(_added(others, sheet, "ac", k) for k in ("armour", "shield", *kinds.values()))
    size = left + _worn(sheet, kinds[unsure.name])
    return [changed(buff, size=size) if buff is unsure and left > 0 else buff for buff in buffs]


def _with_temporary_hp(buffs: list[Buff], sheet: Sheet, base: str) -> list[Buff]:
    """Temporary hit points are what is left of the change in hit points beyond Constitution's."""
    hp, giver = _number("hp", base), next(filter(_gives_temporary_hp, buffs), None)
    if hp is None or giver is None:
        return buffs
    score = sheet.abilities.constitution or 10
    gained = sum(_added(buffs, sheet, "constitution", k) for k in ("enhancement", "morale", "size"))
    left = sheet.hp - hp - (modifier(score) - modifier(score - gained)) * (sheet.hit_dice or 1)
    return [changed(buff, hp=max(0, left)) if buff is giver else buff for buff in buffs]


def _gives_temporary_hp(buff: Buff) -> bool:
    spell = named("spell", buff.name)
    steps = spell.on.get("use", ()) if spell else ()
    return any(isinstance(step, Heal) and step.temporary for step in steps)


def _gives(buff: Buff, sheet: Sheet) -> tuple[Modifier, ...]:
    """The DR, immunities and bonuses "vs." that the block prints and that are really the buff's."""

    def same(own: Modifier, printed: Modifier) -> bool:
        if own.stat in ("dr", "immune"):
            return (own.stat, own.of, own.amount) == (printed.stat, printed.of, printed.amount)
        alike = own.stat == printed.stat or {own.stat, printed.stat} <= set(SAVE_STATS)
        kinds = set((own.vs or "").split(" or "))
        return alike and printed.vs is not None and kinds.issuperset(printed.vs.split(" or "))

    own = _modifiers(buff)
    if buff.name in _IMMUNITIES:
        own += (Modifier("immune", of=_IMMUNITIES[buff.name]),)
    return tuple(
        printed
        for printed in (*printed_defences(sheet), *sheet.versus, *sheet.situational)
        if any(same(each, printed) and printed.amount <= each.amount for each in own)
    )


def _as_printed(buffs: list[Buff], sheet: Sheet) -> Iterator[Modifier]:
    """What a printed `+2 vs. good` has over its buff's bonus, once that is netted against gear."""
    for buff in buffs:
        for printed in _gives(buff, sheet):
            own = next((m for m in _modifiers(buff) if m.stat == printed.stat and m.vs), None)
            if not own or printed.stat not in ("ac", "saves") or printed.kind != "untyped":
                continue
            worn = (m.amount for m in sheet.worn if (m.stat, m.kind) == (own.stat, own.kind))
            held = max(worn, default=0) + _added(buffs, sheet, own.stat, own.kind)
            if more := printed.amount - max(0, own.amount - held):
                yield changed(printed, amount=more, when=(f"has {buff.effect}",))


def _while_raging(bonus: Modifier, tactics: Tactics) -> Modifier:
    """A rage power's bonus, which Base Statistics lists as lost."""
    lost = re.findall(r"no bonus vs\.? ([a-z-]+)", tactics.base) if "rage" in tactics.inside else []
    first = (bonus.vs or "").partition(" ")[0]
    is_lost = first in (word.removesuffix("s") for word in lost)
    return changed(bonus, when=("has rage",)) if is_lost else bonus
