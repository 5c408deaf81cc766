import pytest

from fullround.cogs.forecasts import cog as forecasts
from fullround.cogs.forecasts import jobs
from fullround.cogs.forecasts.percentages import percent
from fullround.presentation.reply import MAX_CARD
from tests.support.game import CINEMATIC, Game

BRAKKA = "@ana /encounter join name:Brakka ac:18 hp:40 hd:5 bab:6 attacks:axe +11/+6 (1d8+4/x3)"
OGRE = "/encounter add name:Ogre ac:17 hp:30 hd:4 attacks:club +7 (2d8+7)"


def chart(said):
    ((picture,),) = (card.files for card in said.reply.private)
    assert picture.content.startswith(b"\x89PNG")
    assert picture.alt
    return picture.content


@pytest.mark.real_charts
async def test_odds_give_the_check_case_privately(plain):
    said = await plain("""
        /encounter add name:Golem ac:30 hp:999 dr:5/-
        /odds target:Golem weapon:greatsword +25/+20/+15/+10 (2d6+15/17-20 plus 1d6 fire)
    """)
    assert said.data == {"mean": 42.165, "p_no_damage": 0.05985, "exact": True}
    assert not said.reply.public
    assert "**42.2** damage" in said.private
    assert "The figures are exact." in said.private
    assert chart(said)


@pytest.mark.real_charts
async def test_odds_change_neither_the_fight_nor_the_dice_to_come(database):
    games = [Game(database, channel) for channel in ("asked", "did not ask")]
    for game in games:
        await game(f"{OGRE}\n{BRAKKA}\n/encounter start")
    said = await games[0]("/odds by:Brakka target:Ogre using:power attack dice:20")
    for part in ("to break the guard", "to drop the target", "Without Power Attack", "ignored"):
        assert part in said.private
    for game in games:
        await game("/fullattack by:Brakka target:Ogre")
    assert games[0].encounter == games[1].encounter


@pytest.mark.real_charts
async def test_a_player_learns_nothing_about_a_hidden_foe(database):
    answers = []
    for numbers in ("ac:17 hp:30 hd:4", "ac:52 hp:300 hd:20 dr:10/-"):
        game = Game(database, numbers)
        await game(f"/encounter add name:Ogre {numbers}\n{BRAKKA}")
        answers.append(await game("@ana /odds target:Ogre"))
    weak, strong = answers
    assert weak.reply.private == strong.reply.private
    assert "With PA" in weak.private
    assert weak.data["mean"] > strong.data["mean"]


async def test_a_player_gets_figures_once_the_numbers_are_shown(game):
    await game(f"{OGRE}\n{BRAKKA}\n/rules set hide_numbers:off")
    assert "to drop the target" in (await game("@ana /odds target:Ogre")).private


async def test_odds_against_a_bare_ac_need_no_set_up(game):
    said = await game("@ana /odds target:21 weapon:rapier +12/+7 (1d6+4/18-20)")
    assert "glance\u00a025%" in said.private
    assert "guard" not in said.private
    assert "drop" not in said.private


async def test_odds_refuse_what_an_attack_refuses_but_only_warn_of_limits(game):
    await game(f"{OGRE}\n{BRAKKA}\n/effect add target:Brakka name:dazed")
    assert "not your character" in await game.refused("@ana /odds target:Brakka by:Ogre")
    assert "can't attack: dazed" in (await game("@ana /odds target:15")).private


async def test_simulate_is_for_the_gm_and_has_a_cap(game):
    await game(OGRE)
    assert "Only the GM" in await game.refused("@ana /simulate")
    assert "at most 10000" in await game.refused("/simulate fights:10001")
    assert "no character" in await game.refused("/simulate")


