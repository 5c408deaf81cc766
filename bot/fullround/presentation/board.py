"""The state of the fight as players see it, a line for each combatant."""

from collections.abc import Sequence

from fullround.presentation import controls
from fullround.presentation.buttons import GM_VIEW, JOIN, LOBBY, next_button
from fullround.presentation.event_lines import TURN_MARK, vitals_phrase
from fullround.presentation.reply import (
    Button,
    Card,
)
from fullround.presentation.secrecy import Viewer, bar, guard_word, health_word
from fullround.presentation.systems import presenters
from fullround.presentation.text import bold, escape, length_of, listed, pages, shortened
from fullround_rules.engine.effects import rounds_left
from fullround_rules.engine.stats.defence import current_ac
from fullround_rules.model.events import Vitals, Who
from fullround_rules.model.state import Combatant
from fullround_rules.systems import rulebook

_PAGE = 3_000
_BESIDE_BARS = 14
"""Characters that fit on a phone's line with both bars."""


def status_line(combatant: Combatant, viewer: Viewer) -> str:
    return vitals_phrase(Who.of(combatant), Vitals.of(combatant), viewer)


def bars(c: Combatant, viewer: Viewer) -> str:
    who, vitals = Who.of(c), Vitals.of(c)
    health = health_word(vitals)
    if viewer.knows(who, "hp"):
        health = f"{c.hp}/{c.max_hp}".replace("-", "−") + (
            f" +{c.temporary_hp}" * bool(c.temporary_hp)
        )
        health += "" if c.state == "standing" else f" {c.state}"
    # The bar follows the word: someone knocked out with hit points left is still shown as down.
    line = f"❤️ {bar(c.hp if c.state == 'standing' else 0, c.max_hp)} {health}"
    if c.threshold is not None and c.max_threshold is not None and not c.down:
        exact = viewer.knows(who, "threshold")
        guard = f"{c.threshold}/{c.max_threshold}" if exact else guard_word(vitals)
        gap = "  " if len(f"{health}{guard}") <= _BESIDE_BARS else "\n"
        line += f"{gap}🛡️ {bar(c.threshold, c.max_threshold)} {guard}"
    return line


def afflictions_of(c: Combatant, viewer: Viewer) -> list[str]:
    encounter, knows_hp = viewer.encounter, viewer.knows(Who.of(c), "hp")
    found = []
    if c.delaying or c.readied_action is not None:
        found.append("delaying" if c.delaying else "action readied")
    if c.surprised and encounter.round == 1:
        found.append("surprised")
    active = c.active_effects
    for effect in viewer.effects(c):
        # A caster who has left is taken to be on the bearer's side.
        source = None if effect.source is None else Who.of(encounter.find(effect.source) or c)
        known = viewer.knows_length(Who.of(c), source)
        left = rounds_left(effect, encounter.round, encounter.now) if known else None
        found.append(
            f"{effect.name} {effect.detail}".rstrip()
            + " (suppressed)" * (effect not in active)
            + (f" ({f'{left} rd' if left < 20 else length_of(left)})" if left else "")
        )
    for loss in c.score_losses:
        lost = (("damage", loss.damage), ("drain", loss.drain))
        found += [f"{n} {loss.score[:3].title()} {what}" for what, n in lost if n]
    for wound in c.wounds:
        owed = (
            f" ({wound.damage} to heal)"
            if knows_hp and wound.severity in ("mild", "moderate")
            else ""
        )
        found.append(
            f"{wound.severity} {wound.part}{'' if wound.severity == 'severed' else ' wound'}{owed}"
        )
        found += [e.name for e in wound.effects if not e.name.startswith(wound.severity)]
    if c.nonlethal and knows_hp:
        found.append(f"{c.nonlethal} nonlethal")
    return found + [
        words for system in rulebook(encounter.rules).every for words in system.summary(c)
    ]


