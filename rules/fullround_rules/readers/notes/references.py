"""A code block that builds on another creature, by `monster:`, `creature:` or `extends:`."""

from collections.abc import Mapping

from fullround_rules.errors import Refusal
from fullround_rules.readers.notes.properties import Row, meaning
from fullround_rules.readers.notes.values import Properties, Value, entries, text_of

_KEYS = ("extends", "monster", "creature")
_MAX_LINKS = 8


def bases_of(block: Properties) -> list[str]:
    values = (block[key] for key in _KEYS if key in block)
    return [name for value in values for _, name in entries(value) if name][:_MAX_LINKS]


def only_shows_another(block: Properties) -> bool:
    own = {key: value for key, value in block.items() if key not in _KEYS}
    return bool(bases_of(block)) and not Row(own).cells


def resolved(block: Properties, known: Mapping[str, Properties]) -> Properties:
    """`known` is keyed by name in lower case. A block with numbers of its own needs no base."""
    if not bases_of(block):
        return block
    layers, waiting, missing = [block], bases_of(block), []
    while waiting and len(layers) <= _MAX_LINKS:
        name = waiting.pop()
        base = known.get(name.casefold())
        if base is None or any(base is layer for layer in layers):
            missing.append(name)
        else:
            layers.append(base)
            waiting += bases_of(base)
    whole: Properties = {}
    for layer in reversed(layers):
        _lay_over(whole, layer)
    if missing and not {"ac", "hp"} <= set(Row(whole).cells):
        raise Refusal(
            f"{text_of(block.get('name', 'That note'))[:60]} takes its numbers from "
            f"“{missing[0][:60]}”, whose stat block is not here. Bring both notes in one zip."
        )
    return whole


def _lay_over(whole: Properties, layer: Properties) -> None:
    """`actions+` adds to a list, and `actions-` takes from it by name."""
    for key, value in layer.items():
        plain = key.rstrip("+-")
        same = (each for each in whole if each.lower() == plain.lower() or _alike(each, plain))
        held = _as_list(whole.pop(next(same, plain), []))
        if key.endswith("+"):
            value = [*held, *_as_list(value)]
        elif key.endswith("-"):
            dropped = {name or text for name, text in entries(value)}
            value = [item for item in held if not any(n in dropped for n, _ in entries([item]))]
        elif meaning(plain) == "hp" and held:
            value = _with_new_total(held[0], value)
        whole[plain] = value
    for key in _KEYS:
        whole.pop(key, None)


def _with_new_total(line: Value, total: Value) -> Value:
    """A bare number of hit points leaves the Hit Dice and regeneration that follow the old one."""
    if isinstance(line, str) and isinstance(total, str) and total.isdigit() and line[:1].isdigit():
        return total + line.lstrip("0123456789")
    return total


def _alike(key: str, other: str) -> bool:
    return meaning(key) in ("init", "cr", "abilityscores") and meaning(key) == meaning(other)


def _as_list(value: Value) -> list[Value]:
    return value if isinstance(value, list) else [value]
