"""A whole evening by taps: four level-7 characters against a troll and four bugbears."""

from tests.discord_ui.server import buttons, menu, private

FIGHTER = {
    "name": "Brakka",
    "ac": "22",
    "hp": "67",
    "hd": "7",
    "attacks": "greatsword +14/+9 (2d6+10/19-20)",
}
ROGUE = {
    "name": "Pip",
    "ac": "20",
    "hp": "48",
    "hd": "7",
    "attacks": "rapier +12 (1d4+2/18-20)\nshortbow +11 (1d4/x3)",
}
ARCHER = """Tamsin
NG Medium humanoid (elf)
Init +4
AC 20, touch 15, flat-footed 16
hp 53 (7d10+10)
Fort +7, Ref +10, Will +4
Melee battleaxe +9/+4 (1d8+2/x3)
Ranged +1 longbow +13/+8 (1d8+3/x3)
Str 14, Dex 19, Con 12, Int 10, Wis 13, Cha 8
Base Atk +7; CMB +9; CMD 24
Feats Deadly Aim, Point-Blank Shot, Precise Shot, Rapid Shot
"""
WIZARD = {"name": "Ilse", "ac": "16", "hp": "37", "hd": "7", "attacks": "staff +3 (1d6)"}
SPELLS = "3rd: fireball (2, DC 18)\n1st: magic missile (6)"
TROLL = """Troll CR 5
CE Large humanoid (giant)
Init +2
AC 16, touch 11, flat-footed 14
hp 63 (6d8+36); regeneration 5 (acid or fire)
Fort +11, Ref +4, Will +3
Melee bite +8 (1d8+5), 2 claws +8 (1d6+5)
Special Attacks rend (2 claws, 1d6+7)
Str 21, Dex 14, Con 23, Int 6, Wis 9, Cha 6
Base Atk +4; CMB +10; CMD 22
"""
BUGBEAR = """Bugbear CR 2
CE Medium humanoid (goblinoid)
Init +1
AC 17, touch 11, flat-footed 16
hp 16 (3d8+3)
Fort +2, Ref +4, Will +1
Melee morningstar +5 (1d8+3)
Str 16, Dex 13, Con 13, Int 10, Wis 10, Cha 9
Base Atk +2; CMB +5; CMD 16
"""


async def _unwatched(name, user, target):
    pass


class Evening:
    """`watch` is told of each private card or form, and of each turn's end."""

    def __init__(self, server, watch=_unwatched):
        self.server, self.watch = server, watch
        di = server.guild.add_member(server.env.create_user("di"))
        self.players = {"Brakka": server.ana, "Pip": server.bo, "Tamsin": server.cy, "Ilse": di}

    async def fill(self, user, message, label, answers):
        form = await self.server.tap(user, message, label)
        await self.watch("form", user, form)
        return await user.submit_modal(form, answers)

    async def join(self, name, label, answers):
        user = self.players[name]
        ways = private(await self.server.tap(user, self.server.card, "Join"))
        await self.fill(user, ways, label, answers)
        await self.watch("joined", user, ways)
        return ways

    async def set_up(self):
        server, gm = self.server, self.server.gm
        await server.tap(gm, (await server.slash(gm, "help")).response, "Set up a fight")
        await self.fill(gm, self.server.card, "Add foes", {"text": TROLL})
        await self.fill(
            gm, self.server.card, "Add foes", {"text": BUGBEAR, "count": "4", "how": ["group"]}
        )
        sheet = await self.join("Brakka", "Type my numbers", FIGHTER)
        await self.fill(server.ana, sheet, "Saves and more", {"saves": "+8/+3/+3", "bab": "7"})
        sheet = await self.join("Pip", "Type my numbers", ROGUE)
        await self.fill(server.bo, sheet, "Attacks and feats", {"sneak": "4d6"})
        await self.join("Tamsin", "Paste or attach a sheet", {"text": ARCHER})
        sheet = await self.join("Ilse", "Type my numbers", WIZARD)
        await self.fill(self.players["Ilse"], sheet, "Spells", {"spells": SPELLS, "level": "7"})
        await self.watch("lobby", gm, self.server.card)
        await server.tap(gm, self.server.card, "Start the fight")

    async def act(self):
        """Whoever is up does the obvious thing. Returns their user."""
        server, encounter = self.server, await self.server.encounter()
        up = min(encounter.acting, key=lambda c: c.down)
        user = self.players.get(up.name, server.gm)
        await self.watch("turn", user, self.server.card)
        if up.down or not any(label == "Attack" for label in buttons(self.server.card)):
            return user
        if buttons(self.server.card)[0].startswith("Again"):
            await server.tap(user, self.server.card, "Again")
        elif up.name == "Ilse":
            panel = private(await server.tap(user, self.server.card, "Cast or use"))
            spell = "fireball" if encounter.round == 1 else "magic missile"
            await server.choose(user, panel, "Spell", spell)
            await self.watch("spell-panel", user, panel)
            await server.tap(user, panel, "All foes" if spell == "fireball" else "🪄")
        else:
            panel = private(await server.tap(user, self.server.card, "Attack"))
            if any(label.startswith("All ") for label in buttons(panel)):
                await server.tap(user, panel, "All ")
            if option := {"Pip": "flank", "Tamsin": "rapid shot"}.get(up.name):
                await server.choose(user, panel, "Options", option)
            await self.watch("attack-panel", user, panel)
            targets = list(menu(panel, "Attack whom?")[1])
            await server.choose(
                user, panel, "Attack whom?", *targets[: 1 + ("more" in panel.content)]
            )
        await self.watch("result", user, self.server.card)
        return user

    async def fight(self, turns=99):
        server = self.server
        for _ in range(turns):
            user = await self.act()
            if "End fight" in buttons(server.card):
                return
            await server.tap(user, server.card, "End turn")

    async def finish(self):
        await self.server.tap(self.server.gm, self.server.card, "End fight")
        await self.watch("ending", self.server.gm, self.server.card)
        await self.server.tap(self.server.gm, self.server.card, "Rest")
