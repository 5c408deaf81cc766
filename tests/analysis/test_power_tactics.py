import pytest

from fullround_rules.analysis.simulation import simulate
from fullround_rules.analysis.tactics.planning import prepared, write_playbooks
from fullround_rules.analysis.tactics.turns import Melee
from fullround_rules.dice.source import TableDice
from fullround_rules.engine.encounter.turns import next_turn, start_fight
from fullround_rules.model.abilities.effect import effect_named
from fullround_rules.model.events import Attacked, Used
from fullround_rules.readers.statblock import read_statblocks
from fullround_rules.records import changed
from fullround_rules.starters import STARTERS
from fullround_rules.systems import open_scene
from tests.analysis.duels import PLAIN, always, fighter, roster

BREATH = "Special Attacks breath weapon (30-ft. cone, 6d6 fire, DC 15, usable every 1d4 rounds)"
SPELLS = "Spells Prepared (CL 5th)\n3rd—fireball (DC 16)\n1st—cure light wounds, magic missile"
SWORD = "longsword +10/+5 (1d8+4)"
OGRE = changed(fighter("club +10 (2d8+9)", 500), subtypes=("giant",), alignment="CE")


def hero(powers="", role="fighter 7", melee=SWORD, more=""):
    block = (
        f"Ash CR 6\nHuman {role}\nLG Medium humanoid (human)\nInit +9\n"
        f"AC 15, touch 12, flat-footed 13\nhp 40 (7d8)\nMelee {melee}\n{powers}\n"
        f"Str 16, Dex 14, Con 14, Int 16, Wis 16, Cha 16\nBase Atk +6; CMB +9; CMD 21\n{more}"
    )
    return read_statblocks(block)[0].sheet


def weakling(powers="", role="wizard 7", more=""):
    return hero(powers, role, "dagger +0 (1d4)", more)


class Fight:
    """Only the first of the party acts, and every die shows 10 or its highest face."""

    def __init__(self, sheet, foes=(OGRE,), allies=(), **state):
        encounter = roster(PLAIN, [sheet, *allies], list(foes), **state)
        playbooks = write_playbooks(encounter, STARTERS)
        self.left_out = playbooks[1].left_out
        self.scene = open_scene(prepared(encounter, playbooks), TableDice(always(10)))
        self._melee = Melee(self.scene, always(1), playbooks)
        start_fight(self.scene)

    def effects(self, number=1):
        return [effect.name for effect in self.scene[number].effects]

    def turn(self):
        """The names of what was used, with `full` or `single` for an attack."""
        scene = self.scene
        scene.events.clear()
        foes = [c for c in scene.combatants.values() if c.foe and not c.down]
        self._melee.take_turn(scene[1], foes)
        self.used = [event for event in scene.events if isinstance(event, Used)]
        self.attacks = [e for e in scene.events if isinstance(e, Attacked) and not e.spell]
        next_turn(scene)
        while not scene.is_up(scene[1]):
            next_turn(scene)
        return [e.name for e in self.used] + ["full" if e.full else "single" for e in self.attacks]

    def targets(self):
        return [who.id for who in self.used[-1].targets]


@pytest.mark.parametrize(("foes", "caught"), [(1, [2]), (3, [2, 3]), (4, [2, 3])])
def test_an_area_catches_half_of_the_enemies(foes, caught):
    fight = Fight(weakling(BREATH), [OGRE] * foes)
    assert (fight.turn(), fight.targets()) == (["breath weapon"], caught)


def test_a_weapon_that_should_deal_more_is_used_instead():
    assert Fight(hero(BREATH, melee="bite +15 (10d6)")).turn() == ["full"]


def test_the_best_spell_is_one_that_the_target_is_not_immune_to():
    assert Fight(weakling(SPELLS)).turn() == ["fireball"]
    immune = changed(OGRE, immunities=("fire",))
    assert Fight(weakling(SPELLS), [immune]).turn() == ["magic missile"]


