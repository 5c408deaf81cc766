"""How long spells last, where their entries do not say."""

import tomllib
from importlib.resources import files

_DATA = tomllib.loads((files("fullround_rules.data") / "spell_durations.toml").read_text("utf-8"))
INSTANTANEOUS = frozenset(_DATA["instantaneous"])
UNDISPELLED = frozenset(_DATA["undispelled"])
APART = frozenset(_DATA["apart"])
ANNOUNCED_ROUNDS: dict[str, str] = {
    name: rounds for rounds, names in _DATA["rounds"].items() for name in names
}
