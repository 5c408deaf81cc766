"""Files that can't be used, each named for what it is, with what to bring instead."""

import re
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from fullround_rules.errors import Refusal

_READABLE = (
    "I read stat blocks as text, Obsidian notes, Hero Lab files, Myth-Weavers JSON, and "
    "spreadsheets of monsters as CSV."
)
_FROM_PCGEN = "In PCGen, export a plain-text stat block, and bring that."
_AS_TEXT = "Copy its stat block as text, and paste that."


def check_text(text: str) -> None:
    opening = text[:20_000]
    if re.match(r"PCGVERSION:", opening):
        raise Refusal(f"That is PCGen's own file, which has choices but no totals. {_FROM_PCGEN}")
    is_page = re.search(r"(?i)<html\b", opening[:1000]) and opening.lower().count("<td") > 20
    if is_page and re.search(
        r"Created using (?:<a[^<>]{0,200}>)?PCGen|PCGen Character Template", text
    ):
        raise Refusal(f"That is a PCGen character sheet, laid out for printing. {_FROM_PCGEN}")
    if re.fullmatch(r"https?://\S+\s*", opening):
        raise Refusal(f"That is a link, and I open none. Attach the file itself. {_READABLE}")


def xml(root: Element) -> Refusal:
    if root.tag == "character" and root.find("basics") is not None:
        return Refusal(f"That is PCGen's XML sheet, which I can't read. {_FROM_PCGEN}")
    if root.tag == "root" and root.find("character") is not None:
        return Refusal(f"That is a Fantasy Grounds character, which I can't read. {_AS_TEXT}")
    if root.tag == "document":
        return Refusal("That Hero Lab file has no totals. Bring the portfolio (.por) itself.")
    return Refusal(f"That XML is not from Hero Lab. {_READABLE}")


def json(document: Mapping[str, object]) -> Refusal:
    inner = document.get("system") or document.get("data")
    if "_stats" in document or (
        isinstance(inner, dict) and {"attributes", "abilities"} & set(inner)
    ):
        return Refusal(
            "That is a Foundry VTT actor, whose file lacks the totals that Foundry works out. "
            "A stat block exporter module gives it as text: paste that."
        )
    if "characterInfo" in document:
        return Refusal(f"That is a PathCompanion file, which I can't read. {_AS_TEXT}")
    if "build" in document:
        return Refusal("That is from Pathbuilder 2e. I read Pathfinder 1e and D&D 3.5.")
    if "attribs" in document or "schema_version" in document:
        return Refusal(f"That is a Roll20 character, which I can't read. {_AS_TEXT}")
    return Refusal(f"That JSON is not a sheet exported by Fullround or Myth-Weavers. {_READABLE}")


def archive(names: Sequence[str]) -> Refusal:
    if "xl/workbook.xml" in names:
        return Refusal("That is an Excel workbook. Save it as CSV, and bring that.")
    if "content.xml" in names:
        return Refusal("That is an OpenDocument file. Save it as CSV or text, and bring that.")
    if "word/document.xml" in names:
        return Refusal(f"That is a Word file. {_AS_TEXT}")
    return Refusal(
        "That zip archive is no Hero Lab portfolio, and holds no notes. Attach the file inside it."
    )