def test_a_domain_power_has_its_own_numbers():
    icicle = "Domain Spell-Like Abilities (CL 7th)\n6/day—icicle (1d6+3 cold)"
    assert Fight(weakling(icicle, "druid 3")).turn() == ["icicle"]


@pytest.mark.parametrize(("hp", "spell"), [(9, "cure light wounds"), (10, "fireball")])
def test_a_cure_comes_first_below_a_quarter(hp, spell):
    assert Fight(weakling(SPELLS), hp=hp).turn() == [spell]


def test_a_potion_is_drunk_if_it_heals_more_than_an_attack_deals():
    gear = "Combat Gear potion of cure light wounds"
    fight = Fight(weakling(more=gear), hp=1)
    assert fight.turn() == ["potion of cure light wounds"]
    fight.scene.put(changed(fight.scene[1], hp=1))
    assert fight.turn() == ["full"]
    assert Fight(hero(more=gear), hp=1).turn() == ["full"]


@pytest.mark.parametrize(("hp", "done"), [(-2, "wand of cure light wounds"), (-9, "full")])
def test_a_weak_cure_is_spent_on_an_ally_whom_it_would_raise(hp, done):
    fight = Fight(hero(more="Combat Gear wand of cure light wounds (9 charges)"), allies=[hero()])
    fight.scene.put(changed(fight.scene[2], hp=hp))
    assert fight.turn() == [done]


def test_a_wand_is_used_until_it_is_empty():
    fight = Fight(weakling(more="Combat Gear wand of magic missile (1 charge)"))
    assert [fight.turn(), fight.turn()] == [["wand of magic missile"], ["full"]]


@pytest.mark.parametrize(
    ("role", "printed", "used"),
    [
        ("barbarian 7", "Special Attacks rage (18 rounds/day)", "rage"),
        ("bloodrager 7", "", "bloodrage"),
        ("paladin 7", "Special Attacks smite evil 3/day", "smite evil"),
        ("cavalier 7", "", "challenge"),
        ("slayer 7", "", "studied target"),
        ("inquisitor 4", "", "judgment"),
        ("magus 1", "", "arcane pool"),
    ],
)
def test_a_quick_buff_is_begun_once_and_leaves_a_full_attack(role, printed, used):
    fight = Fight(hero(printed, role))
    assert [fight.turn(), fight.turn()] == [[used, "full"], ["full"]]


def test_a_smite_is_kept_for_the_evil_and_follows_the_target():
    paladin = hero("Special Attacks smite evil 3/day", "paladin 7")
    neutral = Fight(paladin, [changed(OGRE, alignment="N")])
    assert neutral.turn() == ["full"]
    assert "smite evil" in neutral.left_out
    fight = Fight(paladin, [OGRE, OGRE])
    fight.turn()
    fight.scene.put(changed(fight.scene[2], life="dead"))
    assert (fight.turn(), fight.targets()) == (["smite evil", "full"], [3])


def test_one_swift_action_a_turn_and_a_bane_that_fits_the_target():
    fight = Fight(hero(role="inquisitor 7"))
    assert [fight.turn(), fight.turn()] == [["bane", "full"], ["judgment", "full"]]
    assert "bane (giant)" in fight.effects()


def test_a_rage_that_is_running_is_not_ended():
    barbarian = hero("Special Attacks rage (18 rounds/day)", "barbarian 7")
    first = Fight(barbarian)
    first.turn()
    assert Fight(barbarian, effects=first.scene[1].effects).turn() == ["full"]


def test_a_monk_flurries_and_spends_ki_on_another_blow():
    line = "unarmed strike +8 (1d8+3) or flurry of blows +8/+8/+3 (1d8+3)"
    fight = Fight(hero(role="monk 7", melee=line, more="SQ ki pool (1 point, magic)"))
    assert fight.turn() == ["ki pool", "full"]
    assert len(fight.attacks[0].rolls) == 4
    assert fight.turn() == ["full"]


