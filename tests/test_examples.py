"""Worked fights, played as by `fullround play`. A `#=` line is about the command above it."""

import json
import shutil
from pathlib import Path

import pytest

from fullround.terminal.play import open_player

EXAMPLES = sorted((Path(__file__).parent / "examples").rglob("*.txt"))


def steps(script):
    found = []
    for line in map(str.strip, script.splitlines()):
        if line.startswith("#="):
            found[-1][1].append(line[2:].strip())
        elif line and not line.startswith("#"):
            found.append((line, []))
    return found


def shown(value):
    if isinstance(value, list):
        items = (f"{v['severity']}-{v['part']}" if isinstance(v, dict) else str(v) for v in value)
        return ",".join(sorted(items)) or "none"
    return str(value)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
async def test_example(path, empty_database, tmp_path, capsys):
    file = shutil.copy(empty_database, tmp_path)
    async with open_player(file, 1, "table", as_json=True) as player:
        for line in path.read_text("utf-8").splitlines():
            await player.play(line)
    replies = map(json.loads, capsys.readouterr().out.splitlines())
    for (line, expectations), reply in zip(steps(path.read_text("utf-8")), replies, strict=True):
        assert reply["ok"] != ("refused" in expectations), (line, reply["private"])
        subjects = {c["name"]: c for c in reply["table"]["combatants"]} | reply
        for expectation in expectations:
            subject, _, pairs = expectation.partition(":")
            for key, wanted in (pair.split("=") for pair in pairs.split()):
                outer, _, inner = key.replace("_", " ").partition(".")
                found = subjects[subject][outer.replace(" ", "_")]
                found = shown(found[inner] if inner else found)
                assert found.lower() == wanted.lower().replace("_", " "), (line, subject, key)
