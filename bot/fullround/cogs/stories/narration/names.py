"""What one creature can be called, and what it is made of."""

import re
from functools import lru_cache
from typing import NamedTuple

from fullround.cogs.stories.narration.lexicon import lexicon
from fullround.presentation.secrecy import UNSEEN
from fullround.presentation.text import escape
from fullround_rules.model.events import Look, Who
from fullround_rules.records import changed


class Pronouns(NamedTuple):
    subject: str
    object: str
    possessive: str


_NUMBERED = re.compile(r"(.*\D) #?\d+")
_PRONOUNS = {
    "she": Pronouns("she", "her", "her"),
    "he": Pronouns("he", "him", "his"),
    "they": Pronouns("they", "them", "their"),
    "it": Pronouns("it", "it", "its"),
}
_SUBSTANCES = ("swarm", "ghost", "bone", "rot", "ooze", "scales", "shell")
_BY_TYPE = {"ooze": "ooze", "dragon": "scales"}
_PEOPLE = ("humanoid", "fey")
_TITLES = frozenset(
    [
        *("sir", "dame", "lord", "lady", "king", "queen", "prince", "princess", "captain"),
        *("father", "mother", "brother", "sister", "baron", "count", "duke", "chief", "general"),
        *("sergeant", "master", "mistress", "doctor", "dr.", "saint", "uncle", "aunt", "granny"),
    ]
)


def _is_kind(word: str) -> bool:
    return word.lower().rpartition("-")[2] in lexicon("kinds")


def _in_running_text(name: str) -> str:
    """Lower case if every word is a common one; `Thorn Marquis` may be somebody's title."""
    words = name.split()
    common = all(_is_kind(word) or word.lower() in lexicon("qualities") for word in words)
    # A bestiary says "human skeleton" to tell it from other skeletons, and a table does not.
    return re.sub(r"^human (?=skeleton|zombie)", "", name.lower()) if common else name


def _names_a_kind(who: Who) -> bool:
    """In doubt it is a proper name: "Xorn struck" reads better than "the grask struck"."""
    words = re.split(r" of |,| \(", who.name)[0].split()
    if who.player or not words or "the" in who.name.lower().split():
        return False
    if len(words) > 1 and (words[0].lower() in _TITLES or words[0].endswith("'s")):
        return False
    personal = given_pronouns(who) in (_PRONOUNS["he"], _PRONOUNS["she"])
    if personal and len(words) > 1 and not _in_running_text(who.name).islower():
        return False
    return _is_kind(words[-1])


def mob_of(who: Who) -> str | None:
    """`goblin` for `Goblin 3`."""
    return None if who.player else _mob_named(who.name)


@lru_cache(maxsize=1_000)
def _mob_named(name: str) -> str | None:
    numbered = _NUMBERED.fullmatch(name)
    return escape(_in_running_text(numbered[1])) if numbered else None


def unit_of(who: Who) -> str | int:
    """The same for every member of a mob."""
    return mob_of(who) or who.id


def unnumbered(who: Who) -> Who:
    numbered = None if who.player else _NUMBERED.fullmatch(who.name)
    return changed(who, name=numbered[1]) if numbered else who


def name_of(who: Who) -> str:
    if who.unseen:
        return UNSEEN.lower()
    if _names_a_kind(who):
        return f"the {escape(_in_running_text(who.name))}"
    return escape(re.sub(r"^The ", "the ", who.name))


def _noun_of(who: Who) -> str | None:
    kind = unnumbered(who)
    if not _names_a_kind(kind):
        return None
    return re.split(r" of |,| \(", kind.name)[0].split()[-1].lower()


def aliases_of(who: Who, look: Look) -> list[str]:
    """What to say in place of a name just used: `the old soldier`, `the dwarf`, `the beast`."""
    if look.epithet:
        given = re.sub(r"^(The|An?) ", lambda article: article[0].lower(), look.epithet)
        bare = given[0].islower() and not re.match(r"(the|an?) ", given)
        return [escape("the " * bare + given)]
    if noun := _noun_of(who):
        general = [k for k in ("beast", "brute") if noun in lexicon(f"{k}s")]
        general += ["apparition"] * (substance_of(who, look) == "ghost")
        general += ["creature"] * (pronouns_of(who, look) == _PRONOUNS["it"])
        return [f"the {escape(k)}" for k in (noun, *general) if f"the {k}" != name_of(who)]
    if who.foe or who.unseen:
        # A foe's race and class are on its sheet, which the players have not seen.
        return []
    races = [race for race in look.subtypes if race in lexicon("races")]
    races = [f"half-{race}" if "human" in look.subtypes else race for race in races]
    return [f"the {escape(word)}" for word in (*races, look.character_class) if word]


def given_pronouns(who: Who) -> Pronouns | None:
    """A set that is not listed here must be given in full: `xe/xem/xyr`."""
    words = re.findall(r"[^\W\d_]+", (who.pronouns or "").lower())
    if words and words[0] in _PRONOUNS:
        return _PRONOUNS[words[0]]
    return Pronouns(*words[:3]) if len(words) >= 3 and "/" in (who.pronouns or "") else None


def pronouns_of(who: Who, look: Look) -> Pronouns | None:
    """Those of its sheet. A monster that goes by its kind is otherwise `it`."""
    if who.pronouns or not (noun := _noun_of(who)):
        return given_pronouns(who)
    listed = any(noun in lexicon(k) for k in ("beasts", "brutes", "monsters", *_SUBSTANCES))
    return _PRONOUNS["it"] if listed or look.creature_type not in _PEOPLE else None


def substance_of(who: Who, look: Look) -> str:
    """Empty for flesh, and for anything whose make the table could not see."""
    if "incorporeal" in look.subtypes:
        return "ghost"
    if "swarm" in look.subtypes:
        return "swarm"
    noun, words = _noun_of(who), set(who.name.lower().split())
    made = look.creature_type == "construct" or noun in ("golem", "elemental", "statue", "gargoyle")
    for substance in ("stone", "metal", "bone") if made else ():
        if not words.isdisjoint(lexicon(substance)):
            return substance
    if look.creature_type == "plant" and noun in lexicon("wood"):
        return "wood"
    if noun and not words.isdisjoint(("skeleton", "skeletal")):
        return "bone"
    by_name = (substance for substance in _SUBSTANCES if noun in lexicon(substance))
    return next(by_name, _BY_TYPE.get(look.creature_type, "") if noun else "")
