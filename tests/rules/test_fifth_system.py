"""A system from outside. It registers before the commands are built, so it needs a process."""

import json
import shutil
import subprocess
import sys
from math import sqrt
from pathlib import Path
from statistics import mean, stdev

import pytest

from tests.support.game import PLAIN

SET_UP = f"""
{PLAIN} padding:on
/encounter add name:Post ac:15 hp:99999 hd:8
/encounter add name:Hero ac:15 hp:50 hd:8 ally:true attacks:longsword +10/+5 (1d8+4/19-20)
"""


@pytest.fixture
def play(empty_database, tmp_path):
    file = shutil.copy(empty_database, tmp_path)

    def play(script):
        options = ["--json", "--seed", "1", "--database", file]
        done = subprocess.run(
            [sys.executable, "-m", "tests.support.padding", "play", "-", *options],
            input=script,
            capture_output=True,
            encoding="utf-8",
            cwd=Path(__file__).parents[2],
            check=True,
        )
        return [json.loads(line) for line in done.stdout.splitlines()]

    return play


def test_it_is_switched_shown_and_stored(play):
    attack = "/attack by:Hero target:Post dice:10 d8=6"
    *_, first, _ = play(f"{SET_UP}{attack}\n/rules set thickness:7")
    assert first["data"]["damage"] == 10 - 4
    assert "guard" not in first["public"]

    second, rules, board, _, off = play(
        f"{attack}\n/rules show\n/encounter show\n/rules set padding:off\n{attack}"
    )
    assert (second["data"]["damage"], off["data"]["damage"]) == (10 - 7, 10)
    assert "`padding` on: Padding absorbs" in rules["private"]
    assert "`thickness` 7" in rules["private"]
    assert "padding has absorbed 11" in board["public"] + board["private"]


def test_its_odds_are_sampled_and_match_real_attacks(play):
    attacks = 400
    said = play(
        SET_UP + "/odds by:Hero target:Post\n" + "/fullattack by:Hero target:Post\n" * attacks
    )
    odds, dealt = said[-attacks - 1]["data"], [reply["data"]["damage"] for reply in said[-attacks:]]
    assert not odds["exact"]
    assert odds["mean"] == pytest.approx(mean(dealt), abs=4 * stdev(dealt) / sqrt(attacks))
