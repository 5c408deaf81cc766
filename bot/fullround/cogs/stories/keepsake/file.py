"""The keepsake as an attachment."""

from fullround.cogs.stories.facts.model import Fight
from fullround.cogs.stories.keepsake.contents import Keepsake, keepsake_of
from fullround.presentation.reply import File


def keepsake_file(fight: Fight, title: str, voice: str) -> File:
    """Run it in a worker, which gives back the memory that matplotlib takes."""
    keepsake = keepsake_of(fight, title, voice)
    return File("keepsake.png", _draw(keepsake), keepsake.alt)


def _draw(keepsake: Keepsake) -> bytes:
    # Imported here, because matplotlib takes longer than the rest of the bot's start-up.
    from fullround.cogs.stories.keepsake.picture import draw

    return draw(keepsake)
