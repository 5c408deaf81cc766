"""For fairness.py: channels at the stated limits, and the worst line of each command in them.

/next                          a command
!attack.at | value:Goblin      the last control of that name; a menu takes all that it can
?wound | typed:a | target:Orc  autocomplete
#/next                         only prepares, and is not timed
-/next                         is to be refused
~/next                         finds no state in the cache, as after a restart
"""

from fullround.presentation.controls import GmView, PickAttacker, Picker, PickTarget, PickWay

_PICKER = Picker(attacker=1, way=0, card="old")
OTHER_CONTROLS = (GmView(), PickTarget(_PICKER), PickWay(_PICKER), PickAttacker(_PICKER))
"""No reply offers these. They are on the pinned board, or on an earlier version's cards."""


def times(count: int, *lines: str) -> str:
    return "".join(f"#{line}\n" for line in lines) * count


CROWD = """
#/rules set a20:on
#/encounter join name:Brakka ac:18 hp:9999 hd:20 bab:20 at:99 attacks:axe +30/+25/+20/+15 (1d8+4)
/encounter add name:Goblin ac:15 hp:9999 hd:3 count:199 attacks:bite +3 (1d4)
/encounter start
"""
EVERYONE = ", ".join(f"gob {number}" for number in range(1, 200))
AMBIGUOUS = ",".join(["b"] * 1_000)
FIREBALL = "/cast spell:fireball target:foes by:Brakka dc:15"
TRIP = "bite +30 (1d4 plus trip)"
BITES = ", ".join(f"10 {part} +20 (1d4)" for part in ("bites", "claws", "slams", "gores"))
BUFFS = ("bless", "haste", "heroism", "prayer", "shaken", "sickened", "dazzled", "fatigued")

