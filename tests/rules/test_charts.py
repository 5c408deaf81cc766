import pytest

from fullround.cogs.house_rules.chart_csv import chart_csv, chart_from_csv
from fullround_rules.errors import Refusal
from fullround_rules.systems.wounds.charts import BUILT_IN
from fullround_rules.systems.wounds.state import Chart, WoundSettings


@pytest.mark.parametrize("chart", BUILT_IN.values(), ids=BUILT_IN)
async def test_a_chart_is_marked_and_its_file_reads_back(game, chart):
    said = await game(f"@ana /rules chart name:{chart.name}")
    assert "Fullround's own" in said.private
    assert chart_from_csv(said.reply.private[0].files[0].content, None) == chart


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_spreadsheets_copy_reads_like_a_clean_one(encoding, delimiter):
    rows = ["My fumbles||", "||", "Notes|D6|Result", "x|1–5|prone", "|6|hits itself", "||"]
    content = "\r\n".join(rows).replace("|", delimiter).encode(encoding)
    assert chart_from_csv(content, None).rows == (("1 to 5", "prone"), ("6", "hits itself"))


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("1-3,prone\n5-8,dazed", "gap before row 3: no row holds 4"),
        ("1-4,prone\n4-8,dazed", "Row 3 overlaps row 2"),
        ("06-Jan,prone", "Row 2.*date"),
        ("1-8,", "Row 2 has no result"),
        ("", "no rows"),
    ],
)
def test_faults_are_refused_by_row(rows, reason):
    with pytest.raises(Refusal, match=reason):
        chart_from_csv(f"roll,result\n{rows}".encode(), None)


def test_a_penalty_however_it_is_formatted():
    content = "```csv\npart,penalty\narm,(6)\nleg,6.0\neye,－６\n```"
    assert {penalty for _, penalty in chart_from_csv(content.encode(), None).rows} == {"-6"}


def test_a_location_chart_must_reach_twenty():
    content = chart_csv(BUILT_IN["locations"]).replace(b"19 to 20,head", b"19,head", 1)
    with pytest.raises(Refusal, match="gap after row 5: no row holds 20"):
        chart_from_csv(content, "locations")


def test_text_that_looks_like_a_formula_stays_text():
    chart = Chart("fumbles", ("roll", "result"), (("1", "=1+1"), ("2", "-2 attack")))
    assert b"'=1+1" in chart_csv(chart)
    assert chart_from_csv(chart_csv(chart), None) == chart


async def test_an_edited_chart_is_what_the_dice_consult(game, tmp_path):
    path = tmp_path / "fumbles.csv"
    path.write_text('roll,result\n1-3,sneezes\n4,"stunned 2 rounds; -1 ac"\n')
    await game("/encounter add name:Orc ac:13 hp:9 hd:1 attacks:axe +4 (1d8)")
    await game.refused(f"@ana /rules chart file:{path}")
    assert "left to the table: sneezes" in (await game(f"/rules chart file:{path}")).private
    said = await game("/attack by:Orc target:15 dice:1 1 d4=4")
    assert [effect.name for effect in game["Orc"].effects] == ["stunned", "fumble", "dropped axe"]
    assert "this table's chart" in said.public
    await game("/rules chart name:fumbles reset:on")
    assert not game.encounter.rules.of(WoundSettings).charts
