"""YAML from strangers: only so deep, so many aliases and so large once they are followed."""

import json
import re

import yaml

from fullround_rules.errors import Refusal
from fullround_rules.readers.notes.values import Properties, Value
from fullround_rules.readers.statblock.cleanup.obsidian import unlinked

MAX_DEPTH = 12
MAX_ALIASES = 50
MAX_CHARACTERS = 100_000

# LibYAML is several times as fast, and a build from source may lack it.
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PAIR = re.compile(
    r"(?m)^( *+(?:- ++)*+(?:[\w][\w /+-]{0,40}: +|(?<=- )(?![\w /+-]{1,41}:$)))(\S.*)"
)
_QUOTED = re.compile(r"\"(?:[^\"\\]|\\.)*+(?:\"|\\?)|'(?:[^']|'')*+'?|[|>][+-]?\d?|[&*]\w+")
_LIST = re.compile(r"\[(?:(?!-[ ,\]])[^][{}:?*&#])*+]")
_NEEDS_QUOTES = re.compile(r"^[-*&!%@`\[{\"'?,|>]|: |:$")


def parse_yaml(text: str) -> Properties:
    if len(text) > MAX_CHARACTERS:
        raise _too_large()
    text = unlinked(text).expandtabs(2)
    try:
        return _properties(text)
    except yaml.YAMLError:
        # People and converters alike leave a colon in a title, or a dash in a list, unquoted.
        text = _PAIR.sub(_quoted, "\n".join(map(str.rstrip, text.split("\n"))))
    try:
        return _properties(text)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        lines = text.splitlines()[mark.line :] if mark else []
        where = f" at “{lines[0].strip()[:60]}”" if lines else ""
        raise Refusal(f"That note's YAML is broken{where}. Check its quotes and indents.") from None


def _quoted(pair: re.Match[str]) -> str:
    value = pair[2]
    is_plain = _QUOTED.fullmatch(value) or _LIST.fullmatch(value) or not _NEEDS_QUOTES.search(value)
    return pair[0] if is_plain else pair[1] + json.dumps(value, ensure_ascii=False)


def _properties(text: str) -> Properties:
    depth = aliases = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > MAX_DEPTH:
            raise _too_deep()
        if aliases > MAX_ALIASES:
            raise Refusal(f"That note's YAML has over {MAX_ALIASES} aliases, the most I read.")
    # Nodes keep each scalar as it was typed, where objects would turn `010` into 8.
    root = yaml.compose(text, _LOADER)
    value = _Unfolding().value(root, 0) if root else {}
    return value if isinstance(value, dict) else {}


class _Unfolding:
    """Follows aliases, which can make a short text endless."""

    def __init__(self) -> None:
        self._left = 2 * MAX_CHARACTERS

    def value(self, node: yaml.Node, depth: int) -> Value:
        self._left -= 1 + len(node.value)
        if self._left < 0:
            raise _too_large()
        if depth > MAX_DEPTH:
            raise _too_deep()
        if isinstance(node, yaml.ScalarNode):
            return str(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item, depth + 1) for item in node.value]
        merged: Properties = {}
        own: Properties = {}
        for key_node, value_node in node.value:
            key, value = self.value(key_node, depth + 1), self.value(value_node, depth + 1)
            if key == "<<" and isinstance(value, dict):
                merged |= value
            elif isinstance(key, str):
                own[key] = _both(own[key], value) if own.get(key) else value
        return merged | own


def _both(first: Value, second: Value) -> Value:
    """For a key that is given twice, so that neither value is lost."""
    if isinstance(first, list) and isinstance(second, list):
        return first + second
    is_another = isinstance(first, str) and isinstance(second, str) and second not in ("", first)
    return f"{first} or {second}" if is_another else first


def _too_deep() -> Refusal:
    return Refusal(f"That note's YAML is nested over {MAX_DEPTH} deep, the most I read.")


def _too_large() -> Refusal:
    return Refusal(f"That note's YAML holds over {MAX_CHARACTERS:,} characters, the most I read.")
