"""The fake Discord's ids, and the objects that it sends."""

import itertools
import time

APP_ID, GUILD_ID, CHANNEL_ID, USER_ID = (str(10**17 + n) for n in range(1, 5))
TOKEN = "fake-token"
ALL_PERMISSIONS = (1 << 53) - 1
EPHEMERAL, LOADING = 64, 128
_TIMESTAMP = "2026-01-01T00:00:00+00:00"
_EPOCH_MS = 1_420_070_400_000
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}
_counter = itertools.count()


def snowflake():
    return str((int(time.time() * 1000) - _EPOCH_MS) << 22 | next(_counter) % 2**22)


def user(user_id):
    return {
        "id": user_id,
        "username": f"user{user_id[-3:]}",
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == APP_ID,
    }


def member(user_id):
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": _TIMESTAMP,
        "flags": 0,
        "permissions": str(ALL_PERMISSIONS),
    }


def channel(channel_id, guild_id=GUILD_ID, parent_id=None):
    """With a parent, a thread."""
    found = {"id": channel_id, "guild_id": guild_id, "type": 0, "name": "table", "position": 0}
    if parent_id is None:
        return found
    metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _TIMESTAMP}
    counts = {"message_count": 0, "member_count": 1, "owner_id": USER_ID}
    return found | counts | {"type": 11, "parent_id": parent_id, "thread_metadata": metadata}


def guild():
    return {
        "id": GUILD_ID,
        "name": "Test",
        "owner_id": USER_ID,
        "unavailable": False,
        "member_count": 2,
        "members": [member(APP_ID), member(USER_ID)],
        "roles": [{"id": GUILD_ID, "name": "@everyone", "permissions": str(ALL_PERMISSIONS)}],
        "channels": [channel(CHANNEL_ID)],
    }


def application(user_install):
    return {
        "id": APP_ID,
        "name": "bot",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(USER_ID),
        "verify_key": "",
        "integration_types_config": {"0": {}, **({"1": {}} if user_install else {})},
    }


def message(channel_id, flags):
    return {
        "id": snowflake(),
        "channel_id": channel_id,
        "type": 0,
        "author": user(APP_ID),
        "content": "",
        "embeds": [],
        "components": [],
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
        "pinned": False,
        "timestamp": _TIMESTAMP,
        "flags": flags,
    }


def command(name, values):
    root, *path = name.split()
    options = [{"name": k, "type": _OPTION_TYPES[type(v)], "value": v} for k, v in values.items()]
    for depth, part in enumerate(reversed(path)):
        options = [{"name": part, "type": 2 if depth else 1, "options": options}]
    return {"id": APP_ID, "name": root, "type": 1, "options": options}


def interaction(kind, data, user_id, where, permissions):
    token = snowflake()
    return {
        "id": token,
        "token": token,
        "application_id": APP_ID,
        "type": kind,
        "version": 1,
        "data": data,
        "guild_id": where["guild_id"],
        "member": member(user_id),
        "channel": where,
        "channel_id": where["id"],
        "app_permissions": str(permissions),
        "attachment_size_limit": 10 * 2**20,
        "context": 0,
        "authorizing_integration_owners": {"0": where["guild_id"]},
    }
