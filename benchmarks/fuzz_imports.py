"""Coverage-guided fuzzing of the readers of files. Anything raised but a Refusal is a fault.

pip install atheris
python -m benchmarks.fuzz_imports herolab -max_total_time=60 -timeout=5 -max_len=200
"""

import io
import json
import re
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks.options import fuzzer_for

TARGETS = ("herolab", "old_herolab", "portfolio", "mythweavers", "table", "text", "note", "vault")
atheris, TARGET, ARGUMENTS = fuzzer_for(__doc__, *TARGETS)

with atheris.instrument_imports(include=["fullround", "fullround_rules"]):
    from fullround.cogs.sheets.importing.any_file import read_file
    from fullround.cogs.sheets.limits import usable
    from fullround.storage.codec import decode_sheet, encode_sheet
    from fullround_rules.errors import Refusal

FOLDER = Path(__file__).parents[1] / "tests/readers/files"
FILES = {path.name: path.read_text("utf8") for path in sorted(FOLDER.iterdir())}
SHEETS = [text for name, text in FILES.items() if name.endswith((".txt", ".md", ".html"))]
NOTES = {path.name: path.read_text("utf8") for path in sorted((FOLDER.parent / "vault").iterdir())}
# Coverage can't see into regular expressions, so the upper bytes stand for whole tokens.
TOKENS = (
    *("+5", "+8/+3", "1d8", "2d6+4", " x2", "19-20/x2", " plus ", " (", ")", ", ", "DC 14", "0"),
    *("AC 15", "\nhp 7\n", "\nMelee ", "\nName: ", "\nDamage: ", "\nAttack: ", "\n## ", " | "),
    *("[spoiler=Familiar]", "\nAbout Al\n", "Skills", "Notes", "Poison: ", "bite", "/day", '"'),
    *("9" * 5000, "–", "×", "¼", "٣", "²", "İ", "ſ", "😀", "\ud800", "\ue000", "\ue001", "\t"),
    *("\n---\n", "\n```statblock\n", "\n```\n", "[[", "]]", "\n  - name: ", "\n    desc: ", ":: "),
    *(
        "&a ",
        "*a",
        "\n<<: ",
        "\nextends: ",
        "\nactions+: ",
        "\n> [!note] ",
        "{",
        "[",
        "\n- Total: ",
    ),
)


def as_text(data: bytes) -> str:
    return "".join(chr(b) if b < 128 else TOKENS[b % len(TOKENS)] for b in data)


def check(content: str | bytes) -> None:
    if isinstance(content, str):
        content = content.encode("utf8", "surrogatepass")
    try:
        sheets = [usable(reading.sheet) for reading in read_file(content)]
    except Refusal:
        return
    assert sheets
    for sheet in sheets:
        assert decode_sheet(encode_sheet(sheet)) == sheet


def spliced(text: str, data: bytes) -> str:
    high, low, dropped = data[:3].ljust(3, b"\0")
    at = (high * 256 + low) % (len(text) + 1)
    return text[:at] + as_text(data[3:]) + text[at + dropped :]


def herolab(data: bytes) -> None:
    """Mostly one attribute is changed, since broken XML gets no further than the parser."""
    xml = FILES["hero_lab.xml"]
    if len(data) < 3 or data[0] > 240:
        return check(spliced(xml, data[1:]))
    values = list(re.finditer(r'="([^"]*)"', xml))
    value = values[data[0] % len(values)]
    new = escape(spliced(value[1], b"\0" + data[1:]), {'"': "&quot;"})
    return check(xml[: value.start(1)] + new + xml[value.end(1) :])


def old_herolab(data: bytes) -> None:
    check(spliced(FILES["hero_lab_old.por"], data))


def portfolio(data: bytes) -> None:
    """Each three bytes change one byte of the zip file."""
    index = (
        '<document><characters><character name="A"><statblocks><statblock format="text" '
        'folder="t" filename="a"/></statblocks></character></characters></document>'
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, member in (("index.xml", index), ("t/a", "AC 12 hp 5")):
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)
    content = bytearray(file.getvalue())
    for high, low, byte in zip(data[::3], data[1::3], data[2::3], strict=False):
        content[(high * 256 + low) % len(content)] = byte
    check(bytes(content))


def mythweavers(data: bytes) -> None:
    source = FILES["myth_weavers.json"]
    sheet = json.loads(source)
    if not data or data[0] > 220:
        return check(spliced(source, data[1:]))
    value = as_text(data[1:]) or [None, [], {}, True, 1e400, -3][data[0] % 6]
    return check(json.dumps(sheet | {list(sheet)[data[0] % len(sheet)]: value}))


def table(data: bytes) -> None:
    check(spliced(FILES["monsters.csv"], data))


def text(data: bytes) -> None:
    check(spliced(SHEETS[sum(data[:1]) % len(SHEETS)], data[1:]))


def note(data: bytes) -> None:
    """Half are on one line, as a command's option has them."""
    choice = sum(data[:1])
    changed = spliced([*NOTES.values()][choice // 2 % len(NOTES)], data[1:])
    check(changed.replace("\n", " ") if choice % 2 else changed)


def vault(data: bytes) -> None:
    """One note is changed, and its path too."""
    name = [*NOTES][sum(data[:1]) % len(NOTES)]
    path = as_text(data[-4:]).encode("utf8", "replace").decode() + name
    notes = {path: spliced(NOTES[name], data[1:-4]), **NOTES}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for each, member in notes.items():
            archive.writestr(zipfile.ZipInfo(each), member.encode("utf8", "surrogatepass"))
    check(file.getvalue())


if __name__ == "__main__":
    atheris.Setup(ARGUMENTS, globals()[TARGET])
    atheris.Fuzz()
