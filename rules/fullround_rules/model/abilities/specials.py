"""Turns a sheet's printed specials into abilities, by putting their numbers in catalogue steps."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.catalogue import CATALOGUE, named
from fullround_rules.model.abilities.effect import Effect, effect_named
from fullround_rules.model.abilities.features import Held
from fullround_rules.model.abilities.formulas import filled
from fullround_rules.model.abilities.step_syntax import (
    applying_step,
    literal,
    read_duration,
    read_rider,
    read_score_damage,
)
from fullround_rules.model.abilities.steps import (
    Afflict,
    Apply,
    DealDamage,
    Offer,
    SavingThrow,
    Say,
    Step,
)
from fullround_rules.model.creatures.attack import AttackProfile
from fullround_rules.model.creatures.printed_abilities import SAVES, Special
from fullround_rules.model.creatures.sheet import Abilities, Sheet, modifier
from fullround_rules.model.modifier import SCORES
from fullround_rules.model.syntax.damage import DAMAGE_KINDS, read_damage
from fullround_rules.records import changed

_UNLISTED = Ability("", "special")
_IMMUNE_KIND = re.compile(r"\b([a-z]+) are immune")
_PRINTED_VALUE = re.compile(r"\{(dice|damage|attacks)\}")
_NEEDS_MORE_THAN_A_HIT = re.compile(r"[^.]*\b(twice|two|both|critical|helpless|grappl)")
_HARMS_SOMEONE = re.compile(
    r"(?:^|\.)(?=[^.]*\b(?:target|creature|foe|opponent|victim|enem|anyone|those|whoever))"
    r"[^.]*\b(?:deal|take|taking|inflict|suffer)[^.]*\bdamage"
)
SNEAK_ATTACK_RIDER = re.compile(r"(?i)sneak(?: attack)?:? \(?\+?([1-9][0-9]?d[1-9][0-9]?)\)?")
_TAGS = (
    *("mind-affecting", "charm", "compulsion", "fear"),
    *("poison", "disease", "death", "sleep", "paralysis"),
)
_IS_AN_EFFECT = re.compile(
    r"\b(?:(?:is|as)(?: also)? an?|are|this|dc against the) "
    r"((?:[a-z-]+,? ){1,5}?)effect"
)
_NUMBERS = ("dc", "uses", "hits", "bonus", "damage_bonus")
_ASSUMED = {
    "dc": "DC {}",
    "save": "a {} save",
    "half": "half on a save",
    "recharge": "recharge in {} rounds",
    "uses": "{} a day",
}
_FROM_FEATS = ("stunning fist",)
_FOCUS = re.compile(r"ability focus \((.+)\)")
_FOCUS_BONUS = 2
_OTHER_ENGULFS = {"as swallow whole": "swallow whole", "grappl": "engulf by grappling"}
"""Words in an engulf's paragraph that make it another ability than the universal one."""
_LASTS_UNTIL_UNDONE = (None, "petrified", "pinned", "prone")
_SPELL_LISTS = ("spell-like abilities", "spells")
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bvs)\.(?: |$)")
_NO_RULE = re.compile(r"(?:the|this) (?:save )?(?:dcs? |save )?(?:is|are) .*(?:based|effect)")
_HALVES = re.compile(
    r"\bhalf (?:of (?:this|the|which) (?:damage )?is )?([a-z]+)(?: damage)?,? (?:and )?"
    r"half (?:is )?([a-z]+)"
)
_CONDITIONS = frozenset(
    ("cowers", "cowering", "frightened", "nauseated", "panicked", "paralysed", "shaken", "sickened")
)
_DIVINE = ("holy", "unholy", "divine")


class Played(NamedTuple):
    special: Special
    """The special, with defaults for what the stat block left out."""
    ability: Ability
    assumed: tuple[str, ...]

    @property
    def automated(self) -> bool:
        """Whether the bot does more than announce the special and roll its save or dice."""
        ability, special = self.ability, self.special
        if ability.id and (
            ability.modifiers or ability.strikes or CATALOGUE["special"][ability.id].on
        ):
            return bool(ability.modifiers or ability.strikes or ability.on)
        passive = named("feat", special.name) or named(
            "trait", special.name.removesuffix(" traits")
        )
        if (passive and passive.modifiers and not special.dice) or ability.use_as == "internal":
            return True
        return bool(
            special.damage or special.condition or (special.affliction and special.affliction.first)
        )


def rounds_in(duration: str | None) -> str | None:
    """A printed duration as dice for its rounds. None if it is permanent or unreadable."""
    try:
        return read_duration(duration) if duration else None
    except Refusal:
        return None


