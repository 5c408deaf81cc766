"""What a keepsake says. It is made from the facts alone, so it holds nothing hidden."""

from collections.abc import Callable, Sequence

from fullround.cogs.stories.facts.model import Deed, Fight, Person
from fullround.cogs.stories.keepsake.awards import Award, awards
from fullround.cogs.stories.planning.model import Beat
from fullround.cogs.stories.planning.standing import is_beaten, side, standing
from fullround.cogs.stories.planning.weights import weight_of
from fullround.cogs.stories.wording.grammar import in_words, plural
from fullround.cogs.stories.wording.names import any_of_its_kind, common_noun, full_name
from fullround.cogs.stories.wording.phrasebook import Phrasebook
from fullround.cogs.stories.wording.table_words import quotable, scene_words, text_of
from fullround.cogs.stories.wording.telling import Teller
from fullround.presentation.text import escape, listed, shortened, unescaped
from fullround_rules.records import changed, record

MOST_HEROES = 12
_MOST_MOMENTS = 3
_LEAST_WEIGHT = 3
_MOST_TEXT = 220
_MOST_ALT = 1_024


@record
class Keepsake:
    """In plain text."""

    title: str
    verdict: str
    against: str
    heroes: tuple[tuple[str, Award], ...]
    others: str
    moments: tuple[tuple[int, str], ...]
    """Each with its round."""
    fallen: tuple[str, ...]
    sombre: bool

    @property
    def alt(self) -> str:
        heroes = [f"{name}, {award.title}: {award.reason}." for name, award in self.heroes]
        moments = [f"Round {number}: {text}" for number, text in self.moments]
        head = (
            ". ".join(filter(None, (f"Keepsake: {self.title}", self.verdict, self.against))) + "."
        )
        fallen = [f"{line}." for line in self.fallen]
        return shortened(" ".join((head, *heroes, *fallen, *moments)), _MOST_ALT)


def keepsake_of(fight: Fight, title: str, voice: str) -> Keepsake:
    heroes = [
        (who.name, changed(award, reason=unescaped(award.reason)))
        for who, award in awards(fight).items()
    ]
    # The fallen are often taken off the board before the fight is ended.
    ends = {o.target: o.after for deed in fight.deeds for o in deed.outcomes}
    ends |= {each.who: each.health for each in fight.rounds[-1].closing}
    fallen = [who for who in fight.cast if who in ends and not ends[who].up]
    dead = [escape(who.name) for who in fallen if who.player and ends[who].state == "dead"]
    down = [escape(who.name) for who in fallen if who.player and ends[who].state != "dead"]
    lost = is_beaten(fight, False)
    verdict = "Defeat" if lost else "Victory" if is_beaten(fight, True) else "Undecided"
    rounds = fight.rounds[-1].number
    place = fight.rounds[0].words.get("scene")
    where = scene_words(place.text).get("place", "") if place else ""
    foes = _counted(side(fight, True), any_of_its_kind)
    beaten = [who for who in fallen if who.foe]

    def named(who: Person) -> str:
        return any_of_its_kind(who) if fight.kin(who)[1:] else full_name(who)

    fates = (("Slain", dead), ("Struck down", down), ("Vanquished", _counted(beaten, named)))
    return Keepsake(
        unescaped(title),
        f"{verdict} after {in_words(rounds)} round{'s' * (rounds > 1)}",
        unescaped(f"Facing {listed(foes, 4)} {where}".strip()) if foes else "",
        tuple(heroes[:MOST_HEROES]),
        f"and {in_words(len(heroes) - MOST_HEROES)} more" if heroes[MOST_HEROES:] else "",
        tuple((deed.round, _told(fight, deed, voice)) for deed in _best(fight)),
        tuple(unescaped(f"{fate}: {listed(names, 6)}") for fate, names in fates if names),
        lost or bool(dead) or (bool(down) and bool(standing(fight, True))),
    )


def _counted(foes: Sequence[Person], name: Callable[[Person], str]) -> list[str]:
    """`Gorza`, `six goblins`."""
    kinds: dict[str, list[Person]] = {}
    for who in foes:
        kinds.setdefault(who.kind, []).append(who)
    return [
        f"{in_words(len(rest) + 1)} {plural(common_noun(first) or escape(first.kind))}"
        if rest
        else name(first)
        for first, *rest in sorted(kinds.values(), key=len)
    ]


def _best(fight: Fight) -> list[Deed]:
    """The weightiest deeds, shared among their doers, with the party's own counting for more."""
    left = [d for d in fight.deeds if d.actor and d.outcomes and weight_of(d) >= _LEAST_WEIGHT]
    left = [deed for deed in left if not deed.futile]
    chosen: list[Deed] = []

    def claim(deed: Deed) -> tuple[int, int]:
        assert deed.actor
        repeats = sum(bool(d.actor and d.actor.kind == deed.actor.kind) for d in chosen)
        repeats += sum(d.targets[0].kind == deed.targets[0].kind for d in chosen)
        great = any(o.fell and o.target.foe and not fight.kin(o.target)[1:] for o in deed.outcomes)
        flair = 8 * deed.actor.player + 8 * great + 4 * bool(deed.said)
        return weight_of(deed) + flair - 5 * repeats, deed.at

    while left and len(chosen) < _MOST_MOMENTS:
        chosen.append(max(left, key=claim))
        left.remove(chosen[-1])
    return sorted(chosen, key=lambda deed: deed.at)


def _told(fight: Fight, deed: Deed, voice: str) -> str:
    until = fight.until(deed.round)
    teller = Teller(until, Phrasebook(voice, f"keepsake {deed.at}"), whole=False)
    words = quotable(until.rounds[-1].words)
    return unescaped(text_of(teller.passages((Beat((deed,)),)), words, _MOST_TEXT))
