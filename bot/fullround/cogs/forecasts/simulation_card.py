"""The card for /simulate."""

from dataclasses import dataclass
from math import ceil

from fullround.cogs.forecasts.percentages import percent, points
from fullround.cogs.house_rules.cards import preset_button
from fullround.presentation.reply import Button, Card, File
from fullround.presentation.text import bold, code, counted, escape, listed, one_page, shortened
from fullround_rules.analysis.comparison import departures
from fullround_rules.analysis.odds import chance_margin
from fullround_rules.analysis.simulation import MAX_ROUNDS, Goal, Results
from fullround_rules.model.state import Combatant, Encounter

HERE, BALANCED, PLAIN = "These rules", "Balanced", "Plain d20"
_BESIDE = {BALANCED: "Balanced", PLAIN: "plain"}
_MOST_LISTED = 12

_MOST_WITH_UNUSED = 8
_MOST_UNUSED = 32
"""Names, shared among the lines."""

_TACTICS = (
    "Tactics: lasting buffs before the fight, and quick ones such as rage and smite in it; a cure "
    "below a quarter of HP; else the attack, spell, hex or item that should do most. The party "
    "gangs up on the weakest foe, and each foe picks someone at random."
)
_LEFT_OUT = (
    "Left out: movement, flanking, manoeuvres, summoning, retreat, and Power Attack unless it is a "
    "stance."
)


@dataclass(frozen=True)
class Simulated:
    encounter: Encounter
    goal: Goal
    results: dict[str, Results]
    """By the name of the rules, the channel's first. `HERE` is for a third game."""
    left_out: dict[int, tuple[str, ...]]
    """By combatant id: the abilities for which its tactics have no use."""

    @property
    def party(self) -> list[int]:
        return [c.id for c in self.encounter.combatants if not c.foe and c.life != "dead"]

    def most_at_risk(self, most: int) -> list[Combatant]:
        """The party in its own order, or if it is too large, those who drop most often."""
        party = [c for c in self.encounter.combatants if c.id in self.party]
        first = next(iter(self.results.values()))
        chosen = sorted(party, key=lambda c: -first.dropped[c.id])[:most]
        return [c for c in party if c in chosen]


def _verdict(simulated: Simulated) -> tuple[list[str], tuple[Button, ...]]:
    """What departs from the book's fight, and what would help."""
    (name, here), party = next(iter(simulated.results.items())), simulated.party
    plain = simulated.results[PLAIN]
    # A fight that the book's rules lose too departs from nothing, and is still no fair fight.
    is_lost = all(4 * each.victories < each.fights for each in (here, plain))
    lost = ["☠️ **The party seldom wins this fight.**"] * is_lost
    if name == PLAIN:
        return lost, ()
    found = departures(here, plain, party)
    words = [word for word, holds in vars(found).items() if holds]
    if not words and lost:
        return [f"{lost[0]} Nor would it under plain d20."], ()
    if not words:
        return ["✅ Not far shorter or deadlier than the book intends."], ()
    lines = [*lost, f"⚠️ **Far {listed(words)} than the book intends.**"]
    balanced = vars(departures(simulated.results[BALANCED], plain, party))
    helps = not all(balanced[word] for word in words) or (
        found.shorter and simulated.results[BALANCED].mean_rounds > 1.1 * here.mean_rounds
    )
    lines += ["**Balanced** comes closer."] * helps
    foes = [c for c in simulated.encounter.combatants if c.foe and not c.down]
    if balanced["shorter"] and len(foes) == 1:
        hp = foes[0].sheet.hp * 3 // 2
        tougher = f"/encounter edit target:{foes[0].name} field:base_hp value:{hp}"
        lines.append(
            "Everyone wears down a lone foe's guard at once. Give it allies, or half as many hit "
            f"points again{'' if name == BALANCED else ' under Balanced'}: {code(tougher)}"
        )
    elif not helps and simulated.encounter.rules.on("threshold"):
        lines.append("To play it without guards: `/rules set preset:single-roll`")
    return lines, (preset_button("balanced", "Switch to {}"),) if helps else ()


