"""What an attack is `using`: feats, circumstances, and effects for this attack alone."""

import difflib
import re

from fullround_rules.engine.stats.scores import number_of
from fullround_rules.errors import Refusal
from fullround_rules.model.abilities.ability import Ability
from fullround_rules.model.abilities.catalogue import CATALOGUE, EFFECTS, with_included
from fullround_rules.model.abilities.effect import Effect
from fullround_rules.model.abilities.features import Held
from fullround_rules.model.abilities.formulas import evaluate
from fullround_rules.model.abilities.innate import is_printed
from fullround_rules.model.state import Combatant
from fullround_rules.records import record

_OWN = [a for a in EFFECTS.values() if a.naming.use_as in ("option", "stance")]
_BUFFS = sorted((a for a in EFFECTS.values() if a.naming.use_as == "either"), key=lambda a: a.id)
_CRITICAL_FEATS = [a for a in CATALOGUE["feat"].values() if a.naming.critical_feat]
OPTIONS = {a.shown: a for a in (*_OWN[:2], EFFECTS["haste"], *_OWN[2:], *_BUFFS, *_CRITICAL_FEATS)}
OPTION_NAMES = tuple(OPTIONS)
_ALIASES = {alias: name for name, ability in OPTIONS.items() for alias in ability.aliases} | {
    "flat footed": "flat-footed",
    "flatfooted": "flat-footed",
    "invisibility": "invisible",
}
_KNOWN = re.compile(
    "(?:and )?({})(?![a-z])(?: ?[+-]?([0-9]{{1,2}}))? ?".format(
        "|".join(map(re.escape, sorted([*OPTIONS, *_ALIASES], key=len, reverse=True)))
    )
)
_NEEDS = {
    "melee": "a melee weapon",
    "ranged": "a ranged weapon",
    "full attack": "a full attack",
    "single attack": "a single attack",
    "unarmed": "an unarmed strike",
    "pf1": "Pathfinder's rules, and this table plays 3.5",
    "3.5": "3.5's rules, and this table plays Pathfinder",
    "not using charge": "a standard action, and a charge is not one",
    "not using cleave": "a standard action, and Cleave is another",
    "not has no charge": "someone who is not fatigued, exhausted or entangled",
    "target denied dex": "a target that is stunned or flat-footed",
    "target has dazed or target has staggered or target has helpless or target denied dex": (
        "a target that is dazed, staggered, stunned, flat-footed or helpless"
    ),
    "not needs two hands": "a light or one-handed weapon",
    **{f"class monk {level}": f"a monk of level {level}" for level in (4, 8, 12)},
    "firearm": "a firearm",
    "using range": "the range increment, as in using:deadeye, range 2",
    "target has helpless": "a helpless target",
    "not target immune critical hits": "a target that critical hits can harm",
}


@record
class Option:
    name: str
    amount: int | None = None

    def __str__(self) -> str:
        return self.name if self.amount is None else f"{self.name} {self.amount}"


def read_options(text: str) -> tuple[Option, ...]:
    """Parse `using:`. Commas are optional between whole names, and a unique prefix will do."""
    options: dict[str, Option] = {}
    for part in re.split(r"[,;]", text.lower().replace("’", "'")):
        rest = " ".join(part.split())
        while rest and rest != "none":
            whole = _KNOWN.match(rest)
            if whole and not (rest[whole.end() :] and _starting(rest)):
                name, size, rest = _ALIASES.get(whole[1], whole[1]), whole[2], rest[whole.end() :]
            else:
                name, size, rest = _completed(rest), None, ""
            amount = int(size) if size else None
            if name in options and OPTIONS[name].lasting.adds_up:
                amount = (options[name].amount or 1) + (amount or 1)
            options[name] = Option(name, amount)
    return tuple(options.values())


def _starting(prefix: str) -> list[str]:
    return [name for name in OPTIONS if name.startswith(prefix)]