@pytest.mark.real_charts
@pytest.mark.real_database
async def test_simulate_compares_the_rules_shows_progress_and_changes_nothing(game, monkeypatch):
    await game(CINEMATIC)
    await game(f"{OGRE}\n{BRAKKA}\n/encounter start")
    monkeypatch.setattr(forecasts, "_SECONDS_BETWEEN_REPORTS", 0)
    news = []

    async def progress(text):
        news.append(text)
        # Were the transaction still open, this write would wait for ever.
        await Game(game.database, "elsewhere")(
            "/rules set a20:on" if len(news) == 1 else "/roll dice:1"
        )

    reply = await game.table.run(game.player.caller("gm"), "simulate", {"fights": 40}, progress)
    assert news[-1] == "Played 40 of 40 fights…"
    assert reply.data["rules"]["fights"] == reply.data["plain"]["fights"] == 40
    assert reply.data["rules"]["rounds"] < reply.data["plain"]["rounds"]
    (card,) = reply.private
    assert "**Brakka** drops" in card.text
    assert "Tactics: " in card.footer
    assert not reply.public
    assert await game.table.encounter(game.player.place) == game.encounter


@pytest.mark.real_charts
async def test_a_heavy_roster_plays_fewer_fights_and_fits_one_card(plain, monkeypatch):
    monkeypatch.setattr(jobs, "SIMULATION_WORK", 1)
    said = await plain(f"""
        {OGRE}
        /encounter add name:$_{"名" * 50}$ ac:10 hp:5 count:20 ally:on attacks:bow +9 (1d8)
        /simulate
    """)
    assert said.data["plain"]["fights"] == 1
    assert "stopped short of a tight answer" in said.private
    assert "8 others" in said.private
    assert len(said.reply.private[0].text) <= MAX_CARD
    assert chart(said)


async def test_a_default_simulation_stops_when_it_is_tight_and_says_how_tight(plain):
    await plain("/encounter add name:Rat ac:5 hp:1 attacks:bite -9 (1)")
    await plain(BRAKKA)
    said = await plain("/simulate")
    # Wilson's interval for 100 wins in 100 reaches down to 96.3%.
    assert said.data["plain"]["fights"] == 100
    assert said.data["plain"]["margin"] == pytest.approx(0.037, abs=0.0005)
    assert "Victory **100% ±4**" in said.private
    assert "stopped short" not in said.private
    assert (await plain("/simulate fights:130")).data["plain"]["fights"] == 130


async def test_the_answer_does_not_depend_on_the_batches(plain, monkeypatch):
    await plain(f"{OGRE}\n{BRAKKA}")
    whole = (await plain("/simulate fights:25")).data
    monkeypatch.setattr(jobs, "_BATCH_WORK", 1)
    assert (await plain("/simulate fights:25")).data == whole


async def test_the_card_names_what_is_not_played_once_for_a_kind_of_foe(plain):
    spells = "Spells Prepared (CL 5th) 3rd-fly; 1st-magic missile"
    await plain(f"{BRAKKA}\n/encounter add name:Imp ac:12 hp:5 count:2 attacks:bite +1 (1d4)")
    for imp in ("Imp 1", "Imp 2"):
        await plain(f"/encounter edit target:{imp} field:spells value:{spells}")
    assert (await plain("/simulate fights:1")).private.count("**Not played**\n› Imp: fly\n") == 1


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (0.004, "<1%"), (0.5, "50%"), (0.996, ">99%"), (1 - 1e-15, "100%")],
)
def test_only_what_is_certain_is_shown_as_certain(chance, shown):
    assert percent(chance) == shown


@pytest.mark.parametrize("preset", ["balanced", "plain"])
async def test_a_hopeless_fight_gets_no_green_tick(game, preset):
    said = await game(f"""/rules set preset:{preset}
        /encounter add name:Titan cr:20
        @ana /encounter join name:Pip ac:12 hp:6 hd:1 attacks:dagger +1 (1d4)
        /simulate fights:20""")
    assert "seldom wins" in said.private
    assert "✅" not in said.private
