"""The options of /character and /bestiary, which are the same for both collections."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, ClassVar

from pydantic import create_model

from fullround.cogs.sheets.prepared_files import holds_prepared, read_prepared
from fullround.cogs.sheets.sheet_request import (
    Attached,
    SheetRequest,
    Statblock,
)
from fullround.core.request import (
    USERS_DATA,
    Progress,
    Request,
    Source,
    Suggest,
    flag,
    number,
    text,
)
from fullround.core.workers import workers
from fullround.storage.models import Prepared, SheetCollection
from fullround_rules.model.creatures.sheet import MAX_HP, MAX_NAME, Size

_JSON_BYTES_A_SECOND = 500_000


Score = Annotated[int | None, number("The ability score", 0, 999)]


Bonus = Annotated[int | None, number("Its bonus to AC", -99, 999)]


class InCollection(Request):
    collection: ClassVar[SheetCollection]
    works_anywhere = True
    name: str | None = None


class Import(InCollection, SheetRequest):
    """Save {plural} from stat blocks or a file. Alone, it opens a form"""

    example = "import file:(stat blocks, or a Hero Lab or Myth-Weavers file)"
    statblock: Statblock = None
    file: Attached = None
    _prepared: Sequence[Prepared] = ()

    async def read_files(self, progress: Progress) -> None:
        if self.collection == "bestiary" and self.file and holds_prepared(self.file.content):
            job, size = partial(read_prepared, self.file.content), len(self.file.content)
            self._prepared = await workers.run(job, size / _JSON_BYTES_A_SECOND)
        else:
            await super().read_files(progress)

    @property
    def prepared(self) -> Sequence[Prepared]:
        return self._prepared


class Set(InCollection):
    """Make a {noun} from its parts, or change a saved one"""

    example = "set name:Vellum level:3 bab:3 strength:17 dexterity:11 armour:5 rolled_hp:22"
    field: Annotated[str | None, text("Any other number or trait"), Suggest("sheet field")] = None
    value: Annotated[str | None, text("That field's new value", 2_000), Suggest("value")] = None
    level: Annotated[int | None, number("Level, or Hit Dice", 1, 999)] = None
    bab: Annotated[int | None, number("Base attack bonus", 0, 999)] = None
    strength: Score = None
    dexterity: Score = None
    constitution: Score = None
    size: Annotated[Size | None, flag("Default: Medium")] = None
    armour: Bonus = None
    shield: Bonus = None
    deflection: Bonus = None
    rolled_hp: Annotated[int | None, number("The Hit Dice's total, before Constitution", 1)] = None
    feats: Annotated[str | None, text("With commas; +dodge adds to the list", 2_000)] = None
    versus: Annotated[str | None, text("+4 AC vs giant, +1 attack vs orc")] = None
    ac: Annotated[int | None, number("The total, in place of its parts", -99, 999)] = None
    hp: Annotated[int | None, number("The total, in place of its parts", 1, MAX_HP)] = None
    pronouns: Annotated[str | None, text("For recaps, such as she/her", 40)] = None


class SetWeapon(InCollection):
    """Give a saved {noun} a weapon, or take one away"""

    example = "weapon weapon:+1 battleaxe"
    weapon: Annotated[
        str,
        text("A name such as +1 battleaxe, or a whole line: rapier +9 (1d6+2/18-20)", 1_000),
        Suggest("saved weapon"),
    ]
    damage: Annotated[str | None, text("Its own dice and critical, such as 1d8/19-20")] = None
    attack_bonus: Annotated[int, number("Any other bonus to hit", -99, 99)] = 0
    damage_bonus: Annotated[int, number("Any other bonus to damage", -99, 99)] = 0
    off_hand: Annotated[bool, flag("Also wielded in the off hand, beside the first weapon")] = False
    remove: Annotated[bool, flag("Take it away")] = False


class Show(InCollection):
    """See a saved {noun}"""

    example = "show name:Vellum"
    reads_only = True


class List(InCollection):
    """List your saved {plural}"""

    example = "list"
    reads_only = True


class Export(InCollection):
    """Get a saved {noun}, or all of them, as a file that import reads back"""

    example = "export"
    reads_only = True
    queue = USERS_DATA


class Delete(InCollection):
    """Delete a saved {noun}"""

    example = "delete name:Vellum"


def for_collection(base: type[InCollection], collection: SheetCollection) -> type[InCollection]:
    noun = "character" if collection == "character" else "foe"
    someone = "Vellum" if collection == "character" else "Bandit"
    source: Source = "foe or encounter" if base in (Show, Export, Delete) else "foe"
    source = "character" if collection == "character" else source
    means = "Only names with this in them" if base is List else f"The {noun}'s name"
    name = Annotated[str | None, text(means, MAX_NAME), Suggest(source)]
    described = (base.__doc__ or "").format(noun=noun, plural=f"{noun}s")
    model = create_model(
        f"{noun.title()}{base.__name__}", __base__=base, __doc__=described, name=(name, None)
    )
    model.collection, model.example = (
        collection,
        f"/{collection} {base.example}".replace("Vellum", someone),
    )
    model.command = f"{collection} {base.example.split()[0]}"
    return model
