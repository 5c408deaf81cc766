"""A dozen creatures of this project's own making, so that a first fight needs no paste."""

from fullround_rules.model.creatures.attack import Routine
from fullround_rules.model.creatures.sheet import Abilities, Armour, Sheet
from fullround_rules.model.syntax.defences import parse_dr, parse_resistances
from fullround_rules.readers.attack_line import read_printed


def _attacks(line: str) -> tuple[Routine, ...]:
    return read_printed(line, ranged=None)[0]


# fmt: off
STARTERS: tuple[Sheet, ...] = (
    Sheet(
        "Ditch Skulker", cr="1/3",
        ac=15, touch=13, flat_footed=13, hp=5, hit_dice=1, bab=1, init=2,
        size="Small", subtypes=("goblinoid",),
        abilities=Abilities(10, 14, 11, 9, 10, 7), armour=Armour(armour=2),
        fortitude=2, reflex=2, will=0, cmb=0, cmd=12, grapple=-3,
        routines=_attacks("sickle +2 (1d4) or sling +4 (1d3)"),
    ),
    Sheet(
        "Toll Bandit", cr="1/2",
        ac=15, touch=11, flat_footed=14, hp=13, hit_dice=2, bab=2, init=1,
        subtypes=("human",),
        abilities=Abilities(13, 13, 12, 9, 10, 8), armour=Armour(armour=3, shield=1),
        fortitude=4, reflex=1, will=0, cmb=3, cmd=14, grapple=3, feats=("point-blank shot",),
        routines=_attacks("battleaxe +3 (1d8+1/x3) or light crossbow +3 (1d8/19-20)"),
    ),
    Sheet(
        "Briar Hound", cr="1",
        ac=14, touch=12, flat_footed=12, hp=15, hit_dice=2, bab=1, init=2,
        creature_type="animal", body="quadruped", speed=40, pronouns="it",
        abilities=Abilities(15, 14, 16, 2, 13, 6), armour=Armour(natural=2),
        fortitude=6, reflex=5, will=1, cmb=3, cmd=15, grapple=3,
        routines=_attacks("bite +3 (1d6+3 plus trip)"),
    ),
    Sheet(
        "Barrow Sentry", cr="2",
        ac=17, touch=11, flat_footed=16, hp=18, hit_dice=4, bab=3, init=5,
        creature_type="undead", speed=20, pronouns="it",
        abilities=Abilities(14, 12, None, 6, 10, 10), armour=Armour(armour=4, natural=2),
        fortitude=1, reflex=2, will=4, cmb=5, cmd=16, grapple=5, feats=("improved initiative",),
        dr=parse_dr("5/bludgeoning"), immunities=("cold", "undead traits"),
        routines=_attacks("glaive +5 (1d10+3/x3) or 2 claws +5 (1d4+2)"),
    ),
    Sheet(
        "Gallows Shrike", cr="3",
        ac=15, touch=13, flat_footed=12, hp=30, hit_dice=4, bab=4, init=3,
        creature_type="magical beast", body="winged", speed=60, pronouns="it",
        abilities=Abilities(14, 17, 14, 3, 14, 9), armour=Armour(natural=2),
        fortitude=6, reflex=7, will=3, cmb=6, cmd=19, grapple=6,
        feats=("flyby attack", "weapon finesse"),
        routines=_attacks("bite +7 (1d6+2/19-20), 2 talons +7 (1d4+2)"),
    ),
    Sheet(
        "Weir Serpent", cr="4",
        ac=16, touch=11, flat_footed=14, hp=45, hit_dice=6, bab=4, init=2,
        size="Large", creature_type="animal", subtypes=("aquatic",), body="serpent", speed=20,
        pronouns="it",
        abilities=Abilities(20, 15, 16, 1, 12, 3), armour=Armour(natural=5),
        fortitude=8, reflex=7, will=3, cmb=10, cmd=22, grapple=13,
        routines=_attacks("bite +8 (1d8+5 plus grab), tail slap +3 (1d8+2)"),
    ),
    Sheet(
        "Masked Duellist", cr="5",
        ac=19, touch=15, flat_footed=14, hp=52, hit_dice=7, bab=6, init=4,
        subtypes=("elf",),
        abilities=Abilities(14, 18, 12, 12, 10, 13), armour=Armour(armour=4, dodge=1),
        fortitude=5, reflex=9, will=2, cmb=8, cmd=23, grapple=8,
        feats=("dodge", "two-weapon fighting", "weapon finesse", "evasion", "uncanny dodge"),
        routines=_attacks(
            "+1 rapier +9/+4 (1d6+3/18-20), dagger +8 (1d4+1/19-20)"
            " or shortbow +10/+5 (1d6/x3)"
        ),
    ),
    Sheet(
        "Peat Hulk", cr="6",
        ac=18, touch=9, flat_footed=18, hp=68, hit_dice=8, bab=6, init=0,
        size="Large", subtypes=("giant",),
        abilities=Abilities(22, 10, 19, 5, 9, 6), armour=Armour(natural=9),
        fortitude=10, reflex=2, will=3, cmb=13, cmd=23, grapple=16,
        feats=("cleave", "iron will", "power attack"),
        regeneration=4, regeneration_stopped_by=("acid", "fire"),
        routines=_attacks("greatclub +11/+6 (2d8+9) or 2 slams +11 (1d8+6) or rock +5 (1d8+9)"),
    ),
    Sheet(
        "Kiln Warden", cr="7",
        ac=20, touch=8, flat_footed=20, hp=79, hit_dice=9, bab=9, init=-1,
        size="Large", creature_type="construct", speed=20, pronouns="it",
        abilities=Abilities(22, 8, None, None, 11, 1), armour=Armour(natural=12),
        fortitude=3, reflex=2, will=3, cmb=16, cmd=25, grapple=19,
        dr=parse_dr("5/adamantine"), immunities=("fire", "construct traits"),
        vulnerabilities=("cold",),
        routines=_attacks("2 slams +14 (1d10+6 plus 1d6 fire)"),
    ),
    Sheet(
        "Thorn Marquis", cr="8",
        ac=21, touch=16, flat_footed=16, hp=91, hit_dice=14, bab=7, init=9,
        creature_type="fey", speed=40,
        abilities=Abilities(16, 21, 16, 15, 14, 20), armour=Armour(natural=5, deflection=1),
        fortitude=7, reflex=14, will=11, cmb=10, cmd=26, grapple=10, concentration=15,
        feats=("deadly aim", "improved initiative", "rapid shot", "weapon finesse"),
        dr=parse_dr("10/cold iron"), fast_healing=3,
        routines=_attacks(
            "+1 composite longbow +13/+8 (1d8+4/x3 plus poison)"
            " or +1 elven curve blade +13/+8 (1d10+5/18-20)"
        ),
    ),
    Sheet(
        "Tithe Fiend", cr="9",
        ac=23, touch=12, flat_footed=20, hp=115, hit_dice=11, bab=11, init=3,
        size="Large", creature_type="outsider", subtypes=("evil", "extraplanar", "lawful"),
        abilities=Abilities(23, 16, 20, 14, 15, 17), armour=Armour(natural=11),
        fortitude=12, reflex=10, will=5, cmb=18, cmd=31, grapple=21,
        feats=("combat reflexes", "power attack"),
        dr=parse_dr("10/silver or good"), resistances=parse_resistances("acid 10, cold 10"),
        immunities=("fire", "poison"),
        routines=_attacks(
            "+1 scythe +17/+12/+7 evil lawful (2d6+10/x4), gore +11 evil lawful (1d8+3)"
        ),
    ),
    Sheet(
        "Squall Drake", cr="10",
        ac=24, touch=9, flat_footed=23, hp=138, hit_dice=12, bab=12, init=5,
        size="Huge", creature_type="dragon", subtypes=("air",), body="winged", speed=40,
        pronouns="it",
        abilities=Abilities(25, 12, 21, 10, 13, 12), armour=Armour(natural=15),
        fortitude=13, reflex=9, will=9, cmb=21, cmd=32, grapple=27,
        feats=("flyby attack", "improved initiative", "power attack"),
        dr=parse_dr("5/magic"), immunities=("electricity", "paralysis", "sleep"),
        routines=_attacks(
            "bite +17 magic (2d8+7 plus 1d6 electricity), 2 claws +17 magic (2d6+7),"
            " 2 wings +12 magic (1d8+3)"
        ),
    ),
)
# fmt: on
