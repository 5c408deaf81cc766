"""The slash commands that Discord is given, against the request models and Discord's limits."""

import re

import discord
import pytest

from fullround.cogs.registry import COGS, COMMANDS, GROUPS
from fullround.core.request import Suggest
from fullround.discord_ui.command_sync import sync_if_changed

SUBCOMMAND = 1
TYPES = {"string": 3, "integer": 4, "boolean": 5, "User": 6, "number": 10, "Upload": 11}


@pytest.fixture
def tree(server):
    """The slash commands, as they were sent."""
    sent = next(request.json for request in server.env.http_requests if request.method == "PUT")
    return [command for command in sent if command["type"] == 1]


def leaves(tree):
    for top in tree:
        if top["name"] in GROUPS:
            yield from ((f"{top['name']} {child['name']}", child) for child in top["options"])
        else:
            yield top["name"], top


def parts(part):
    yield part
    for option in part.get("options", ()):
        yield from parts(option)


def test_each_cog_holds_its_commands(server):
    cogs = server.env.bot.cogs
    assert list(cogs) == [*(cog.name for cog in COGS), "Removals", "Welcome"]
    for cog in COGS:
        assert {request.command.split()[0] for request in cog.commands} >= {
            command.name for command in cogs[cog.name].get_app_commands()
        }
    held = {command.qualified_name for cog in cogs.values() for command in cog.walk_app_commands()}
    assert held == {*COMMANDS, *GROUPS}


def test_every_command_matches_its_model(tree):
    commands = dict(leaves(tree))
    assert commands.keys() == COMMANDS.keys()
    for name, command in commands.items():
        model = COMMANDS[name].request
        assert command["description"] == model.__doc__
        options = {option["name"]: option for option in command["options"]}
        assert options.keys() == model.model_fields.keys()
        schemas = model.model_json_schema()["properties"]
        for key, field in model.model_fields.items():
            schema = schemas[key] | schemas[key].get("anyOf", [{}])[0]
            kind = schema.get("type") or schema["$ref"].rpartition("/")[2]
            free_text = kind == "string" and "enum" not in schema
            expected = {
                "name": key,
                "type": TYPES[kind],
                "description": field.description,
                "required": field.is_required(),
                "autocomplete": any(isinstance(mark, Suggest) for mark in field.metadata) or None,
                "choices": [{"name": str(c), "value": c} for c in schema.get("enum", ())] or None,
                "min_value": schema.get("minimum", schema.get("ge")),
                "max_value": schema.get("maximum", schema.get("le")),
                "min_length": schema.get("minLength"),
                "max_length": min(schema.get("maxLength", 6_000), 6_000) if free_text else None,
            }
            assert options[key] == {k: v for k, v in expected.items() if v is not None}, name


def test_the_tree_is_within_discords_limits(tree):
    assert len(tree) <= 100
    for top in tree:
        size = 0
        for part in parts(top):
            options, choices = part.get("options", []), part.get("choices", [])
            assert re.fullmatch(r"[-_a-z0-9]{1,32}", part["name"])
            assert 1 <= len(part["description"]) <= 100
            assert len({option["name"] for option in options}) == len(options) <= 25
            assert len({option["type"] == SUBCOMMAND for option in options}) <= 1
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True)
            assert len(choices) <= 25
            assert not (choices and part.get("autocomplete"))
            assert part.get("max_length", 0) <= 6_000
            assert all(abs(part.get(key, 0)) < 2**53 for key in ("min_value", "max_value"))
            texts = [str(choice[key]) for choice in choices for key in ("name", "value")]
            assert all(1 <= len(text) <= 100 for text in texts)
            size += sum(map(len, [part["name"], part["description"], *texts]))
        assert size <= 8_000, top["name"]


def test_no_intent_is_privileged(server):
    intents = server.env.bot.intents
    assert not any((intents.members, intents.presences, intents.message_content))


async def test_commands_are_sent_again_only_when_they_have_changed(server):
    def syncs():
        return sum(request.method == "PUT" for request in server.env.http_requests)

    await server.restart()
    assert syncs() == 1
    bot = server.env.bot
    bot.tree.get_command("encounter").get_command("add").description = "Something else"
    await sync_if_changed(bot.tree, bot.application_id)
    assert syncs() == 2


@pytest.mark.parametrize(
    ("user_install", "offered"), [(False, ([0, 1], [0])), (True, ([0, 1, 2], [0, 1]))]
)
async def test_commands_are_offered_where_the_application_can_be_installed(
    server, monkeypatch, user_install, offered
):
    monkeypatch.setattr(
        discord.AppInfo, "user_integration_config", object() if user_install else None
    )
    await server.restart()
    sent = [request.json for request in server.env.http_requests if request.method == "PUT"][-1]
    assert all((each["contexts"], each["integration_types"]) == offered for each in sent)
