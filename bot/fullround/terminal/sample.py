"""The fight that a bare `fullround` plays, so that a newcomer sees the bot before setting it up."""

from fullround.terminal.play import Player

SEED = 8
# The owlbear is the one in the threshold's source. The first round's d20s are given, so that it
# shows a guard worn and broken, two hits from one roll and a wound, whatever the seed.
_OPENING = (
    "/encounter add name:Owlbear ac:15 hp:47 hd:5 at:10 "
    "attacks:2 claws +8 (1d6+4 plus grab), bite +8 (1d6+4)",
    "/encounter edit target:Owlbear field:body value:quadruped",
    "@ana /encounter join name:Brakka ac:19 hp:58 hd:6 bab:6 saves:+7/+3/+3 at:14 "
    "attacks:longsword +10/+5 (1d8+3/19-20)",
    "@bo /encounter join name:Tamsin ac:17 hp:38 hd:5 bab:5 saves:+5/+7/+2 at:18 "
    "attacks:longbow +9 (1d8+2/x3)",
    "/encounter start scene:the forest road",
    "@bo /fullattack target:Owlbear dice:12",
    "@bo /next",
    "@ana /fullattack target:Owlbear dice:19 11 15 say:For the mill!",
    "@ana /next",
)
_TURNS = {
    "Owlbear": "/fullattack target:Brakka",
    "Brakka": "@ana /fullattack target:Owlbear",
    "Tamsin": "@bo /fullattack target:Owlbear",
}
_MOST_TURNS = 30
CONNECTING = """
That was the real engine. To play in Discord:
  1. Make an application at https://discord.com/developers/applications
     and copy its bot token.
  2. Put DISCORD_TOKEN=the-token in a file called .env, or in the environment.
  3. Run this again, and open the invite link that it prints.
"""


async def play_sample(player: Player) -> None:
    for line in _OPENING:
        await player.play(line, echo=True)
    for _ in range(_MOST_TURNS):
        encounter = await player.table.encounter(player.place)
        await player.play(_TURNS[encounter.acting[0].name], echo=True)
        if any(c.down for c in (await player.table.encounter(player.place)).combatants):
            break
        await player.play("/next", echo=True)
    await player.play("/encounter end", echo=True)
    player.output.say(CONNECTING, "")
