"""No event goes untold, or names someone unseen. Each type is found and built by reflection."""

from dataclasses import fields, is_dataclass
from itertools import count
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import pytest

from fullround.cogs.log.record import _told
from fullround.cogs.log.why_card import explain
from fullround.cogs.stories.chronicle import Chronicle
from fullround.cogs.stories.facts.outcomes import PLACED
from fullround.cogs.stories.facts.rounds import RecordedRound
from fullround.presentation.card_layout import headline, tell
from fullround.presentation.cards import event_card
from fullround.presentation.event_lines import LINES
from fullround.presentation.secrecy import Viewer
from fullround.storage.models import CommandRecord, Entry
from fullround.storage.stored_names import event_types
from fullround_rules.model.events import Standing, Vitals, Who
from fullround_rules.model.state import Encounter

KINDS = sorted(event_types(), key=lambda kind: kind.tag)
VARIANTS = 8
"""Enough to meet every value of the longest `Literal`."""
WORDS = {"part": "arm", "aim": "arm", "called": "arm", "kind": "will"}
PLAYER = Viewer(Encounter())

each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.tag)


class Builder:
    """Fills every field. Each `Who` is someone else, and the one numbered `hidden` is unseen."""

    def __init__(self, variant, hidden=0):
        self.variant, self.hidden, self.ids, self.whos = variant, hidden, count(1), []

    def build(self, kind, name="", inside=None):
        origin, arguments = get_origin(kind), get_args(kind)
        if kind is Who:
            return self.who(inside)
        if is_dataclass(kind):
            hints = get_type_hints(kind)
            return kind(*(self.build(hints[f.name], f.name, kind) for f in fields(kind)))
        if origin in (Union, UnionType):
            return self.build(next(a for a in arguments if a is not NoneType), name, inside)
        if origin is Literal:
            return arguments[self.variant % len(arguments)]
        if origin is tuple:
            return tuple(self.build(a, name, inside) for a in arguments if a is not ...)
        return {str: WORDS.get(name, "word"), int: 3, bool: bool(self.variant % 2)}[kind]

    def who(self, inside):
        # A blow and a defence belong to a target of their attack, and a save to its event's victim.
        if self.whos and inside.__name__ in ("Blow", "Defence", "Checked"):
            if inside.__name__ != "Checked":
                return self.whos[1]
            if len(self.whos) == 2 and self.outer.__name__ == "Damaged" and not self.saved:
                self.saved = True
                return self.whos[1]
        number = next(self.ids)
        self.whos.append(Who(number, f"Name{number}x", foe=True, unseen=number == self.hidden))
        return self.whos[-1]

    def event(self, kind):
        self.outer, self.saved = kind, False
        return self.build(kind)


def round_of(event, whos):
    standings = tuple(Standing(who, Vitals(9, 9, None, None, "standing")) for who in whos)
    return RecordedRound(1, ((event,),), standings, standings, last=True)


def all_that_a_player_reads(event, whos):
    card = event_card([event], tell([event], PLAYER), PLAYER, "")
    entry = Entry(1, 1, "live", 1, 1, CommandRecord("GM", "attack", (event,)))
    chronicle = Chronicle([round_of(event, whos)], {}, "heroic", 1)
    story = chronicle.markdown().content.decode() + repr(chronicle.facts)
    lines = [*explain([event], PLAYER), *_told(entry, PLAYER, 2), headline([event], PLAYER)]
    return "\n".join([repr(card), story, *lines])


@each_kind
def test_it_has_a_card_line_and_a_place_in_the_story(kind):
    assert kind in LINES
    assert kind in PLACED


@each_kind
def test_it_declares_everyone_that_it_holds(kind):
    builder = Builder(0)
    event = builder.event(kind)
    assert {event.subject, *event.others} - {None} == set(builder.whos)


@each_kind
def test_nobody_unseen_is_named(kind):
    builder = Builder(0)
    builder.event(kind)
    leaks = []
    for hidden in builder.whos:
        for variant in range(VARIANTS):
            builder = Builder(variant, hidden.id)
            text = all_that_a_player_reads(builder.event(kind), builder.whos)
            leaks += [line for line in text.splitlines() if hidden.name in line]
    assert leaks == []


def test_the_same_check_finds_the_names_of_those_who_are_seen():
    builder = Builder(0)
    event = builder.event(next(kind for kind in KINDS if kind.tag == "healing"))
    assert all(who.name in all_that_a_player_reads(event, builder.whos) for who in builder.whos)
