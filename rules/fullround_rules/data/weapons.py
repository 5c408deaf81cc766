"""The statistics of manufactured weapons, and the damage types of natural attacks."""

# Names | Medium dice | threat | multiplier | damage types | use. A projectile weapon has no grip,
# because holding a bow in two hands earns none of what a two-handed melee weapon does.
MANUFACTURED = """
unarmed strike, unarmed, fist, punch, kick|1d3|20|2|B|light
gauntlet, brass knuckles|1d3|20|2|B|light
spiked gauntlet|1d4|20|2|P|light
cestus|1d4|19|2|BP|light
dagger, knife|1d4|19|2|PS|light
punching dagger|1d4|20|3|P|light
light mace, sap, nunchaku|1d6|20|2|B|light
sickle, kama, throwing axe|1d6|20|2|S|light
light hammer, sai|1d4|20|2|B|light
handaxe, hatchet|1d6|20|3|S|light
kukri|1d4|18|2|S|light
light pick|1d4|20|4|P|light
short sword|1d6|19|2|P|light
gladius|1d6|19|2|PS|light
wakizashi|1d6|18|2|PS|light
starknife|1d4|20|3|P|light
siangham, armor spikes, armour spikes, spiked armor|1d6|20|2|P|light
dogslicer|1d6|19|2|S|light
light shield|1d3|20|2|B|light
spiked light shield, light spiked shield|1d4|20|2|P|light
heavy shield, shield bash, shield|1d4|20|2|B|
spiked heavy shield, heavy spiked shield, spiked shield|1d6|20|2|P|
aklys|1d6|20|2|B|light
club, cudgel|1d6|20|2|B|
heavy mace, mace, flail, light flail|1d8|20|2|B|
morningstar|1d8|20|2|BP|
shortspear|1d6|20|2|P|
battleaxe|1d8|20|3|S|
longsword, temple sword|1d8|19|2|S|
heavy pick, pick|1d6|20|4|P|
rapier|1d6|18|2|P|
scimitar, cutlass|1d6|18|2|S|
trident|1d8|20|2|P|
warhammer|1d8|20|3|B|
bastard sword|1d10|19|2|S|
dwarven waraxe, waraxe|1d10|20|3|S|
falcata|1d8|19|3|S|
katana|1d8|18|2|S|
khopesh, sawtooth sabre|1d8|19|2|S|
whip|1d3|20|2|S|reach
scorpion whip|1d4|20|2|S|light reach
sword, blade, axe, cleaver, machete||20|2|S|
hammer||20|2|B|
longspear, lance|1d8|20|3|P|two-handed reach
quarterstaff, staff|1d6|20|2|B|two-handed
spear, harpoon|1d8|20|3|P|two-handed
falchion|2d4|18|2|S|two-handed
glaive|1d10|20|3|S|two-handed reach
bardiche|1d10|19|2|S|two-handed reach
lucerne hammer|1d12|20|2|BP|two-handed reach
naginata|1d8|20|4|S|two-handed reach
greataxe|1d12|20|3|S|two-handed
greatclub|1d10|20|2|B|two-handed
earth breaker|2d6|20|3|B|two-handed
maul||20|2|B|two-handed
heavy flail|1d10|19|2|B|two-handed
greatsword|2d6|19|2|S|two-handed
guisarme|2d4|20|3|S|two-handed reach
halberd|1d10|20|3|PS|two-handed
ranseur|2d4|20|3|P|two-handed reach
scythe|2d4|20|4|PS|two-handed
spiked chain|2d4|20|2|P|two-handed
elven curve blade, curve blade|1d10|18|2|S|two-handed
orc double axe, double axe|1d8|20|3|S|two-handed
dire flail|1d8|20|2|B|two-handed
gnome hooked hammer, hooked hammer|1d8|20|3|BP|two-handed
two-bladed sword|1d8|19|2|S|two-handed
dwarven urgrosh, urgrosh|1d8|20|3|PS|two-handed
dart|1d4|20|2|P|ranged
javelin|1d6|20|2|P|ranged
shuriken|1d2|20|2|P|ranged
chakram|1d8|20|2|S|ranged
sling, bolas|1d4|20|2|B|ranged
sling staff|1d8|20|3|B|ranged
rock, boulder||20|2|B|ranged
blowgun|1d2|20|2|P|ranged no-strength
light crossbow, crossbow|1d8|19|2|P|ranged no-strength
heavy crossbow, heavy repeating crossbow|1d10|19|2|P|ranged no-strength
hand crossbow|1d4|19|2|P|ranged no-strength
longbow, bow|1d8|20|3|P|ranged no-strength
shortbow|1d6|20|3|P|ranged no-strength
coat pistol, dagger pistol, sword cane pistol|1d4|20|3|BP|ranged no-strength
dragon pistol, buckler gun|1d6|20|4|BP|ranged no-strength
culverin|2d8|20|4|BP|ranged no-strength
double hackbut|2d12|20|4|BP|ranged no-strength
axe musket, warhammer musket|1d8|20|4|BP|ranged no-strength
pistol, revolver, pepperbox, double-barreled pistol|1d8|20|4|BP|ranged no-strength
musket, double-barreled musket|1d12|20|4|BP|ranged no-strength
rifle, pepperbox rifle|1d10|20|4|BP|ranged no-strength
blunderbuss|1d8|20|2|BP|ranged no-strength
net, ray, bomb, flask, splash weapon, alchemist's fire||20|2||ranged touch no-strength
"""

