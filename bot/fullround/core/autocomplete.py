"""Autocomplete. It offers only what the caller may see."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice

from rapidfuzz import fuzz, process

from fullround.cogs.attacks.weapons import routines_by_name
from fullround.cogs.encounter.edits import FIELDS
from fullround.cogs.help.cog import TOPICS
from fullround.cogs.sheets.fields import CHOICES, SHEET_FIELDS
from fullround.cogs.sheets.lookup import library_names
from fullround.cogs.spells.cards import power_labels
from fullround.cogs.spells.lookup import SPELL_NAMES, power_named, spell_named
from fullround.core.names import folded
from fullround.core.request import Source
from fullround.core.session import Session
from fullround.presentation.reply import MAX_CHOICES, Choice
from fullround.storage.models import SheetCollection
from fullround_rules.abilities.effect import EFFECT_NAMES
from fullround_rules.abilities.powers import is_usable, powers_of
from fullround_rules.combat.attack.options import OPTION_NAMES
from fullround_rules.combat.checks import SAVES
from fullround_rules.combat.escaping import ESCAPE
from fullround_rules.combat.situation import MANEUVERS
from fullround_rules.combat.skill_checks import check_names
from fullround_rules.combat.state import Combatant
from fullround_rules.creatures.sheet import Sheet
from fullround_rules.errors import Refusal
from fullround_rules.starters import STARTERS
from fullround_rules.systems.a20.defence import SEVERED
from fullround_rules.systems.a20.techniques import SAMPLES
from fullround_rules.systems.wounds.charts import called_shot_penalties

_MAX_LENGTH = 100
_MOST_SHEETS = 10
"""Whose weapons are offered before a name is given."""
_LISTS: tuple[Source, ...] = ("targets", "using")
_STATE_CHOICES = {"state": ("dead", "stable", "dying"), "side": ("foe", "ally")}
_FIXED: dict[Source, Iterable[str]] = {
    "using": OPTION_NAMES,
    "aimed part": SEVERED,
    "effect": EFFECT_NAMES,
    "field": FIELDS,
    "sheet field": SHEET_FIELDS,
    "new manoeuvre": [sample.name for sample in SAMPLES],
    "topic": TOPICS,
}


class _Labelled(dict[str, str]):
    """Values, each with what is shown for it."""


def _powers(user: Combatant, source: Source) -> _Labelled:
    kinds = {"spell": ["spell"], "ability": ["action", "special"], "action": ["action"]}
    powers = [p for p in powers_of(user.sheet) if p.kind in kinds.get(source, [p.kind])]
    labels = power_labels(user, powers)
    usable = {power.name for power in powers if is_usable(power)}
    labels = dict(sorted(labels.items(), key=lambda item: item[0] not in usable))
    others = {name: name for name in SPELL_NAMES if source == "spell" and name not in labels}
    return _Labelled(labels | others)


async def suggest(
    session: Session, source: Source, typed: str, options: Mapping[str, object]
) -> list[Choice]:
    try:
        offered = await _names(session, source, typed, options)
    except Refusal:
        return []
    names = list(dict.fromkeys(offered))
    labels = offered if isinstance(offered, _Labelled) else {}
    before, comma, last = typed.rpartition(",") if source in _LISTS else ("", "", typed)
    chosen = {folded(name) for name in before.split(",")}
    names = [name for name in names if folded(name) not in chosen]
    wanted, size = folded(last), ""
    if source in ("using", "effect") and (sized := re.fullmatch(r"(.+?)( [0-9][0-9d]*)", wanted)):
        wanted, size = sized.groups()
    found = sorted(
        (n for n in names if wanted in folded(n)), key=lambda n: not folded(n).startswith(wanted)
    )
    if not found and source not in ("weapon", "saved weapon", "value", "effect"):
        close = process.extract(wanted, names, scorer=fuzz.ratio, processor=folded, score_cutoff=70)
        found = [name for name, _, _ in close]
    values = (f"{before}{comma} {name}{size}".strip() for name in found[:MAX_CHOICES])
    return [
        Choice(labels.get(value, value)[:_MAX_LENGTH], value)
        for value in values
        if len(value) <= _MAX_LENGTH
    ]


def _weapons(sheet: Sheet) -> list[str]:
    return [*routines_by_name(sheet), *(a.name for routine in sheet.routines for a in routine)]


async def _names(
    session: Session, source: Source, typed: str, options: Mapping[str, object]
) -> Iterable[str]:
    def given(name: str) -> str | None:
        return str(options.get(name) or "") or None

    def targets() -> list[Combatant]:
        named = given("target")
        return session.combatants(named) if named else session.visible

    saved_sheets, user = session.journal.saved_sheets, session.caller.user
    match source:
        case "combatant":
            return (c.name for c in session.visible)
        case "targets":
            return _targets(session)
        case "actor":
            return (c.name for c in session.visible if session.owns(c))
        case "weapon":
            return _weapons(session.actor(given("by")).sheet)
        case "manoeuvre":
            return (manoeuvre.name for manoeuvre in session.actor(given("by")).sheet.a20_techniques)
        case "check":
            return (
                *SAVES,
                *MANEUVERS[:3],
                ESCAPE,
                *check_names(*(c.sheet for c in session.visible if session.owns(c))),
                *MANEUVERS,
            )
        case "spell" | "ability" | "action" | "power":
            return _powers(session.actor(given("by")), source)
        case "choice":
            user_now, spell = session.actor(given("by")), given("spell")
            power = (
                spell_named(user_now, spell)
                if spell
                else power_named(user_now, given("ability") or "")
            )
            return power.ability.choices
        case "called part":
            return called_shot_penalties(session.encounter.rules)
        case "wound":
            return (f"{wound.severity} {wound.part}" for c in targets() for wound in c.wounds)
        case "own effect":
            return [
                *(
                    effect.name
                    for c in targets()
                    for effect in c.effects
                    if not effect.ability.hidden
                ),
                "all",
            ]
        case "value":
            return (CHOICES | _STATE_CHOICES).get(given("field") or "", ())
        case "character":
            return await saved_sheets.names(user, "character")
        case "foe":
            here = [c.sheet for c in session.visible if c.owner is None and session.is_gm]
            saved = await saved_sheets.names(user, "bestiary")
            known = [*(sheet.name for sheet in here), *saved, *(sheet.name for sheet in STARTERS)]
            return [*known, *await library_names(session, typed)]
        case "saved weapon":
            name = given("name")
            collections: tuple[SheetCollection, ...] = (
                ("character", "bestiary") if name else ("character",)
            )
            sheets = [
                sheet
                for collection in collections
                for sheet in islice(await saved_sheets.load(user, collection, name), _MOST_SHEETS)
            ]
            return (weapon for sheet in sheets for weapon in routines_by_name(sheet))
    return _FIXED[source]


def _targets(session: Session) -> list[str]:
    """The other side first and the fallen last, which is the order an attacker wants."""
    acting = session.encounter.acting
    foes_turn = bool(acting) and acting[0].foe and session.is_gm
    present = sorted(session.visible, key=lambda c: (c.life == "dead", c.foe == foes_turn, c.down))
    crowds = [c.known_group for c in present if c.known_group] + ["party", "foes"] * (
        len(present) > 2
    )
    return [*(c.name for c in present), *crowds]
