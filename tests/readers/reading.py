"""One stat block, and what it should hold."""

from fullround_rules.readers.statblock import read_statblocks


def read(text):
    (reading,) = read_statblocks(text)
    return reading


def has(thing, **fields):
    found = {name: getattr(thing, name) for name in fields}
    assert found == fields, found
