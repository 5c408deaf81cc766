"""Buttons and forms for joining, adding a foe and changing its numbers, with no syntax to learn."""

from collections.abc import Sequence

from fullround.presentation import controls
from fullround.presentation.reply import MAX_CHOICES, Button, Card, Choice, Form, Menu, Question
from fullround_rules.combat.state import Combatant, Encounter
from fullround_rules.creatures.sheet import MAX_NAME

JOIN = Button("Join", controls.SetUp("join"))
ADD_FOE = Button("Add a foe", controls.SetUp("foe"))
TYPE_NUMBERS = Button("Type my numbers", controls.SetUp("numbers"), primary=True)

CONDITIONS = (
    *("blinded", "confused", "cowering", "dazed", "dazzled", "deafened", "entangled"),
    *("exhausted", "fascinated", "fatigued", "flat-footed", "frightened", "grappled"),
    *("helpless", "invisible", "nauseated", "panicked", "paralysed", "petrified", "pinned"),
    *("prone", "shaken", "sickened", "staggered", "stunned"),
)
_ADJUST_MENUS = 4


def start_button(encounter: Encounter) -> Button:
    return Button("Start the fight", controls.StartFight(encounter.fight))


def join_card(saved: Sequence[Choice]) -> Card:
    menus = [Menu("A saved character…", controls.SetUp("saved"), tuple(saved[:MAX_CHOICES]))]
    return Card(
        "**Join with your character**",
        footer="/encounter join finds the rest of your characters." * (len(saved) > MAX_CHOICES),
        buttons=(TYPE_NUMBERS, Button("Paste or attach a sheet", controls.SetUp("paste"))),
        menus=tuple(menus) if saved else (),
        plain=True,
    )


def join_form() -> Form:
    questions = (
        Question("name", "Name", required=True, longest=MAX_NAME),
        Question("ac", "Armour class", "18", required=True, longest=4),
        Question("hp", "Hit points", "40", required=True, longest=5),
        Question("hd", "Level", "5", required=True, longest=3),
        Question(
            "attacks",
            "Attacks, one to a line",
            "longsword +9 (1d8+4/19-20)\nlongbow +7 (1d8/x3)",
            longest=1_000,
        ),
    )
    return Form("Join with your character", controls.SetUp("numbers"), questions)


def adjust_menus(combatants: Sequence[Combatant]) -> tuple[Menu, ...]:
    choices = [Choice(c.name, str(c.id)) for c in sorted(combatants, key=lambda c: not c.foe)]
    return tuple(
        Menu(
            "Change someone else…" if at else "Change HP, guard or conditions…",
            controls.ChooseToAdjust(at),
            tuple(choices[at : at + MAX_CHOICES]),
        )
        for at in range(0, min(len(choices), MAX_CHOICES * _ADJUST_MENUS), MAX_CHOICES)
    )


def adjust_form(c: Combatant, ending: Sequence[Choice]) -> Form:
    """Its fields start empty, so that one left alone can't undo what happened meanwhile."""
    how = "12 sets it, -5 takes away, +5 adds"
    questions = [Question("hp", f"HP: now {c.hp} of {c.max_hp}", how, longest=7)]
    if c.guard:
        questions.append(Question("guard", "Guard: now {} of {}".format(*c.guard), how, longest=7))
    conditions = tuple(Choice(name, name) for name in CONDITIONS)
    questions.append(Question("add", "Add conditions", choices=conditions))
    questions.append(Question("rounds", "For how many rounds", "Until removed", longest=4))
    if ending:
        questions.append(Question("end", "End effects", choices=tuple(ending[:MAX_CHOICES])))
    return Form(c.name, controls.Adjust(c.id), tuple(questions))
