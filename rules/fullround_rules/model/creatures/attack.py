"""One weapon as a stat block prints it, or as a player types it."""

from typing import Literal

from fullround_rules.records import record

Grip = Literal["light", "one-handed", "two-handed"]
Origin = Literal["printed", "typed", "built"]

PHYSICAL = ("bludgeoning", "piercing", "slashing")
ENERGIES = ("acid", "cold", "electricity", "fire", "sonic", "force", "negative", "positive")
MATERIALS = ("adamantine", "cold iron", "silver")
ALIGNMENTS = ("chaotic", "evil", "good", "lawful")


@record
class Damage:
    """Dice and what they deal: `2d6 fire`."""

    dice: str
    kind: str = ""
    """One of ENERGIES, `precision`, `nonlethal`, any other word (`holy`), or empty."""
    vs: str | None = None
    """If set, the damage applies only against this kind of foe."""
    source: str = ""
    """The quality, effect or ability that adds these dice to a weapon's own."""


@record
class AttackProfile:
    name: str
    """Singular for a natural attack (`claw`); as written otherwise (`+1 longsword`)."""
    bonuses: tuple[int, ...] = ()
    """Empty when there is no attack roll, as for a swarm."""
    damage: str | None = None
    """Dice notation without riders, such as `1d6+4`."""
    count: int = 1
    threat: int = 20
    multiplier: int = 2
    deals: str = ""
    """Empty for weapon damage; else one of ENERGIES, `nonlethal`, `untyped` (ignores DR), or
    `ability` (not hit points: the first rider says what)."""
    extras: tuple[Damage, ...] = ()
    """Dice added once to each hit: `plus 1d6 fire`."""
    riders: tuple[str, ...] = ()
    """What else a hit does: `grab`, `poison`, `1d4 Con drain`."""
    natural: bool = False
    ranged: bool = False
    reach: bool = False
    touch: bool = False
    grip: Grip = "one-handed"
    enhancement: int = 0
    traits: tuple[str, ...] = ()
    """The DR that the attack bypasses: PHYSICAL, MATERIALS, ALIGNMENTS, `magic`, `epic`."""
    origin: Origin = "typed"
    rating: int | None = None
    """A composite bow's Strength rating, if the gear gives it."""
    single_attack: int = 0
    single_damage: int = 0
    """What 3.5's Attack line has over its Full Attack line, to hit and on damage."""
    single_count: int = 1
    """How many blows that line makes: a hydra bites with every head."""

    @property
    def blows(self) -> int:
        """The number of blows that this attack adds to a full attack, as written."""
        return self.count * max(1, len(self.bonuses))

    @property
    def hp_damage(self) -> str | None:
        """The damage dice, or None if the attack damages an ability score."""
        return None if self.deals == "ability" else self.damage


Routine = tuple[AttackProfile, ...]
"""The attacks of one full attack: one "or" group of a stat block."""
