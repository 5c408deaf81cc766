"""The creature that a shape copies or a summoning brings: saved, the library's, or a starter."""

from fullround.core.library_names import library_names, one_spelling
from fullround.core.names import find_name, folded, matching, near
from fullround.core.session import Session
from fullround.storage.models import SheetCollection
from fullround_rules.engine.abilities.powers import Power, in_edition
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.formulas import filled
from fullround_rules.model.abilities.steps import Summon, TakeShape, all_steps
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.printed_summons import singulars
from fullround_rules.model.shapes.forms import SPELL_BODIES, form_for, table_for
from fullround_rules.model.state import Combatant
from fullround_rules.model.summon_lists import LISTS, listed_level
from fullround_rules.records import changed
from fullround_rules.starters import STARTERS

OWN_FORM = "own form"
_SUMMONED_TYPES = ("animal", "elemental", "fey", "magical beast", "outsider", "vermin")
_UNLISTED = (
    *("assassin vine", "shambling mound", "treant", "troll", "ogre", "goblin", "orc"),
    *("bat swarm", "rat swarm", "spider swarm"),
)
"""The library's usual forms and swarms that no summoning list names."""
_MOST_READ = 120
"""Sheets decoded for one menu, from a user's saved ones and again from the library."""


def creature_step(power: Power) -> TakeShape | Summon | None:
    """The step that needs a creature. An ability with choices of its own describes its own."""
    steps = () if power.ability.choices else all_steps(power.ability.steps)
    return next((step for step in steps if isinstance(step, TakeShape | Summon)), None)


def _can_change_back(user: Combatant, power: Power) -> bool:
    return any(
        effect.id == power.ability.activation.toggles for effect in user.effects if effect.id
    )


async def _saved(
    session: Session, user: Combatant, step: TakeShape | Summon
) -> dict[str, tuple[int, SheetCollection]]:
    """Where each name is saved: with the caster's player, or else with whoever acts for it."""
    companion = isinstance(step, Summon) and step.companion
    shelves: tuple[SheetCollection, ...] = ("bestiary", "character") if companion else ("bestiary",)
    found: dict[str, tuple[int, SheetCollection]] = {}
    for owner in dict.fromkeys((user.owner or session.caller.user, session.caller.user)):
        for shelf in shelves:
            for name in await session.journal.saved_sheets.names(owner, shelf):
                found.setdefault(name, (owner, shelf))
    return found


async def _load(
    session: Session, name: str, saved: dict[str, tuple[int, SheetCollection]]
) -> Sheet:
    if name in saved:
        return await session.journal.saved_sheets.one(*saved[name], name)
    shared = await session.journal.library.load(folded(name))
    return shared[0] if shared else next(sheet for sheet in STARTERS if sheet.name == name)


def _stated_summons(power: Power) -> Summon | None:
    steps = all_steps(power.ability.steps)
    return next((step for step in steps if isinstance(step, Summon) and step.number), None)


async def _creature_stated(
    session: Session, user: Combatant, power: Power, step: Summon, typed: str | None
) -> Sheet | None:
    """The creature that the ability itself names, if any sheet has that name."""
    begun = (c for c in power.ability.choices if c.startswith((typed or "").lower()))
    stated = next(begun, "")
    wanted = set(map(folded, singulars(stated)))

    def is_meant(name: str) -> bool:
        """`Demon, Hezrou` is a hezrou."""
        return not wanted.isdisjoint(map(folded, (name, name.rpartition(", ")[2])))

    if is_meant(user.own_sheet.name) or "same type" in stated:
        return user.own_sheet
    saved = await _saved(session, user, step)
    names = [*saved, *await session.journal.library.names(), *(s.name for s in STARTERS)]
    name = next(filter(is_meant, names), None)
    return await _load(session, name, saved) if name else None


async def chosen_creature(
    session: Session, user: Combatant, power: Power, typed: str | None
) -> Sheet | None:
    """None if the power takes no creature, none is named, or its user is changing back."""
    if stated := _stated_summons(power):
        return await _creature_stated(session, user, power, stated, typed)
    step = creature_step(power)
    if not step or (folded(typed or OWN_FORM) == OWN_FORM and _can_change_back(user, power)):
        return None
    if typed and folded(typed) == OWN_FORM:
        raise Refusal(f"{user.name} has no shape to leave.")
    if not typed and isinstance(step, Summon) and step.companion:
        offered = await _offered(session, user, power, step)
        typed = offered[0] if len(offered) == 1 else None
    if not typed:
        return None
    saved = await _saved(session, user, step)
    names = one_spelling(
        [*saved, *await library_names(session, typed), *(s.name for s in STARTERS)]
    )
    if not (found := matching(typed, names)):
        raise Refusal(
            f"No creature is called “{typed}”.{near(typed, names)} Save one with /bestiary import.",
            "choice:Briar Hound",
        )
    return await _load(
        session, find_name(typed, [n for n in found if n in saved] or found, ""), saved
    )


async def with_creatures(session: Session, user: Combatant, power: Power) -> Power:
    """The power as a menu shows it, with the creatures or spells that suit it as its choices."""
    if usual := power.ability.usual_spells:
        return changed(power, ability=changed(power.ability, choices=usual))
    if not (step := creature_step(in_edition(power, session.encounter.rules.edition))):
        return power
    names = [
        *[OWN_FORM] * _can_change_back(user, power),
        *await _offered(session, user, power, step),
    ]
    return changed(power, ability=changed(power.ability, choices=tuple(names)))


async def _offered(
    session: Session, user: Combatant, power: Power, step: TakeShape | Summon
) -> list[str]:
    """Saved creatures, then the library's that a summoning list names, then starters."""
    saved, values = await _saved(session, user, step), power.ability.values.__getitem__
    spell, most, edition = "summon nature's ally", 9, "pf1"
    if isinstance(step, Summon):
        spell, most = filled(step.summon, values), int(filled(step.level, values))
        edition = session.encounter.rules.edition

    def fits(sheet: Sheet) -> bool:
        if isinstance(step, TakeShape):
            table = table_for(filled(step.shape, values), sheet)
            return table in SPELL_BODIES or form_for(table, sheet) is not None
        if spell not in LISTS:
            return sheet.is_a(spell)
        if level := listed_level(spell, sheet.name, edition):
            return level <= most
        # Of a creature on no list, its type and Hit Dice are the only signs.
        return sheet.creature_type in _SUMMONED_TYPES and (sheet.hit_dice or 1) <= 2 * most

    levels = {
        name: listed_level(spell, name, edition) for name in await session.journal.library.names()
    }
    shared = [name for name, level in levels.items() if level and level <= most]
    if not (isinstance(step, Summon) and spell in LISTS):
        shared += [name for name in levels if folded(name) in _UNLISTED]
    shared.sort(key=lambda name: -(levels[name] or 0))
    own = sorted(saved, key=lambda name: -(listed_level(spell, name, edition) or 0))[:_MOST_READ]
    starters = () if isinstance(step, Summon) and step.companion else reversed(STARTERS)
    names = one_spelling([*own, *shared[:_MOST_READ], *(sheet.name for sheet in starters)])
    sheets = {name: await _load(session, name, saved) for name in names}
    fitting = [name for name in names if fits(sheets[name])]
    # Most fights are on land, and a menu holds only the first few.
    return sorted(fitting, key=lambda n: n not in saved and "aquatic" in sheets[n].subtypes)
