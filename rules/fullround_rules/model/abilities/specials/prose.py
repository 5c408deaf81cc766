"""What the words of a special's paragraph and bracket say, beyond its numbers."""

import re
from typing import Literal

from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.catalogue import named
from fullround_rules.model.creatures.attack import ALIGNMENTS, MATERIALS
from fullround_rules.model.creatures.printed_abilities import Special
from fullround_rules.model.syntax.damage import DAMAGE_KINDS

_IMMUNE_KIND = re.compile(r"\b([a-z]+) are immune")
_HARMS_SOMEONE = re.compile(
    r"(?:^|\.)(?=[^.]*\b(?:target|creature|foe|opponent|victim|enem|anyone|those|whoever))"
    r"[^.]*\b(?:deal|take|taking|inflict|suffer)[^.]*\bdamage"
)
_TAGS = (
    *("mind-affecting", "charm", "compulsion", "fear"),
    *("poison", "disease", "death", "sleep", "paralysis", "sonic", "curse"),
)
_IS_AN_EFFECT = re.compile(
    r"\b(?:(?:is|as)(?: also)? an?|are|this|dc against the) "
    r"((?:[a-z-]+,? ){1,5}?)(?:[ae]ffect\b|effects|ability)"
)
_FEARS = ("shaken", "frightened", "panicked", "cowering")
_SPARED_FOR_A_DAY = re.compile(
    r"(?=.*\b(?:sav|resist|whether))"
    r".*(?:cannot be affected|\bimmun|not subject|unaffected).*for (?:the next )?(?:24 hours|1 day)"
)
LASTS_UNTIL_UNDONE = (None, "petrified", "pinned", "prone")
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bvs)\.(?: |$)")
_NO_RULE = re.compile(
    r"(?:the |this |these )?(?:save |poison )?(?:dcs? |save )?"
    r"(?:(?:is|are) .*(?:based|effect)|includes an? \+\d+ racial)"
)
_HALVES = re.compile(
    r"\bhalf (?:of (?:this|the|which) (?:damage )?is )?([a-z]+)(?: damage)?,? (?:and )?"
    r"half (?:is )?([a-z]+)"
)
_CONDITIONS = frozenset(
    ("cowers", "cowering", "frightened", "nauseated", "panicked", "paralysed", "shaken", "sickened")
)
_ADDED_IN_WORDS = re.compile(r"\b(?:plus|and) (?!half)[a-z][a-z ]{2,30}(?=$|[,;)])")
_OTHER_DAMAGE = re.compile(r"\bor (?:[a-z]+ ){0,2}\d+d\d+(?:[+-]\d+)?(?: [a-z]+)?")
_WEAKNESS = re.compile(r"susceptib|vulnerab|sunlight|aversion|dependen|weakness|sensitiv")
_DIVINE = ("holy", "unholy", "divine")


def is_a_weakness(special: Special) -> bool:
    """Whether the special's save and harm are its owner's to suffer."""
    return special.section in ("defence", "quality") and bool(_WEAKNESS.search(special.name))


def is_a_beasts_rage(text: str) -> bool:
    """Whether the paragraph gives a rage's numbers, with no bonus on Will saves."""
    return bool(re.search(r"\+4 (?:to )?Str.*\+4 (?:to )?Con.*-2 ", text)) and "Will" not in text


def names_another_condition(special: Special, usual: str | None) -> bool:
    """Whether the ability's paragraph has a condition of its own, which was not read."""
    if usual in LASTS_UNTIL_UNDONE:
        return False
    words = re.findall(r"[a-z]+", special.text.lower().replace("paralyz", "paralys"))
    return not _CONDITIONS.isdisjoint(set(words) - {usual})


def in_halves(special: Special) -> str | None:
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


def rules_in(text: str) -> int:
    """How many of a paragraph's sentences give a rule."""
    sentences = filter(None, _SENTENCE_END.split(text.lower()))
    return sum(not _NO_RULE.match(sentence) for sentence in sentences)


