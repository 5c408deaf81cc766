"""The card for /odds."""

from dataclasses import dataclass
from itertools import groupby

from fullround.cogs.forecasts.percentages import percent, points
from fullround.presentation.reply import Card, File
from fullround.presentation.secrecy import SECRETS, Viewer
from fullround.presentation.text import counted, escape, listed, one_page, shortened
from fullround_rules.analysis.forecast import Curves, Figures, Trade
from fullround_rules.analysis.odds import Odds
from fullround_rules.engine.attack.orders import AttackOrder
from fullround_rules.model.events import Who
from fullround_rules.model.state import Combatant

_WORTH_SHOWING = 0.0005


@dataclass(frozen=True)
class Question:
    attacker: Combatant
    targets: tuple[Combatant, ...]
    order: AttackOrder
    notes: tuple[str, ...] = ()


def may_see_figures(viewer: Viewer, targets: tuple[Combatant, ...]) -> bool:
    """Any one figure depends on AC, DR, the threshold and hit points alike."""
    return all(
        viewer.knows(Who.of(target), secret)
        for target in targets
        for secret in SECRETS
        if secret != "threshold" or viewer.encounter.rules.on("threshold")
    )


def trade_name(trade: Trade) -> str:
    return f"{'With' if trade.on else 'Without'} {str(trade.feat).title()}"


def odds_card(
    viewer: Viewer, question: Question, curves: Curves, figures: Figures | None, chart: bytes
) -> Card:
    """`figures` is None when the viewer may not see them."""
    lines = [_heading(viewer, question)]
    if figures:
        lines += _figures(question, figures.odds)
        if figures.traded and curves.trade:
            lines += ["", f"**{trade_name(curves.trade)}**"]
            lines += _figures(question, figures.traded, figures.odds)
    else:
        once = " once its guard is broken" if curves.guard_broken else ""
        lines += [
            f"The target's numbers are hidden. This is your mean damage at each AC{once}, before "
            "any DR or resistance.",
            *_table(curves),
        ]
    if curves.trade and curves.here.exact and curves.trade.curve.exact:
        lines += (
            ["", _verdict(curves, curves.trade)] if figures else [_verdict(curves, curves.trade)]
        )
    lines += [f"⚠️ {escape(note)}" for note in question.notes]
    picture = File("odds.png", chart, _alt(curves))
    return Card(one_page(lines), footer=_footer(curves, figures), files=(picture,))


def _heading(viewer: Viewer, question: Question) -> str:
    order = question.order
    targets = listed([f"**{viewer.name(Who.of(target))}**" for target in question.targets], 4)
    weapons = listed(list(dict.fromkeys(attack.name for attack in order.routine)), 4)
    how = shortened(", ".join([weapons, "full attack", *map(str, order.using)]), 300)
    return f"🎯 **{viewer.name(Who.of(question.attacker))}** ⚔ {targets} · {escape(how)}"


def _figures(question: Question, odds: Odds, compared: Odds | None = None) -> list[str]:
    real = [target for target in question.targets if target.id > 0]
    guarded, several = any(target.guarded for target in real), len(real) > 1
    margin = "" if odds.exact else f" ± {odds.mean_margin:.1f}"
    gain = ""
    if compared:
        gain = f" ({round(odds.mean, 1) - round(compared.mean, 1):+,.1f})".replace("-", "−")
    outcome = [f"**{odds.mean:,.1f}**{margin} damage on average{gain}"]
    if guarded:
        outcome.append(
            f"**{percent(odds.guard_broken)}** to break {'a' if several else 'the'} guard"
        )
    if real:
        verb = "kill" if all(target.down for target in real) else "drop"
        outcome.append(f"**{percent(odds.dropped)}** to {verb} {'a' if several else 'the'} target")
    blows = [
        ("Miss or absorbed" if guarded else "Miss", odds.miss),
        ("glance", odds.glance),
        *((counted(hits, "hit"), chance) for hits, chance in odds.hits.items() if hits),
        ("a critical", odds.critical),
    ]
    # A no-break space keeps each chance beside its name on a narrow screen.
    shown = [
        f"{name} {percent(chance)}".replace(" ", "\u00a0")
        for index, (name, chance) in enumerate(blows)
        if index == 0 or chance >= _WORTH_SHOWING
    ]
    rolled = any(attack.bonuses for attack in question.order.routine)
    return [" · ".join(outcome), *([" · ".join(shown)] if rolled else [])]


def _table(curves: Curves) -> list[str]:
    columns = {"Here": curves.here}
    if trade := curves.trade:
        initials = "".join(word[0] for word in trade.feat.name.upper().split())
        columns[f"{'With' if trade.on else 'No'} {initials}"] = trade.curve
    if curves.plain:
        columns["Plain"] = curves.plain
    rows = [
        f"{ac:>2}" + "".join(f"{curve.means[ac]:>8.1f}" for curve in columns.values())
        for ac in curves.here.means
        if ac % 5 == 0
    ]
    return ["```", "AC" + "".join(f"{name:>8}" for name in columns), *rows, "```"]


def _verdict(curves: Curves, trade: Trade) -> str:
    acs, sign = list(curves.here.means), 1 if trade.on else -1

    def pays(ac: int) -> bool:
        return sign * (trade.curve.means[ac] - curves.here.means[ac]) > 1e-9

    spans = [list(span) for better, span in groupby(acs, pays) if better]
    feat = str(trade.feat).title()
    when = "With the guard broken, " if curves.guard_broken else ""
    if not spans:
        return f"{when}{feat} adds damage at no AC from {acs[0]} to {acs[-1]}."
    ranges = [f"{span[0]} to {span[-1]}" if len(span) > 1 else str(span[0]) for span in spans]
    return f"{when}{feat} adds damage at AC {listed(ranges)}."


def _alt(curves: Curves) -> str:
    (low, most), *_, (high, least) = curves.here.means.items()
    return f"Mean damage against AC: {most:.1f} at AC {low}, and {least:.1f} at AC {high}."


def _footer(curves: Curves, figures: Figures | None) -> str:
    notes = []
    if figures:
        sampled = [odds for odds in (figures.odds, figures.traded) if odds and odds.samples]
        if roughest := max(sampled, key=lambda odds: odds.chance_margin, default=None):
            notes.append(
                f"Sampled from {roughest.samples:,} attacks: chances are within "
                f"{points(roughest.chance_margin)}, 19 times in 20."
            )
        else:
            notes.append("The figures are exact.")
    drawn = [curves.here, curves.plain, curves.trade.curve if curves.trade else None]
    if margin := max(curve.margin or 0 for curve in drawn if curve):
        notes.append(f"The curves are sampled, to within ±{margin:,.1f}.")
    if curves.guard_broken:
        notes.append("The curves for these rules take the guard as broken.")
    return " ".join(notes)
