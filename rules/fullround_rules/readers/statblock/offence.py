"""A block's attack lines, and what the rest of the block adds to them."""

import re

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import flat_part
from fullround_rules.model.abilities.catalogue import named
from fullround_rules.model.abilities.occasions import describes
from fullround_rules.model.creatures.attack import (
    ALIGNMENTS,
    ENERGIES,
    PHYSICAL,
    AttackProfile,
    Routine,
)
from fullround_rules.model.creatures.sheet import MAX_NAME, Sheet
from fullround_rules.model.creatures.weapons import (
    is_known,
    is_unarmed,
    lacks_damage,
    weapon_named,
    with_property,
)
from fullround_rules.readers.attack_line import read_printed
from fullround_rules.readers.attack_line.limits import MAX_ROUTINES, too_many_attacks
from fullround_rules.readers.statblock.damage_row import with_damage_row
from fullround_rules.readers.statblock.gear import gear_text
from fullround_rules.readers.statblock.layout.blocks import Block
from fullround_rules.readers.statblock.layout.fields import without_brackets
from fullround_rules.records import changed

_NOTHING = re.compile(r"(?i)(?:-|none|null|n/a|see text)?[.;]?")
_AFTER_BRACKET = re.compile(r"(?:(\))[.;]?|\) \+ ?\d+d\d+ ([A-Za-z]+)) (?=\*?[A-Z])")
_BONUS_AHEAD = re.compile(r"[^(),.;:]{0,60}(?:\( *\) ?)?[+-]\d")
# PCGen names weapons as an index does: `crossbow, light`, `sword (short)`.
_INVERTED = re.compile(
    r"(?i)\b([a-z]{3,12})(?:, | \()"
    r"((?:light|heavy)(?: steel| wooden)?|hand|short|bastard|composite|dwarven|throwing)"
    r"\)?(?= [+-]\d)"
)
# Hero Lab does the same to an enchantment: `+1 keen, greater rapier`.
_GRADE = re.compile(r"(?i)(\+\d [a-z -]{3,40}), (?=(?:greater|lesser|improved) )")
_UNJOINED = re.compile(
    r"(?i)(\(\d+d\d[^()]{0,100}\)) (?!or|and|plus|vs|\+\d+d\d)"
    r"(?=([\w+][\w +'-]{0,50}?[a-z]) [+-]\d)"
)
_NAMELESS = AttackProfile("weapon", origin="printed")
_CLOSE_RANGE = re.compile(r",? within 30 ft\.? [+-][\d/+-]+ \([^()]*\)")


def read_routines(block: Block, sheet: Sheet) -> tuple[Routine, ...]:
    has_full = any(not _NOTHING.fullmatch(line) for line in block.all("full attack"))
    wanted = ("melee", "ranged", "full attack" if has_full else "attack")
    lines: list[tuple[Routine, ...]] = []
    for name, value in block.fields:
        if name not in wanted:
            continue
        line = _joined(_line(value), block)
        if _NOTHING.fullmatch(line):
            continue
        if sum(map(len, lines)) >= MAX_ROUTINES or len(block.unread) >= MAX_ROUTINES:
            block.unread.append(line)
            continue
        routines, unread = read_printed(line, {"melee": False, "ranged": True}.get(name))
        block.unread += unread
        lines.append(_one_weapon_each(routines, block) if "/20/x" in line else routines)
    found = list(dict.fromkeys([*_natural_lines_joined(lines, block), *block.routines]))
    block.unread += [f"{routine[0].name} (too many routines)" for routine in found[MAX_ROUTINES:]]
    found = with_damage_row(found[:MAX_ROUTINES], block)
    block.unread += [
        f"{attack.name} (no damage is printed)"
        for routine in found
        for attack in routine
        if lacks_damage(attack) or attack == changed(_NAMELESS, bonuses=attack.bonuses)
    ]
    block.unread += _uncounted(block)
    if not found and not block.unread:
        block.assumed.append("No attacks are printed.")
    singles = read_printed(_line(block.first("attack")), None)[0] if has_full else ()
    return tuple(tuple(_wielded(_with_single(a, singles), sheet) for a in each) for each in found)


