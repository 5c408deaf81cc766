import runpy
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.load import failures

FOLDER = Path(__file__).parent.parent / "benchmarks"
NAMES = [
    path.stem
    for path in sorted(FOLDER.glob("*.py"))
    if '"__main__"' in path.read_text("utf-8") and path.stem != "idle_bot"
]


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize("name", NAMES)
def test_every_benchmark_starts_as_a_module_and_says_how(name, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", [name, "--help"])
    with pytest.raises(SystemExit, match="0"):
        runpy.run_module(f"benchmarks.{name}", run_name="__main__", alter_sys=True)
    assert f"python -m benchmarks.{name}" in capsys.readouterr().out


def test_the_load_benchmark_fails_a_bot_that_falls_behind():
    assert failures(Counter(answered=96, deferred=4), 100) == []
    assert failures(Counter(answered=10, deferred=89, missed=1), 40) == [
        "1 missed the deadline",
        "89 were deferred",
        "60 were not carried out",
    ]
