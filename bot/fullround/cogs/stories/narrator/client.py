"""Asking an OpenAI-compatible server, within each Discord server's daily cap."""

import json
import logging
from collections.abc import Iterator
from itertools import count

import aiohttp
from cachetools import TTLCache

from fullround.settings import Settings

log = logging.getLogger(__name__)

_DAY = 24 * 60 * 60
_SERVERS = 100_000
_MOST_TOKENS = 800
_MOST_BYTES = 100_000


class Narrator:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._calls: TTLCache[int, Iterator[int]] = TTLCache(_SERVERS, _DAY)

    async def __call__(self, guild: int, instructions: str, facts: str) -> str | None:
        """None if the cap is reached, or the answer is slow, long or no answer."""
        if next(self._calls.setdefault(guild, count())) >= self._settings.narrator_daily_calls:
            log.info("Server %s has had all of today's narrations", guild)
            return None
        try:
            choice = json.loads(await self._post(instructions, facts))["choices"][0]
            text, finished = choice["message"]["content"], choice.get("finish_reason") != "length"
        except aiohttp.ClientResponseError as error:
            log.warning("The narrator answered with status %s", error.status)
        except (aiohttp.ClientError, TimeoutError, ValueError, LookupError, TypeError) as error:
            # Only the kind, since the message can hold the address and its password.
            log.warning("The narrator failed: %s", type(error).__name__)
        else:
            if isinstance(text, str) and finished:
                return text
            log.info("A narration was dropped: it was cut short, or had no text")
        return None

    async def _post(self, instructions: str, facts: str) -> bytes:
        settings, key = self._settings, self._settings.narrator_key
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": facts}]
        model = {"model": settings.narrator_model} if settings.narrator_model else {}
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(settings.narrator_seconds)) as http,
            http.post(
                f"{str(settings.narrator_url).rstrip('/')}/chat/completions",
                json={**model, "messages": messages, "max_tokens": _MOST_TOKENS},
                headers={"Authorization": f"Bearer {key.get_secret_value()}"} if key else {},
                allow_redirects=False,
                raise_for_status=True,
            ) as response,
        ):
            body = b""
            while len(body) < _MOST_BYTES and (more := await response.content.readany()):
                body += more
            return body
