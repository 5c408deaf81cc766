import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from fullround.cli import app
from fullround.terminal.lines import read_line
from fullround.terminal.play import piped_lines
from fullround.terminal.prompt import completions


def run(*arguments, folder):
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    command = [sys.executable, "-m", "fullround", *arguments]
    return subprocess.run(
        command, input="", capture_output=True, encoding="utf-8", cwd=folder, env=environment
    )


@pytest.mark.parametrize(
    ("text", "user", "options"),
    [
        (
            "/attack target:Orc 2 weapon:axe +5 (1d8)",
            "gm",
            {"target": "Orc 2", "weapon": "axe +5 (1d8)"},
        ),
        (
            '@ana  /attack target:"the mod: squad" mod:2',
            "ana",
            {"target": "the mod: squad", "mod": "2"},
        ),
        ("/encounter add statblock:Boar AC: 14", "gm", {"statblock": "Boar AC: 14"}),
        ("/roll 2d6+1", "gm", {"dice": "2d6+1"}),
    ],
)
def test_reading_a_line(text, user, options):
    line = read_line(text)
    assert (line.user, line.options) == (user, options)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("/encounter ad", "/encounter add "),
        ("/attack ta", "target:"),
        ("@ana /attack target:O", "Orc"),
        ("/rules set edition:p", "pf1"),
    ],
)
async def test_completion(plain, typed, offered):
    await plain("/encounter add name:Orc ac:13 hp:6")
    assert offered in [completion.text for completion in await completions(plain.player, typed)]


def test_with_no_token_it_plays_a_sample_fight(tmp_path):
    played = run(folder=tmp_path)
    assert played.returncode == 0
    for part in ("guard −", "breaks the guard", "In all", "critical ×", " wound:", "DISCORD_TOKEN"):
        assert part in played.stdout
    assert "The fight is over" in played.stdout
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    recap = " ".join(line[2:] for line in readme.splitlines() if line.startswith("> "))
    printed = " ".join(played.stdout.replace("│", " ").split())
    assert recap.startswith("**Round 1 · ")
    assert recap.replace("*", "") in printed


def test_a_named_database_keeps_each_channel_apart(tmp_path, monkeypatch):
    def play(channel, script):
        arguments = ["--json", "--database", "sqlite+aiosqlite:///kept.db", "--channel", channel]
        played = CliRunner().invoke(app, ["play", "-", *arguments], script, catch_exceptions=False)
        return json.loads(played.stdout.splitlines()[-1])["table"]["combatants"]

    monkeypatch.chdir(tmp_path)
    play("cave", "/nonsense\n\n# a comment\n/encounter add name:Orc ac:13 hp:6 hd:1")
    assert play("cave", "/damage target:Orc amount:2")[0]["threshold"] == 5
    assert play("inn", "/encounter show") == []


def test_a_missing_script_is_a_plain_error(tmp_path):
    played = run("play", "lost.txt", folder=tmp_path)
    assert (played.returncode, played.stderr.count("\n")) == (1, 1)
    assert "lost.txt" in played.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_piped_script_is_read_however_it_was_saved(encoding):
    stream = io.BytesIO("/roll Zoë\r\n/roll José\n".encode(encoding))
    lines = [line.removeprefix("\ufeff") for line in piped_lines(stream) if line]
    assert lines == ["/roll Zoë", "/roll José"]
