"""/manoeuvre learn, ready and use."""

from typing import Annotated

from fullround.core.autocomplete import Typing
from fullround.core.names import find, folded
from fullround.core.replies import answer
from fullround.core.request import By, EnteredDice, Request, Suggest, flag, number, text
from fullround.core.session import Session
from fullround.presentation.reply import Reply
from fullround.presentation.text import bold, escape
from fullround_rules.errors import Refusal
from fullround_rules.model.creatures.sheet import MAX_NAME, A20Technique, Tier
from fullround_rules.model.state import Combatant
from fullround_rules.model.syntax.damage import read_damage
from fullround_rules.records import changed
from fullround_rules.systems.a20 import techniques
from fullround_rules.systems.a20.state import Techniques

Known = Annotated[
    str | None, text("The manoeuvre. Default: the readied one", MAX_NAME), Suggest("manoeuvre")
]


class Learn(Request):
    """Learn a sample manoeuvre, or define your own"""

    command = "manoeuvre learn"
    example = "/manoeuvre learn name:Whirl tier:least dc:13 effect:Strike every foe in reach"
    needs = "a20"

    name: Annotated[str, text("A sample's name, or a new one", MAX_NAME), Suggest("new manoeuvre")]
    tier: Annotated[Tier | None, flag("Needs level 3, 12 or 18")] = None
    dc: Annotated[int | None, number("What d20 + BAB must reach", 0, 999)] = None
    effect: Annotated[str | None, text("What it does, in words")] = None
    damage: Annotated[str | None, text("Damage to each target, such as 2d6 slashing")] = None
    condition: Annotated[
        str | None, text("An effect on each target", MAX_NAME), Suggest("effect")
    ] = None
    rounds: Annotated[int | None, number("How long that effect lasts", 1)] = None
    by: By = None


class Ready(Request):
    """Ready a manoeuvre, as a free action"""

    command = "manoeuvre ready"
    example = "/manoeuvre ready name:Whirl"
    needs = "a20"

    name: Annotated[str, text("The manoeuvre", MAX_NAME), Suggest("manoeuvre")]
    by: By = None


class Use(Request):
    """Carry out your readied manoeuvre"""

    command = "manoeuvre use"
    example = "/manoeuvre use name:Whirl target:Ogre"
    needs = "a20"

    name: Known = None
    target: Annotated[
        str | None, text("One name, or several with commas", 2_000), Suggest("targets")
    ] = None
    by: By = None
    dice: EnteredDice = None


def _known(user: Combatant, name: str | None) -> A20Technique:
    name = name or user.state_of(Techniques).readied
    if name is None:
        raise Refusal(f"{user.name} has no manoeuvre readied.", Ready.example)
    known = {manoeuvre.name: manoeuvre for manoeuvre in user.sheet.a20_techniques}
    return find(name, known, f"{user.name} has learned no manoeuvre called", Learn.example)


async def learn(session: Session, request: Learn) -> Reply:
    student = session.actor(request.by)
    sample = next((m for m in techniques.SAMPLES if folded(m.name) == folded(request.name)), None)
    if sample is None:
        if request.tier is None or request.dc is None:
            raise Refusal("A manoeuvre of your own needs its tier and dc.", request.example)
        sample = A20Technique(" ".join(request.name.split()), request.tier, request.dc)
    if request.damage:
        read_damage(request.damage)
    manoeuvre = changed(sample, **request.model_dump(exclude_none=True, exclude={"name", "by"}))
    scene = session.scene()
    techniques.learn(scene, student, manoeuvre)
    learned = f"Learned {bold(manoeuvre.name)}: {manoeuvre.tier}, DC {manoeuvre.dc}."
    return answer(session, await session.record(scene), [f"{learned} {escape(manoeuvre.effect)}"])


async def ready(session: Session, request: Ready) -> Reply:
    user, scene = session.actor(request.by), session.scene()
    techniques.ready(scene, user, _known(user, request.name))
    return answer(session, await session.record(scene))


async def use(session: Session, request: Use) -> Reply:
    user, scene = session.actor(request.by), session.scene(request.dice)
    targets = session.combatants(request.target) if request.target else []
    techniques.use(scene, user, _known(user, request.name), [target.id for target in targets])
    return answer(session, await session.record(scene))


async def suggest_known(session: Session, typing: Typing) -> list[str]:
    return [each.name for each in session.actor(typing.given("by")).sheet.a20_techniques]