def imposing(condition: str, duration: str | None) -> Apply:
    step = applying_step(effect_named(condition) or Effect(condition))
    return changed(step, rounds=rounds_in(duration))


def played_specials(sheet: Sheet) -> tuple[Played, ...]:
    specials = sheet.specials
    for feat in _FROM_FEATS:
        if sheet.has_feat(feat) and all(special.name != feat for special in specials):
            specials += (Special(feat),)
    if not specials:
        return ()
    if sheet.buffs:
        # An aura that is a constant spell is played as that spell's effect.
        specials = tuple(
            each
            for each in specials
            if each.section != "aura" or each.name not in sheet.printed_with
        )
    undead = sheet.creature_type == "undead"
    return _played(
        specials, sheet.hit_dice or 1, sheet.abilities, undead, sheet.feats, bool(sheet.spells)
    )


@lru_cache(maxsize=2048)
def _played(
    specials: tuple[Special, ...],
    hd: int,
    scores: Abilities,
    undead: bool,
    feats: tuple[str, ...],
    has_spells: bool,
) -> tuple[Played, ...]:
    numbers = {score[:3].upper(): modifier(getattr(scores, score)) for score in SCORES}
    numbers |= {"HD": hd, "CON": numbers["CHA" if undead else "CON"]}
    focused = [found[1] for found in map(_FOCUS.fullmatch, feats) if found]
    return tuple(
        _play(
            special,
            _entry(special) if has_spells or special.name not in _SPELL_LISTS else _UNLISTED,
            numbers,
            _FOCUS_BONUS * any(name in special.name for name in focused),
        )
        for special in specials
    )


def _entry(special: Special) -> Ability:
    words = special.name.split()
    by_keyword = (a for a in CATALOGUE["special"].values() if not set(a.keywords).isdisjoint(words))
    # `Aura` alone is a cleric's alignment, and a defence called `fear` or `poison` is a bonus.
    own = (
        special.section != "defence"
        or special.name.endswith(("resistance", "ferocity"))
        or special.dc
    )
    # What a weapon delivers is no breath or gaze, whatever its name.
    found = named("special", special.name) or (None if special.weapon else next(by_keyword, None))
    if found and found.id == "engulf" and not special.save:
        others = (name for said, name in _OTHER_ENGULFS.items() if said in special.text.lower())
        found = CATALOGUE["special"][next(others, found.id)]
    if found and found.id == "rage" and _is_a_beasts_rage(special.text):
        found = CATALOGUE["special"]["rage of a beast"]
    return found if found and (own or found.use_as == "internal") else _UNLISTED


def _is_a_beasts_rage(text: str) -> bool:
    """Whether the paragraph gives a rage's numbers, with no bonus on Will saves."""
    return bool(re.search(r"\+4 (?:to )?Str.*\+4 (?:to )?Con.*-2 ", text)) and "Will" not in text


def _completed(
    special: Special, entry: Ability, numbers: dict[str, int], focus: int
) -> tuple[Special, list[str]]:
    """Fill missing numbers from the universal monster rules, with a note for each assumption."""
    usual, assumed = dict(entry.usual), []
    if special.save or special.condition or special.affliction:
        usual.setdefault(
            "dc", f"{{10 + HD / 2 + {'CON' if special.save == 'fortitude' else 'CHA'}}}"
        )
    if special.condition or (special.damage and usual.get("condition") not in _LASTS_UNTIL_UNDONE):
        usual.pop("condition", None)
    elif _names_another_condition(special, usual.get("condition")):
        del usual["condition"]
        usual.pop("duration", None)
    if special.text and special.condition not in (None, entry.usual.get("condition")):
        usual.pop("duration", None)
    if special.uses is not None:
        usual.pop("recharge", None)
    if "half" in usual and not (special.damage and special.save in (None, "reflex")):
        # Assume "Reflex half" only for an ability that deals damage.
        del usual["half"], usual["save"]
    for field, value in usual.items():
        if getattr(special, field) in (None, False):
            text = filled(value, numbers.__getitem__) if isinstance(value, str) else value
            text = int(text) + focus if field == "dc" else text
            given: dict[str, Any] = {field: int(text) if field in _NUMBERS else text}
            special = changed(special, **given)
            assumed.append(_ASSUMED.get(field, field.replace("_", " ") + " {}").format(text))
    return special, assumed


def _names_another_condition(special: Special, usual: str | None) -> bool:
    """Whether the ability's paragraph has a condition of its own, which was not read."""
    if usual in _LASTS_UNTIL_UNDONE:
        return False
    words = re.findall(r"[a-z]+", special.text.lower().replace("paralyz", "paralys"))
    return not _CONDITIONS.isdisjoint(set(words) - {usual})


