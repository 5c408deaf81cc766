"""How long and how deadly each preset's fights are, with creatures from a file of stat blocks.

python -m benchmarks.balance FILE

FILE has one JSON object on each line, with a Pathfinder stat block as its `text`. A party is
four of its single-class characters of one level, and meets one foe, or four alike, in an encounter
of one level higher. Everyone follows /simulate's tactics. Deaths are the party's, in one fight.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.options import parser_for
from fullround.cogs.forecasts.jobs import seeded_die
from fullround.cogs.house_rules.cards import PRESET_NAMES
from fullround_rules.analysis.simulation import Results, simulate
from fullround_rules.engine.encounter.roster import fresh
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import Encounter
from fullround_rules.readers.statblock import read_statblocks
from fullround_rules.records import changed
from fullround_rules.systems import rulebook
from fullround_rules.systems.presets import PRESETS, Preset, with_preset

ROLES = (("fighter", "barbarian"), ("ranger", "paladin"), ("rogue", "monk"), ("cleric", "druid"))
CHALLENGES = {1: ("2", "1/3"), 5: ("6", "2"), 10: ("11", "7"), 15: ("16", "12")}
"""By level: the CR of one foe, and of each of four. Both make an encounter of level + 1."""
PARTY = range(1, len(ROLES) + 1)
BOSS_HP = 1.5

Roster = tuple[list[Sheet], list[Sheet]]


@dataclass(frozen=True)
class Creature:
    sheet: Sheet
    challenge: str
    role: str | None
    """Its class, if it is a character with only one."""


def creatures_in(path: Path) -> Iterator[Creature]:
    """Those that weapons can fight, and that fight with weapons."""
    for line in filter(str.strip, path.read_text("utf-8").splitlines()):
        text = json.loads(line)["text"]
        challenge = re.search(r"\bCR ([0-9/]+)", text)
        if not challenge:
            continue
        try:
            sheet = read_statblocks(text)[0].sheet
        except Refusal:
            continue
        armed = sheet.routines and any(a.bonuses and a.hp_damage for a in sheet.routines[0])
        if armed and not sheet.regeneration and {"swarm", "incorporeal"}.isdisjoint(sheet.subtypes):
            role = re.search(rf" ([a-z]+) {sheet.hit_dice}$", text.partition("Init")[0], re.M)
            person = role and sheet.creature_type == "humanoid"
            yield Creature(sheet, challenge[1], role[1] if role and person else None)


def rosters(creatures: list[Creature], level: int, foes: int, count: int) -> list[Roster]:
    peers = [c for c in creatures if c.sheet.hit_dice == level]
    roles = [[c.sheet for c in peers if c.role in role] for role in ROLES]
    challenge = CHALLENGES[level][foes > 1]
    monsters = [c.sheet for c in creatures if c.challenge == challenge and not c.role]
    if not (all(roles) and monsters):
        raise SystemExit(f"The file lacks a party of level {level}, or a foe of CR {challenge}.")
    random = Random(level * foes)
    random.shuffle(monsters)
    return [
        ([random.choice(role) for role in roles], [monsters[n % len(monsters)]] * foes)
        for n in range(count)
    ]


def played(every: list[Roster], preset: Preset, fights: int) -> Results:
    rules, results = with_preset(Rules(), preset), Results()
    for seed, (party, foes) in enumerate(every):
        combatants = tuple(
            changed(fresh(rulebook(rules), sheet, number), foe=number not in PARTY)
            for number, sheet in enumerate([*party, *foes], 1)
        )
        results.add(simulate(Encounter(rules, combatants), seeded_die(seed), fights))
    return results


def change(results: Results, plain: Results) -> float:
    return results.mean_rounds / plain.mean_rounds - 1


def signed(share: float) -> str:
    return f"{share:+.0%}".replace("-", "−")


def report(creatures: list[Creature], count: int, fights: int) -> Iterator[str]:
    found: dict[tuple[int, int, Preset], Results] = {}
    bosses: dict[int, Results] = {}
    for level in CHALLENGES:
        for foes in (1, 4):
            every = rosters(creatures, level, foes, count)
            found |= {(level, foes, p): played(every, p, fights) for p in PRESETS}
            if foes == 1:
                tough = [(us, [changed(it, hp=int(it.hp * BOSS_HP))]) for us, (it,) in every]
                bosses[level] = played(tough, "balanced", fights)

    yield f"Each cell is {count} rosters, played {fights} times each.\n"
    yield (
        "| Level | Preset | Rounds, one foe | Rounds, four foes "
        "| Deaths, one foe | Deaths, four foes | Full attacks that glance |"
    )
    yield "|---|---|---|---|---|---|---|"
    for level in CHALLENGES:
        for preset in PRESETS:
            pair = [found[level, foes, preset] for foes in (1, 4)]
            rounds = [
                f"{r.mean_rounds:.1f}"
                + f" ({signed(change(r, found[level, foes, 'plain']))})" * (preset != "plain")
                for foes, r in zip((1, 4), pair, strict=True)
            ]
            deaths = [f"{r.deaths(PARTY):.2f}" for r in pair]
            glances = sum(r.glances for r in pair) / sum(r.full_attacks for r in pair)
            cells = [str(level), PRESET_NAMES[preset], *rounds, *deaths, f"{glances:.1%}"]
            yield f"| {' | '.join(cells)} |"

    yield "\nAveraged over the levels and both numbers of foes, beside plain d20:\n"
    kinds = [(level, foes) for level in CHALLENGES for foes in (1, 4)]
    usual = sum(found[*kind, "plain"].deaths(PARTY) for kind in kinds)
    for preset in PRESETS[1:]:
        length = mean(change(found[*kind, preset], found[*kind, "plain"]) for kind in kinds)
        times = sum(found[*kind, preset].deaths(PARTY) for kind in kinds) / usual
        yield f"- {PRESET_NAMES[preset]}: length {signed(length)}, {times:.2f} times the deaths."
    lengths = ", ".join(signed(change(r, found[level, 1, "plain"])) for level, r in bosses.items())
    died = mean(r.deaths(PARTY) for r in bosses.values())
    before = mean(found[level, 1, "plain"].deaths(PARTY) for level in bosses)
    yield (
        f"\nUnder Balanced, a lone foe with {BOSS_HP} times its hit points gives lengths of "
        f"{lengths} at the four levels, and {died:.2f} deaths a fight to plain d20's {before:.2f}."
    )


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rosters", type=int, default=20)
    parser.add_argument("--fights", type=int, default=15, help="for each roster and preset")
    options = parser.parse_args()
    print("\n".join(report(list(creatures_in(options.file)), options.rosters, options.fights)))


if __name__ == "__main__":
    main()
