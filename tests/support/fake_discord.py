"""A small Discord, REST and gateway, on the loopback address, for real bot processes.

    async with FakeDiscord() as fake:
        async with fake.run_bot("fullround", "serve", env={"DATABASE_URL": url}) as process:
            reply = await fake.slash("roll", dice="3d6")
            print(reply.text, reply.latency)

It models transport only, for races, kills and injected failures. It checks no permissions or
limits, and discards uploaded files. Other routes answer 501 and are listed in `unhandled`.
"""

import asyncio
import contextlib
import fnmatch
import json
import os
import sys
import time
from dataclasses import dataclass

from aiohttp import web

from tests.support import fake_payloads as payloads
from tests.support import launch_bot
from tests.support.fake_gateway import Gateway
from tests.support.fake_payloads import APP_ID, CHANNEL_ID, GUILD_ID, LOADING, TOKEN, USER_ID

ACK_SECONDS = 3.0
_PATIENCE = 60
_ATTACHMENT = 11


def text_of(message):
    parts = [message.get("content") or ""]
    for embed in message.get("embeds") or ():
        parts += [embed.get("description", ""), embed.get("footer", {}).get("text", "")]
    return "\n".join(filter(None, parts))


def _json(data, status=200):
    # discord.py parses a body only with exactly this type, and retries a 429 only with Via.
    headers = {"Content-Type": "application/json", "Via": "1.1 fake"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _error(status, code, message):
    return _json({"code": code, "message": message}, status)


@dataclass
class Reply:
    """The bot's first response to an interaction."""

    type: int
    data: dict
    message: dict | None
    latency: float
    """Seconds from dispatch to callback."""

    @property
    def text(self):
        return text_of(self.message or self.data)

    @property
    def ephemeral(self):
        return bool(self.data.get("flags", 0) & payloads.EPHEMERAL)


@dataclass
class Sent:
    """An interaction. Cancelling its `reply` makes it expire."""

    payload: dict
    reply: asyncio.Future
    message_id: str | None
    """What `@original` refers to."""
    sent_at: float


class FakeDiscord:
    def __init__(self, ack_seconds=ACK_SECONDS):
        self.url = ""
        self.ack_seconds = ack_seconds
        self.gateway = Gateway()
        self.commands = []
        self.messages = {}
        self.requests = []
        self.unhandled = []
        self.threads = {}
        """Each thread's id, and its parent's."""
        self.permissions = payloads.ALL_PERMISSIONS
        """What interactions say that the bot may do."""
        self.user_install = False
        """As for a new application."""
        self.command_limit = 0.1
        """Seconds after one overwrite of the commands until the next is allowed."""
        self._interactions = {}
        self._files = {}
        self._faults = []
        self._holds = []
        self._changed = asyncio.Event()

    async def __aenter__(self):
        api = "/api/v10"
        app = web.Application(middlewares=[self._middleware], client_max_size=25 * 2**20)
        app.add_routes(
            [
                web.get("/gateway", self.gateway.connect),
                web.get("/files/{id}", self._file),
                web.get(api + "/gateway/bot", self._gateway_info),
                web.get(api + "/users/@me", self._me),
                web.get(api + "/oauth2/applications/@me", self._application),
                web.route("*", api + "/applications/{app}/commands", self._commands),
                web.post(api + "/interactions/{id}/{token}/callback", self._callback),
                web.post(api + "/webhooks/{app}/{token}", self._send),
                web.route("*", api + "/webhooks/{app}/{token}/messages/{id}", self._message),
                web.post(api + "/channels/{channel}/messages", self._send),
                web.route("*", api + "/channels/{channel}/messages/pins/{id}", self._pin),
                web.route("*", api + r"/channels/{channel}/messages/{id:\d+}", self._message),
                web.route("*", "/{rest:.*}", self._not_modelled),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, launch_bot.HOST, 0).start()
        address = f"{launch_bot.HOST}:{self._runner.addresses[0][1]}"
        self.url, self.gateway.url = f"http://{address}", f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    # Driving the bot

    async def start_bot(self, target, *argv, env=None, **options):
        """`target` is a module's name or a script's path. `options` are for the subprocess."""
        env = {**os.environ, "DISCORD_TOKEN": TOKEN, **(env or {})}
        return await asyncio.create_subprocess_exec(
            sys.executable, launch_bot.__file__, self.url, target, *argv, env=env, **options
        )

    @contextlib.asynccontextmanager
    async def run_bot(self, target, *argv, env=None, **options):
        """Starts the bot, waits for its gateway session, and kills it on the way out."""
        self.gateway.ready.clear()
        process = await self.start_bot(target, *argv, env=env, **options)
        waits = [asyncio.create_task(w) for w in (self.gateway.ready.wait(), process.wait())]
        try:
            await asyncio.wait(waits, timeout=_PATIENCE, return_when=asyncio.FIRST_COMPLETED)
            assert self.gateway.ready.is_set(), "the bot did not connect"
            yield process
        finally:
            waits[0].cancel()
            if process.returncode is None:
                process.kill()
            await waits[1]

    async def slash(
        self, name, /, *, user_id=USER_ID, channel_id=CHANNEL_ID, guild_id=GUILD_ID, **values
    ):
        """Runs a command such as `encounter add`. TimeoutError if it is not answered in time."""
        data = payloads.command(name, values)
        return await self.interact(
            2, data, user_id=user_id, channel_id=channel_id, guild_id=guild_id
        )

    async def slash_with_file(self, name, filename, content, **where):
        """For a subcommand whose option is called `file`."""
        key = payloads.snowflake()
        data = payloads.command(name, {"file": key})
        self._files[key] = content
        data["options"][0]["options"][0]["type"] = _ATTACHMENT
        url = f"{self.url}/files/{key}"
        file = {"id": key, "filename": filename, "size": len(content), "url": url, "proxy_url": url}
        return await self.interact(2, data | {"resolved": {"attachments": {key: file}}}, **where)

    async def click(self, message, custom_id, user_id=USER_ID):
        data = {"component_type": 2, "custom_id": custom_id}
        where = message["channel_id"]
        return await self.interact(3, data, user_id=user_id, channel_id=where, message=message)

    async def interact(self, kind, data, **where):
        """Any interaction: 2 is a command, 3 a component, 4 autocomplete and 5 a form."""
        return await self.deliver(self.prepare(kind, data, **where))

    def prepare(
        self, kind, data, *, user_id=USER_ID, channel_id=CHANNEL_ID, guild_id=GUILD_ID, message=None
    ):
        where = payloads.channel(channel_id, guild_id, self.threads.get(channel_id))
        payload = payloads.interaction(kind, data, user_id, where, self.permissions)
        if message:
            payload["message"] = message
        reply = asyncio.get_running_loop().create_future()
        sent = Sent(payload, reply, message["id"] if message else None, time.perf_counter())
        self._interactions[payload["token"]] = sent
        return sent

    async def deliver(self, sent):
        await self.dispatch("INTERACTION_CREATE", sent.payload)
        return await asyncio.wait_for(sent.reply, self.ack_seconds)

    async def dispatch(self, event, data):
        await self.gateway.dispatch(event, data)

    async def request_reconnect(self):
        """Later events are held until the bot resumes."""
        await self.gateway.request_reconnect()

    def fail_next(self, pattern, status, code=0, **body):
        """Fails the next request like `PATCH */messages/*`. A 429 needs `retry_after`."""
        self._faults.append((pattern, status, {"code": code, "message": "injected", **body}))

    @contextlib.contextmanager
    def holding(self, pattern):
        """Matching requests get no answer until the block ends."""
        hold = (pattern, asyncio.Event())
        self._holds.append(hold)
        try:
            yield
        finally:
            self._holds.remove(hold)
            hold[1].set()

    def asked(self, pattern):
        """The bodies of the requests so far that match."""
        return [b for m, path, b in self.requests if fnmatch.fnmatchcase(f"{m} {path}", pattern)]

    async def until(self, condition):
        """Waits for the bot's requests to make something true, and returns it."""
        async with asyncio.timeout(_PATIENCE):
            while not (found := condition()):
                self._changed.clear()
                await self._changed.wait()
        return found

    # REST

    @web.middleware
    async def _middleware(self, request, handler):
        body, line = None, f"{request.method} {request.path}"
        if request.content_type == "multipart/form-data":
            body = json.loads((await request.post())["payload_json"])
        elif request.can_read_body:
            body = await request.json()
        self.requests.append((request.method, request.path, body))
        self._changed.set()
        for pattern, released in list(self._holds):
            if fnmatch.fnmatchcase(line, pattern):
                await released.wait()
        for fault in self._faults:
            if fnmatch.fnmatchcase(line, fault[0]):
                self._faults.remove(fault)
                return self._rate_limited(line, _json(fault[2], fault[1]))
        try:
            response = await (handler(request) if body is None else handler(request, body))
            return self._rate_limited(line, response)
        finally:
            self._changed.set()

    def _rate_limited(self, line, response):
        """Discord sends these with errors too, and discord.py then holds back its next request."""
        if fnmatch.fnmatchcase(line, "PUT */commands"):
            limit = {"Limit": 1, "Remaining": 0, "Reset-After": self.command_limit, "Bucket": "put"}
            response.headers.update({f"X-RateLimit-{k}": str(v) for k, v in limit.items()})
        return response

    async def _gateway_info(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return _json({"url": self.gateway.url, "shards": 1, "session_start_limit": limit})

    async def _file(self, request):
        return web.Response(body=self._files[request.match_info["id"]])

    async def _me(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _error(401, 0, "401: Unauthorized")
        return _json(payloads.user(APP_ID))

    async def _application(self, request):
        return _json(payloads.application(self.user_install))

    async def _commands(self, request, body=None):
        if body is not None:
            if not self.user_install and any(1 in (c.get("integration_types") or ()) for c in body):
                return _error(400, 50035, "Invalid Form Body")
            # A message's menu is sent with no description, and comes back with an empty one.
            added = {"application_id": APP_ID, "description": ""}
            self.commands = [{**added, **c, "id": payloads.snowflake()} for c in body]
        return _json(self.commands)

    async def _callback(self, request, body):
        token = request.match_info["token"]
        sent = self._interactions.get(token)
        if sent is None or sent.reply.cancelled():
            return _error(404, 10062, "Unknown interaction")
        if sent.reply.done():
            return _error(400, 40060, "Interaction has already been acknowledged")
        kind, data, message = body["type"], body.get("data") or {}, None
        if kind in (4, 5):
            message = self._store(data, sent.payload["channel_id"])
            message["flags"] |= LOADING if kind == 5 else 0
            sent.message_id = message["id"]
        elif kind == 7 and (message := self.messages.get(sent.message_id)):
            self._update(message, data)
        sent.reply.set_result(Reply(kind, data, message, time.perf_counter() - sent.sent_at))
        return _json(
            {
                "interaction": {"id": token, "response_message_id": sent.message_id},
                "resource": {"type": kind, "message": message},
            }
        )

    async def _send(self, request, body):
        sent = self._interactions.get(request.match_info.get("token"))
        if sent is None:
            return _json(self._store(body, request.match_info["channel"]))
        if sent.reply.cancelled() or not sent.reply.done():
            return _error(404, 10015, "Unknown Webhook")
        original = self.messages.get(sent.message_id)
        if original and original["flags"] & LOADING:  # The first follow-up completes a defer.
            return _json(self._update(original, body))
        return _json(self._store(body, sent.payload["channel_id"]))

    async def _message(self, request, body=None):
        message_id = request.match_info["id"]
        if message_id == "@original":
            message_id = self._interactions[request.match_info["token"]].message_id
        if message_id not in self.messages:
            return _error(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            del self.messages[message_id]
            return web.Response(status=204)
        if request.method == "PATCH":
            self._update(self.messages[message_id], body or {})
        return _json(self.messages[message_id])

    async def _pin(self, request):
        message = self.messages.get(request.match_info["id"])
        if message is None:
            return _error(404, 10008, "Unknown Message")
        message["pinned"] = request.method == "PUT"
        return web.Response(status=204)

    async def _not_modelled(self, request, body=None):
        self.unhandled.append((request.method, request.path))
        return _error(501, 0, f"not modelled: {request.method} {request.path}")

    def _store(self, body, channel_id):
        message = payloads.message(channel_id, body.get("flags") or 0)
        self.messages[message["id"]] = message
        return self._update(message, body)

    @staticmethod
    def _update(message, body):
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                message[key] = body[key] or empty
        message["flags"] &= ~LOADING
        return message
