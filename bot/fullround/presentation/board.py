"""The state of the fight: the pinned board, and the GM's fuller view of it."""

from collections.abc import Sequence

from fullround.presentation import controls
from fullround.presentation.buttons import ADD_FOE, ATTACK, JOIN, POWERS, next_button, start_button
from fullround.presentation.event_lines import TURN_MARK, vitals_phrase
from fullround.presentation.reply import (
    MAX_CHOICES,
    Button,
    Card,
    Choice,
    Menu,
    Tone,
)
from fullround.presentation.secrecy import Viewer, bar, guard_word, health_word
from fullround.presentation.systems import presenters
from fullround.presentation.text import escape, length_of, listed, pages, shortened
from fullround_rules.engine.effects import rounds_left
from fullround_rules.engine.stats.defence import current_ac
from fullround_rules.model.events import Vitals, Who
from fullround_rules.model.state import Combatant
from fullround_rules.systems import rulebook

_ADJUST_MENUS = 4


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


def _defences(c: Combatant, viewer: Viewer) -> list[str]:
    book = rulebook(viewer.encounter.rules)
    ac, now = book.armour_class(c.sheet), current_ac(book, c)
    differ = not ac.normal == ac.touch == ac.flat_footed
    parts = [f"AC {ac.normal}" + f", touch {ac.touch}, flat {ac.flat_footed}" * differ]
    parts += [f"**now {now}**"] * (now != ac.normal)
    if c.sheet.dr and viewer.knows(Who.of(c), "stats"):
        parts.append("DR " + escape(", ".join(map(str, c.sheet.dr))))
    own = (each.defence_lines(c, viewer, book) for each in presenters(book.rules))
    return [" · ".join(parts), *(line for lines in own for line in lines)]


def _block(c: Combatant, viewer: Viewer, acting: bool) -> str:
    count = f"`{c.position.count:>2}` " if c.position else ""
    if c.life == "dead":
        return f"{count}☠️ ~~{escape(c.name)}~~"
    lines = [
        f"{count}{f'{TURN_MARK} ' * acting}**{escape(c.name)}**{' 👁️ unseen' * c.unseen}",
        bars(c, viewer),
    ]
    if viewer.gm or (c.foe and viewer.knows(Who.of(c), "ac")):
        lines += _defences(c, viewer)
    if afflictions := afflictions_of(c, viewer):
        mark = "🩸" if c.wounds else "✨"
        lines.append(f"{mark} {shortened(escape(listed(afflictions, 10)), 500)}")
    return "\n".join(lines)


def _adjust_menus(combatants: Sequence[Combatant]) -> tuple[Menu, ...]:
    choices = [Choice(c.name, str(c.id)) for c in sorted(combatants, key=lambda c: not c.foe)]
    return tuple(
        Menu(
            "Change someone else…" if at else "Change HP, guard or conditions…",
            controls.ChooseToAdjust(at),
            tuple(choices[at : at + MAX_CHOICES]),
        )
        for at in range(0, min(len(choices), MAX_CHOICES * _ADJUST_MENUS), MAX_CHOICES)
    )


def board_card(viewer: Viewer, page: int | None = None, private: bool = False) -> Card:
    """With no `page`, the one that holds whoever is up."""
    encounter = viewer.encounter
    shown = [c for c in encounter.combatants if viewer.sees(Who.of(c))]
    acting = [c for c in encounter.acting if c in shown]
    blocks = {c.id: _block(c, viewer, c in acting) for c in shown}
    # A blank line after each, or on a phone one creature's numbers run into the next one's name.
    texts = pages((f"{block}\n" for block in blocks.values()), _PAGE)
    if page is None:
        page = next(
            (n for n, text in enumerate(texts) if acting and blocks[acting[0].id] in text), 0
        )
    page = min(page, len(texts) - 1)

    buttons: list[Button] = []
    if encounter.round:
        up = listed([escape(c.name) for c in acting], 3) or "the GM"
        title = f"### Round {encounter.round} · {up}"
        if not private:
            gm_view = Button("GM view", controls.GmView())
            buttons = [next_button(encounter), ATTACK, POWERS, gm_view, JOIN]
        elif viewer.gm:
            buttons = [ADD_FOE]
    else:
        title = "### No fight is running"
        if private:
            buttons = [JOIN, ADD_FOE, *[start_button(encounter)] * bool(viewer.gm and shown)]
    if len(texts) > 1:
        following = (page + 1) % len(texts)
        buttons.append(Button(f"Page {following + 1}", controls.Page(following)))
    notes = [f"Page {page + 1} of {len(texts)}"] * (len(texts) > 1)
    notes += filter(None, (each.board_note() for each in presenters(encounter.rules) if shown))
    body = texts[page] or "Nobody is here yet. Use `/encounter add` or `/encounter join`."
    on_page = [c for c in shown if blocks[c.id] in body]
    menus = _adjust_menus(on_page) if viewer.gm else ()
    tone: Tone = "gm" if viewer.gm else "turn"
    return Card(f"{title}\n{body}", tone, " · ".join(notes), tuple(buttons), menus)
