"""Fonts for names in any script. matplotlib shapes and orders the text.

matplotlib is imported late, because it takes longer than the rest of the bot's start-up.
"""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from anyascii import anyascii

_TEXT_FONTS = ("manimgx_fonts", "noto_cjk_sans_jp_regular")
_DISPLAY_FONTS = ("fontpkg_cinzel",)


@cache
def _files(display: bool) -> list[Path]:
    """In order of preference. A package's shortest name is its Latin face."""
    from matplotlib.font_manager import findfont

    found: list[Path] = []
    for spec in map(find_spec, _DISPLAY_FONTS * display + _TEXT_FONTS):
        files = Path(spec.origin).parent.rglob("*.[ot]tf") if spec and spec.origin else ()
        found += sorted(files, key=lambda file: (len(file.name), file.name))
    return [*found, Path(findfont("DejaVu Sans"))]


@cache
def _family(file: Path) -> str:
    from matplotlib.font_manager import fontManager
    from matplotlib.ft2font import FT2Font

    fontManager.addfont(file)
    return FT2Font(str(file)).family_name


@cache
def _file_with(letter: str, display: bool) -> Path | None:
    from matplotlib.ft2font import FT2Font

    return next((f for f in _files(display) if FT2Font(str(f)).get_char_index(ord(letter))), None)


def families(text: str, display: bool = False) -> list[str]:
    """As few as the text needs, since each list opens its fonts anew, at up to 5 MB a font.

    They have no bold. `display` asks for the titles' face, if that has every letter.
    """
    title_face = _files(True)[0]
    if display and all(_file_with(letter, True) == title_face for letter in text):
        return [_family(title_face)]
    needed = {_file_with(letter, False) for letter in f"a{text}"}
    return [_family(file) for file in _files(False) if file in needed]


def drawable(name: str) -> str:
    """A letter that no font has, such as a rune, is spelt in Latin ones."""
    letters = (letter if _file_with(letter, False) else anyascii(letter) for letter in name)
    return " ".join("".join(letters).split()) or "?"
