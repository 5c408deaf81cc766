"""The part of a sheet that a shape replaces, kept until the shape ends."""

from dataclasses import fields

from fullround_rules.model.creatures.attack import Routine
from fullround_rules.model.creatures.sheet import Armour, Body, Sheet, Size, Weapon
from fullround_rules.records import changed, record


@record
class OwnBody:
    size: Size
    body: Body
    speed: int
    ac: int
    touch: int
    flat_footed: int
    armour: Armour
    cmb: int | None
    cmd: int | None
    grapple: int | None
    routines: tuple[Routine, ...]
    weapons: tuple[Weapon, ...]
    regeneration: int
    regeneration_stopped_by: tuple[str, ...]
    lent: tuple[str, ...] = ()
    """The names of the specials that the shape added."""


_REPLACED = tuple(each.name for each in fields(OwnBody) if each.name != "lent")


def body_of(own: Sheet, shaped: Sheet) -> OwnBody:
    lent = tuple(each.name for each in shaped.specials if each not in own.specials)
    return OwnBody(**{name: getattr(own, name) for name in _REPLACED}, lent=lent)


def restored(shaped: Sheet, body: OwnBody) -> Sheet:
    specials = tuple(each for each in shaped.specials if each.name not in body.lent)
    return changed(shaped, specials=specials, **{name: getattr(body, name) for name in _REPLACED})
