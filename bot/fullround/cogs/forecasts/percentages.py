"""Chances as people read them."""

_NEVER = 1e-12


def percent(chance: float) -> str:
    """What is merely unlikely is never shown as 0%, nor what is merely likely as 100%."""
    if _NEVER < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1 - _NEVER:
        return ">99%"
    return f"{abs(chance):.0%}"


def points(margin: float) -> str:
    return f"±{100 * margin:.1f} points"
