"""What Obsidian and its plugins add to Markdown, reduced to the text that a reader sees."""

import re

_WIKI_LINK = re.compile(r"(!?)\[\[([^][\n]{1,300})]]")
_LINK = re.compile(r"(!?)\[([^][\n]{0,200})]\((?:[^()\n]|\([^()\n]{0,60}\)){1,300}\)")
_AN_ADDRESS = re.compile(r"]\((?:<|https?:|[/#.])|\.(?:md|html?|png|jpe?g|webp|gif|svg)\b")
_DICE_ROLLER = re.compile(r"`dice(?:-mod)?: ?([^`|\n]{1,60})[^`\n]{0,100}`")
_NESTING = 3
_PLUGINS = "dataview|encounter|mermaid|leaflet|button|meta-bind|tasks|query|base|chart"
_REWRITES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"%%(?:[^%]|%(?!%)){0,5000}+%%|<!--(?:[^-<]|-(?!->)|<(?!!--)){0,5000}+-->", ""),
        (rf"(?m)^[> ]{{0,8}}```(?:{_PLUGINS})[\w-]{{0,20}} *\n(?:[^`]|`(?!``))*+```", ""),
        (r"(?m)^```+ad-[\w-]{1,30} *\n(?:(?:collapse|icon|color):.*\n){0,3}title: ?", "###### "),
        (r"(?m)^```+ad-[\w-]{1,30} *$", ""),
        (r"(?m)^(?: {0,3}>){1,6} ?\[![^][\n]{1,60}][+-]? *(?=\S)(?![+-]\s)", "###### "),
        (r"(?m)^(?: {0,3}>){1,6} ?(?:\[![^][\n]{1,60}][+-]? *$)?", ""),
        # Dataview's fields: `AC:: 16`, `[AC:: 16]` and `(AC:: 16)`, which hides its key.
        (r"\[([\w *-]{1,40}):: ?([^][\n]{0,300})]", r"\1: \2"),
        (r"\([\w *-]{1,40}:: ?([^()\n]{0,300})\)", r"\1"),
        (r"(?m)^([-* ]{0,6}[A-Za-z][\w */-]{0,40})::", lambda key: key[1].replace("_", " ") + ":"),
        (r"(?<!\S)#[A-Za-z][\w/-]{0,80}|(?<!\S)\^[A-Za-z0-9-]{3,30}(?=\n|$)|\[\^\w{1,20}]", ""),
        # An empty cell is no spoiler.
        (r"(?m)^\|[^|\n].*\|\|.*", lambda row: row[0].replace("||", "| |")),
        (r"(?m)^([ \t]{0,12}[-*+] )\[[ xX]] ", r"\1"),
    )
)


def unlinked(text: str) -> str:
    """Each link as the words that it shows, and no picture or embedded note."""
    # Tools that add links by rote put one inside another.
    for _ in range(_NESTING):
        text = _WIKI_LINK.sub(_shown, text)
    text = _LINK.sub(_label, text)
    return _DICE_ROLLER.sub(r"\1", text)


def _shown(link: re.Match[str]) -> str:
    target, _, alias = link[2].partition("|")
    return "" if link[1] else alias or re.split(r"[/#]", target)[-1]


def _label(link: re.Match[str]) -> str:
    return "" if link[1] else link[2] if _AN_ADDRESS.search(link[0]) else link[0]


def plain_markdown(text: str) -> str:
    text = unlinked(text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text
