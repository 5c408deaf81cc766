"""The same fight against two foes who differ only in hidden numbers must look the same."""

import random
import re
from dataclasses import replace
from itertools import islice

import pytest

from fullround.cogs.registry import COMMANDS
from fullround.core.request import Suggest
from fullround.presentation.controls import encode
from fullround.presentation.secrecy import SECRETS, Viewer
from tests.support.game import Game
from tests.support.memory import MemoryDatabase

FOE = """\
Foe CR 9
CE Large dragon (fire)
Init +0; Senses darkvision 60 ft.
AC {ac}, touch {touch}, flat-footed {ac}
hp {hp} ({hd}d12)
Fort +{save}, Ref +{save}, Will +{save}
DR {dr}/magic; Resist cold {resist}; SR {sr}
Speed 40 ft.
Melee bite +12 (1d4+3)
Special Attacks breath weapon (30-ft. cone, 2d6 fire damage, Reflex DC {dc} for half, usable \
every 1d4 rounds)
Spell-Like Abilities (CL {level}th)
{uses}/day—hold person (DC {dc}), slow (DC {dc})
Base Atk +9; CMB +14; CMD {cmd}
Skills Perception +{save}
"""
NAMES = "ac touch hp hd save dr resist sr dc level uses cmd pool innate left"
WEAK = (23, 11, 3001, 31, 7, 10, 20, 16, 17, 7, 3, 26, 2000, 11, 3)
STRONG = (26, 13, 3777, 34, 9, 15, 30, 18, 19, 9, 5, 29, 2600, 13, 8)
# Each total is far enough from the number that it must reach for both foes to fare alike, whatever
# a defence die shows. A step that begins with a system's name is played only while that is on.
FIGHT = """
/encounter add file:{file} at:5
threshold /encounter edit target:Foe field:threshold value:{pool}/{innate}
/encounter add name:Cub ac:14 hp:3400 hd:32 at:-3
/encounter add name:Shade {hp} ac:{ac} hp:{hp} hd:{hd} at:-5 unseen:on
@ana /encounter join name:Hero ac:18 hp:900 hd:6 bab:6 at:20 attacks:sword +10 (1d4+2)
@ana /encounter edit target:Hero field:spells value:cure light wounds
/encounter start
/damage target:Foe, Cub amount:20 direct:on
wounds @ana /calledshot target:Foe part:leg mod:40 dice:15 15
wounds /undo
@ana /attack target:Foe mod:30 dice:18
@ana /attack target:Foe mod:-15 dice:2
@ana /amend mod:-14
threshold @ana /attack target:Foe dice:15
@ana /fullattack target:Foe mod:40 dice:20 18 18 8 8 8
@ana /cast spell:magic missile target:Foe dice:19
@ana /cast spell:magic missile target:Foe dice:2
@ana /cast spell:fireball target:Foe dc:15 dice:19 2
@ana /cast spell:fireball target:Foe dc:15 dice:19 19
@ana /cast spell:scorching ray target:Foe mod:30 dice:19 19 19
@ana /damage target:Foe amount:9 cold
threshold /encounter edit target:Foe field:threshold value:{left}
threshold @ana /fullattack target:Foe mod:30 dice:15
a20 @ana /attack target:Foe aim:tail mod:40 dice:15
a20 @ana /manoeuvre learn name:Pommel Crack
a20 @ana /manoeuvre ready name:Pommel Crack
a20 @ana /manoeuvre use target:Foe dice:19
@ana /action save name:Glare does:will 15 or shaken 2 rounds
@ana /use ability:Glare target:Foe dice:2
@ana /effect add target:Foe name:sickened save:fortitude 15 dice:19
@ana /check kind:trip target:Foe dice:2
@ana /cast spell:cure light wounds target:Foe
/next
/use ability:breath weapon target:Hero dice:2
/undo
/use ability:breath weapon target:Hero dice:19
/cast spell:hold person target:Hero dice:19
/cast spell:ray of enfeeblement target:Hero caster_level:{level} dc:{dc} dice:1
/effect add target:Hero name:dazzled save:will {dc} dice:2
/damage target:Hero amount:1d6 acid save:reflex {dc} dice:2
/check kind:will by:Foe dc:{dc} mod:{save} dice:19
/action save name:Spit does:1d6 acid, reflex {dc} half uses:{uses}
/use ability:Spit target:Hero dice:2
/effect add target:Foe name:sanctuary {dc}
/effect remove target:Foe, Shade {hp} name:sanctuary
/attack target:Hero dice:15
/encounter summon name:Briar Hound rounds:2
/encounter edit target:Foe field:ac value:{cmd}
/encounter remove name:Shade {hp}
/next
/next
/encounter add name:Twin ac:{ac} hp:{hp} hd:{hd} at:1
@ana /attack target:Twin mod:30 dice:18
/undo
/undo
/encounter add name:Rat ac:14 hp:4 hd:1 at:1
/encounter reveal name:Rat
/encounter end keep:on
/rest hours:8
"""
LOOKS = (
    "/encounter show",
    "/encounter show name:Foe",
    "/encounter log last:100",
    "/encounter export",
    "/why",
    "/recap",
    "/action list by:Foe",
    "/attack target:Shade",
    "/use ability:breath weapon by:Foe",
)
SOURCES = {
    mark.source
    for command in COMMANDS.values()
    for field in command.request.model_fields.values()
    for mark in field.metadata
    if isinstance(mark, Suggest)
}
_LOOKING_BUTTONS = re.compile(r"Why\?|Fix|GM view|Show the GM|Board|Page")
RULES = (
    "single_roll:off wounds:off threshold:off a20:off",
    "single_roll:on wounds:off threshold:off a20:off edition:3.5",
    "single_roll:on wounds:on threshold:on a20:off",
    "single_roll:off wounds:on threshold:on a20:on hit_points:full",
    "single_roll:on wounds:on threshold:off a20:on",
)


