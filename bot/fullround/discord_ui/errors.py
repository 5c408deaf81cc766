"""The ways in which a request to Discord fails."""

import aiohttp
import discord

UNSENT = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""What is left once discord.py has made its own retries of 429 and 500 replies."""

CHANNEL_GONE = 10003
MESSAGE_GONE = 10008
TOO_OLD_TO_EDIT = 30046
ALREADY_ACKNOWLEDGED = 40060
EXPIRED = (10015, 10062, 50027)


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0
