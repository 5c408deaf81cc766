import pytest

from tests.rules.mage import ARENA, rolling


@pytest.fixture(autouse=True)
def rough_curves(monkeypatch):
    """/odds also samples curves for its chart, which no test here reads."""
    monkeypatch.setattr("fullround_rules.analysis.curve.SAMPLES", 10)


@pytest.fixture
def few_odds_samples(monkeypatch):
    """For a test that asks whether odds are sampled, and does not read the figures."""
    monkeypatch.setattr("fullround_rules.analysis.odds.SAMPLES", 20)


@pytest.fixture
async def arena(plain):
    """Every d20 is a 10, and every other die shows its most."""
    await plain(ARENA)
    rolling(plain, lambda sides: sides)
    return plain
