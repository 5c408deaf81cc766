"""A whole fight, told: the card that ends it, and every round as a Markdown file."""

from collections.abc import Mapping, Sequence

from fullround.cogs.stories.narration.acts import acts_of
from fullround.cogs.stories.narration.chart import chart_file, traces
from fullround.cogs.stories.narration.clauses import Clause
from fullround.cogs.stories.narration.honours import honours
from fullround.cogs.stories.narration.mentions import Mentions
from fullround.cogs.stories.narration.recap import phrasebook_for, recaps_of, text_of
from fullround.cogs.stories.narration.rounds import Round
from fullround.cogs.stories.narration.saga import saga_of
from fullround.cogs.stories.narration.stakes import side
from fullround.cogs.stories.narration.wording import Teller
from fullround.presentation.reply import MAX_CARD, Card, File
from fullround.presentation.secrecy import Viewer, health_word
from fullround.presentation.text import escape, one_page, shortened
from fullround.recap_records import Recap, StoryMemory

_MOST_NAMES = 8
_MOST_TITLE = 120
_ROOM_FOR_HONOURS = 1_000


def fought(rounds: Sequence[Round]) -> Sequence[Round]:
    """A fight that is ended at the top of a round did not last that round."""
    last = rounds[-1] if rounds else None
    if last and last.last and last.number > 1:
        idle = not any(act.actor or act.fallen or act.kind == "joins" for act in acts_of(last))
        return rounds[:-1] if idle else rounds
    return rounds


class Chronicle:
    def __init__(
        self, rounds: Sequence[Round], stored: Mapping[int, Recap], voice: str, fight: int
    ) -> None:
        self.rounds, self.fight = fought(rounds), fight
        self.recaps = recaps_of(self.rounds, stored, voice, fight, StoryMemory())
        first, memory = self.rounds[0], self.recaps[-1].memory
        book = phrasebook_for(first, voice, fight, memory)
        teller = Teller(first, book, memory.sentences, _MOST_NAMES)
        met = tuple(standing.who for standing in first.foes(first.opening))
        # With those who came in that round, or the title would have "one of the orcs".
        foes = Mentions(first, _MOST_NAMES).with_their_mobs(met, 1)
        title = teller.title(Clause("title_saga", targets=foes, variants=("nobody",) * (not foes)))
        self.title = shortened(title, _MOST_TITLE)
        acts = [acts_of(told) for told in self.rounds]
        self.story = saga_of(self.rounds, acts, teller, ended=rounds[-1].last)
        self.honours = list(honours(acts))

    def markdown(self) -> File:
        parts = [f"# {self.title}", self.story]
        for recap, told in zip(self.recaps, self.rounds, strict=True):
            parts += [
                f"## Round {told.number} · {recap.title}",
                text_of(recap.passages, told.words),
            ]
        if self.honours:
            parts += ["## Honours", "\n".join(f"- {honour}" for honour in self.honours)]
        rows = [
            f"| {escape(s.who.name)} | {'Foe' if foe else 'Party'} | {health_word(s.vitals)} |"
            for foe in (False, True)
            for s in side(self.rounds[-1].closing, foe)
        ]
        if rows:
            parts += [
                "## Who fought",
                "\n".join(["| Name | Side | Left |", "|---|---|---|", *rows]),
            ]
        return File(f"fight-{self.fight}.md", ("\n\n".join(parts) + "\n").encode())

    def card(self, viewer: Viewer, recovery: Sequence[str] = ()) -> Card:
        """It draws a chart, so run it in a worker."""
        story = shortened(self.story, MAX_CARD - _ROOM_FOR_HONOURS)
        lines = [f"📜 **The story of the fight · {self.title}**", story]
        if self.honours:
            lines += ["", *self.honours]
        if recovery:
            lines += ["", *recovery]
        rows = traces(self.rounds, viewer)
        chart = (chart_file(rows, self.rounds[-1].number),) if rows else ()
        return Card(one_page(lines), "story", files=(*chart, self.markdown()))
