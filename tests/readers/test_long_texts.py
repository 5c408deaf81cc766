"""A long text is cleaned in pieces, and must come out as it would whole."""

from pathlib import Path

import pytest

from fullround.application import files
from fullround_rules.readers.statblock import pieces
from fullround_rules.readers.statblock.reading import prepared

BLOCKS = sorted((Path(__file__).parent / "blocks").iterdir())


def test_stat_blocks(monkeypatch):
    script = "<script>" + "One.\n\nTwo.\n" * 2_000 + "</script>"
    text = script + "\n\n".join(path.read_text("utf-8") for path in BLOCKS)
    monkeypatch.setattr(pieces, "_PIECE", len(text))
    whole = prepared(text)
    monkeypatch.setattr(pieces, "_PIECE", 2_000)
    assert prepared(text) == whole
    assert "Two." not in whole


@pytest.mark.parametrize("size", range(12, 30))
def test_line_ends_and_colour_codes(monkeypatch, size):
    monkeypatch.setattr(files, "_PIECE", size)
    assert files.decode_text(b"a\r\r\nb\x1b[1;31mc\r\n\x96" * 40) == "a\nbc\n–" * 40
