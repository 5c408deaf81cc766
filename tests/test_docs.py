import re
from pathlib import Path

import pytest

from fullround.cogs.registry import COMMANDS
from fullround.terminal.lines import read_line
from fullround_rules.model.abilities.catalogue import CATALOGUE, read_file
from fullround_rules.model.syntax.modifiers import read_modifiers
from scripts.command_reference import PAGE, reference

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md"), *(ROOT / "bot").rglob("*.md")]


def test_the_command_reference_is_current():
    assert PAGE.read_text("utf-8") == reference(), "run python scripts/command_reference.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere_and_examples_use_real_options(page):
    text = page.read_text("utf-8")
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
    for example in re.findall(r"(?:^|`)(/[a-z]+ [^`\n]*[a-z]:[^`\n]*)", text, re.MULTILINE):
        line = read_line(example)
        assert set(line.options) <= set(COMMANDS[line.command].request.model_fields), example


def test_the_sample_abilities_load():
    page = (ROOT / "docs" / "abilities.md").read_text("utf-8")
    samples = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    found = {kind: {} for kind in CATALOGUE}
    # A sample opens with its file's name. That of 3.5's file holds differences, and has none.
    for name, text in re.findall(r"(?s)# (\w+\.toml)(.*?)(?=\n# \w+\.toml|\Z)", "".join(samples)):
        read_file(name, text.partition("\n")[2].partition("[spell.")[0], found)
    abilities = [ability for of_a_kind in found.values() for ability in of_a_kind.values()]
    assert abilities
    assert all(read_modifiers(ability.modifiers) or ability.on for ability in abilities)