def _with_single(attack: AttackProfile, singles: tuple[Routine, ...]) -> AttackProfile:
    """With what the weapon gains as a single attack, where it is secondary in a full one."""
    own = attack.name.lower().removesuffix("s"), attack.ranged
    for single, *_ in singles:
        if (single.name.lower().removesuffix("s"), single.ranged) != own:
            continue
        if not (single.bonuses and attack.bonuses and single.damage and attack.damage):
            continue
        gain = single.bonuses[0] - attack.bonuses[0]
        flat = flat_part(parse(single.damage)) - flat_part(parse(attack.damage))
        return changed(attack, single_attack=gain, single_damage=flat, single_count=single.count)
    return attack


def with_implied(sheet: Sheet, block: Block) -> Sheet:
    """The sheet, with what its specials, its gear and the rules add to its attack lines."""
    sheet = _with_magic_claws(changed(sheet, routines=_with_touch_attacks(sheet)))
    has_amulet = "amulet of mighty fists +" in gear_text(block)
    # 3.5's distraction comes on its victim's turn, and not with the damage.
    distracts = sheet.grapple is None and any(
        each.name == "distraction" and each.dc for each in sheet.specials
    )

    def completed(attack: AttackProfile) -> AttackProfile:
        if has_amulet and (attack.natural or is_unarmed(attack)):
            attack = with_property(attack, "magic")
        if distracts and attack.name == "swarm" and "distraction" not in attack.riders:
            attack = changed(attack, riders=(*attack.riders, "distraction"))
        return _past_dr(_with_described_riders(_with_its_end(attack), sheet))

    return changed(sheet, routines=tuple(tuple(map(completed, each)) for each in sheet.routines))


def _with_its_end(attack: AttackProfile) -> AttackProfile:
    """Each end of these double weapons deals one type, and its numbers say which end it is."""
    if "hooked hammer" in attack.name:
        lacks = "bludgeoning" if attack.multiplier == 4 else "piercing"
    elif "urgrosh" in attack.name:
        lacks = "slashing" if (attack.damage or "").startswith("1d6") else "piercing"
    else:
        return attack
    return changed(attack, traits=tuple(each for each in attack.traits if each != lacks))


def _with_described_riders(attack: AttackProfile, sheet: Sheet) -> AttackProfile:
    """A paralysis or the like that no line carries, and whose paragraph says what hit gives it."""
    carried = " ".join(rider for each in sheet.routines for a in each for rider in a.riders).lower()
    ways = re.escape(attack.name.lower()) + "|melee" * (attack.natural and not attack.ranged)
    for special in sheet.specials:
        entry = named("special", special.name)
        if not (entry and "rider" in entry.tags) or special.uses or special.name in carried:
            continue
        if re.search(rf"\b(?:hit|struck) by an? [a-z -]+'s (?:{ways})\b", special.text.lower()):
            attack = changed(attack, riders=(*attack.riders, special.name))
    return attack


def _past_dr(attack: AttackProfile) -> AttackProfile:
    """A touch or a ray that names no kind of damage is still no weapon's blow."""
    if attack.deals or not (attack.touch and attack.damage):
        return attack
    if (first := attack.name.partition(" ")[0]) in ENERGIES:
        return changed(attack, deals=first)
    is_bodiless = re.search(r"\b(?:touch(?:es)?|rays?)$", attack.name)
    is_a_blow = not set(PHYSICAL).isdisjoint(attack.traits)
    return changed(attack, deals="untyped") if is_bodiless and not is_a_blow else attack


def _with_touch_attacks(sheet: Sheet) -> tuple[Routine, ...]:
    """The routines, with the attacks that only a paragraph or the rules call touch attacks."""
    touches = [each for each in sheet.specials if "touch attack" in each.text.lower()]

    def marked(attack: AttackProfile) -> AttackProfile:
        is_touch = attack.name == "web" or any(describes(each, attack.name) for each in touches)
        return changed(attack, touch=True) if is_touch and attack.ranged else attack

    return tuple(tuple(map(marked, routine)) for routine in sheet.routines)


def _with_magic_claws(sheet: Sheet) -> Sheet:
    """A bracket such as `claws (2, 1d6+1, magic)` says what the attack of that name counts as."""

    def marked(attack: AttackProfile) -> AttackProfile:
        brackets = (each.detail for each in sheet.specials if describes(each, attack.name))
        is_magic = attack.natural and any(re.search(r"\bmagic", each) for each in brackets)
        return with_property(attack, "magic") if is_magic else attack

    return changed(sheet, routines=tuple(tuple(map(marked, each)) for each in sheet.routines))


