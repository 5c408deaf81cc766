"""Replies in a terminal: panels for people, and JSON for scripts."""

import json
import re
import tempfile
from pathlib import Path

from rich.console import Console
from rich.markdown import Markdown
from rich.panel import Panel
from rich.text import Text

from fullround.cogs.spells.cards import uses_by_name
from fullround.presentation.reply import Card, Reply
from fullround_rules.engine.checks.saves import save_terms
from fullround_rules.engine.maneuvers.attempt import maneuver_terms
from fullround_rules.engine.rulebook import Rulebook
from fullround_rules.engine.stats.defence import current_ac, current_cmd
from fullround_rules.engine.stats.scores import score_of
from fullround_rules.engine.stats.situation import situation_of
from fullround_rules.model.creatures.printed_abilities import SAVES
from fullround_rules.model.events import total_of
from fullround_rules.model.modifier import SCORES
from fullround_rules.model.state import Combatant, Encounter
from fullround_rules.systems import rulebook

_WIDTH = 84
_COLOURS = {
    "hit": "yellow",
    "critical": "red",
    "heal": "green",
    "turn": "blue",
    "story": "magenta",
    "gm": "cyan",
    "warning": "bright_red",
}


class Output:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._console = Console(highlight=False)
        self._folder: Path | None = None
        self.users: dict[int, str] = {}

    def say(self, text: str, style: str = "bold") -> None:
        if not self._as_json:
            self._console.print(Text(text, style))

    def show(self, reply: Reply, encounter: Encounter) -> None:
        if self._as_json:
            line = {
                "ok": reply.ok,
                "public": "\n\n".join(map(self._text, reply.public)),
                "private": "\n\n".join(map(self._text, reply.private)),
                "data": reply.data,
                "table": table_json(encounter),
                "files": [
                    str(p) for card in (*reply.public, *reply.private) for p in self._save(card)
                ],
            }
            print(json.dumps(line), flush=True)
            return
        for title, cards in (("only you", reply.private), (None, reply.public)):
            for card in cards:
                text = "\n".join([self._text(card), *(f"`{path}`" for path in self._save(card))])
                body = Markdown(text.replace("### ", "#### ").replace("\n", "  \n"))
                style = _COLOURS.get(card.tone, "bright_black")
                width = min(_WIDTH, self._console.width)
                self._console.print(
                    Panel(body, title=title, title_align="right", border_style=style, width=width)
                )

    def _text(self, card: Card) -> str:
        pings = " ".join(f"<@{user}>" for user in card.pings)
        text = "\n".join(filter(None, (card.text, pings, card.footer)))
        return re.sub(r"<@([0-9]+)>", lambda m: f"@{self.users.get(int(m[1]), 'someone')}", text)

    def _save(self, card: Card) -> list[Path]:
        """Attachments go to a temporary folder, never over the user's own files."""
        paths = []
        for file in card.files:
            self._folder = self._folder or Path(tempfile.mkdtemp(prefix="fullround-"))
            path = self._folder / file.name
            if path.exists():
                path = Path(tempfile.mkdtemp(dir=self._folder)) / file.name
            path.write_bytes(file.content)
            paths.append(path)
        return paths


def table_json(encounter: Encounter) -> dict[str, object]:
    acting = encounter.acting
    return {
        "round": encounter.round,
        "turn": acting[0].name if acting else None,
        "combatants": [
            _combatant_json(combatant, rulebook(encounter.rules))
            for combatant in encounter.combatants
        ],
    }


def _combatant_json(c: Combatant, book: Rulebook) -> dict[str, object]:
    # A wound's own penalties are named after it, and are listed with the wounds instead.
    of_wounds = {f"{wound.severity} {wound.part}" for wound in c.wounds}
    shown = (effect for effect in c.all_effects if not effect.ability.lasting.hidden)
    own = situation_of(c, book.edition)
    scores = {name: score_of(c, name, book.edition).value for name in SCORES}
    return {
        "name": c.name,
        "hp": c.hp,
        "max_hp": c.max_hp,
        "threshold": c.threshold,
        "state": c.state,
        "wounds": [{"part": wound.part, "severity": wound.severity} for wound in c.wounds],
        "effects": list(dict.fromkeys(e.name for e in shown if e.name not in of_wounds)),
        "uses": uses_by_name(c),
        "ac": current_ac(book, c),
        "touch": current_ac(book, c, "touch"),
        "flat_footed": current_ac(book, c, unready=True),
        "cmb": total_of(maneuver_terms(own)),
        "cmd": current_cmd(own),
        "saves": {save: total_of(save_terms(own, save)) for save in SAVES},
        "scores": {name: value for name, value in scores.items() if value is not None},
    }
