"""A stand-in for an OpenAI-compatible server, on loopback."""

import json
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer

from fullround.cogs.stories.narrator.client import Narrator
from fullround.settings import Settings

OPENING = "Silence fell."


def completion(text, finish="stop"):
    return web.json_response({"choices": [{"message": {"content": text}, "finish_reason": finish}]})


async def truthful(facts):
    return completion(f"{OPENING} {facts['draft']}")


class StandIn:
    def __init__(self):
        self.answer, self.requests = truthful, []

    def say(self, text, finish="stop"):
        async def answer(_):
            return completion(text, finish)

        self.answer = answer

    def narrator(self, **settings):
        return Narrator(Settings(_env_file=None, narrator_url=self.url, **settings))

    async def handle(self, request):
        body = await request.json()
        self.requests.append(body | {"key": request.headers.get("Authorization")})
        return await self.answer(json.loads(body["messages"][-1]["content"]))


@asynccontextmanager
async def serving():
    stand_in, app = StandIn(), web.Application()
    app.router.add_post("/v1/chat/completions", stand_in.handle)
    async with TestServer(app) as server:
        stand_in.url = str(server.make_url("/v1"))
        yield stand_in
