"""Random fights under every combination of systems, checked against their raw events."""

import re
from functools import cache

import pytest

from fullround.cogs.stories.narration.acts import acts_of
from fullround.cogs.stories.narration.chart import alt_text, traces
from fullround.cogs.stories.narration.chronicle import Chronicle
from fullround.cogs.stories.narration.plot import plot_of
from fullround.presentation.secrecy import Viewer
from fullround.recap_records import StoryMemory
from fullround_rules.model import events as ev
from fullround_rules.records import changed
from fullround_rules.systems.a20.state import TechniqueUsed
from tests.story.fights import ALL_SYSTEMS, VOICES, random_fight

UP = ("standing", "disabled")
every_system = pytest.mark.parametrize("system", range(len(ALL_SYSTEMS)))


@cache
def fights(system):
    seeds = range(6 * system, 6 * system + 6)
    return [random_fight(seed, unseen=seed % 3 == 0, **ALL_SYSTEMS[system]) for seed in seeds]


@cache
def plots(system):
    return [
        (told, [c for line in plot_of(acts_of(told), StoryMemory()) for c in line.clauses])
        for fight in fights(system)
        for told in fight.rounds
    ]


@cache
def recaps(system):
    return [fight.recaps(VOICES[number % 3]) for number, fight in enumerate(fights(system))]


def texts(system):
    for fight, told in zip(fights(system), recaps(system), strict=True):
        yield from zip(fight.rounds, told, strict=True)


def public_id(who):
    return None if who is None else 0 if who.unseen else who.id


def facts_of(told):
    """(what, by whom, to whom), read without any of the story's own code."""
    facts = set()

    def harm(actor, target, harm, broke):
        pair = public_id(actor), target.id
        if harm and harm.to_hp + harm.nonlethal:
            facts.add(("hurt", *pair))
        elif harm and harm.to_threshold:
            facts.add(("wore", *pair))
        if broke:
            facts.add(("broke", *pair))

    for event in told.events:
        if isinstance(event, ev.Attacked):
            for blow in event.blows:
                pair = public_id(event.attacker), blow.target.id
                harm(event.attacker, blow.target, blow.harm, blow.broke_guard)
                facts.add((blow.outcome, *pair))
                facts.add(("attacked", *pair))
                if blow.eroded:
                    facts.add(("wore", *pair))
        elif isinstance(event, ev.Damaged):
            harm(event.source, event.target, event.harm, event.broke_guard)
            facts.add(("attacked", public_id(event.source), event.target.id))
        elif isinstance(event, ev.Healed):
            facts.add(("healed", public_id(event.source), event.target.id))
        elif isinstance(event, ev.Wounded):
            facts.add(("wounded", public_id(event.attacker), event.target.id))
        elif isinstance(event, ev.EffectBegan):
            facts.add(("effect", None, event.who.id))
    return facts


CLAIMS = {
    "wore|pressed|blast_wore|failing": {"wore"},
    "broke.*|guard_broken|hurt_and_broken|blast_broke": {"broke"},
    "hits?|heavy.*|flurry.*|sneak|blunted|many_hit|many_blunted|broke_and_h.*|blast_h.*": {"hurt"},
    "hurt.*|singed|slew|felled|finished|deed_(down|dead)|spent|bloodied": {"hurt"},
    ".*critical.*": {"critical"},
    "missed|parried": {"miss", "absorbed"},
    "many_.*": {"attacked"},
    "glanced": {"glance"},
    "concealed": {"concealed"},
    "(blow_)?(nicked|wounded|maimed|severed)": {"wounded"},
    "(deed_)?(healed|rescued|stabilised)": {"healed"},
    "afflicted|favoured|aided": {"effect"},
}


@every_system
def test_every_statement_follows_from_an_event(system):
    checked = 0
    for told, clauses in plots(system):
        facts = facts_of(told)
        for clause, (kinds, needs) in ((c, claim) for c in clauses for claim in CLAIMS.items()):
            if re.fullmatch(kinds, clause.kind):
                true = {(actor, target) for what, actor, target in facts if what in needs}
                actors = {who.id for who in clause.actors}
                # What came of a spell is told without its caster.
                said = {(a, t.id) for a in actors or {a for a, _ in true} for t in clause.targets}
                assert actors <= {a for a, _ in said & true}, clause
                assert {t for _, t in said & true} == {who.id for who in clause.targets}, clause
                checked += 1
    assert checked > 20


def got_out(told):
    """What was used in sight, less the spells whose concentration failed, which go unnamed."""
    for command in told.commands:
        checks = (e for e in command if isinstance(e, ev.Checked))
        if all(check.success for check in checks if check.kind == ev.CONCENTRATION):
            yield from (e for e in command if isinstance(e, ev.Used) and not e.who.unseen)


@every_system
def test_the_spells_and_abilities_told_are_those_used_in_sight(system):
    for told, clauses in plots(system):
        used = {(e.who.id, e.name) for e in told.events if isinstance(e, ev.Used)}
        seen = {(e.who.id, e.name) for e in got_out(told)}
        techniques = {(e.check.who.id, e.name) for e in told.events if isinstance(e, TechniqueUsed)}
        said = {
            (a.id, c.word) for c in clauses if re.match("spe(ll|cial)", c.kind) for a in c.actors
        }
        wielded = (pair for c in clauses if c.arms for pair in zip(c.actors, c.arms, strict=True))
        said |= {(who.id, arm.owned) for who, arm in wielded if arm.spell}
        assert said - techniques == seen <= used


