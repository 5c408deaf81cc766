import pytest


@pytest.fixture(autouse=True)
def rough_curves(monkeypatch):
    """/odds also samples curves for its chart, which no test here reads."""
    monkeypatch.setattr("fullround_rules.analysis.curve.SAMPLES", 10)


@pytest.fixture
def few_odds_samples(monkeypatch):
    """For a test that asks whether odds are sampled, and does not read the figures."""
    monkeypatch.setattr("fullround_rules.analysis.odds.SAMPLES", 20)
