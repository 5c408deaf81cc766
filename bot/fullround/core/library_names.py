"""The library's names for what someone typed."""

from fullround.core.names import folded
from fullround.core.session import Session

_CANDIDATES = 25
_STEM = 3


async def library_names(session: Session, typed: str) -> list[str]:
    """Library names that match, or else that begin alike, for a typo or `adu red dra`."""
    library, wanted = session.journal.library, folded(typed)
    found = await library.search(wanted, _CANDIDATES)
    # The longest start that anything has gives the closest names.
    for length in (len(wanted) * 3 // 4, len(wanted) // 2, _STEM):
        if not found and _STEM <= length < len(wanted):
            found = await library.search(wanted[:length], 2 * _CANDIDATES)
    return found


def one_spelling(names: list[str]) -> list[str]:
    """The library's `Dire wolf` and the starter `Dire Wolf` are no choice to put to a GM."""
    return list({folded(name): name for name in reversed(names)}.values())[::-1]
