"""Reading a combatant back."""


def effects(combatant):
    """The names of those that a card could show, its wounds' included."""
    return [effect.name for effect in combatant.all_effects if not effect.ability.lasting.hidden]
