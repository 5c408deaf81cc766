"""The parts of a private panel. Choosing a target is what acts, so all else comes before it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, Self

from fullround.presentation.controls import Control, key_of
from fullround.presentation.reply import IN_A_ROW, MAX_CHOICES, MAX_ROWS, Button, Card, Choice, Menu
from fullround.presentation.secrecy import health_word
from fullround.presentation.text import escape, listed, shortened
from fullround_rules.engine.maneuvers.holds import grapplers_of, held_by, is_stuck, may_let_go
from fullround_rules.engine.stats.action_limits import (
    against_acting,
    against_attacking,
    against_full_attack,
    can_only_move,
)
from fullround_rules.model.events import Vitals
from fullround_rules.model.state import Combatant, Encounter
from fullround_rules.records import record

_QUICK_TARGETS = 3
_TARGET_LABEL = 24
OPTION_KEY = 4
MAX_OPTIONS = 10
"""As many keys as fit in a panel's id."""

PanelPart = Literal["what", "using", "slot", "by", "at", "page", "list", "all", "do", "who"]


@record
class Panel(Control):
    """A panel's whole setting. Things are named by `key_of`, never by their place in a list."""

    card: str
    """Unique, so that one panel acts once."""
    actor: int
    chosen: str = ""
    """The way to attack, or the spell or ability."""
    options: str = ""
    """The joined keys of an attack's options, or of a spell's choice."""
    page: int = 0
    """The page of targets, or until a spell is chosen, the page of spells."""
    together: bool = False
    """The rest of the group attacks too."""
    part: PanelPart = "what"
    value: str = ""

    def on(self, part: PanelPart, value: str = "") -> Self:
        """One of the panel's menus; or with the value that a menu would give, a button."""
        return replace(self, part=part, value=value)

    @property
    def ticked(self) -> list[str]:
        return option_keys(self.options)


def option_key(option: object) -> str:
    return key_of(str(option), OPTION_KEY)


def option_keys(joined: str) -> list[str]:
    return [joined[at : at + OPTION_KEY] for at in range(0, len(joined), OPTION_KEY)]


def panel_card(
    lines: Sequence[str | None], footer: str, menus: Sequence[Menu], buttons: Sequence[Button]
) -> Card:
    """The last menus and buttons are those that matter least, and give way if rows run out."""
    menus = menus[: MAX_ROWS - 1]
    buttons = buttons[: IN_A_ROW * (MAX_ROWS - len(menus))]
    text = "\n".join(filter(None, lines))
    return Card(text, "turn", footer, tuple(buttons), tuple(menus), plain=True)


def _on_page(panel: Panel, targets: Sequence[Combatant]) -> tuple[Sequence[Combatant], int]:
    """The targets on the panel's page, and the number of the next page."""
    count = -(-len(targets) // MAX_CHOICES)
    page = panel.page % count
    return targets[page * MAX_CHOICES : (page + 1) * MAX_CHOICES], (page + 1) % count


def target_menu(panel: Panel, prompt: str, targets: Sequence[Combatant], most: int) -> Menu:
    shown, _ = _on_page(panel, targets)
    choices = tuple(Choice(f"{c.name} · {health_word(Vitals.of(c))}", str(c.id)) for c in shown)
    return Menu(prompt, panel.on("at"), choices, most=max(1, min(most, len(choices))))


def more_targets(panel: Panel, targets: Sequence[Combatant]) -> list[Button]:
    if len(targets) <= MAX_CHOICES:
        return []
    return [Button("More targets", panel.on("page", str(_on_page(panel, targets)[1])))]


def target_buttons(panel: Panel, mark: str, likely: Sequence[Combatant]) -> list[Button]:
    """A button takes one tap, where a menu takes two or three."""
    return [
        Button(f"{mark} {_short_name(c.name)}", panel.on("at", str(c.id)), primary=True)
        for c in likely[:_QUICK_TARGETS]
    ]


def _short_name(name: str) -> str:
    """Shortens a name in the middle, since its number is at the end."""
    if len(name) <= _TARGET_LABEL:
        return name
    return shortened(name, _TARGET_LABEL - 4) + name[-4:]


def actor_menus(panel: Panel, actors: Sequence[Combatant]) -> list[Menu]:
    choices = tuple(Choice(c.name, str(c.id)) for c in actors[:MAX_CHOICES])
    return [Menu("Act as someone else…", panel.on("by"), choices)] if choices else []


def with_actors(
    panel: Panel, actors: Sequence[Combatant], menus: Sequence[Menu], buttons: Sequence[Button]
) -> tuple[list[Menu], list[Button]]:
    """With no row left for the menu of actors, a button opens it, in a quick target's place."""
    if len(menus) < MAX_ROWS - 1 or not actors:
        return [*menus, *actor_menus(panel, actors)], list(buttons)
    spare = [each for each in buttons if each.primary][1:]
    dropped = spare[::-1][: max(0, len(buttons) + 1 - IN_A_ROW)]
    kept = [each for each in buttons if each not in dropped][: IN_A_ROW - 1]
    return list(menus), [*kept, Button("Act as…", panel.on("who"))]


def actors_card(panel: Panel, actors: Sequence[Combatant]) -> Card:
    return panel_card(["Who acts?"], "", actor_menus(panel, actors), [])


def _do(panel: Panel, label: str, action: str) -> Button:
    return Button(label, replace(panel, page=0).on("do", action))


def freeing_buttons(panel: Panel, c: Combatant, encounter: Encounter) -> list[Button]:
    buttons = []
    if any(effect.id == "prone" for effect in c.effects):
        buttons.append(_do(panel, "Stand up", "stand"))
    if is_stuck(c):
        holding = may_let_go(c, encounter.combatants, encounter.rules.edition)
        buttons.append(_do(panel, "Let go" if holding else "Escape the grapple", "escape"))
    return buttons


def grappling_buttons(panel: Panel, c: Combatant, encounter: Encounter) -> list[Button]:
    """What the combatant can do to the first creature that it is grappling."""
    if not (c.can_attack and grapplers_of(c, encounter.combatants)):
        return []
    presses = [_do(panel, "Pin", "pin"), _do(panel, "Damage", "hurt")]
    if encounter.rules.edition == "3.5":
        return presses
    if held_by(c, encounter.combatants):
        return [_do(panel, "Keep hold", "hold"), *presses]
    return [_do(panel, "Reverse the hold", "hold")]


def waiting_buttons(panel: Panel, c: Combatant, encounter: Encounter) -> list[Button]:
    if c.delaying:
        return [_do(panel, "Step back in", "resume")]
    if not encounter.is_up(c):
        return []
    defence = [_do(panel, "Total defence", "defend")] * c.can_attack
    return [*defence, _do(panel, "Delay", "delay")]


def hindrance(c: Combatant, encounter: Encounter) -> str | None:
    if can_only_move(c, encounter):
        return "🚫 **Only a move action:** nauseated"
    for causes, words in (
        (against_acting, "🚫 **Can't act:**"),
        (against_attacking, "🚫 **Can't attack:**"),
        (against_full_attack, "⚠️ **No full attack:**"),
    ):
        if found := causes(c, encounter):
            return f"{words} {escape(listed(found, 4))}"
    if c.effects and encounter.rules.edition == "pf1" and held_by(c, encounter.combatants):
        return "🤼 **Has a hold:** keep it each round, or let go"
    return None
