"""What every command's options have in common. Each front end is generated from these models."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, InstanceOf, ValidationError, model_validator
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from fullround.core.names import near
from fullround.presentation.controls import Control
from fullround.storage.models import Place
from fullround_rules.errors import Refusal

MAX_NUMBER = 9_999
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")

Progress = Callable[[str], Awaitable[None]]
"""Tells the caller how slow work is going."""
USERS_DATA = "data"
"""The queue of imports, exports and /forget, which must not overlap."""

Source = Literal[
    "combatant",
    "targets",
    "actor",
    "weapon",
    "saved weapon",
    "using",
    "called part",
    "aimed part",
    "attack spell",
    "wound",
    "effect",
    "own effect",
    "check",
    "against",
    "field",
    "sheet field",
    "value",
    "character",
    "foe",
    "foe or encounter",
    "prepared",
    "template",
    "manoeuvre",
    "new manoeuvre",
    "topic",
    "spell",
    "ability",
    "action",
    "item",
    "slot",
    "power",
    "choice",
]


@dataclass(frozen=True)
class Suggest:
    """Marks an option that autocompletes."""

    source: Source


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes


@dataclass(frozen=True)
class User:
    id: int
    name: str


@dataclass(frozen=True)
class Caller:
    user: int
    name: str
    guild: int
    channel: int
    interaction: str
    """A command with the same id applies once."""
    parent: int | None = None
    """For a thread, its channel."""
    in_private_thread: bool = False
    away: bool = False
    """The bot is here only as the caller's own app, so it can answer but can't keep a table."""
    manages_channel: bool = False
    manages_server: bool = False
    tapped: bool = False
    """The command came from a button, menu or form, and was not typed."""

    @property
    def place(self) -> Place:
        return Place(self.guild, self.channel)


def suggested_from(field: FieldInfo) -> Source | None:
    return next((mark.source for mark in field.metadata if isinstance(mark, Suggest)), None)


def text(description: str, most: int = 300) -> Any:
    return Field(description=description, min_length=1, max_length=most)


def number(description: str, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> Any:
    return Field(description=description, ge=least, le=most)


def flag(description: str) -> Any:
    return Field(description=description)


By = Annotated[
    str | None,
    text("Who acts. Default: your character; for the GM, whoever is up"),
    Suggest("actor"),
]
Targets = Annotated[str, text("One name, or several with commas", 2_000), Suggest("targets")]
EnteredDice = Annotated[str | None, text("Dice rolled at the table: 17 12 d8=5,3")]
Say = Annotated[str | None, text("A line to speak, for the recap: up to 150 characters", 150)]
Mod = Annotated[int, number("A bonus or penalty to the roll", -999, 999)]


class Request(BaseModel):
    """A subclass's docstring is its description in Discord, of at most 100 characters."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True
    )

    command: ClassVar[str]
    example: ClassVar[str]
    gm_only: ClassVar[bool] = False
    reads_only: ClassVar[bool] = False
    queue: ClassVar[str | None] = None
    """For slow commands: a user's requests with the same queue run one at a time."""
    works_anywhere: ClassVar[bool] = False
    """The command needs no table, so a user install offers it outside the bot's servers."""
    needs: ClassVar[str | None] = None
    """The switch that must be on."""

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, options: dict[str, object]) -> dict[str, object]:
        tidy = {}
        for name, value in options.items():
            if isinstance(value, str):
                value = _UNSTORABLE.sub("", value)
                if re.fullmatch(r"\s*[−–][0-9]+\s*", value):
                    value = "-" + value.strip()[1:]
            if value is not None:
                tidy[name] = value
        return tidy

    @property
    def has_files_to_read(self) -> bool:
        return False

    async def read_files(self, progress: Progress) -> None:
        """Reads pasted or attached text, before the transaction."""

    @classmethod
    def of(cls, options: dict[str, object]) -> Self:
        try:
            return cls.model_validate(options)
        except ValidationError as error:
            # A misspelt option is also a missing one, and the spelling is the cause.
            fault = min(error.errors(), key=lambda e: e["type"] != "extra_forbidden")
            raise Refusal(cls._explain(fault), cls.example) from None

    @classmethod
    def _explain(cls, fault: ErrorDetails) -> str:
        name, kind, limits = str(fault["loc"][0]), fault["type"], fault.get("ctx", {})
        if kind == "extra_forbidden":
            return f"/{cls.command} has no option “{name}”.{near(name, list(cls.model_fields))}"
        if kind in ("missing", "string_too_short"):
            return f"/{cls.command} needs a value for {name}."
        if kind == "string_too_long":
            return f"{name} is too long: the limit is {limits['max_length']:,} characters."
        wanted = {
            "greater_than_equal": f"at least {limits.get('ge')}",
            "less_than_equal": f"at most {limits.get('le')}",
            "literal_error": str(limits.get("expected")).replace("'", ""),
            "bool_parsing": "on or off",
        }.get(kind, "a whole number" if kind.startswith("int") else "something else")
        return f"{name} must be {wanted}, not “{str(fault['input'])[:60]}”."


class Press(Request):
    """What came with a tap on a button, a choice from a menu, or a form."""

    command = "press"
    example = "/help"
    works_anywhere = True

    control: InstanceOf[Control]
    value: str = ""
    answers: dict[str, str] = Field(default_factory=dict)
