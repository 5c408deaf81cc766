"""An honour for every player's character."""

from collections import Counter
from collections.abc import Iterator

from fullround.cogs.stories.facts.model import FUTILE, Fight, Person
from fullround.cogs.stories.planning.honours import Honour, honours
from fullround.cogs.stories.wording.grammar import in_words, times
from fullround.cogs.stories.wording.names import full_name
from fullround_rules.records import record

_HARMLESS = (*FUTILE, "aided", "pressed", "none")


@record
class Award:
    emblem: str
    title: str
    reason: str


def _number_of(count: int, noun: str) -> str:
    return f"{in_words(count)} {noun}{'s' * (count > 1)}"


def _for_honour(honour: Honour) -> Award:
    count = honour.count
    match honour.kind:
        case "guard_breaker":
            return Award("⚒", "Guard-breaker", f"broke {_number_of(count, 'guard')}")
        case "heaviest_blow":
            return Award("✸", "Heaviest blow", f"dealt {count} at a stroke")
        case "last_stand":
            return Award("⚑", "Last stand", "fought on while near collapse")
        case "lifesaver":
            return Award("✚", "Lifesaver", f"saved the fallen {times(count)}")


def _earned(fight: Fight, who: Person, won: list[Honour]) -> Iterator[Award]:
    """Best first. The last is true of anyone."""
    done = [outcome for _, outcome in fight.done_by(who, fight.end)]
    on_foes = [outcome for outcome in done if outcome.target.foe]
    suffered = fight.done_to(who, fight.end)
    felled = list(dict.fromkeys(outcome.target for outcome in on_foes if outcome.fell))
    yield from (_for_honour(each) for each in won if each.kind == "lifesaver")
    if great := [foe for foe in felled if not fight.kin(foe)[1:]]:
        yield Award("⚔", "Champion", f"felled {full_name(great[-1])}")
    yield from (_for_honour(each) for each in won if each.kind != "lifesaver")
    if felled:
        yield Award("⚔", "Vanquisher", f"felled {_number_of(len(felled), 'foe')}")
    hurts = (
        d.actor for d in fight.deeds for o in d.outcomes if o.target.foe and o.result == "hurt"
    )
    if next(hurts, None) == who:
        yield Award("❖", "First strike", "was first to hurt a foe")
    if criticals := sum(outcome.critical > 0 for outcome in on_foes):
        yield Award("✦", "Keen eye", f"struck a critical hit {times(criticals)}")
    if cures := sum(each.result == "healed" and each.target != who for each in done):
        yield Award("✚", "Mender", f"healed a friend {times(cures)}")
    if spells := sum(deed.spell for deed in fight.deeds if deed.actor == who):
        yield Award("✺", "Spellweaver", f"cast {_number_of(spells, 'spell')}")
    if any(outcome.rose for _, outcome in suffered):
        yield Award("☀", "Unbowed", "fell, and rose again")
    attacked = sum(deed.kind == "attack" for deed, _ in suffered)
    if attacked > 1:
        yield Award("♜", "Bulwark", f"faced {in_words(attacked)} attacks")
    if blows := sum(outcome.result in ("hurt", "pressed") for outcome in on_foes):
        yield Award("➹", "Relentless" if blows > 1 else "Bold", f"drove at the foe {times(blows)}")
    if any(each.result == "aided" and each.target != who for each in done):
        yield Award("♥", "True friend", "lent the others strength")
    if on_foes and all(outcome.result in _HARMLESS for _, outcome in suffered):
        yield Award("✧", "Untouched", "came through without a scratch")
    if attacked:
        yield Award("♜", "In harm's way", "drew the foe's attack")
    yield Award("⚜", "Companion", "stood with the party")


def awards(fight: Fight) -> dict[Person, Award]:
    """Each has the best that nobody has yet, or else shares one rather than have the least."""
    given, taken = dict[Person, Award](), Counter[str]()
    won = list(honours(fight))
    earned = {
        who: list(_earned(fight, who, [each for each in won if each.who == who]))
        for who in fight.cast
        if who.player and not who.foe
    }
    for who, (*own, least) in sorted(earned.items(), key=lambda each: len(each[1])):
        given[who] = min(own, key=lambda award: taken[award.title], default=least)
        taken[given[who].title] += 1
    return {who: given[who] for who in earned}
