"""Files as players bring them. The word PRIVATE stands for what must never be kept or shown."""

import io
import zipfile
from pathlib import Path

FILES = Path(__file__).parents[1] / "readers/files"
HERO = (FILES / "hero_lab.xml").read_text("utf8")
NOTES = {path.name: path.read_text("utf8") for path in (FILES.parent / "vault").iterdir()}


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def portfolio(*names, game="pathfinder", text="", **more):
    """A Hero Lab portfolio with the same hero under each name."""
    index = "".join(
        f'<character name="{name}" playername="PRIVATE"><statblocks>'
        f'<statblock format="xml" folder="x" filename="{at}.xml"/>'
        '<statblock format="text" folder="t" filename="all.txt"/></statblocks></character>'
        for at, name in enumerate(names)
    )
    return zipped(
        {
            "index.xml": f'<document><game name="Other Game" folder="{game}"/>'
            f"<characters>{index}</characters></document>",
            "t/all.txt": text,
            **{f"x/{at}.xml": HERO.replace("Zoë Marsh", name) for at, name in enumerate(names)},
            **more,
        }
    )


VIPER = """\
Viper{number} CR 1
N Medium animal
Init +5; Senses scent
AC 14, touch 11, flat-footed 13
hp 13 (2d8+4)
Fort +5, Ref +4, Will +1
Melee bite +2 (1d4-1 plus poison)
Str 8, Dex 13, Con 14, Int 1, Wis 13, Cha 2
Base Atk +1; CMB +0; CMD 11
Skills Perception +9, Stealth +9
Special Abilities
Poison (Ex) Bite—injury; save Fort DC 30; frequency 1/hour; effect 1 Dex; cure 2 consecutive saves.
"""
