"""What a card, the board and Why? keep from the players."""

import pytest


@pytest.fixture
async def table(plain):
    await plain(
        """
        /encounter add name:Mage ac:10 hp:90 hd:7 at:20 dr:7/- attacks:club +3 (1d6)
        @ana /encounter join name:Ilse ac:10 hp:90 hd:4 at:10 attacks:staff +6 (1d12+6)
        /encounter start
        """
    )
    return plain


async def test_an_unseen_attackers_weapons_and_bonuses_are_not_named(table):
    await table(
        "/encounter add name:Shade ac:9 hp:9 unseen:on attacks:claw +9 (1d4), horn +4 (1d6)"
    )
    said = await table("/fullattack by:Shade target:Ilse using:flank dice:15 15")
    why = await table.press(said.control("Why?"), user="ana")
    story = await table("/next\n/next\n/next")
    seen = said.public + why.private + story.public + (await table("@ana /encounter log")).private
    assert "Something unseen" in said.public
    assert "**26**" in why.private
    assert [word for word in ("claw", "horn", "flank") if word in seen] == []
    assert "claw" in said.private


async def test_a_foes_buff_shows_no_length_until_its_numbers_are_revealed(table):
    cast = await table("/cast spell:haste by:Mage target:Mage caster_level:7")
    assert "haste" in cast.public
    assert "7 r" not in cast.public + (await table("@ana /encounter show")).private
    assert "haste (7 rd)" in (await table("/encounter show")).private
    await table("/encounter reveal name:Mage field:stats")
    assert "haste (7 rd)" in (await table("@ana /encounter show")).private


async def test_what_a_player_puts_on_a_foe_shows_its_length(table):
    assert "3 rounds" in (await table("@ana /effect add target:Mage name:shaken rounds:3")).public
    assert "shaken (3 rd)" in (await table("@ana /encounter show")).private


async def test_why_does_not_give_away_the_size_of_a_foes_dr(table):
    why = (await table("@ana /attack target:Mage dice:10 d12=12")).control("Why?")
    assert "1d12+6, after DR = 11" in (await table.press(why, user="ana")).private
    assert "12 = 18, −7 DR = 11" in (await table.press(why)).private


async def test_all_foes_leaves_out_the_dying(table):
    await table("/encounter add name:Orc ac:9 hp:5 at:1\n/damage target:Orc amount:6")
    await table("@ana /encounter edit target:Ilse field:spells value:(CL 5th) 3rd—fireball (DC 15)")
    await table.tap(await table.press("powers", user="ana"), "All foes", "ana")
    assert (table["Mage"].hp < 90, table["Orc"].hp) == (True, -1)
