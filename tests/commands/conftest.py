import pytest


@pytest.fixture
async def fight(plain):
    """Ana's Ilse at 20 is up, then Bo's Pip at 15, the Orc at 10 and the Wolf at 5."""
    await plain(
        """
        /encounter add name:Orc ac:15 hp:50 hd:3 at:10 attacks:axe +5 (1d1+4)
        /encounter add name:Wolf ac:15 hp:50 hd:3 at:5 attacks:bite +3 (1d1 plus trip)
        @ana /encounter join name:Ilse ac:12 hp:30 hd:6 at:20 attacks:staff +6/+1 (1d6+1)
        @bo /encounter join name:Pip ac:16 hp:20 hd:4 at:15 attacks:dagger +6 (1d4) or sling +7 1d3
        /encounter start
        """
    )
    return plain
