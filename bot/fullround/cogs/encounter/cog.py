"""The commands, buttons and suggestions of the roster."""

from fullround.cogs.encounter import (
    add_foes,
    adjust_form,
    character_card,
    edits,
    foes_form,
    gm_screen,
    gm_seat,
    join_buttons,
    requests,
    roster,
    save_and_load,
    show,
    suggestions,
    summons,
    unknown_foe,
)
from fullround.core.autocomplete import always
from fullround.core.cog import Cog
from fullround.presentation import controls
from fullround_rules.engine.foes.templates import TEMPLATES

COG = Cog(
    "Encounter",
    commands={
        requests.Add: add_foes.add,
        requests.Join: roster.join,
        roster.Remove: roster.remove,
        save_and_load.Save: save_and_load.save,
        save_and_load.Load: save_and_load.load,
        summons.Summon: summons.summon,
        edits.Edit: edits.edit,
        edits.Reveal: edits.reveal,
        show.Show: show.show,
        gm_seat.Gm: gm_seat.gm,
    },
    buttons={
        controls.OpenLobby: join_buttons.open_lobby,
        foes_form.AddFoes: foes_form.open_foes_form,
        unknown_foe.Improvise: unknown_foe.on_improvise,
        controls.PreparedTap: save_and_load.on_tap,
        character_card.Details: character_card.on_details,
        gm_screen.ScreenTap: gm_screen.on_screen,
        controls.SetUp: join_buttons.set_up,
        controls.ShowBoard: show.show_board,
        controls.GmView: show.show_gm_view,
        controls.Page: show.turn_page,
        controls.ChooseToAdjust: adjust_form.open_form,
        adjust_form.Adjust: adjust_form.adjust,
    },
    suggestions={
        "combatant": suggestions.combatants,
        "actor": suggestions.actors,
        "targets": suggestions.targets,
        "template": always(TEMPLATES),
        "field": always(edits.FIELDS),
        "value": edits.suggest_values,
    },
)
