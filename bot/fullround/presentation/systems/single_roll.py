"""The source's tracking aids: a foe's bands, and a weapon's glancing damage."""

from fullround.presentation.secrecy import Viewer
from fullround.presentation.systems.presenter import Presenter
from fullround_rules.engine.rulebook import Rulebook
from fullround_rules.engine.stats.defence import current_ac
from fullround_rules.model.creatures.attack import Routine
from fullround_rules.model.state import Combatant
from fullround_rules.systems.single_roll import bands, glancing_damage


class SingleRollPresenter(Presenter):
    def defence_lines(self, combatant: Combatant, viewer: Viewer, book: Rulebook) -> list[str]:
        """No total is sure to hit a rolled defence, or a guard that stands."""
        if not (viewer.gm and combatant.foe) or book.rules.on("a20") or combatant.guarded:
            return []
        miss, *hits = bands(book.target_number(combatant, current_ac(book, combatant)))
        glances = f"Glances from {miss + 1}" if miss > 0 else "Glances on any miss"
        return [f"{glances} · hits from {' / '.join(map(str, hits))}".replace("-", "−")]

    def routine_note(self, routine: Routine) -> str:
        glance = glancing_damage(routine[0])
        return "" if glance is None else f"glancing {glance}"