def readable(cards):
    """Without the pixels of charts, which their text describes, or a panel's own random name."""
    shown = (replace(c, files=tuple(f.alt or f.content for f in c.files)) for c in cards)
    return [re.sub(r"card='[^']*'", "", repr(card)) for card in shown]


def steps_under(rules):
    for step in FIGHT.strip().splitlines():
        system, _, rest = step.partition(" ")
        if system[0] in "/@":
            yield step
        elif f"{system}:on" in rules:
            yield rest


async def panels(game):
    """Both of Ana's, and each as it is with any one of its attacks or abilities chosen."""
    for opening in ("attack", "powers"):
        cards = (await game.press(opening, user="ana")).reply.private
        yield opening, readable(cards)
        for menu in (menu for card in cards for menu in card.menus if menu.control.part == "what"):
            for choice in menu.choices:
                chosen = await game.press(menu.control, choice.value, user="ana")
                yield choice.label, readable(chosen.reply.private)


async def suggestions(game):
    for source in sorted(SOURCES):
        for options in ({}, {"by": "Foe", "target": "Foe"}):
            yield source, await game.table.suggest(game.player.caller("ana"), source, "", options)


async def all_that_ana_sees(folder, rules, foe, steps=None):
    numbers = dict(zip(NAMES.split(), foe, strict=True))
    folder.mkdir()
    (folder / "foe.txt").write_text(FOE.format(**numbers), "utf-8")
    seen, buttons, dice = [], {}, random.Random(1)
    game = Game(MemoryDatabase(), die=lambda sides: dice.randint(1, sides))
    await game(f"/rules set {rules}")
    for step in islice(steps_under(rules), steps):
        dice.seed(step)
        line = step.format(file=folder / "foe.txt", **numbers)
        reply = (await game(line)).reply
        board = (await game.table.board(game.player.place)).card
        cards = [*reply.public, board, *(post.card for post in reply.posts if post.card)]
        options = (
            line if line.startswith("@ana") or not (reply.private or reply.secret_options) else None
        )
        seen.append((step, options, readable(cards)))
        seen.append((step, readable(reply.private) if line.startswith("@ana") else None))
        offered = (b for card in cards for b in card.buttons)
        buttons |= {encode(b.control): 0 for b in offered if _LOOKING_BUTTONS.match(b.label)}
        for look in LOOKS:
            answer = (await game.attempt(f"@ana {look}")).reply
            seen.append((step, look, readable([*answer.public, *answer.private])))
        seen += [(step, *each) async for each in panels(game)]
        if step == "/next":
            seen += [(step, *each) async for each in suggestions(game)]
    for button in buttons:
        seen.append((button, readable((await game.press(button, user="ana")).reply.private)))
    return seen


@pytest.mark.parametrize("rules", RULES)
async def test_spells_abilities_undo_panels_and_old_buttons_tell_a_player_nothing(tmp_path, rules):
    weak = await all_that_ana_sees(tmp_path / "weak", rules, WEAK)
    strong = await all_that_ana_sees(tmp_path / "strong", rules, STRONG)
    for one, other in zip(weak, strong, strict=True):
        assert one == other


@pytest.mark.parametrize("secret", SECRETS)
async def test_the_comparison_fails_if_any_one_secret_leaks(tmp_path, monkeypatch, secret):
    knows = Viewer.knows
    monkeypatch.setattr(Viewer, "knows", lambda *asked: asked[2] == secret or knows(*asked))
    weak = await all_that_ana_sees(tmp_path / "weak", RULES[2], WEAK, steps=16)
    assert weak != await all_that_ana_sees(tmp_path / "strong", RULES[2], STRONG, steps=16)