# The highest natural roll on which each firearm misfires.
MISFIRES = {
    1: "pistol, revolver, rifle, coat pistol, dagger pistol, sword cane pistol, buckler gun, "
    "culverin",
    2: "musket, blunderbuss, pepperbox, pepperbox rifle, double-barreled pistol, dragon pistol, "
    "double hackbut, axe musket, warhammer musket",
    3: "double-barreled musket",
}

# Damage types: the body parts that deal them.
NATURAL = {
    "BPS": "bite, beak, jaw, fang, maw",
    "BS": "claw, foreclaw, rake",
    "S": "talon",
    "P": "gore, sting, stinger, horn, tusk, antler, quill, spine, mandible, proboscis",
    "B": "slam, hoof, tentacle, wing, pincer, pincers, tail, slap, stamp, stomp, butt, headbutt, "
    "ram, buffet, arm, vine, tendril, pseudopod, trunk, branch, flipper",
    "": "touch, tongue, swarm, strand, filament",
}
SECONDARY = {"hoof", "tentacle", "wing", "pincer", "pincers", "tail"}

SPECIFIC = {
    "assassin's dagger": "+2 dagger",
    "dagger of venom": "+1 dagger",
    "dwarven thrower": "+2 warhammer",
    "flame tongue": "+1 flaming burst longsword",
    "frost brand": "+3 frost greatsword",
    "holy avenger": "+2 cold iron longsword",
    "life-drinker": "+1 greataxe",
    "luck blade": "+2 short sword",
    "mace of smiting": "+3 adamantine heavy mace",
    "mace of terror": "+2 heavy mace",
    "maul of the titans": "+3 greatclub",
    "nine lives stealer": "+2 longsword",
    "oathbow": "+2 composite longbow",
    "rapier of puncturing": "+2 wounding rapier",
    "rod of the viper": "+2 heavy mace",
    "shatterspike": "+1 longsword",
    "shifter's sorrow": "+1 silver two-bladed sword",
    "sun blade": "+2 bastard sword",
    "sword of life stealing": "+2 longsword",
    "sword of subtlety": "+1 short sword",
    "sword of the planes": "+1 longsword",
    "sylvan scimitar": "+3 scimitar",
    "trident of fish command": "+1 trident",
    "trident of warning": "+2 trident",
}
"""What each specific magic weapon is. Its own powers are in `quality_weapons.toml`."""