def _unused(simulated: Simulated) -> list[str]:
    """A line for each sheet, so that three trolls take one."""
    found: dict[tuple[str, tuple[str, ...]], str] = {}
    for c in simulated.encounter.combatants:
        if names := simulated.left_out.get(c.id):
            key = c.sheet.name, names
            found[key] = c.sheet.name if key in found else c.name
    most = _MOST_UNUSED // max(1, min(len(found), _MOST_WITH_UNUSED))
    lines = [
        f"› {escape(who)}: {listed([escape(shortened(n, 30)) for n in names], most)}"
        for (_, names), who in found.items()
    ]
    if rest := len(lines[_MOST_WITH_UNUSED:]):
        lines[_MOST_WITH_UNUSED:] = [f"› …and those of {counted(rest, 'other')}"]
    return ["", "**Not played**", *lines] if lines else []


def _victory(results: Results) -> str:
    return f"{percent(results.victories / results.fights)} ±{ceil(100 * results.margin)}"


def _margins(simulated: Simulated) -> str:
    own, *others = simulated.results.items()
    fewest = min(results.fights for results in simulated.results.values())
    counts = [
        f"{name} took {counted(results.fights, 'fight')}. "
        for name, results in others
        if results.fights != own[1].fights
    ]
    return (
        f"{''.join(counts)}Victory is within its margin 19 times in 20, and the other chances "
        f"within {points(chance_margin(fewest))}."
    )


def simulation_card(simulated: Simulated, chart: bytes) -> Card:
    encounter, columns = simulated.encounter, list(simulated.results.values())
    fights = columns[0].fights

    own, *others = simulated.results

    def beside(values: list[str]) -> str:
        return " · ".join(f"{_BESIDE[n]} {v}" for n, v in zip(others, values[1:], strict=True))

    def row(label: str, values: list[str]) -> str:
        return f"{label} **{values[0]}** · {beside(values)}"

    up = [c for c in encounter.combatants if not c.down]
    foes = sum(c.foe for c in up)
    start = f", from round {encounter.round}" if encounter.round else ""
    rules = own if own == BALANCED else own.lower()
    verdict, buttons = _verdict(simulated)
    lines = [
        f"🔮 **{fights:,} {'fight' if fights == 1 else 'fights'}** of {len(up) - foes} against "
        f"{foes}{start}, under {rules}",
        *verdict,
        "",
        row("Victory", [_victory(r) for r in columns]),
        row("Rounds", [f"{r.mean_rounds:.1f}" for r in columns]),
        row("Deaths", [f"{r.deaths(simulated.party):.2f}" for r in columns]),
        row("Dice a round", [f"{r.dice_per_round:,.0f}" for r in columns]),
    ]
    if any(results.undecided for results in columns):
        lines.append(row("Undecided", [percent(r.undecided / r.fights) for r in columns]))
        lines.append(f"A fight is called off after {MAX_ROUNDS} rounds, or sooner if it is huge.")
    lines.append("")
    party = simulated.most_at_risk(_MOST_LISTED)
    for member in party:
        fates = [
            (percent(r.dropped[member.id] / r.fights), percent(r.died[member.id] / r.fights))
            for r in columns
        ]
        drops, dies = fates[0]
        lines.append(f"{bold(member.name)} drops **{drops}**, dies **{dies}**")
        lines.append(f"› {beside([', '.join(fate) for fate in fates])}")
    if rest := len(simulated.most_at_risk(len(encounter.combatants))) - len(party):
        lines.append(f"…and {counted(rest, 'other')}, at less risk.")
    if unarmed := [escape(c.name) for c in up if not c.sheet.routines]:
        lines.append(f"⚠️ No attack is saved for {listed(unarmed, 4)}.")
    if not all(map(simulated.goal.is_met, columns)):
        asked = simulated.goal.fights
        goal = f"{asked:,}" if asked else "a tight answer"
        lines.append(f"⚠️ These fights are long, so I stopped short of {goal}.")
    lines += _unused(simulated)
    margin = _margins(simulated)
    picture = File("simulation.png", chart, "Victory, who drops, and the length of the fight.")
    return Card(
        one_page(lines), "gm", f"{margin} {_TACTICS} {_LEFT_OUT}", buttons, files=(picture,)
    )
