import io
import json
from pathlib import Path

import pytest

from fullround.core.text_files import MAX_FILE_BYTES, decode_text
from fullround.terminal.read import read_files
from fullround_rules.errors import Refusal

BLOCK = Path(__file__).parent / "blocks" / "pathfinder.txt"
TEXT = "Café Ogre\nInit –1; axe ×3\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(encoding, newline):
    assert decode_text(TEXT.replace("\n", newline).encode(encoding)) == TEXT


def test_a_terminals_colour_codes_are_dropped():
    assert decode_text(b"a\r\r\nb\x1b[1;31mc\r\n\x96") == "a\nbc\n–"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_read_by_its_mark_and_refused_without_one(encoding):
    assert decode_text(f"\ufeff{TEXT}".encode(encoding)) == TEXT
    with pytest.raises(Refusal, match="not plain text"):
        decode_text(TEXT.encode(encoding))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"%PDF-1.7 AC 15 hp 9", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b"PK\x03\x04word/", "Word"),
        (bytes(range(256)), "not plain text"),
    ],
)
def test_what_is_not_text(content, reason):
    with pytest.raises(Refusal, match=reason):
        decode_text(content)


def test_the_size_limit():
    assert len(decode_text(b"a" * MAX_FILE_BYTES)) == MAX_FILE_BYTES
    with pytest.raises(Refusal, match="2 MB"):
        decode_text(b"a" * (MAX_FILE_BYTES + 1))


def test_json_has_a_line_for_each_creature_or_failure(tmp_path, capsys):
    assert read_files([tmp_path / "missing.txt", BLOCK], as_json=True) == 1
    missing, lurker = map(json.loads, capsys.readouterr().out.splitlines())
    assert set(missing) == {"file", "error"}
    assert (lurker["file"], lurker["con"], lurker["unread"]) == (str(BLOCK), 18, [])
    assert lurker["dr"] == ["10/magic and silver", "2/—"]
    claws = {"name": "claw", "count": 2, "bonuses": [12], "damage": "1d6+5", "multiplier": 3}
    assert claws.items() <= lurker["routines"][1][0].items()


def test_the_view_of_standard_input(monkeypatch, capsys):
    block = b"Imp [red] AC 12 hp 4 Melee sting +2 oddly (1d3)"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(block)))
    assert read_files([Path("-")], as_json=False) == 0
    shown = " ".join(capsys.readouterr().out.split())
    for text in ("Imp [red]", "sting +2 (1d3)", "Not read oddly", "No touch AC"):
        assert text in shown