def _completed(prefix: str) -> str:
    # A condition is refused here, since it could mean the attacker's or the target's.
    lasting = (word for word in prefix.split() if word in EFFECTS and word not in OPTIONS)
    if condition := next((w for w in lasting if EFFECTS[w].naming.use_as == "effect"), None):
        raise Refusal(
            f"Put {condition} on whoever has it, and it will apply by itself.",
            f"/effect add target:Orc name:{condition}",
        )
    found = _starting(prefix)
    if len(found) == 1:
        return found[0]
    if found:
        choices = f"{', '.join(found[:-1])} or {found[-1]}"
        raise Refusal(f"“{prefix}” could be {choices}. Which one?", f"using:{found[0]}")
    near = difflib.get_close_matches(prefix, OPTION_NAMES, 3, 0.75)
    hint = (
        f" Did you mean {' or '.join(near)}?"
        if near
        else " Give a bonus as mod, and damage as extra."
    )
    raise Refusal(f"I don't know the option “{prefix}”.{hint}", "using:power attack, flank")


def what_it_needs(name: str, condition: str) -> tuple[str, str | None]:
    """The reason for refusing an option, and an example."""
    example = {"full attack": "/fullattack", "single attack": "/attack"}.get(condition)
    is_feature = condition.startswith("special ")
    what = "the feat or ability on the sheet" if is_feature else _NEEDS[condition]
    return f"{name.capitalize()} needs {what}.", example


def is_traded(ability: Ability) -> bool:
    """Whether BAB sets or limits the option's size, as for Power Attack."""
    return "BAB" in (ability.size or "")


def size_of(attacker: Combatant, option: Option, edition: str) -> int | None:
    ability = OPTIONS[option.name]
    if option.amount or not ability.size:
        return option.amount
    if ability.size == "0":
        raise Refusal("Say which range increment the target is in.", "using:range 2")
    if ability.naming.chosen_in_35 and edition == "3.5":
        raise Refusal(f"In 3.5 you choose the size of {option.name}.", f"using:{option.name} 3")
    if is_traded(ability) and attacker.sheet.bab is None:
        raise Refusal(
            f"The size of {option.name} depends on BAB, which I don't have. Set it with "
            "/encounter edit, or give the penalty.",
            f"using:{option.name} 2",
        )
    return int(evaluate(ability.size, lambda name: number_of(attacker, name, edition)))


class AttackOptions:
    """An attacker's options and standing stances, as they bear on one attack."""

    def __init__(
        self, attacker: Combatant, using: tuple[Option, ...], edition: str, full: bool
    ) -> None:
        self._attacker, self._edition, self._full = attacker, edition, full
        stances = (e for e in attacker.all_effects if e.ability.naming.use_as == "stance")
        self.chosen = {effect.name: Option(effect.name, effect.size) for effect in stances}
        self.chosen.update((option.name, option) for option in using)
        if not full:
            self.drop_those_needing("full attack")

    def drop_those_needing(self, condition: str) -> None:
        for name in [name for name in self.chosen if condition in OPTIONS[name].naming.needs]:
            del self.chosen[name]

    @property
    def abilities(self) -> dict[str, Ability]:
        """The chosen options, and the options that they include."""
        return {a.shown: a for name in self.chosen for a in with_included(OPTIONS[name])}

    @property
    def facts(self) -> frozenset[str]:
        action = "full attack" if self._full else "single attack"
        names = (*self.abilities, *map(str, self.chosen.values()))
        return frozenset([action, *(f"using {name}" for name in names)])

    @property
    def held(self) -> tuple[Held, ...]:
        found = []
        for name, ability in self.abilities.items():
            option = self.chosen.get(name, Option(name))
            size = size_of(self._attacker, option, self._edition)
            label = str(option) if ability.size == "0" else name
            if not is_printed(ability, self._attacker.sheet):
                found.append(Held(ability, Effect(label, size=size)))
        return tuple(found)

    def too_large(self) -> list[str]:
        """The options whose chosen size is more than BAB allows."""
        attacker, bab = self._attacker, self._attacker.sheet.bab

        def most(name: str) -> int:
            return (bab if self._edition == "3.5" else size_of(attacker, Option(name), "pf1")) or 0

        traded = (o for o in self.chosen.values() if bab is not None and is_traded(OPTIONS[o.name]))
        return [option.name for option in traded if (option.amount or 0) > most(option.name)]
