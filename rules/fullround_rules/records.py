"""Frozen dataclasses for state and events, values kept on them, and copying one with changes."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

__all__ = ["changed", "derived", "kept_on", "record"]

R = TypeVar("R")
T = TypeVar("T")

_OUTDATED: dict[type, defaultdict[str, list[str]]] = {}
"""For each class and field, the kept values that a change to the field outdates."""


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """A frozen dataclass."""
    return dataclass(frozen=True)(cls)


def _keep(owner: Any, key: str, inputs: Iterable[str]) -> None:
    fields = tuple(owner.__annotations__)
    for name in inputs or fields:
        if name not in fields:
            raise TypeError(f"{owner.__name__} has no field {name}")
        _OUTDATED.setdefault(owner, defaultdict(list))[name].append(key)
    # Kept values are larger than the record, so they are not sent to other processes.
    owner.__getstate__ = lambda self: {name: getattr(self, name) for name in fields}


class _Derived:
    def __init__(self, compute: Callable[[Any], object], inputs: tuple[str, ...]) -> None:
        self._compute, self._inputs, self.__doc__ = compute, inputs, compute.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name
        _keep(owner, name, self._inputs)

    def __get__(self, instance: object, owner: type | None = None) -> object:
        if instance is None:
            return self
        value = instance.__dict__[self._name] = self._compute(instance)
        return value


def derived(*inputs: str) -> Callable[[Callable[[Any], T]], T]:
    """A record's property that is computed once. A copy keeps it unless one of the fields in
    `inputs` changes or, if none is named, any field."""

    def decorate(compute: Callable[[Any], T]) -> Any:
        return _Derived(compute, inputs)

    return decorate


def kept_on(owner: type[R], *inputs: str) -> Callable[[Callable[[R], T]], Callable[[R], T]]:
    """As `derived`, for a function of one record that lies in a higher layer than its class."""

    def decorate(compute: Callable[[R], T]) -> Callable[[R], T]:
        key = f"{compute.__module__}.{compute.__qualname__}"
        _keep(owner, key, inputs)

        @wraps(compute)
        def kept(instance: R) -> T:
            values: dict[str, T] = instance.__dict__
            if key not in values:
                values[key] = compute(instance)
            return values[key]

        return kept

    return decorate


if TYPE_CHECKING:
    from dataclasses import replace as changed
else:

    def changed(original: T, **fields: object) -> T:
        """`dataclasses.replace` without rerunning `__init__`, which slows simulated fights."""
        kind = type(original)
        copy, values = object.__new__(kind), original.__dict__ | fields
        if len(values) != len(original.__dict__):
            unknown = ", ".join(fields.keys() - original.__dict__.keys())
            raise TypeError(f"{kind.__name__} has no field {unknown}")
        if outdated := _OUTDATED.get(kind):
            for name in fields:
                for key in outdated[name]:
                    values.pop(key, None)
        object.__setattr__(copy, "__dict__", values)
        return copy
