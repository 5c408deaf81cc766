"""What one creature can be called, and what it is made of."""

import re
from typing import NamedTuple

from fullround.cogs.stories.facts.model import UNSEEN, Person
from fullround.cogs.stories.wording.grammar import with_article
from fullround.cogs.stories.wording.lexicon import lexicon
from fullround.presentation.text import escape


class Pronouns(NamedTuple):
    subject: str
    object: str
    possessive: str


IT, THEY = Pronouns("it", "it", "its"), Pronouns("they", "them", "their")
_PRONOUNS = {
    **{"she": Pronouns("she", "her", "her"), "he": Pronouns("he", "him", "his")},
    **{"they": THEY, "it": IT},
}
_SUBSTANCES = ("swarm", "ghost", "bone", "rot", "ooze", "scales", "shell")


def _is_kind(word: str) -> bool:
    return word.lower().rpartition("-")[2] in lexicon("kinds")


def _bare(who: Person) -> str:
    """Without a number, or a bestiary's note in brackets."""
    return re.sub(r"\s*\(.*?\)", "", who.kind).strip() or who.kind


def common_noun(who: Person) -> str | None:
    """`ice devil`. In doubt it is a proper name: "Xorn struck" reads better than "the grask"."""
    name = _bare(who)
    words = re.split(r" of |,", name)[0].split()
    if who.player or not words or "the" in name.lower().split():
        return None
    common = all(_is_kind(w) or w.lower() in lexicon("qualities") for w in name.split())
    if who.kind != who.name or (common and _is_kind(words[-1])):
        # A bestiary says "human skeleton" to tell it from other skeletons, and a table does not.
        return escape(re.sub(r"^human (?=skeleton|zombie)", "", name.lower()) if common else name)
    titled = words[0].lower() in lexicon("titles") or words[0].endswith("'s")
    personal = given_pronouns(who) not in (None, IT)
    if len(words) > 1 and _is_kind(words[0]) and who.creature_type != "humanoid" and not personal:
        return None if titled or not _is_kind(words[-1]) else escape(name.lower())
    return escape(name) if _is_kind(words[-1]) and not (titled or personal) else None


def head_noun(who: Person) -> str | None:
    """`dragon` for `Young Red Dragon`."""
    noun = common_noun(who)
    return noun and re.split(r" of |,", noun)[0].split()[-1].lower()


def full_name(who: Person) -> str:
    if who == UNSEEN:
        return "something unseen"
    noun = common_noun(who)
    return f"the {noun}" if noun else escape(re.sub(r"^The ", "the ", _bare(who)))


def any_of_its_kind(who: Person) -> str:
    """`an ogre`, which need not be this one. A proper name stays as it is."""
    noun = common_noun(who)
    return with_article(noun) if noun else full_name(who)


def _title_and_name(who: Person) -> tuple[str, str]:
    """`Warchief Gorza` is a warchief, and Gorza."""
    words = _bare(who).split()
    if len(words) > 2 and words[1] == "the":
        return "", words[0]
    if len(words) == 2 and not common_noun(who) and words[1][0].isupper():
        first = words[0].lower()
        if _is_kind(first) or first in lexicon("titles"):
            return first * _is_kind(first), words[1]
    return "", ""


def short_name(who: Person) -> str:
    """Once they have been introduced."""
    if noun := head_noun(who):
        return f"the {noun}"
    return escape(_title_and_name(who)[1]) or full_name(who)


def alias_of(who: Person) -> str | None:
    """In place of a name just used: `the old soldier`, `the warchief`, `the beast`."""
    if who.epithet:
        given = re.sub(r"^(The|An?) ", lambda article: article[0].lower(), who.epithet)
        bare = given[0].islower() and not re.match(r"(the|an?) ", given)
        return escape("the " * bare + given)
    if title := _title_and_name(who)[0]:
        return f"the {escape(title)}"
    if substance_of(who) in ("ooze", "ghost") and head_noun(who):
        return "the thing"
    kinds = (kind for kind in ("beast", "brute") if head_noun(who) in lexicon(f"{kind}s"))
    monster = head_noun(who) and pronouns_of(who) == IT
    return next((f"the {kind}" for kind in kinds), "the creature" if monster else None)


def given_pronouns(who: Person) -> Pronouns | None:
    """A set that is not listed here must be given in full: `xe/xem/xyr`."""
    words = re.findall(r"[^\W\d_]+", (who.pronouns or "").lower())
    if words and words[0] in _PRONOUNS:
        return _PRONOUNS[words[0]]
    return Pronouns(*words[:3]) if len(words) >= 3 and "/" in (who.pronouns or "") else None


def pronouns_of(who: Person) -> Pronouns | None:
    """Those of its sheet. A monster that goes by its kind is otherwise `it`."""
    if who.pronouns or not (noun := head_noun(who)):
        return given_pronouns(who)
    listed = any(noun in lexicon(k) for k in ("beasts", "brutes", "monsters", *_SUBSTANCES))
    return IT if listed or who.creature_type not in ("humanoid", "fey") else None


def substance_of(who: Person) -> str:
    """Empty for flesh, and for anything whose make the table could not see."""
    if "incorporeal" in who.subtypes:
        return "ghost"
    noun, words = head_noun(who), set(who.name.lower().split())
    if who.creature_type == "construct" or noun in ("golem", "elemental", "statue", "gargoyle"):
        return next((s for s in ("stone", "metal") if words & lexicon(s)), "bloodless")
    if noun and words & {"skeleton", "skeletal"}:
        return "bone"
    by_name = (substance for substance in _SUBSTANCES if noun in lexicon(substance))
    bloodless = who.creature_type in ("undead", "plant", "ooze")
    return next(by_name, "bloodless" * bloodless)
