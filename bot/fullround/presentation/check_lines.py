"""A save, a maneuver or another check, as a card tells it."""

from fullround.presentation.attack_lines import named, sum_of
from fullround.presentation.secrecy import Viewer
from fullround.presentation.text import escape
from fullround_rules.model import events as ev

_SAVES = ("fortitude", "reflex", "will")


def knows_roll(check: ev.Checked, viewer: Viewer) -> bool:
    """A check to stabilise is made against the creature's own hit points."""
    if check.kind in ("stabilise", "wake"):
        return viewer.knows(check.who, "hp")
    if check.kind == "spell resistance":
        return viewer.knows(check.who, "stats")
    return check.dc is None or check.against is not None or viewer.knows(check.who, "stats")


def knows_dc(check: ev.Checked, viewer: Viewer) -> bool:
    if check.source and not viewer.knows(check.source, "stats"):
        return False
    if check.kind == "spell resistance" and check.against:
        return viewer.knows(check.against, "stats")
    return check.dc is not None and (not check.against or viewer.knows(check.against, "ac"))


def made_save(check: ev.Checked) -> bool:
    return bool(check.success and check.cause) and check.kind in _SAVES


def made_saves_line(checks: list[ev.Checked], viewer: Viewer) -> str:
    """One line for the saves that one creature made against one thing, blow after blow."""
    first = checks[0]
    if len(checks) == 1:
        return check_line(first, viewer)
    cause = f" against {escape(first.cause)}" * (not first.source or viewer.sees(first.source))
    parts = [f"{viewer.name(first.who)}: {len(checks)} {first.kind.capitalize()} saves{cause}"]
    if knows_roll(first, viewer):
        totals = ", ".join(str(check.total) for check in checks)
        parts.append(f"🎲 {totals}" + f" vs {first.dc}" * knows_dc(first, viewer))
    return " · ".join([*parts, "✅ Success"])


def check_line(check: ev.Checked, viewer: Viewer) -> str:
    name = named(viewer, check.who)
    if check.kind in ("stabilise", "wake"):
        fates = {
            "stabilise": ("loses 1 HP, still dying", "stabilises"),
            "wake": ("loses 1 HP", "wakes"),
        }
        shown = sum_of(check.die, check.total) if check.terms else f"🎲 {check.die} on d100"
        roll = f" ({shown})" if knows_roll(check, viewer) else ""
        return f"{name} {fates[check.kind][bool(check.success)]}{roll}"
    if check.kind == ev.SPELL_FAILURE:
        fate = "The spell gets through" if check.success else "🚫 **The spell fails**"
        return f"{fate} ({escape(check.cause)}, 🎲 {check.die} on d100)"
    parts = []
    if knows_roll(check, viewer):
        dc = f" vs {check.dc}" if knows_dc(check, viewer) else ""
        parts.append(
            (sum_of(check.die, check.total) if check.sides else f"🎲 **{check.total}**") + dc
        )
        if check.discarded is not None:
            parts.append(f"rolled twice, setting aside {check.discarded}")
    if check.kind == "spell resistance" and check.against:
        fate = "is overcome" if check.success else "🚫 **holds**"
        return " · ".join([f"{viewer.name(check.against)}'s spell resistance {fate}", *parts])
    if check.success is not None:
        parts.append("✅ Success" if check.success else "❌ Failure")
    if check.kind == ev.CONCENTRATION:
        line = " · ".join([f"Concentration, {escape(check.cause)}", *parts])
        return line + ("" if check.success else ": the spell is lost")
    if check.kind == "concentration":
        return " · ".join(["Concentration", *parts]) + ("" if check.success else ": no attack")
    kind = f"{check.kind.capitalize()} save" if check.kind in _SAVES else escape(check.kind)
    against = f" against {named(viewer, check.against)}" if check.against else ""
    if check.cause and (not check.source or viewer.sees(check.source)):
        # One line, since a single attack can call for several.
        return " · ".join(
            [f"{viewer.name(check.who)}: {kind} against {escape(check.cause)}", *parts]
        )
    return f"{name} · {kind}{against}\n{' · '.join(parts)}"