def left_of(special: Special, entry: Ability, played_condition: str | None) -> str:
    """What is not played. A creature's own paragraph may add anything to a catalogued ability."""
    rules = 0 if "whole" in entry.tags else rules_in(special.text)
    is_dropped = special.condition and not played_condition
    is_read = bool(special.damage or special.condition or special.affliction) and not is_dropped
    # An uncatalogued ability shows its paragraph when it is used, but not when it follows a hit.
    is_hidden = entry.id or (special.weapon and special.save)
    more = "the rest of its description" if is_hidden and rules > is_read else ""
    added = _ADDED_IN_WORDS.search(special.detail.lower())
    is_added = added and special.damage and (special.condition or "-")[:5] not in added[0]
    is_a_choice = added and any(name in added[0] for name in entry.origin.unlocking_names)
    follows = named("special", added[0].partition(" ")[2].strip()) if added else None
    is_played = is_a_choice or (follows and follows.on.keys() & entry.on.keys() - {"use"})
    extra = f"its “{added[0].strip()}”" if added and is_added and not is_played else ""
    if special.damage and (other := _OTHER_DAMAGE.search(special.detail)):
        extra = f"its “{other[0]}”"
    elif special.damage and re.search(r"\dd\d+ energy\b", special.detail.lower()):
        extra = "its kind of energy, and any resistance to it"
    elif special.damage and not entry.id and re.match(r"\+\d+ \(", special.detail):
        extra = "its attack roll, which is taken to have hit"
    return ", and ".join(filter(None, (entry.left, extra or _left_of_affliction(special), more)))


def _left_of_affliction(special: Special) -> str:
    harm = special.affliction.first if special.affliction else None
    if harm and harm.condition not in LASTS_UNTIL_UNDONE and not harm.duration:
        return f"how long its victim stays {harm.condition}"
    return (
        "the bracket in its effect"
        if harm and re.search(r"; effect [^;.]*\(", special.text)
        else ""
    )


def states_damage(special: Special) -> bool:
    """Whether an ability's own words say that it deals its damage, and to whom."""
    in_bracket = (special.dice or special.damage or "").partition(" ")[0] in special.detail.lower()
    if special.save and (special.half or not in_bracket):
        return True
    # Damage in prose that has no save and no bracket may belong to some other effect.
    return in_bracket and bool(_HARMS_SOMEONE.search(special.text.lower()))


def touch_attack(special: Special) -> Literal["melee", "ranged"] | None:
    """The touch attack in a bracket such as `(+3 ranged touch)`."""
    found = re.search(r"[+-]\d+ (melee|ranged) touch", special.detail.lower())
    return ("melee" if found[1] == "melee" else "ranged") if found else None


def tags_in(text: str) -> list[str]:
    """The kinds of effect that an ability is said to be, and not those that it only mentions."""
    words = re.findall(r"[a-z-]+", " ".join(_IS_AN_EFFECT.findall(text.lower())))
    return [tag for tag in _TAGS if tag in words]


def tags_of(special: Special) -> list[str]:
    """Its stated kinds, and those of the condition that is all it does."""
    condition = None if special.damage else special.condition
    implied = (
        ["fear", "mind-affecting"] if condition in _FEARS else ["sleep"] * (condition == "asleep")
    )
    return list(dict.fromkeys(tags_in(special.text) + implied))


def immunity_after(special: Special) -> Literal["save", "use"] | None:
    """What leaves a target immune for a day, if the paragraph says so."""
    for sentence in _SENTENCE_END.split(special.text.lower()) if special.save else ():
        if _SPARED_FOR_A_DAY.match(sentence):
            return "use" if re.search("whether or not|are affected by", sentence) else "save"
    return None


def immune_kinds(special: Special) -> list[str]:
    """The kinds of creature in a bracket such as `(elves are immune)`."""
    found = _IMMUNE_KIND.findall(special.detail.lower())
    return [kind.replace("ves", "f").removesuffix("s") for kind in found]


def counted_as(special: Special) -> str:
    """What a monk's blows count as, from `ki pool (7 points, lawful, magic)`."""
    said = f"{special.name} {special.detail}".lower()
    return " and ".join(kind for kind in ("magic", *MATERIALS, *ALIGNMENTS) if kind in said)