@pytest.mark.parametrize(("level", "attack"), [(6, []), (7, ["single"]), (13, ["full"])])
def test_a_performance_reaches_allies_and_takes_the_action_of_its_level(level, attack):
    printed = "Special Attacks bardic performance 20 rounds/day (inspire courage +2)"
    fight = Fight(hero(printed, f"bard {level}"), allies=[hero(), hero()])
    assert [fight.turn(), fight.turn()] == [["bardic performance", *attack], ["full"]]
    assert "inspire courage" in fight.effects(3)


def test_a_buff_that_takes_an_action_is_cast_only_on_the_first_turn():
    spells = "Spells Prepared (CL 7th)\n3rd—haste\n1st—bless"
    fight = Fight(weakling(spells), allies=[hero(), hero()])
    assert (fight.turn(), fight.targets(), fight.turn()) == (["haste"], [1, 2, 3], ["full"])


def test_an_alchemist_drinks_a_mutagen_first_and_throws_bombs_until_they_run_out():
    fight = Fight(weakling("Special Attacks bomb 1/day (4d6+3 fire, DC 16)", "alchemist 7"))
    assert [name for name in fight.effects() if name.endswith("mutagen")]
    assert [fight.turn(), fight.turn()] == [["bomb"], ["full"]]


def test_a_hex_goes_to_the_healthiest_enemy_and_is_not_tried_on_it_twice():
    foes = [changed(OGRE, hp=50), changed(OGRE, will=9)]
    fight = Fight(weakling("Special Attacks hexes (cackle, slumber)", "witch 7"), foes)
    assert (fight.turn(), fight.targets()) == (["slumber"], [3])
    assert (fight.turn(), fight.targets()) == (["slumber"], [2])
    assert fight.left_out == ("cackle",)
    # The sleeper is the weaker, and is left to sleep.
    assert fight.turn() == ["full"]
    assert fight.attacks[0].targets[0].id == 3


def test_a_magus_casts_through_the_weapon():
    fight = Fight(hero("Spells Prepared (CL 7th)\n1st—shocking grasp", "magus 7"))
    assert fight.turn() == ["arcane pool", "shocking grasp", "full"]
    assert fight.attacks[0].using == ("spell combat", "spellstrike")


def test_a_druid_takes_a_shape_unless_it_would_stop_its_spells():
    assert Fight(weakling(role="druid 7")).scene[1].own_body
    assert not Fight(weakling(SPELLS, "druid 7")).scene[1].own_body
    assert Fight(weakling(SPELLS, "druid 7", "Feats Natural Spell")).scene[1].own_body


def test_lasting_and_before_combat_buffs_are_cast_only_before_a_fight():
    spells = "Spells Prepared (CL 7th)\n2nd—see invisibility\n1st—mage armor, shield"
    wizard = changed(weakling(spells), before_combat=("see invisibility",))
    assert sorted(Fight(wizard).effects()) == ["mage armour", "see invisibility"]
    begun = changed(roster(PLAIN, [wizard], [OGRE]), round=1)
    assert write_playbooks(begun)[1].opening == ()


def test_a_passing_condition_does_not_hide_a_power():
    fight = Fight(weakling(SPELLS), effects=(changed(effect_named("dazed"), rounds=1),))
    assert [fight.turn(), fight.turn()] == [[], ["fireball"]]


def test_what_follows_a_grapple_is_not_an_action():
    assert Fight(weakling("Special Attacks constrict (9d6)")).turn() == ["full"]


def test_a_simulated_caster_runs_out_of_spells():
    # Every die is a 2: a fireball of 10, three missiles of 3, and then stabs that miss.
    for hp, won in ((18, 1), (20, 0)):
        results = simulate(roster(PLAIN, [weakling(SPELLS)], [fighter("", hp)]), always(2), 1)
        assert results.victories == won
