import asyncio

from tests.discord_ui.server import buttons, new_bot, text

PROSE = "Silence fell between Brakka and the ogre."


async def narrated(server, narrate):
    await server.env.restart_bot(new_bot(server.database, narrate=narrate))
    await server.slash(server.gm, "rules set", narrator=True)
    await server.start_fight()
    await server.slash(server.gm, "next")


def recaps(server):
    return [message for message in server.public if "📜 **Round 1" in text(message)]


async def test_the_turn_goes_on_and_then_the_recap_is_edited_and_can_be_put_back(server):
    shown_meanwhile = []

    async def narrate(*_):
        await asyncio.sleep(0)
        shown_meanwhile.extend(map(text, server.public[-2:]))
        return PROSE

    await narrated(server, narrate)
    await server.slash(server.gm, "next")
    built_in, turn = shown_meanwhile
    assert "Brakka" in turn
    (recap,) = recaps(server)
    assert PROSE in text(recap)
    await server.tap(server.gm, recap, "Built-in telling")
    assert (text(server.now(recap)), buttons(server.now(recap))) == (built_in, [])
    await server.slash(server.gm, "undo")
    assert recaps(server) == []


async def test_an_ending_keeps_its_one_picture_when_it_is_retold(server):
    async def narrate(*_):
        return PROSE

    await narrated(server, narrate)
    await server.slash(server.gm, "encounter end")
    (story,) = [message for message in server.public if "The story of the fight" in text(message)]
    assert PROSE in text(story)
    assert [file.filename for file in story.attachments] == ["keepsake.png", "fight-1.md"]
