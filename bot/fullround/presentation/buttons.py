"""The buttons that several cards carry."""

from fullround.presentation import controls
from fullround.presentation.reply import Button
from fullround_rules.model.state import Encounter

JOIN = Button("Join", controls.SetUp("join"))
LOBBY = Button("Set up a fight", controls.OpenLobby(), primary=True)
GM_VIEW = Button("GM view", controls.GmView())
ADD_FOES = Button("Add foes", controls.SetUp("foe"))
PREPARED = Button("Save or load", controls.PreparedTap("open"))
ATTACK = Button("Attack", controls.OpenAttacks())
POWERS = Button("Cast or use", controls.OpenPowers())


def next_button(encounter: Encounter) -> Button:
    return Button("Next turn", controls.NextTurn.of(encounter), primary=True)


def start_button(encounter: Encounter) -> Button:
    return Button("Start the fight", controls.StartFight(encounter.fight), primary=True)
