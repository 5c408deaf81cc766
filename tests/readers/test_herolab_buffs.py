"""The spells that were switched on in a Hero Lab portfolio."""

from fullround.cogs.sheets.importing.any_file import read_file
from tests.support.files import HERO, zipped


def pick(thing, on=1, size=0):
    return (
        f'<pick thing="{thing}" source="adjSplTbl"><field id="pIsOn" user="{on}."/>'
        f'<field id="pAdjust" user="{size}."/></pick>'
    )


def imported(picks):
    members = {
        "index.xml": '<document><characters><character name="Zoë Marsh" herolableadindex="2">'
        '<statblocks><statblock format="xml" folder="x" filename="0.xml"/></statblocks>'
        "</character></characters></document>",
        "x/0.xml": HERO,
        "herolab/lead2.xml": f"<document><hero><container>{picks}</container></hero></document>",
    }
    return read_file(zipped(members))[0]


def test_active_spells_are_buffs_of_their_size():
    picks = pick("pShieldFai", size=4) + pick("pShield", size=4) + pick("pHaste", on=0)
    _, *buffs = imported(picks).sheet.buffs
    assert [(buff.name, buff.size) for buff in buffs] == [("shield of faith", 4), ("shield", None)]


def test_an_unknown_spell_is_reported():
    reading = imported(pick("pWibble"))
    assert reading.sheet.printed_with == ("rage",)
    assert any("pWibble" in note for note in reading.unread)
