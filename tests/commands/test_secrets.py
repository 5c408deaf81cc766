import pytest

from tests.support.game import CINEMATIC, Game

HERO = "@ana /encounter join name:Hero ac:18 hp:900 hd:4 at:20 attacks:sword +30/+25 (1d1+9)"
FATE = [
    "/encounter start",
    "@ana /attack target:Foe mod:-20 dice:2 {defence}",
    "@ana /fullattack target:Foe mod:-23 dice:2 {defence} 2 {defence}",
    "@ana /check kind:trip target:Foe dice:2",
    "@ana /damage target:Foe amount:10 fire save:reflex 30 dice:2",
    "/encounter edit target:Foe field:{guard} value:{left}",
    "@ana /attack target:Foe dice:15 {defence}",
    "@ana /attack target:Foe mod:20 dice:20 {defence} 15 8",
    "@ana /heal target:Foe amount:500",
    "/next dice:d6=1",
    "/attack target:Hero weapon:claw +5 (1d1) dice:2 5",
    "/next",
    "/encounter end keep:on",
    "/rest hours:8",
]
LOOKS = [
    "/encounter show",
    "/encounter show name:Foe",
    "/encounter log last:100",
    "/encounter export",
    "/attack target:Fooe",
    "/encounter edit target:Foe field:hp value:1",
]


async def all_that_a_player_reads(database, channel, rules, numbers, left, defence):
    game, seen = Game(database, channel), []
    guard = "threshold" if "threshold:on" in rules else "touch"
    script = [f"/rules set {rules}", f"/encounter add name:Foe at:5 {numbers}", HERO, *FATE]
    for line in script:
        said = await game(
            line.format(left=left, guard=guard, defence=defence * ("a20:on" in rules))
        )
        # A recap's wording is chosen by channel, and has its own tests.
        cards = [card for card in said.reply.public if card.tone != "story"]
        seen += [*cards, (await game.table.board(game.player.place)).card]
        seen += said.reply.private if line.startswith("@ana") else []
        for button in (b for card in cards for b in card.buttons if b.label == "Why?"):
            seen.append((await game.press(button.control, user="ana")).reply.private)
        seen += [(await game.attempt(f"@ana {look}")).reply.private for look in LOOKS]
        seen.append(await game.suggest("targets", user="ana"))
    return seen


@pytest.mark.parametrize(
    "rules",
    [
        "single_roll:on wounds:on threshold:on a20:off",
        "single_roll:off wounds:on threshold:on a20:on erosion:once",
        "single_roll:on wounds:on threshold:on a20:off erosion:once",
        "single_roll:off wounds:off threshold:off a20:on",
    ],
)
async def test_two_foes_with_the_same_fate_read_the_same(database, rules):
    low = f"ac:{12 if 'threshold:on' in rules else 22} hp:3000 hd:30"
    first = await all_that_a_player_reads(database, "a", rules, low, 3, "10")
    second = await all_that_a_player_reads(database, "b", rules, "ac:27 hp:3777 hd:33", 8, "12")
    for one, other in zip(first, second, strict=True):
        assert one == other


async def test_the_gm_sees_the_numbers_and_reveals_them_one_by_one(game):
    await game(CINEMATIC)
    await game(f"/encounter add name:Foe ac:17 hp:47 hd:5\n{HERO}")
    why = (await game("@ana /attack target:Foe dice:2")).control("Why?")
    assert "against 17" in (await game.press(why)).private
    assert "11/43 19 17→8" in " ".join((await game("/encounter show")).private.split())
    await game("/encounter reveal name:Foe field:hp")
    shown = (await game("@ana /encounter show")).private
    assert ("19/19" in shown, "AC 17" in shown, "🛡️ 11" in shown) == (True, False, False)
    await game("/rules set hide_numbers:off")
    assert "🛡️ 11 AC 17→8" in (await game("@ana /encounter show")).private


async def test_commands_that_carry_secrets_are_answered_privately(game):
    for line in [
        "/encounter add name:Foe ac:17 hp:47 hd:5",
        "/encounter edit target:Foe field:ac value:23",
    ]:
        said = await game(line)
        assert said.reply.private
        assert not any(character.isdigit() for character in said.public)


async def test_an_unseen_foe_is_nowhere_until_it_is_revealed(fight):
    heard = ""
    for line in [
        "/encounter add name:Shade ac:15 hp:20 at:18 unseen:on attacks:claw +9 (1d4)",
        "/next",
        "/attack target:Pip dice:15",
        "/effect add target:Shade name:haste rounds:1",
        "/damage target:Shade amount:3",
        "/undo",
        "/check kind:will dc:10",
        "/encounter edit target:Shade field:hp value:9",
        "/next",
    ]:
        said = await fight(line)
        assert "Shade" not in line or said.reply.private
        heard += said.public + (await fight.table.board(fight.player.place)).card.text
    for look in ("/encounter show", "/encounter log", "/attack target:Sh", "/attack target:Shady"):
        heard += (await fight.attempt(f"@bo {look}")).private
    heard += " ".join(await fight.suggest("targets", user="bo"))
    assert "Shade" not in heard
    assert "**Something unseen** → **Pip**" in heard
    assert "Shade" in (await fight("/encounter reveal name:Shade")).public
    await fight("@bo /attack target:Shade")


async def test_a_roll_for_the_gm_alone(fight):
    said = await fight("@bo /roll dice:1d1+776 Stealth secret:gm")
    assert "rolled in secret" in said.public
    assert "777" not in said.text + (await fight("@bo /encounter log")).private
    assert not (await fight.press(said.control("Show the GM"), user="bo")).reply.ok
    assert "777" in (await fight.press(said.control("Show the GM"))).private


async def test_a_roll_for_the_roller_alone(fight):
    said = await fight("@bo /roll dice:1d1+776 secret:me")
    assert "777" in said.private
    assert "777" not in said.public + (await fight("/encounter log")).private


async def test_a_disguise_holds(fight):
    await fight("/encounter add name:Mimic ac:15 hp:20 count:2 group:on unseen:on")
    await fight("/attack by:Ilse target:Mimic 1")
    heard = await fight.refused("@ana /amend mod:1")
    await fight(
        "/encounter edit target:Mimic 1 field:name value:Chest\n/encounter reveal name:Chest"
    )
    heard += (await fight("@bo /encounter log")).private + await fight.refused(
        "@bo /attack target:x"
    )
    assert "Mimic" not in heard + " ".join(await fight.suggest("targets", user="bo"))
    assert "**Mimic** appears" in (await fight("/encounter add name:Mimic ac:15 hp:20")).public