def _in_halves(special: Special) -> str | None:
    """The damage, with the two kinds that its paragraph gives it. None if it can't be divided."""
    halves = _HALVES.search(special.text.lower())
    amount = re.fullmatch(r"(\d+)(d\d+)?(\+\d+)?", special.damage or "")
    if not (halves and amount and halves[1] in DAMAGE_KINDS):
        return special.damage
    if halves[2] in _DIVINE:
        return f"{special.damage} {halves[1]} half-divine"
    if int(amount[1]) % 2 or amount[3] or halves[2] not in DAMAGE_KINDS:
        return None
    return ", ".join(f"{int(amount[1]) // 2}{amount[2] or ''} {kind}" for kind in halves.groups())


def _left(special: Special, entry: Ability) -> str:
    """What is not played. A creature's own paragraph may add anything to a catalogued ability."""
    sentences = filter(None, _SENTENCE_END.split(special.text.lower()))
    rules = sum(not _NO_RULE.match(sentence) for sentence in sentences)
    is_read = bool(special.damage or special.condition or special.affliction)
    # An uncatalogued ability shows its paragraph when it is used, but not when it follows a hit.
    is_hidden = entry.id or (special.weapon and special.save)
    more = "the rest of its description" if is_hidden and rules > is_read else ""
    return ", and ".join(filter(None, (entry.left, more)))


def _states_damage(special: Special) -> bool:
    """Whether an ability's own words say that it deals its damage, and to whom."""
    in_bracket = (special.dice or special.damage or "").partition(" ")[0] in special.detail.lower()
    if special.save and (special.half or not in_bracket):
        return True
    # Damage in prose that has no save and no bracket may belong to some other effect.
    return in_bracket and bool(_HARMS_SOMEONE.search(special.text.lower()))


def _play(printed: Special, entry: Ability, numbers: dict[str, int], focus: int) -> Played:
    special, assumed = _completed(printed, entry, numbers, focus)
    offered = special.damage or special.dice
    is_dealt = entry.id or _states_damage(special)
    special = changed(special, damage=_in_halves(special) if is_dealt else None)
    values = _values(special) | dict(entry.values)
    # A variant, such as greater rage, uses the steps of the entry that it includes.
    entry = CATALOGUE["special"][entry.includes[0]] if entry.includes else entry
    # The dice of a modifier, such as sneak attack's, are not rolled alone.
    steps = () if "{dice}" in entry.modifiers else tuple(_printed_steps(special, offered))
    on = dict(entry.on) or ({"use": steps} if steps else {})
    needed = _PRINTED_VALUE.findall(f"{entry.on}{entry.modifiers}{entry.strikes}")
    if not all(values[name] for name in needed):
        entry, on = changed(entry, modifiers="", strikes=None), {}
    immune = (kind.replace("ves", "f") for kind in _IMMUNE_KIND.findall(special.detail.lower()))
    ability = changed(
        entry,
        name=special.name,
        on=on,
        attack=entry.attack or _touch_attack(special),
        left=_left(printed, entry),
        values=values,
        tags=(*entry.tags, *_tags_in(special.text)),
        # Dice that are only offered need no target.
        helpful=entry.helpful or (not entry.id and [type(step) for step in steps] == [Offer]),
        # An aura takes no action.
        while_down=entry.while_down or special.section == "aura",
        area=entry.area or special.section == "aura" or (not entry.id and special.save == "reflex"),
        targets=entry.targets if entry.id else "200",
        only=(*entry.only, *(f"not target is {kind.removesuffix('s')}" for kind in immune)),
    )
    return Played(special, ability, tuple(assumed))


def _touch_attack(special: Special) -> Literal["melee", "ranged"] | None:
    """The touch attack in a bracket such as `(+3 ranged touch)`."""
    found = re.search(r"[+-]\d+ (melee|ranged) touch", special.detail.lower())
    return ("melee" if found[1] == "melee" else "ranged") if found else None


def _tags_in(text: str) -> list[str]:
    """The kinds of effect that an ability is said to be, and not those that it only mentions."""
    words = re.findall(r"[a-z-]+", " ".join(_IS_AN_EFFECT.findall(text.lower())))
    return [tag for tag in _TAGS if tag in words]


