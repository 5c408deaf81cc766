"""DR, resistances, immunities and regeneration. Pathfinder and 3.5 word them much alike."""

import re
from typing import NamedTuple

from fullround_rules.model.creatures.attack import PHYSICAL
from fullround_rules.model.creatures.sheet import DamageReduction, Resistance
from fullround_rules.model.syntax.against import read_kinds
from fullround_rules.model.syntax.defences import BYPASS_WORDS, ENERGY_WORDS
from fullround_rules.readers.statblock.layout.blocks import Block
from fullround_rules.readers.statblock.layout.fields import without_brackets

_MAX_TEXT = 4000


def _any_of(words: dict[str, str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_ENERGY = _any_of(ENERGY_WORDS)
_BYPASS = _any_of(BYPASS_WORDS)
_STOPPERS = {**BYPASS_WORDS, **ENERGY_WORDS}
_STOPPER = re.compile(rf"\b({_any_of(_STOPPERS)})\b")
_KEYWORD = re.compile(
    r"\b(?:(?P<dr>dr|damage reduction)(?=:? ?\d)"
    r"|(?P<immune>immun(?:e|ity|ities))\b"
    r"|(?P<other>(?:spell|channel|turn|power) resistance|sr ?\d|defensive abilities|regeneration"
    r"|fast healing)"
    r"|(?P<resist>resist(?:ances?|ant)?)\b"
    r"|(?P<weak>weakness(?:es)?)\b"
    r"|(?P<vulnerable>vulnerab(?:le|ility|ilities))\b)"
)
_ONE_DR = re.compile(
    rf"(?::? ?|, | ?,? and )(\d{{1,3}}) ?/ ?"
    rf"(-|\+\d|(?:{_BYPASS})\b(?:(?:, (?:{_BYPASS})){{0,3}},? (?:and|or) (?:{_BYPASS})\b)*"
    # A dash is easily lost in copying.
    r"|[a-z]{1,20}|(?= ?(?:,|$)))"
)
_DR_BRACKET = re.compile(
    r"(\d ?/ ?[a-z -]{1,40}?) \((?:only )?"
    r"(?:vs\.? |against |(?=ranged|melee|while |when ))([a-z ]{1,60})"
)
_DR_AGAINST = re.compile(r" (?:only )?(?:vs\.?|versus|against) ([a-z][a-z -]{1,60})")
_SR = re.compile(r"(?i)\b(?:SR|spell resistance):? ?(\d{1,3})\b")
_LEADING_ENERGY = re.compile(rf"\b({_ENERGY}) $")
# In a 3.5 list of qualities, these carry on an `immunity to` across a comma.
_IMMUNITY = re.compile(
    rf"(?:{_ENERGY}|poison|disease|sleep|paraly|petrif|polymorph|charm|fear|stun|mind|critical"
    r"|death|energy drain|ability|magic|compulsion|gaze|weapon|illusion|psionics)"
)


class Qualities(NamedTuple):
    dr: tuple[DamageReduction, ...]
    resistances: tuple[Resistance, ...]
    immunities: tuple[str, ...]
    vulnerabilities: tuple[str, ...]
    regeneration: int
    regeneration_stopped_by: tuple[str, ...]
    fast_healing: int


def read_qualities(block: Block) -> Qualities:
    labelled = "; ".join(block.all("hp", "saves", "defences")).lower()[:_MAX_TEXT]
    listed = "; ".join(block.all("qualities")).lower()[:_MAX_TEXT]
    dr: list[DamageReduction] = []
    resistances: dict[str, int] = {}
    immunities: list[str] = []
    vulnerabilities: list[str] = []
    for text, is_list in ((labelled, False), (listed, True)):
        for kind, clause in _clauses(without_brackets(_DR_BRACKET.sub(r"\1 vs. \2 (", text))):
            if kind == "dr":
                dr += _reductions(clause, block)
            elif kind == "resist":
                resistances |= _resistances(clause, block, strict=not is_list)
            elif kind == "immune":
                immunities += _items(clause, is_list)
            elif kind == "vulnerable":
                items = _items(clause, is_list)
                vulnerabilities += items[:1] + [item for item in items if item in ENERGY_WORDS]
            elif kind == "weak":
                vulnerabilities += [item for item in _items(clause, False) if item in ENERGY_WORDS]
    # An item such as `fire 10` is a resistance, even where that word has been left out.
    for energy, amount in re.findall(
        rf"(?:, |(?<=\d) and )({_ENERGY}) (\d{{1,2}})\b", without_brackets(listed)
    ):
        resistances.setdefault(ENERGY_WORDS[energy], int(amount))
    both = f"{labelled}; {listed}"
    bare = without_brackets(both)
    if re.search(r"\bamorphous\b(?! anatomy)", bare):
        immunities.append("critical hits")
    healing = re.search(r"\bfast healing:? (\d{1,3})", bare)
    return Qualities(
        tuple(dict.fromkeys(dr)),
        tuple(Resistance(*resistance) for resistance in resistances.items()),
        tuple(dict.fromkeys(immunities)),
        tuple(dict.fromkeys(vulnerabilities)),
        *_regeneration(both, block),
        int(healing[1]) if healing else 0,
    )


def read_sr(block: Block) -> int | None:
    text = "; ".join(block.all("ac", "hp", "saves", "defences", "qualities"))[: 2 * _MAX_TEXT]
    found = _SR.search(without_brackets(text))
    return (int(found[1]) or None) if found else None


def _clauses(text: str) -> list[tuple[str, str]]:
    """Each keyword's kind, and its text up to the next keyword."""
    clauses, end = [], len(text)
    # Backwards, because `fire resistance 10` takes its energy from the clause before it.
    for keyword in reversed(list(_KEYWORD.finditer(text))):
        kind = keyword.lastgroup or "other"
        clause = re.sub(r" ?\( *\)", "", text[keyword.end() : end].split(";")[0])
        end = keyword.start()
        leading = _LEADING_ENERGY.search(text, max(0, end - 20), end)
        if leading and kind not in ("dr", "other") and re.match(r"\s*($|[,.\d])", clause):
            clause = f"{leading[1]} {clause.split(',')[0].strip()}"
            end = leading.start()
        # A keyword followed by a comma, as in `demon immunities,`, has no list of its own.
        if kind == "dr" or not clause.startswith(","):
            clauses.append((kind, clause))
    return clauses[::-1]


def _reductions(clause: str, block: Block) -> list[DamageReduction]:
    found, at = [], 0
    while match := _ONE_DR.match(clause, at):
        joiner = " or " if " or " in match[2] else " and "
        words = re.split(r" (and|or) ", re.sub(r", (?:and |or )?", joiner, match[2]))
        if match[2].startswith("+"):
            block.assumed.append(f"DR {match[1]}/{match[2]} is from 3.0: magic gets past it.")
            words = ["magic"]
        bypass = " ".join(BYPASS_WORDS.get(word, word) for word in words)
        against = _DR_AGAINST.match(clause, match.end())
        vs = " or ".join(read_kinds(against[1])) if against else None
        bypass = "—" if bypass in ("", "-", "none") else bypass
        found.append(DamageReduction(int(match[1]), bypass, vs))
        at = (against or match).end()
    rest = clause[at:].split(",")[0].strip(" .")
    if not found or re.match(r"(and|or|vs)\b|[/\d]", rest):
        block.unread.append(f"DR {clause.strip(': ')}")
        # The rest may limit the last DR, which is then not applied at all.
        del found[-1:]
    return [reduction for reduction in found if reduction.amount]


def _resistances(clause: str, block: Block, *, strict: bool) -> dict[str, int]:
    found: dict[str, int] = {}
    waiting = []
    if shared := re.match(
        rf":? ?(\d+) (?:to|vs\.?|against) ((?:(?:{_ENERGY})\b|,| |and)+)", clause
    ):
        clause = f"{shared[2].strip(', ')} {shared[1]}"
    elif re.match(r":? ?\d", clause):
        clause = re.sub(rf"(\d+)[ /]({_ENERGY})", r"\2 \1", clause)
    # In `acid, cold and fire 10` one amount serves all three.
    for energy, amount in re.findall(rf"\b({_ENERGY})\b:? ?(\d{{1,3}})?", clause):
        waiting.append(ENERGY_WORDS[energy])
        if amount:
            found |= dict.fromkeys(waiting, int(amount))
            waiting = []
    if waiting or (strict and not found and re.match(r"[^,+]*\d", clause)):
        block.unread.append(f"Resist {clause.strip(': ')}")
    return found


def _items(clause: str, is_list: bool) -> list[str]:
    items = []
    clause = re.sub(r"^:? ?(?:to )?", "", clause).split(". ")[0]
    for at, phrase in enumerate(clause.split(",")):
        phrase = phrase.strip(" .")
        closes = phrase.startswith("and ") or " and " in phrase
        phrase = phrase.removeprefix("and ")
        if is_list and at and not _IMMUNITY.match(phrase):
            break
        items += [_usual_name(item.strip()) for item in phrase.split(" and ")]
        if is_list and closes:
            break
    return [item for item in items if item and len(item) <= 60 and item not in ("-", "null")]


def _usual_name(item: str) -> str:
    if item in ("critical hit", "criticals", "crits"):
        return "critical hits"
    plain = re.sub(r" (damage|weapons|attacks|effects)$", "", item)
    return plain if plain in PHYSICAL else ENERGY_WORDS.get(plain, item)


def _regeneration(text: str, block: Block) -> tuple[int, tuple[str, ...]]:
    found = re.search(r"\bregeneration:? (\d{1,3})", without_brackets(text))
    if not found:
        return 0, ()
    bracket = re.match(r" ?\(([^()]*)", text[found.end() :])
    words = _STOPPER.findall(bracket[1]) if bracket else []
    if not words:
        # 3.5 leaves it to the description: `Fire and acid deal normal damage to it.`
        prose = " ".join(block.text.lower().split())
        told = re.search(r"regeneration \((?:ex|su)\):? ([^.]{0,300})", prose)
        if told and re.search(r"(normal|lethal) damage", told[1]):
            words = _STOPPER.findall(told[1])
    if not words:
        block.assumed.append("Nothing is known to stop its regeneration.")
    return int(found[1]), tuple(dict.fromkeys(_STOPPERS[word] for word in words))
