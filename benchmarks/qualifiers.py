"""Count the numbers of stat blocks that apply only sometimes, and what becomes of each.

python -m benchmarks.qualifiers FILE.jsonl...

Each line of a file is a JSON object with a block's `text`. Qualifiers are found in the Senses, AC,
saves, DR, CMB and CMD lines by patterns of this script's own, then looked for on the sheet. One is
`applied` if rolls carry everything that it is against, `shown` if a card has to name some of it,
and otherwise `dropped`. Senses that only find a creature on a map are counted apart.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.options import parser_for
from fullround_rules.model.abilities.innate import printed_defences
from fullround_rules.model.against import EFFECT_KINDS, MANEUVERS
from fullround_rules.model.creatures.senses import may_pierce_concealment, played_as
from fullround_rules.model.creatures.sheet import Sheet, is_kind_of_creature
from fullround_rules.model.modifier import SAVE_STATS
from fullround_rules.readers.statblock import read_statblocks

CARRIED = {*EFFECT_KINDS, *MANEUVERS, "melee", "ranged"} - {
    "supernatural",
    "bardic performance",
    "trap",
}
"""What the bot's own rolls say that they are against. The three left out need `/check vs:`."""
AGAINST = r"(?:vs\.|against) ([a-z][^;()+\d]*)"
LINES = {
    "saves": (r"(?m)^(?:Saves:\s*)?Fort (.*)", AGAINST, SAVE_STATS),
    "AC": (r"(?m)^(?:AC|Armor Class:) (.*)", AGAINST, ("ac",)),
    "DR": (r"(?m)(?:^|; )DR ([^;\n]*)", r"(?:vs\. |\()([a-z][^;()\d]*)", ("dr",)),
    "CMB": (r"(?m)^Base Atk.*CMB [^;(]*\(([^)]*)", r"\d ([a-z][^;+\d]*)", ("cmb",)),
    "CMD": (
        r"(?m)^Base Atk.*CMD [^;(]*\(([^)]*)",
        r"(?:vs\.|be) ([a-z](?:(?!can)[^;\d])*)",
        ("cmd", "immune"),
    ),
}


def fates(text: str, sheet: Sheet) -> Iterator[tuple[str, str, str]]:
    """Each qualifier's line, its words and its fate."""
    modifiers = (*sheet.versus, *sheet.situational, *printed_defences(sheet))
    for name, (line, qualifier, stats) in LINES.items():
        found = re.search(line, text)
        against = [(m.vs or m.of).split(" or ") for m in modifiers if m.stat in stats]
        for words in re.findall(qualifier, found[1].replace("–", "-")) if found else ():
            read = [kinds for kinds in against if kinds[0][:4] in words]
            decided = all(k in CARRIED or is_kind_of_creature(k) for kinds in read for k in kinds)
            yield name, words, "dropped" if not read else "applied" if decided else "shown"
    senses = re.search(r"(?m)^Init.*Senses (.*?)(?:Perception|$)", text)
    for sense in re.findall(
        r"[a-z][^,;]*", re.sub(r"\(.*?\)", "", senses[1]).lower() if senses else ""
    ):
        if not any(kept.startswith(sense.strip(" *")[:6]) for kept in sheet.senses):
            yield "Senses", sense, "dropped"
        elif feat := played_as(sense):
            yield (
                "Senses",
                sense,
                "applied" if feat in (*sheet.feats, *sheet.printed_with) else "dropped",
            )
        else:
            yield "Senses", sense, "shown" if may_pierce_concealment(sense) else "needs a map"


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    counts: Counter[tuple[str, str]] = Counter()
    for path in parser.parse_args().files:
        for text in (json.loads(line)["text"] for line in path.read_text("utf8").splitlines()):
            for line, words, fate in fates(text, read_statblocks(text)[0].sheet):
                counts[line, fate] += 1
                counts["All", fate] += 1
                if fate == "dropped":
                    print(f"Dropped from {text.splitlines()[0][:40]}: {line}, {words}")
    for line in (*LINES, "Senses", "All"):
        applied, shown, dropped = (counts[line, fate] for fate in ("applied", "shown", "dropped"))
        share = applied / max(1, applied + shown + dropped)
        print(f"{line}: {applied} applied ({share:.1%}), {shown} shown, {dropped} dropped")
    print(f"Senses that need a map, shown on the sheet: {counts['All', 'needs a map']}")


if __name__ == "__main__":
    main()
