"""The four charts. They are this project's own, and a GM may replace any of them."""

from fullround_rules.model.creatures.sheet import Sheet
from fullround_rules.model.settings import Rules
from fullround_rules.model.state import Severity
from fullround_rules.systems.wounds.state import Chart, WoundSettings


def _chart(name: str, text: str) -> Chart:
    header, *rows = (tuple(map(str.strip, line.split("|"))) for line in text.strip().splitlines())
    return Chart(name, header, tuple(rows))


BUILT_IN = {
    chart.name: chart
    for chart in (
        _chart(
            "called-shots",
            """
            part  | penalty
            torso | -4
            arm   | -6
            leg   | -6
            tail  | -6
            hand  | -8
            foot  | -8
            knee  | -8
            wing  | -8
            head  | -10
            eye   | -12
            neck  | -12
            """,
        ),
        _chart(
            "locations",
            """
            body      | d20      | part
            humanoid  | 1 to 6   | leg
            humanoid  | 7 to 13  | torso
            humanoid  | 14 to 18 | arm
            humanoid  | 19 to 20 | head
            quadruped | 1 to 8   | leg
            quadruped | 9 to 16  | torso
            quadruped | 17       | tail
            quadruped | 18 to 20 | head
            winged    | 1 to 5   | leg
            winged    | 6 to 12  | torso
            winged    | 13 to 16 | wing
            winged    | 17 to 18 | tail
            winged    | 19 to 20 | head
            serpent   | 1 to 6   | tail
            serpent   | 7 to 17  | torso
            serpent   | 18 to 20 | head
            """,
        ),
        _chart(
            "effects",
            """
            part | mild | moderate | serious
            arm, hand | −1 attack | drops what it holds; −4 attack | useless; −6 attack; bleed 1d4
            leg, knee, foot | −5 ft | half speed; −2 Reflex | prone; bleed 1d4
            torso | −1 Fortitude | sickened; bleed 1 | staggered; bleed 1d6
            head, neck | dazzled | dazed 1 round; −2 attack | unconscious; bleed 1d6
            eye | dazzled | blinded 1d4 rounds; dazzled | eye lost; −2 attack
            wing | −2 Fly | must land | falls; cannot fly
            tail | −1 tail attack | no tail attack | no tail attack; bleed 1
            """,
        ),
        _chart(
            "fumbles",
            """
            roll   | result
            1 to 2 | flat-footed until next turn
            3 to 4 | drops the weapon
            5      | prone
            6      | provokes an attack of opportunity
            7      | weapon broken
            8      | hits itself
            """,
        ),
    )
}

_BELONGS_TO = {"hand": "arm", "knee": "leg", "foot": "leg", "eye": "head", "neck": "head"}
_SHOWN_BY_ATTACK = ("tail", "wing")


def chart_in_force(rules: Rules, name: str) -> Chart:
    return next(
        (chart for chart in rules.of(WoundSettings).charts if chart.name == name), BUILT_IN[name]
    )


def span(cell: str) -> range:
    """Ranges are kept as `1 to 6`, because a spreadsheet turns `1-6` into a date."""
    low, _, high = cell.partition(" to ")
    return range(int(low), int(high or low) + 1)


def parts_named(cell: str) -> list[str]:
    return [part.strip() for part in cell.split(",")]


def limb_of(part: str) -> str:
    return _BELONGS_TO.get(part, part)


def called_shot_penalties(rules: Rules) -> dict[str, int]:
    rows = chart_in_force(rules, "called-shots").rows
    return {part: int(penalty) for parts, penalty in rows for part in parts_named(parts)}


def locations(rules: Rules, body: str) -> dict[int, str]:
    rows = chart_in_force(rules, "locations").rows
    return {die: part for plan, dice, part in rows if plan == body for die in span(dice)}


def has_part(rules: Rules, sheet: Sheet, part: str) -> bool:
    """Whether the body plan has the part. A tail or wing that the creature attacks with counts."""
    located = set(locations(rules, sheet.body).values())
    if part in located or limb_of(part) in located:
        return True
    if part in _SHOWN_BY_ATTACK:
        return any(part in attack.name for routine in sheet.routines for attack in routine)
    # A custom part that is in no body plan is allowed on any creature.
    placed = {row[2] for row in (*chart_in_force(rules, "locations").rows, *_PLACED)}
    return limb_of(part) not in placed and part in called_shot_penalties(rules)


_PLACED = BUILT_IN["locations"].rows


def effect_text(rules: Rules, part: str, severity: Severity) -> str:
    column = {"mild": 1, "moderate": 2}.get(severity, 3)
    rows = chart_in_force(rules, "effects").rows
    texts = {named: row[column] for row in rows for named in parts_named(row[0])}
    return texts.get(part, texts.get(limb_of(part), ""))


def fumble_results(rules: Rules) -> dict[int, str]:
    return {die: text for dice, text in chart_in_force(rules, "fumbles").rows for die in span(dice)}
