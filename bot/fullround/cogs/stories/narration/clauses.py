"""What a recap is to say, before it is put into words."""

from fullround.cogs.stories.narration.arms import Arm
from fullround_rules.model.events import Who
from fullround_rules.records import record


@record
class Clause:
    kind: str
    """The name of its phrases. `kind/variant` is used instead for the first variant that exists,
    and the target's substance is tried before these."""
    actors: tuple[Who, ...] = ()
    targets: tuple[Who, ...] = ()
    variants: tuple[str, ...] = ()
    arms: tuple[Arm, ...] = ()
    word: str = ""
    nature: str = ""
    count: int = 0
    join: str = ""
    """`and`, `but` or `while` carries on the sentence, and `as` makes what came before a
    subordinate clause. Empty starts a sentence."""
    falls: bool = False
    lead: "Clause | None" = None
    """Words that open its sentence."""
    opens: bool = False
    """It changes the subject, so no pronoun carries into it."""


@record
class Line:
    """A sentence or a few, which are worded together."""

    clauses: tuple[Clause, ...]
    cry: str = ""
    blows: tuple[str, ...] = ()