CASES = {
    "200 combatants": f"""{CROWD}
        /attack by:Brakka target:{AMBIGUOUS}
        /effect add target:{EVERYONE} name:shaken
        /effect remove target:foes name:shaken
        ?targets | typed:{AMBIGUOUS}
        ?wound | target:{EVERYONE}
        ?own effect | target:{EVERYONE}
        ?combatant | typed:gobbling
        ?actor | typed:gobbling
        ?check | typed:per
        ?foe | typed:gob
        /fullattack by:Brakka target:foes
        /amend mod:1
        /calledshot by:Brakka target:Goblin 1 part:arm
        {FIREBALL}
        !Why
        /why
        /amend mod:1
        !Undo
        /undo
        /damage target:foes amount:10d6 fire save:reflex 15
        /heal target:foes amount:10d6
        /check kind:will by:foes dc:15
        /action save by:Brakka name:Roar does:1d6 sonic, will 15 half
        /use by:Brakka ability:Roar target:foes
        /action list by:Brakka
        /action delete by:Brakka name:Roar
        /manoeuvre learn by:Brakka name:Whirl tier:least dc:1 damage:1d6
        ?manoeuvre | by:Brakka
        /manoeuvre ready by:Brakka name:Whirl
        /manoeuvre use by:Brakka target:foes
        /encounter edit target:foes field:ac value:16
        /encounter reveal name:foes
        /encounter show
        /encounter ready trigger:the door opens
        /encounter delay
        /next
        /rules set threshold:off
        /odds by:Brakka target:Goblin 1
        /encounter remove name:{", ".join(f"Goblin {number}" for number in range(1, 21))}
        /encounter summon by:Brakka name:Briar Hound count:20
        /encounter end
    """,
    "Taps among 200": f"""
        #/encounter join file:{{wizard}} at:1
        #/encounter add name:Goblin ac:15 hp:9999 hd:3 count:199 at:9 attacks:{TRIP}
        #/encounter edit target:foes field:group value:Goblin
        #/rules show
        !StartFight
        !OpenPicker
        !attack.what
        !attack.using
        !attack.page
        !attack.by
        !attack.all
        !attack.at | value:Goblin
        !Rider
        #/effect add target:foes name:prone
        #!OpenPicker
        !attack.do
        #/effect remove target:foes name:prone
        !NextTurn
        #/cast spell:resist energy target:Wizard by:Wizard choice:fire
        !OpenPowers
        !power.using
        #/cast spell:fireball target:Goblin 1 by:Wizard
        #!OpenPowers
        !power.what | value:fireball
        !power.page
        !power.at | label:All foes
        !power.list
        !power.by
        #!OpenPowers
        !power.do | label:Total defence
        ?spell | typed:fy | by:Wizard
        ?power | typed:fy | by:Wizard
        ?ability | by:Wizard
        ?action | by:Wizard
        ?choice | by:Wizard | spell:resist energy
        !ShowBoard
        !Page
        !GmView
        !ChooseToAdjust | value:Goblin
        !Adjust | hp:-5 | rounds:9
        #/encounter edit target:Goblin 9 field:hp value:1
        #/effect add target:Goblin 9 name:helpless
        #/attack by:Wizard target:Goblin 9 weapon:axe +99 (1d6+9000) dice:19
        !DescribeBlow | value:With a flourish
        !Preset
    """,
    "A simulation": f"""{CROWD}
        /simulate fights:1
    """.replace("9999", "9"),
    "A long rest": f"""{CROWD}
        #/encounter end keep:on
        #/encounter add file:{{viper}}
        #/use by:Viper ability:poison target:foes
        #/damage target:foes amount:20
        -/rest hours:9999
        /rest hours:20
        /encounter log
        /why
        /undo
        /forget what:me confirm:true
    """.replace("count:199", "count:198"),
    "A long record": f"""{CROWD}
        #/rules set threshold:off wounds:off
        {times(250, FIREBALL)}
        /encounter log last:1
        /encounter log last:100
        /encounter export
        #/encounter edit target:foes field:group value:Goblin
        #/next
        /next
        /recap
        /recap chronicle:true
        !PickWay | value:0
        !PickAttacker | value:1
        !PickTarget | value:2
        /encounter end
        /forget what:me confirm:true
        #/encounter gm
        /forget what:channel confirm:true
    """,
    "5,000 attacks": f"""
        #/rules set wounds:off
        #/encounter join name:Brakka ac:18 hp:9999 hd:9 at:9 attacks:pin +9/+4 (1d1)
        #/encounter add name:Ogre ac:15 hp:99999 hd:9 at:1
        #/encounter start
        {times(100, times(50, "/fullattack by:Brakka target:Ogre")[1:] + "#/next", "/next")}
        /encounter export
        /recap round:100
        /recap chronicle:true
        /encounter end
        /forget what:me confirm:true
    """,
    "199 different sheets": f"""
        #/encounter join name:Brakka ac:18 hp:9999 hd:20 at:99 attacks:axe +30 (1d8+4)
        /encounter add file:{{different}}
        /encounter start
        /encounter edit target:foes field:ac value:16
        /encounter edit target:foes field:attacks value:2 claws +9 (1d6+2), bite +9 (1d8 plus grab)
        /undo
        {FIREBALL}
        ~/attack by:Brakka target:Viper 1
        ~?combatant | typed:vip
        /rules set threshold:off
        /encounter end keep:on
    """,
    "Many effects": f"""{CROWD}
        #/encounter edit target:foes field:group value:Goblin
        {"".join(times(1, f"/effect add target:foes name:{name} rounds:2") for name in BUFFS)}
        /effect add target:foes name:bane
        {FIREBALL}
        /undo
        /encounter show
        /next
        /next
        /next
        /next
    """,
    "Long routines": f"""
        #/rules set wounds:off
        #/encounter add name:Hydra ac:15 hp:9999 hd:9 count:20 at:9 attacks:{BITES}
        #/encounter join name:Brakka ac:18 hp:99999 hd:9 at:1
        #/encounter edit target:foes field:group value:Hydra
        #/encounter start
        /fullattack by:Hydra 1 target:Brakka
        #/undo
        #!OpenPicker
        #!attack.all
        !attack.at | value:Brakka
        /next
        /next
        !Again
    """,
    "Large sheets": """
        /encounter join file:{large}
        /encounter add file:{large} name:Twin count:199
        /encounter edit target:foes field:ac value:16
        /encounter show name:Twin 1
        /fullattack by:Twin 1 target:Twin 2
        /undo
        ?weapon | by:Twin 1 | typed:lung
        #/encounter start
        !OpenPicker
        /character import file:{large}
        /character import file:{heroes}
        ?character | typed:lurge
        ?saved weapon | typed:lung
        /character set name:Large field:sr value:12
        /character weapon name:Large weapon:longsword
        /character show name:Large
        /character list
        /character export
        /character delete name:Large
    """,
    "Joining by taps": """
        #/encounter add name:Goblin ac:15 hp:9 hd:3 count:190
        #/encounter show
        !SetUp.foe
        !Paste | file:{viper}
        !SetUp.join
        !SetUp.paste
        !Paste | file:{party}
        !PickCharacter
        !SetUp.numbers | name:Pip | ac:18 | hp:40 | hd:5 | attacks:rapier +9 (1d6)
        #/character import file:{large}
        #!SetUp.join
        !SetUp.saved
    """,
    "A full bestiary": """
        /bestiary import file:{blocks}
        /bestiary import file:{export}
        /bestiary set name:Viper 7 field:sr value:12
        /bestiary weapon name:Viper 7 weapon:longsword
        /bestiary show name:vip 7
        /bestiary list
        /bestiary export
        /bestiary delete name:Viper 7
        ?foe | typed:vipor
        /encounter add name:vip 9
        /forget what:me confirm:true
        #/bestiary import
        !Paste | file:{huge}
    """,
    "The rest": f"""
        /roll dice:{" ; ".join(["1000d6k3"] * 10)}
        /r dice:1000d1000
        /encounter gm
        /rules show
        /rules chart name:effects file:{{chart}}
        /rules chart name:effects
        /fullattack target:5 weapon:axe +50 (1d8/2-20)
        /help
        !Help
        /roll dice:1000d1000 secret:gm
        !SecretRoll
        ?using | typed:pwr
        ?called part
        ?aimed part
        ?effect | typed:shk
        ?field | typed:armr
        ?sheet field | typed:armr
        ?value | field:size
        ?new manoeuvre
        ?topic | typed:attck
    """,
}