def _values(special: Special) -> dict[str, int | str]:
    levels = re.match(r"([0-9d]+) negative level", special.damage or "")
    return {
        "dice": special.dice or "",
        "damage": literal(special.damage or ""),
        "rounds": rounds_in(special.duration) or "",
        "needs": special.weapon or "",
        "attacks": literal(special.attacks or ""),
        "hits": special.hits or 0,
        "levels": int(levels[1]) if levels and levels[1].isdigit() else 1,
        "bonus": special.bonus or 0,
        "ac_bonus": special.ac_bonus or special.bonus or 0,
        "damage_bonus": special.damage_bonus or 0,
        "by_the_round": int("round" in special.detail),
        **({} if special.dc is None else {"DC": special.dc}),
    }


def _printed_steps(special: Special, offered: str | None) -> Iterator[Step]:
    """Steps built from the printed numbers, for a special that has none in the catalogue."""
    if special.affliction:
        yield Afflict(special.affliction, special.save or "fortitude")
        return
    damage = literal(special.damage) if special.damage else None
    failure: tuple[Step, ...] = ()
    if special.condition:
        failure = (imposing(special.condition, special.duration),)
    if special.condition not in _LASTS_UNTIL_UNDONE and not special.duration:
        failure += (Say("how long it lasts"),)
    if damage and (special.damage_regardless or not special.save):
        yield DealDamage(damage)
        damage = None
    if special.save and special.dc is not None:
        rest = () if damage or failure else (Say("what the failed save does"),)
        yield SavingThrow(special.save, "{DC}", damage, special.half, failure or rest)
    elif special.dc is not None:
        yield Say("its save, whose kind is not printed")
    if special.dice and not special.damage:
        kind = (offered or "").split(",")[0].removeprefix(special.dice).strip()
        yield Offer(special.dice, kind)


def held_specials(sheet: Sheet) -> tuple[Held, ...]:
    """The sheet's passive specials, which have modifiers or fire on a trigger."""
    return tuple(
        Held(
            played.ability,
            Effect(played.special.name, size=played.special.bonus, dice=played.special.dice),
        )
        for played in played_specials(sheet)
        if played.ability.modifiers or played.ability.on.keys() - {"use"}
    )


def rider_ability(sheet: Sheet, rider: str) -> Ability | None:
    """The ability for a rider such as `plus poison` or `plus 1d4 Con drain`, if it is automated."""
    if ability := _spelt_out(rider):
        return _with_its_save(sheet, rider) or ability
    name = rider.lower()
    for played in played_specials(sheet):
        special, ability = played.special, played.ability
        names = (special.name, special.affliction.name if special.affliction else "")
        # An uncatalogued special's damage may be conditional, so apply it only if it has a save.
        plain = special.save and not (ability.id or _NEEDS_MORE_THAN_A_HIT.match(special.text))
        compulsory = "rider" in ability.tags or plain
        if name in names and compulsory and "use" in ability.on:
            return ability
    return None


def _with_its_save(sheet: Sheet, rider: str) -> Ability | None:
    """The special whose text allows a save against the very damage that a rider spells out."""
    dealt = read_score_damage(rider) and read_damage(rider)
    for special, ability, _ in played_specials(sheet):
        avoidable = special.save and not (ability.id or special.affliction)
        if avoidable and special.damage and read_damage(special.damage) == dealt:
            return ability
    return None


def riders_left(sheet: Sheet, attack: AttackProfile, riders: tuple[str, ...]) -> tuple[str, ...]:
    """A hit's optional or unautomated riders, plus a grab or trip that 3.5 lists as a special."""
    left = tuple(
        rider
        for rider in riders
        if not (rider_ability(sheet, rider) or SNEAK_ATTACK_RIDER.fullmatch(rider))
    )
    if not (sheet.specials and attack.natural) or attack.ranged:
        return left
    printed = {rider for routine in sheet.routines for a in routine for rider in a.riders}
    apart = {played.ability.id for played in played_specials(sheet)} - printed
    return left + tuple(name for name in ("grab", "trip") if name in apart)


def _with_bracketed_save(rider: str) -> Step | None:
    """`1d4 str damage [dc 14 fort negates]`."""
    damage, *bracket = re.split(r" [(\[]", rider, maxsplit=1)
    words = " ".join(bracket)
    dc, save = re.search(r"dc (\d\d?)\b", words), next((s for s in SAVES if s[:3] in words), None)
    if not (dc and save and read_score_damage(damage)):
        return None
    return SavingThrow(save, dc[1], literal(damage), "half" in words)


@lru_cache(maxsize=1024)
def _spelt_out(rider: str) -> Ability | None:
    step = read_rider(rider) or _with_bracketed_save(rider.lower())
    return Ability("", "special", on={"use": (step,)}) if step else None
