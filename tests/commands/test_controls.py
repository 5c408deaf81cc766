from fullround.core.request import Upload

BLOCK = "Boar CR 2\nAC 14, touch 10, flat-footed 14\nhp 18 (2d8+9)\nMelee gore +4 (1d8+4)"


async def test_next_turn_checks_who_pressed_it_and_applies_once(fight):
    button = (await fight("@ana /attack target:Orc")).control("End turn")
    assert not (await fight.press(button, user="bo")).reply.ok
    assert (await fight.press(button, user="ana")).reply.ok
    assert "already ended" in (await fight.press(button)).private
    assert fight.encounter.acting[0].name == "Pip"


async def test_the_undo_button_takes_back_its_own_card_and_no_other(fight):
    old = (await fight.tap(await fight("/damage target:Orc amount:1"), "Fix")).control("Undo it")
    new = (await fight.tap(await fight("/damage target:Orc amount:2"), "Fix")).control("Undo it")
    assert [(await fight.press(button)).reply.ok for button in (old, new, new)] == [
        False,
        True,
        False,
    ]
    assert fight["Orc"].hp == 49


async def test_attacking_with_no_typing(fight):
    picker = await fight.press("attack", user="bo")
    picker = await fight.choose(picker, "Change the attack", "Full attack: sling", user="bo")
    whom, wolf = picker.control("Attack whom?"), str(fight["Wolf"].id)
    assert not (await fight.press(whom, wolf, user="ana")).reply.ok
    assert "**Pip** → **Wolf** · sling" in (await fight.press(whom, wolf, user="bo")).public
    assert not (await fight.press(whom, wolf, user="bo")).reply.ok


async def test_a_group_attacks_one_tap_each(fight):
    await fight(
        "/encounter add name:Rat ac:12 hp:5 at:17 count:2 group:on attacks:bite +1 (1d2)\n/next"
    )
    said, pip = await fight.press("attack"), str(fight["Pip"].id)
    for name in ("Rat 1", "Rat 2"):
        said = await fight.press(said.control("Attack whom?"), pip)
        assert said.public.startswith(f"**{name}**")


async def test_a_riders_check_is_one_tap_and_rolled_once(fight):
    button = (await fight("/attack by:Wolf target:Ilse dice:15")).control("Roll trip")
    assert not (await fight.press(button, user="ana")).reply.ok
    assert "**Wolf** · trip against **Ilse**" in (await fight.press(button)).public
    assert not (await fight.press(button)).reply.ok


async def test_why_shows_each_die_and_modifier(fight):
    said = await fight("@ana /attack target:Orc using:flank mod:1 extra:1d4 fire dice:9 d6=5 d4=2")
    why = (await fight.press(said.control("Why?"))).private
    for part in (
        "🎲 9, +6 staff, +2 flank, +1 mod = **18**",
        "against 15",
        "1d6+1 🎲 5 = 6",
        "fire 🎲 2",
    ):
        assert part in why


async def test_a_form_carries_the_options_and_checks_who_sends_it(fight):
    form = (await fight.attempt("/encounter add count:2 at:3")).reply.form
    assert not (await fight.press(form.control, answers={"text": BLOCK}, user="ana")).reply.ok
    assert "empty" in (await fight.press(form.control, answers={})).private
    await fight.press(form.control, file=Upload("boar.txt", BLOCK.encode("utf-16")))
    assert fight["Boar 2"].position.count == 3


async def test_the_board_pages_and_follows_the_turn(fight):
    await fight(f"/encounter add name:{'W' * 56} ac:10 hp:5 count:100 at:30")
    board = (await fight.table.board(fight.player.place)).card
    assert "**Ilse**" in board.text
    pages = [
        (await fight.press(f"page:{n}", user="bo")).private
        for n in range(int(board.footer.split()[3]))
    ]
    assert all(f"{'W' * 56} {n}**" in "".join(pages) for n in range(1, 101))
    assert not (await fight.press("gm", user="bo")).reply.ok


async def test_autocomplete(fight):
    assert (await fight.suggest("targets", user="ana"))[:2] == ["Orc", "Wolf"]
    assert await fight.suggest("targets", "Orc, w", user="ana") == ["Orc, Wolf"]
    assert await fight.suggest("weapon", user="bo") == ["dagger", "sling"]
    assert await fight.suggest("weapon", by="Orc") == ["axe"]
    assert await fight.suggest("weapon", user="bo", by="Orc") == []
    assert await fight.suggest("using", "flank, pow") == ["flank, power attack"]
    assert await fight.suggest("actor", user="bo") == ["Pip"]
