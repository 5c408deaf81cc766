"""Who the caller means, among those they can see, and who they act as."""

from fullround.core.names import find, folded, matching, plurals
from fullround.core.permissions import Permissions
from fullround_rules.errors import NotAllowed, Refusal
from fullround_rules.model.events import Who
from fullround_rules.model.state import MAX_COMBATANTS, Combatant

_ONESELF = ("me", "self", "myself")


class NameLookup(Permissions):
    @property
    def visible(self) -> list[Combatant]:
        return [c for c in self.encounter.combatants if self.is_gm or not c.unseen]

    def combatant(self, name: str) -> Combatant:
        present = {c.name: c for c in self.visible}
        if folded(name) in _ONESELF and folded(name) not in map(folded, present):
            return self.actor(None)
        hint = None if present else "/encounter add name:Ogre ac:17 hp:30 hd:4"
        return find(name, present, "Nobody here is called", hint)

    def combatants(self, names: str) -> list[Combatant]:
        """Names with commas, or with “and” where that is not part of a name."""
        parts = dict.fromkeys(filter(None, map(str.strip, names.split(","))))
        if len(parts) > MAX_COMBATANTS:
            raise Refusal(f"That is more than {MAX_COMBATANTS} names, the most in a channel.")
        present, found = {c.name: c for c in self.visible}, {}
        listed, crowds = list(present), self._crowds() if parts.keys() - present else {}
        for part in parts:
            matches = matching(part, listed)
            if len(matches) == 1 and folded(part) not in crowds and folded(part) not in _ONESELF:
                found[present[matches[0]].id] = present[matches[0]]
                continue
            for name in [part] if matches else dict.fromkeys(part.split(" and ")):
                found.update({c.id: c for c in self._crowd(name, crowds) or [self.combatant(name)]})
        if not found:
            raise Refusal("Name at least one target.", "target:Ogre")
        return list(found.values())

    def _crowds(self) -> dict[str, list[Combatant]]:
        """`party`, `foes`, each group's name and each plural, with its living members."""
        crowds: dict[str, list[Combatant]] = {}
        for c in (c for c in self.visible if c.life != "dead"):
            group = (c.group if self.is_gm else c.known_group) or ""
            for key in {"foes" if c.foe else "party", folded(group), *plurals(folded(c.name))}:
                crowds.setdefault(key, []).append(c)
        for c in self.visible:
            crowds.pop(folded(c.name), None)
        return crowds

    def _crowd(self, name: str, crowds: dict[str, list[Combatant]]) -> list[Combatant]:
        key = folded(name)
        if key in crowds or matching(name, [c.name for c in self.visible]):
            return crowds.get(key, [])
        # `skeletons` for Human Skeleton 1 to 3.
        ids = {c.id for plural in crowds if plural.endswith(f" {key}") for c in crowds[plural]}
        return [c for c in self.visible if c.id in ids]

    def _named_actor(self, by: str) -> Combatant:
        """A plural means the next of them to act."""
        if matching(by, [c.name for c in self.visible]) or not (
            crowd := self._crowd(by, self._crowds())
        ):
            return self.combatant(by)
        if up := [c for c in self.yet_to_attack if c in crowd] or (crowd if not crowd[1:] else []):
            return up[0]
        raise Refusal(f"“{by}” is {len(crowd)} creatures. Say which acts.", f"by:{crowd[0].name}")

    @property
    def yet_to_attack(self) -> list[Combatant]:
        """The caller's combatants who are up and have not attacked this round."""
        able = (c for c in self.encounter.acting if c.can_attack)
        return [c for c in able if self.owns(c) and c.attacked_round != self.encounter.round]

    def actor_if_any(self, by: str | None) -> Combatant | None:
        """Who the caller acts as, if that is clear and they have anyone here."""
        if by:
            return self.require_owner(self._named_actor(by), "act for them")
        acting = [c for c in self.encounter.acting if self.owns(c)]
        own = [c for c in self.encounter.combatants if c.owner == self.caller.user]
        if acting:
            return next(iter(self.yet_to_attack), acting[0])
        own = [c for c in own if c.life != "dead" and c.summoner is None] or own
        if len(own) > 1 and not self.is_gm:
            raise Refusal("You have several characters here. Say which.", f"by:{own[0].name}")
        return own[0] if len(own) == 1 else None

    def actor(self, by: str | None) -> Combatant:
        if found := self.actor_if_any(by):
            return found
        if self.is_gm:
            names = [c.name for c in self.visible] or ["Ogre"]
            raise Refusal("No turn is running, so say who acts.", f"by:{names[0]}")
        raise Refusal(
            "You have no character in this channel. Join first.",
            "/encounter join name:Brakka ac:18 hp:40 hd:5 attacks:longsword +9 (1d8+4/19-20)",
        )

    def means_nobody(self, name: str) -> bool:
        return folded(name) == "nobody" and all(folded(c.name) != "nobody" for c in self.visible)

    def source(self, by: str | None, targets: list[Combatant], helps: bool) -> Who | None:
        """Who causes damage, healing or an effect. The GM may be nobody: a trap, a fall."""
        if self.is_gm and by and self.means_nobody(by):
            return None
        actor = self.actor_if_any(by) if self.is_gm else self.actor(by)
        if actor is None:
            return None
        if actor.down and not self.is_gm:
            # The fallen may still note harm that comes to themselves.
            own_harm = not helps and all(target.id == actor.id for target in targets)
            if actor.life == "dead" or not own_harm:
                raise NotAllowed(f"{actor.name} is {actor.state} and can't act. Ask the GM.")
        # A GM who heals the party on the troll's turn does not mean that the troll did it.
        unlikely = all((target.foe == actor.foe) != helps for target in targets)
        # Nor is a player's character the cause of whatever the GM does during its turn.
        borrowed = actor.owner not in (None, self.caller.user)
        return None if self.is_gm and not by and (unlikely or borrowed) else Who.of(actor)