@every_system
def test_those_said_to_fall_are_those_who_fell(system):
    for told, clauses in plots(system):
        changes = [e for e in told.events if isinstance(e, ev.Status) and not e.who.unseen]
        fell = {e.who.id for e in changes if e.before.state in UP and e.after.state not in UP}
        died = {e.who.id for e in changes if e.before.state != "dead" == e.after.state}
        falls = [(c.kind, who.id) for c in clauses if c.falls for who in c.targets]
        assert fell <= {who for _, who in falls} <= fell | died
        assert {w for kind, w in falls if re.search("dead|slew|finish|expired|slip", kind)} <= died


@every_system
def test_the_fallen_do_not_fight_on_later_in_the_paragraph(system):
    for told, clauses in plots(system):
        if any(isinstance(event, ev.Healed) for event in told.events):
            continue
        fallen = set()
        for clause in clauses:
            if clause.arms and clause.targets:
                assert fallen.isdisjoint(clause.actors), clause
            fallen.update(clause.targets if clause.falls else ())


def doers(event):
    if isinstance(event, ev.Attacked):
        return [event.attacker]
    if isinstance(event, ev.Damaged | ev.Healed | ev.EffectBegan):
        return [event.source] if event.source else []
    if isinstance(event, ev.Used):
        return [event.who]
    if isinstance(event, TechniqueUsed):
        return [event.check.who]
    return [event.who] if isinstance(event, ev.Checked) and event.against else []


@every_system
def test_every_character_who_acted_is_named_and_every_spell_and_line_is_told(system):
    for told, text in texts(system):
        for event in told.events:
            assert all(who.name in text for who in doers(event) if who.player), (event, text)
            if isinstance(event, ev.Narrated) and not event.who.unseen:
                assert f"“{event.text}”" in text
        assert all(f"*{e.name}*" in text for e in got_out(told) if e.kind == "spell")


@every_system
def test_sentences_are_well_formed_and_never_repeat(system):
    for number, fight in enumerate(fights(system)):
        chronicle = Chronicle(fight.rounds, {}, VOICES[number % 3], fight.encounter.fight)
        text = " ".join([*recaps(system)[number], chronicle.story])
        sentences = re.split(r"(?<=\.)\s+", text)
        assert [each for each in sentences if sentences.count(each) > 1] == []
        assert all(sentence.lstrip("“*")[0].isupper() for sentence in sentences)
        assert not re.search(
            r"[{}<>|+]|  | [,.;]|[,;][,.]|\b(\w+) \1\b|\ba [aeio]|\ban [^aeiou]", text
        )


@every_system
def test_no_guard_is_spoken_of_where_there_is_none(system):
    for told, text in texts(system):
        guarded = any(standing.vitals.max_threshold is not None for standing in told.closing)
        assert guarded or not re.search(r"'s? guard|\b(its|his|her|their) guard", text), text


@every_system
def test_pronouns_come_only_from_sheets(system):
    for told, text in texts(system):
        given = " ".join(standing.who.pronouns or "" for standing in told.closing)
        for theirs, words in {
            "she/": "she|her",
            "he/him": "he|him|his",
            "they/": "they|their",
        }.items():
            assert theirs in given or not re.search(rf"\b({words})\b", text, re.IGNORECASE), text


@every_system
def test_the_unseen_are_never_given_away(system):
    for fight in fights(system):
        chronicle = Chronicle(fight.rounds, {}, "heroic", 1)
        rows = traces(fight.rounds, Viewer(fight.encounter))
        everything = chronicle.markdown().content.decode() + alt_text(rows, 9) + repr(rows)
        assert not re.search("zzyzx|khopesh", everything, re.IGNORECASE)


def with_other_numbers(value):
    """The same fate, with every hidden number of a foe's made different."""
    if isinstance(value, tuple):
        return tuple(map(with_other_numbers, value))
    if not hasattr(value, "__dataclass_fields__"):
        return value
    fields = {name: with_other_numbers(getattr(value, name)) for name in vars(value)}
    who = fields.get("who") or fields.get("target")
    if who and who.foe:
        for name in fields.keys() & {"vitals", "before", "after"}:
            numbers = {k: v * 7 for k, v in vars(fields[name]).items() if isinstance(v, int)}
            fields[name] = changed(fields[name], **numbers)
        for name in fields.keys() & {"target_number", "margin", "eroded", "restored"}:
            fields[name] = fields[name] and fields[name] * 7
        if isinstance(value, ev.Defence):
            fields |= {"total": value.total + 9, "terms": (), "die": value.die and 21 - value.die}
    return changed(value, **fields)


@every_system
def test_foes_with_other_numbers_and_the_same_fate_read_the_same(system):
    for fight in fights(system)[:2]:
        rounds, viewer = tuple(fight.rounds), Viewer(fight.encounter)
        twins = with_other_numbers(rounds)
        assert twins != rounds
        assert (
            Chronicle(twins, {}, "grim", 1).markdown()
            == Chronicle(rounds, {}, "grim", 1).markdown()
        )
        assert traces(twins, viewer) == traces(rounds, viewer)
