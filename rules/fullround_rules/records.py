"""Frozen dataclasses for state and events, and a fast way to copy one with changes."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar, dataclass_transform

__all__ = ["changed", "record"]

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """A frozen dataclass."""
    return dataclass(frozen=True)(cls)


if TYPE_CHECKING:
    from dataclasses import replace as changed
else:

    def changed(original: T, **fields: object) -> T:
        """`dataclasses.replace` without rerunning `__init__`, which slows simulated fights."""
        copy = object.__new__(type(original))
        values = copy.__dict__
        values.update(original.__dict__)
        known = len(values)
        values.update(fields)
        if len(values) != known:
            unknown = ", ".join(fields.keys() - original.__dict__.keys())
            raise TypeError(f"{type(original).__name__} has no field {unknown}")
        return copy