def armour_classes(c: Combatant, viewer: Viewer) -> str:
    """As it stands now, and after an arrow what a house rule will make of it."""
    book = rulebook(viewer.encounter.rules)
    later = (each.lowered_ac(c, viewer, book) for each in presenters(book.rules))
    return "→".join(str(ac) for ac in (current_ac(book, c), *later) if ac is not None)


def _line(c: Combatant, viewer: Viewer, acting: bool) -> str:
    count = f"`{c.position.count:>2}` " if c.position else ""
    if c.life == "dead":
        return f"{count}☠️ ~~{escape(c.name)}~~"
    who, vitals = Who.of(c), Vitals.of(c)
    parts = [f"{count}{f'{TURN_MARK} ' * acting}**{escape(c.name)}**"]
    if viewer.knows(who, "hp"):
        health = f"{c.hp}/{c.max_hp}".replace("-", "−") + f"+{c.temporary_hp}" * bool(
            c.temporary_hp
        )
        parts.append(f"❤️ {health}" + f" {c.state}" * (c.state != "standing"))
    else:
        parts.append(f"❤️ {health_word(vitals)}")
    if c.guard and not c.down:
        exact = viewer.knows(who, "threshold") and c.threshold
        parts.append(f"🛡️ {c.threshold if exact else guard_word(vitals)}")
    if c.foe and viewer.knows(who, "ac"):
        parts.append(f"AC {armour_classes(c, viewer)}")
    if afflictions := afflictions_of(c, viewer):
        parts.append(f"· *{shortened(escape(', '.join(afflictions)), 300)}*")
    return " ".join(parts)


def board_card(viewer: Viewer, page: int | None = None, private: bool = False) -> Card:
    """With no `page`, the one that holds whoever is up."""
    encounter = viewer.encounter
    shown = [c for c in encounter.combatants if viewer.sees(Who.of(c))]
    acting = [c for c in encounter.acting if c in shown]
    lines = {c.id: _line(c, viewer, c in acting) for c in shown}
    texts = pages(lines.values(), _PAGE)
    if page is None:
        page = next(
            (n for n, text in enumerate(texts) if acting and lines[acting[0].id] in text), 0
        )
    page = min(page, len(texts) - 1)

    if encounter.round:
        buttons = [] if private else [next_button(encounter), GM_VIEW, JOIN]
    else:
        buttons = [LOBBY] if private else []
    buttons += page_buttons(page, len(texts))
    notes = [f"Page {page + 1} of {len(texts)}"] * (len(texts) > 1)
    notes += filter(None, (each.board_note() for each in presenters(encounter.rules) if shown))
    text = f"{board_title(viewer)}\n{texts[page] or 'Nobody is here yet.'}"
    return Card(text, "turn", " · ".join(notes), tuple(buttons))


def board_title(viewer: Viewer) -> str:
    encounter = viewer.encounter
    up = listed([escape(c.name) for c in encounter.acting if viewer.sees(Who.of(c))], 3)
    return (
        f"### Round {encounter.round} · {up or 'the GM'}"
        if encounter.round
        else "### No fight is running"
    )


def page_buttons(page: int, count: int) -> list[Button]:
    following = (page + 1) % count
    return [Button(f"Page {following + 1}", controls.Page(following))] * (count > 1)


def defence_lines(c: Combatant, viewer: Viewer) -> list[str]:
    """What the house rules make of its AC."""
    book = rulebook(viewer.encounter.rules)
    return [line for each in presenters(book.rules) for line in each.defence_lines(c, viewer, book)]


def counted_names(side: Sequence[Combatant]) -> str:
    """Numbered copies are counted."""
    alike: dict[str, list[str]] = {}
    for c in side:
        stem, _, number = c.name.rpartition(" ")
        alike.setdefault(stem if stem and number.isdigit() else c.name, []).append(c.name)
    names = [
        f"{bold(stem)} ×{len(each)}" if each[1:] else bold(each[0]) for stem, each in alike.items()
    ]
    return listed(names, 20)
