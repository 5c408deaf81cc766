"""A whole fight, told: the card that ends it, and every round as a Markdown file."""

from collections.abc import Mapping, Sequence

from fullround.cogs.stories.chart import chart_file, traces
from fullround.cogs.stories.facts.model import CallBack
from fullround.cogs.stories.facts.reading import facts_of
from fullround.cogs.stories.facts.rounds import RecordedRound
from fullround.cogs.stories.keepsake.file import keepsake_file
from fullround.cogs.stories.planning.honours import Honour, honours
from fullround.cogs.stories.planning.tale import plan_tale
from fullround.cogs.stories.recap import MOST_TITLE, phrasebook_for, recap_text, recaps_of
from fullround.cogs.stories.wording.grammar import in_words, times
from fullround.cogs.stories.wording.names import full_name
from fullround.cogs.stories.wording.table_words import quotable, text_of
from fullround.cogs.stories.wording.telling import Teller
from fullround.presentation.reply import MAX_CARD, Card, File
from fullround.presentation.secrecy import HEALTH_WORDS, Viewer
from fullround.presentation.text import bold, escape, one_page, shortened
from fullround.recap_records import Recap

_ROOM_FOR_HONOURS = 1_000
_WHERE_THE_CHART_IS = "/recap chronicle:true shows the chart"


def _honour_line(honour: Honour) -> str:
    who, count = bold(honour.who.name), honour.count
    match honour.kind:
        case "guard_breaker":
            return f"🛡️ Guard-breaker: {who} broke {in_words(count)} guard{'s' * (count > 1)}"
        case "heaviest_blow":
            whom = f" to {full_name(honour.whom)}" if honour.whom else ""
            return f"💥 Heaviest blow: {who} dealt {count}{whom}"
        case "last_stand":
            length = "a round" if count == 1 else f"{in_words(count)} rounds"
            return f"🔥 Last stand: {who} fought on for {length} while near collapse"
        case "lifesaver":
            return f"✨ Lifesaver: {who} saved the fallen {times(count)}"


class Chronicle:
    def __init__(
        self,
        recorded: Sequence[RecordedRound],
        stored: Mapping[int, Recap],
        voice: str,
        number: int,
        call_back: CallBack | None = None,
    ) -> None:
        self.facts, self.voice, self.number = facts_of(recorded), voice, number
        self.recorded = recorded[: len(self.facts.rounds)]
        self.recaps = recaps_of(self.facts, stored, voice, number)
        self.plan = plan_tale(self.facts, call_back)
        book = phrasebook_for(self.facts, voice, number, self.recaps[-1].memory)
        teller = Teller(self.facts, book, whole=True)
        words = {
            f"{each.number} {key}": text
            for each in self.facts.rounds
            for key, text in quotable(each.words).items()
        }
        self.paragraphs = [
            text_of(teller.passages(each), words, MAX_CARD) for each in self.plan.paragraphs
        ]
        self.story = "\n\n".join(self.paragraphs)
        self.title = shortened(teller.title(self.plan), MOST_TITLE)
        self.honours = [_honour_line(honour) for honour in honours(self.facts)]

    def markdown(self) -> File:
        parts = [f"# {self.title}", self.story]
        for recap, facts in zip(self.recaps, self.facts.rounds, strict=True):
            parts += [f"## Round {facts.number} · {recap.title}", recap_text(recap, facts)]
        if self.honours:
            parts += ["## Honours", "\n".join(f"- {honour}" for honour in self.honours)]
        rows = ["| Name | Side | Left |", "|---|---|---|"]
        for each in sorted(self.facts.rounds[-1].closing, key=lambda each: each.who.foe):
            health, side = each.health, "Foe" if each.who.foe else "Party"
            left = HEALTH_WORDS[health.body] if health.state == "standing" else health.state
            rows.append(f"| {escape(each.who.name)} | {side} | {left} |")
        parts += ["## Who fought", "\n".join(rows)]
        return File(f"fight-{self.number}.md", ("\n\n".join(parts) + "\n").encode())

    def _abridged(self) -> str:
        """A story too long for its card loses its middle, and keeps its ending."""
        room, parts = MAX_CARD - _ROOM_FOR_HONOURS, list(self.paragraphs)
        while len(parts) > 2 and len("\n\n".join(parts)) > room - 40:
            del parts[1]
        if len(parts) < len(self.paragraphs):
            parts.insert(1, "*The file has what came between.*")
        return shortened("\n\n".join(parts), room)

    def card(self, viewer: Viewer, recovery: Sequence[str] | None = None) -> Card:
        """With `recovery` it is the fight's ending. It draws, so run it in a worker."""
        lines = [f"📜 **The story of the fight · {self.title}**", self._abridged()]
        if self.honours:
            lines += ["", *self.honours]
        if recovery:
            lines += ["", *recovery]
        rows = traces(self.recorded, viewer)
        chart = (chart_file(rows, self.recorded[-1].number),) if rows else ()
        files = (*chart, self.markdown())
        if recovery is None:
            return Card(one_page(lines), "story", files=files)
        keepsake = keepsake_file(self.facts, self.title, self.voice)
        return Card(one_page(lines), "story", _WHERE_THE_CHART_IS, files=(keepsake, *files))
