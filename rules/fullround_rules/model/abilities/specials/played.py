"""Turns a sheet's printed specials into abilities, by putting their numbers in catalogue steps."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from fullround_rules.dice.notation import parse
from fullround_rules.dice.rolling import lowest
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.ability import Ability, amended
from fullround_rules.model.abilities.catalogue import CATALOGUE, named
from fullround_rules.model.abilities.effect import Effect, effect_named
from fullround_rules.model.abilities.features import Held
from fullround_rules.model.abilities.pools import with_one_cost, with_points
from fullround_rules.model.abilities.specials.class_features import (
    class_features,
    entry_on_sheet,
    feature_names,
    hex_score,
    level_for,
    with_bracket_read,
    with_own_choices,
)
from fullround_rules.model.abilities.specials.entries import UNLISTED, completed
from fullround_rules.model.abilities.specials.prose import (
    LASTS_UNTIL_UNDONE,
    counted_as,
    immune_kinds,
    immunity_after,
    in_halves,
    is_a_weakness,
    left_of,
    states_damage,
    tags_of,
    touch_attack,
)
from fullround_rules.model.abilities.specials.strikes import guesses_its_rake, with_strikes
from fullround_rules.model.abilities.step_syntax import (
    applying_step,
    literal,
    read_duration,
)
from fullround_rules.model.abilities.steps import (
    Afflict,
    Apply,
    Attack,
    DealDamage,
    Offer,
    SavingThrow,
    Say,
    Step,
)
from fullround_rules.model.creatures.attack import ENERGIES
from fullround_rules.model.creatures.classes import CLASS_NAMES, ClassLevel
from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.model.creatures.sheet import Abilities, Sheet, modifier
from fullround_rules.model.modifier import SCORES
from fullround_rules.records import changed, kept_on

_PRINTED_VALUE = re.compile(r"\{(dice|damage|attacks)\}")
_PLAIN_DICE = re.compile(r"(\d+)d(\d+)([+-]\d+)?")
INVISIBILITIES = ("greater invisibility", "natural invisibility", "invisibility")
_BLURS = {"blur", "displacement", "blink", "entropic shield"}
_CLASS_FEATURES = {entry.id for entry in CATALOGUE["special"].values() if entry.origin.gained_at}
_FROM_FEATS = {
    **{feat: feat for feat in ("stunning fist", "punishing kick", "improved iron will")},
    **{feat: feat for feat in ("improved great fortitude", "improved lightning reflexes")},
    "awesome blow": "awesome blow",
    # 3.5 prints a `turn undead` of its own, with other rules.
    "turn undead": "channel to turn undead",
}
_FOCUS = re.compile(r"ability focus \((.+)\)")
_FOCUS_BONUS = 2
_SPELL_LISTS = ("spell-like abilities", "spells")


def _level_name(class_name: str) -> str:
    return f"{class_name.replace(' ', '_')}_level"


_NO_LEVELS = dict.fromkeys(map(_level_name, CLASS_NAMES), 0)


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
            ability.modifiers or ability.activation.strikes or CATALOGUE["special"][ability.id].on
        ):
            return bool(ability.modifiers or ability.activation.strikes or ability.on)
        if _is_a_feat_or_trait(special) or ability.naming.use_as == "internal":
            return True
        # A condition is not imposed when the kind of its save is not printed.
        imposed = special.condition and (special.save or special.dc is None)
        return not is_a_weakness(special) and bool(
            special.damage or imposed or (special.affliction and special.affliction.first)
        )


def _is_a_feat_or_trait(special: Special) -> bool:
    """An aura of `fire` is not the subtype, nor is a special attack the feat of the same name."""
    trait = named("trait", special.name.removesuffix(" traits"))
    if special.section == "aura" or (trait and (special.text or special.section == "attack")):
        return False
    passive = named("feat", special.name) or trait
    is_its_own = special.dice or (special.section == "attack" and special.text)
    is_kept_up = "must concentrate" in special.text
    return bool(passive and passive.modifiers and not (is_its_own or is_kept_up))


def rounds_in(duration: str | None) -> str | None:
    """A printed duration as dice for its rounds. None if it is permanent or unreadable."""
    try:
        return read_duration(duration) if duration else None
    except Refusal:
        return None


def imposing(condition: str, duration: str | None) -> Apply:
    step = applying_step(effect_named(condition) or Effect(condition))
    return changed(step, rounds=rounds_in(duration))


@kept_on(Sheet)
def played_specials(sheet: Sheet) -> tuple[Played, ...]:
    specials = sheet.specials
    for feat, name in _FROM_FEATS.items() if sheet.feats else ():
        if sheet.has_feat(feat) and all(special.name != name for special in specials):
            specials += (Special(name),)
    if not (specials or sheet.classes):
        return ()
    if sheet.buffs:
        # An aura or a defence that is a printed spell is played as that spell's effect.
        given = {*sheet.printed_with} - _CLASS_FEATURES
        given |= {"miss chance"} if given & _BLURS else set()
        given |= {*INVISIBILITIES} if "greater invisibility" in given else set()
        specials = tuple(
            each
            for each in specials
            if each.name not in given or each.section == "attack" or each.uses
        )
    specials = tuple(with_strikes(each, sheet.routines) for each in specials)
    undead = sheet.creature_type == "undead"
    if evil := undead or "E" in (sheet.alignment or ""):
        specials = tuple(map(_channelling_negative, specials))
    if sheet.creature_type == "animal":
        specials = tuple(map(_raging_as_a_beast, specials))
    return _played(
        specials,
        sheet.hit_dice or 1,
        sheet.abilities,
        undead,
        evil,
        sheet.feats,
        bool(sheet.spells),
        sheet.classes,
    )


def _channelling_negative(special: Special) -> Special:
    """A bare `channel energy` is negative for the evil and the undead."""
    is_bare = special.name == "channel energy" and "positive" not in special.detail + special.text
    return changed(special, name="channel negative energy") if is_bare else special


def _raging_as_a_beast(special: Special) -> Special:
    is_bare = special.name == "rage" and not (special.detail or special.text)
    return changed(special, name="rage of a beast") if is_bare else special


@lru_cache(maxsize=2048)
def _played(
    specials: tuple[Special, ...],
    hd: int,
    scores: Abilities,
    undead: bool,
    evil: bool,
    feats: tuple[str, ...],
    has_spells: bool,
    classes: tuple[ClassLevel, ...],
) -> tuple[Played, ...]:
    numbers = {score[:3].upper(): modifier(getattr(scores, score)) for score in SCORES}
    numbers |= {"HD": hd, "CON": numbers["CHA" if undead else "CON"]}
    focused = [found[1] for found in map(_FOCUS.fullmatch, feats) if found]
    features = feature_names(specials, classes)
    specials = tuple(map(with_points, specials + class_features(specials, classes)))
    numbers |= _NO_LEVELS | {_level_name(own.name): own.level for own in classes}
    numbers["HEX"] = numbers[hex_score(classes, features)]
    played = []
    for printed in specials:
        entry = entry_on_sheet(printed, specials, classes, evil)
        entry = entry if has_spells or printed.name not in _SPELL_LISTS else UNLISTED
        special = with_bracket_read(printed, entry)
        own = numbers | {"LEVEL": level_for(entry, classes) or hd}
        entry = with_own_choices(entry, special.detail, own["LEVEL"], features)
        focus = _FOCUS_BONUS * any(name in special.name for name in focused)
        played.append(_play(special, with_one_cost(entry, special, specials), own, focus))
    return tuple(played)


def _play(printed: Special, entry: Ability, numbers: dict[str, int], focus: int) -> Played:
    special, assumed = completed(printed, entry, numbers, focus)
    assumed += [f"the line {special.attacks}"] * guesses_its_rake(special)
    offered = special.damage or special.dice
    is_dealt = entry.id or states_damage(special)
    special = changed(special, damage=in_halves(special) if is_dealt else None)
    values = _values(special) | dict(entry.values) | _energy(special) | {"LEVEL": numbers["LEVEL"]}
    # A variant, such as greater rage, uses the steps of the entry that it includes.
    entry = CATALOGUE["special"][entry.includes[0]] if entry.includes else entry
    # The dice of a modifier, such as sneak attack's, are not rolled alone.
    steps = () if "{dice}" in entry.modifiers else tuple(_printed_steps(special, offered))
    steps = () if is_a_weakness(special) else steps
    if entry.id == "poison" and not special.affliction:
        steps += (Say("its second save, a minute later", when=("3.5",)),)
    on = dict(entry.on) or ({"use": steps} if steps else {})
    needed = _PRINTED_VALUE.findall(f"{entry.on}{entry.modifiers}{entry.activation.strikes}")
    if not all(values[name] for name in needed):
        entry, on = amended(entry, modifiers="", strikes=None), {}
    if "use" in on and not entry.attack and (touch := touch_attack(special)):
        paid = int(entry.cost is not None)
        on["use"] = (*on["use"][:paid], Attack(touch, on["use"][paid:]))
    ability = amended(
        entry,
        name=special.name,
        on=on,
        left=left_of(printed, entry, special.condition),
        values=values,
        tags=(*entry.tags, *tags_of(special)),
        immune_after=entry.aim.immune_after or immunity_after(special),
        # Dice that are only offered need no target.
        helpful=entry.helpful or (not entry.id and [type(step) for step in steps] == [Offer]),
        # An aura takes no action.
        while_down=entry.activation.while_down or special.section == "aura",
        area=entry.aim.area
        or special.section == "aura"
        or (not entry.id and special.save == "reflex"),
        targets=entry.aim.targets if entry.id else "200",
        only=(*entry.aim.only, *(f"not target is {kind}" for kind in immune_kinds(special))),
    )
    return Played(special, ability, tuple(assumed))


def _energy(special: Special) -> dict[str, int | str]:
    """The printed damage's energy, which replaces the entry's own."""
    words = re.findall("[a-z]+", special.damage or "")
    return next(({"energy": word} for word in words if word in (*ENERGIES, "force")), {})


def dice_parts(dice: str | None) -> dict[str, int]:
    """`4d6+2` as its three numbers, for an ability that changes one of them."""
    found = _PLAIN_DICE.match((dice or "").replace(" ", ""))
    numbers = map(int, found.groups("0")) if found else (0, 6, 0)
    return dict(zip(("dice_count", "dice_sides", "dice_flat"), numbers, strict=True))


def _values(special: Special) -> dict[str, int | str]:
    levels = re.match(r"([0-9d]+) negative level", special.damage or "")
    return {
        "dice": special.dice or "",
        "least": max(1, lowest(parse(special.dice))) if special.dice else 0,
        **dice_parts(special.dice),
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
    if special.condition not in LASTS_UNTIL_UNDONE and not special.duration:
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
            Effect(
                played.special.name,
                size=played.special.bonus,
                dice=played.special.dice,
                choice=counted_as(played.special) if played.ability.id == "ki strike" else None,
            ),
        )
        for played in played_specials(sheet)
        if played.ability.modifiers or played.ability.on.keys() - {"use", "begin"}
    )
