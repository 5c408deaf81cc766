"""A note cut into its front matter, its `statblock` code blocks and the rest."""

import re
from typing import NamedTuple

from fullround_rules.readers.notes.properties import is_known_key
from fullround_rules.readers.statblock.parser import wrong_game

_FRONT_MATTER = re.compile(
    r"\s*+---[ \t]*\n\s*+((?:#.*\n)*+[\"']?[\w][\w /-]{0,40}[\"']?:.*\n(?:(?!---|\.\.\.).*\n)*+)"
    r"(?:---|\.\.\.)"
)
_FENCE = re.compile(
    r"(?im)^(?P<margin>[> \t]{0,12})(?:`{3,9}|~{3,9}) ?statblock[ \t]*\n"
    r"(?P<yaml>(?:(?![> \t]{0,12}(?:```|~~~)).*\n?)*+)[> \t]{0,12}[`~]*"
)
_PLUGINS_OWN = re.compile(r"(?:^|\s)(?:layout: [A-Z\"']|pf1e_stats:|stats: \[|statblock: true)")
_FLAT_FRONT_MATTER = re.compile(r"\s*+--- ++(\w+:.*?) ---(?= |$)")
_FLAT_FENCE = re.compile(r"```statblock ((?:[^`]|`(?!``))*+)`*")
_FLAT_KEY = re.compile(
    r"(?<! )(?<! -) ++(?:- ++([A-Za-z][\w ]{0,20}?) ?|([A-Za-z][\w/-]{0,30})):(?= |$)"
)
_FLAT_NAME = re.compile(r"(?m)^(?:title2|CR):.*|\A(?:(?!sources:)[\s\S])*?^(name:.*)")


class Note(NamedTuple):
    front_matter: str
    blocks: list[str]
    """Like the front matter, each is YAML that is yet to be parsed."""
    body: str


def split_note(text: str) -> Note:
    if re.search(r"(?m)^```pf2e-stats", text):
        raise wrong_game("That", "Pathfinder 2e")
    # Text copied from a page has spaces that YAML takes for letters.
    text = re.sub("[\xa0\u2002-\u200a\u202f]", " ", text)
    if "\n" not in text.strip():
        text = _with_lines(text)
    front = _FRONT_MATTER.match(text)
    body = text[front.end() :] if front else text
    blocks = [
        re.sub(rf"(?m)^{re.escape(fence['margin'].rstrip())} ?", "", fence["yaml"])
        if ">" in fence["margin"]
        else fence["yaml"]
        for fence in _FENCE.finditer(body)
    ]
    if not (front or blocks) and _is_bare_yaml(body):
        return Note("", [body], "")
    return Note(front[1] if front else "", blocks, _FENCE.sub("", body))


def _is_bare_yaml(text: str) -> bool:
    """A code block's inside, which is what Obsidian's button copies."""
    return bool(re.match(r"\s*+[\w\"]+:", text) and _PLUGINS_OWN.search(text[:5000]))


def _with_lines(text: str) -> str:
    """Discord turns the line breaks of a command's option into spaces."""
    if _is_bare_yaml(text):
        return _broken(text)
    front = _FLAT_FRONT_MATTER.match(text)
    body = text[front.end() :] if front else text
    body = _FLAT_FENCE.sub(lambda fence: f"\n```statblock\n{_broken(fence[1])}\n```\n", body)
    if not front:
        return body
    properties = _broken(front[1])
    if re.search(r"\bAC\b|Armor Class", body):
        # Nesting can't be restored, and the numbers are in the body too.
        kept = (found[1] or found[0] for found in _FLAT_NAME.finditer(properties))
        properties = "\n".join(["tags:", *kept])
    return f"---\n{properties}\n---\n{body}"


def _broken(yaml: str) -> str:
    def on_its_line(key: re.Match[str]) -> str:
        if key[1]:
            return f"\n  - {key[1]}:"
        if key[2] == "desc":
            return "\n    desc:"
        is_prose = key[2].istitle() and "_" not in key[2]
        return f"\n{key[2]}:" if not is_prose or is_known_key(key[2]) else key[0]

    return _FLAT_KEY.sub(on_its_line, yaml)