def _uncounted(block: Block) -> list[str]:
    """`slams +27` in a full attack, where the single attack is a `slam`."""
    single = " ".join(block.all("attack")).lower()
    plurals = re.findall(r"^([a-z]+)s [+-]\d", block.first("full attack").lower())
    return [f"{name}s, with no count" for name in plurals if re.match(rf"{name} [+-]", single)]


def _line(value: str) -> str:
    """The value without what trails it: a heading that is no known label, or prose."""
    line = _CLOSE_RANGE.sub("", " ".join(value.split())).removeprefix("weapon ")
    line = _INVERTED.sub(r"\2 \1", line).replace("((two handed) ", "(")
    line = _GRADE.sub(r"\1 ", line)
    bare = without_brackets(line)
    for gap in _AFTER_BRACKET.finditer(bare):
        if not _BONUS_AHEAD.match(bare, gap.end()):
            return line[: gap.end(gap.lastindex or 0)]
    return line


def _joined(line: str, block: Block) -> str:
    """Insert `and` or `or` between attacks that only a line break separated."""

    def joiner(gap: re.Match[str]) -> str:
        word = "and" if weapon_named(gap[2]).natural else "or"
        block.assumed.append(f'Nothing joins {gap[2]} to the attack before it: "{word}" is used.')
        return f"{gap[1]} {word} "

    return _UNJOINED.sub(joiner, line)


def _one_weapon_each(routines: tuple[Routine, ...], block: Block) -> tuple[Routine, ...]:
    """Older Hero Lab, known by its `/20/x2`, joins every weapon carried with `and`."""
    parted: list[Routine] = []
    for routine in routines:
        natural = tuple(attack for attack in routine if attack.natural)
        parted += [natural] if natural else []
        parted += [(attack,) for attack in routine if not attack.natural]
    if len(parted) > len(routines):
        block.assumed.append("Weapons listed together are taken as alternatives.")
    return tuple(parted)


def _natural_lines_joined(lines: list[tuple[Routine, ...]], block: Block) -> list[Routine]:
    """PCGen gives each natural attack a line, though they are made together."""
    routines = [routine for line in lines for routine in line]
    alone = [
        line[0]
        for line in lines
        if len(line) == 1 and len(line[0]) == 1 and line[0][0].natural and not line[0][0].ranged
    ]
    joined = tuple(attack for (attack,) in alone)
    repeats_a_name = len({attack.name for attack in joined}) < len(joined)
    if len(joined) < 2 or repeats_a_name or too_many_attacks(joined):
        return routines
    block.assumed.append("Natural attacks on separate lines are taken as one full attack.")
    return [
        joined if routine == alone[0] else routine
        for routine in routines
        if routine not in alone[1:]
    ]


def _named_by_bracket(attack: AttackProfile) -> AttackProfile:
    """Older adventures name the weapon after its damage: `+4 melee (1d8+1, longsword)`."""
    known = weapon_named(attack.riders[-1][:MAX_NAME])
    told = ("name", "natural", "reach", "grip", "enhancement", "traits")
    return changed(attack, riders=attack.riders[:-1], **{key: getattr(known, key) for key in told})


def _wielded(attack: AttackProfile, sheet: Sheet) -> AttackProfile:
    """An aligned creature's attacks are aligned, and DR/magic makes its natural ones magic."""
    if attack.name == "weapon" and attack.riders and is_known(attack.riders[-1]):
        attack = _named_by_bracket(attack)
    is_weapon = attack.enhancement > 0 or len(attack.bonuses) > 1 or attack.ranged
    is_weapon = is_weapon or attack.name.startswith(("mwk", "masterwork")) or is_known(attack.name)
    # A horse's kick is no unarmed strike, and a tail blade is no sword.
    is_weapon = is_weapon and not re.match(r"kicks?$|tail ", attack.name)
    if not is_weapon and sheet.creature_type != "humanoid":
        attack = changed(attack, natural=True)
    words = [subtype for subtype in sheet.subtypes if subtype in ALIGNMENTS]
    if attack.natural:
        bypasses = {word for reduction in sheet.dr for word in reduction.bypass.split()}
        words += ["magic", "epic"] if "epic" in bypasses else bypasses & {"magic"}
    for word in words:
        attack = with_property(attack, word)
    return attack
