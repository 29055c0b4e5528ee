"""The gateway and the REST routes."""

import asyncio
import json
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count
from time import perf_counter, time

from aiohttp import WSMsgType, web

from bench.loopback import payloads
from bench.loopback.payloads import Json, Member

PATIENCE = 60  # seconds; nothing here waits for longer
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
_DISCORD_EPOCH = 1_420_070_400


@dataclass
class Exchange:
    """One interaction, and all that the bot has sent in answer."""

    event: Json
    sent: float = field(default_factory=perf_counter)
    acknowledged: asyncio.Future[float] = field(default_factory=asyncio.Future)  # after how long
    answered: asyncio.Future[Json] = field(default_factory=asyncio.Future)
    callbacks: list[int] = field(default_factory=list)  # their types
    messages: list[Json] = field(default_factory=list)

    async def text(self) -> str:
        return str((await asyncio.wait_for(asyncio.shield(self.answered), PATIENCE))["content"])

    def button(self, words: str) -> str:
        controls = (c for row in self.messages[-1]["components"] for c in row["components"])
        return str(next(c["custom_id"] for c in controls if words in c.get("label", "")))


def _json(body: object, status: int = 200) -> web.Response:
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class Loopback:
    def __init__(self, shards: int = 1) -> None:
        self.shards, self.base = shards, ""
        self.greetings: list[Json] = []  # each IDENTIFY and RESUME
        self.connected = asyncio.Event()
        self.replies_fail = False
        self.exchanges: dict[str, Exchange] = {}
        self._ids = count(int(time() - _DISCORD_EPOCH) * 1000 << 22)
        self._socket: web.WebSocketResponse | None = None
        self._sequence = 0
        self._recent: deque[Json] = deque(maxlen=2000)

    async def dispatch(self, name: str, data: Json) -> None:
        self._sequence += 1
        self._recent.append(frame := {"op": _DISPATCH, "s": self._sequence, "t": name, "d": data})
        if self._socket is not None and not self._socket.closed:
            try:
                await self._socket.send_json(frame)
            except ConnectionError:
                self._socket = None

    async def _interact(self, member: Member, channel: int, data: Json) -> Exchange:
        event = payloads.interaction(next(self._ids), member, channel, data)
        exchange = self.exchanges[event["token"]] = Exchange(event)
        await self.dispatch("INTERACTION_CREATE", event)
        return exchange

    async def send(
        self, member: Member, channel: int, command: str, /, **options: object
    ) -> Exchange:
        return await self._interact(member, channel, payloads.command(command, options))

    async def ask(
        self, member: Member, channel: int, command: str, /, **options: object
    ) -> Exchange:
        exchange = await self.send(member, channel, command, **options)
        await exchange.text()
        return exchange

    async def tap(self, member: Member, channel: int, custom_id: str) -> Exchange:
        return await self._interact(member, channel, {"custom_id": custom_id, "component_type": 2})

    async def drop(self) -> None:
        socket, self._socket = self._socket, None
        self.connected.clear()
        if socket is not None:
            await socket.close(code=4000)

    async def _greet(self, socket: web.WebSocketResponse, frame: Json) -> None:
        self.greetings.append(frame)
        if frame["op"] == _RESUME:
            for missed in [each for each in self._recent if each["s"] > frame["d"]["seq"]]:
                await socket.send_json(missed)
            self._socket = socket
            await self.dispatch("RESUMED", {})
        else:
            shard = frame["d"].get("shard", [0, 1])
            ready = {"user": payloads.user(payloads.BOT_ID), "guilds": [], "shard": shard}
            ready |= {"session_id": "session", "resume_gateway_url": self.gateway}
            self._recent.clear()
            self._socket = socket
            await self.dispatch("READY", ready)
        self.connected.set()

    async def _gateway(self, request: web.BaseRequest) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        async for received in socket:
            frame = json.loads(received.data) if received.type is WSMsgType.TEXT else {"op": None}
            if frame["op"] == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif frame["op"] in (_IDENTIFY, _RESUME):
                await self._greet(socket, frame)
        return socket

    @property
    def gateway(self) -> str:
        return self.base.replace("http", "ws") + "/gateway"

    async def _reply(self, request: web.BaseRequest, exchange: Exchange) -> web.Response:
        body: Json = {}
        if request.content_type == "application/json":
            body = await request.json()
        elif request.content_type.startswith("multipart"):
            body = json.loads(str((await request.post())["payload_json"]))
        if is_a_callback := request.path.endswith("/callback"):
            exchange.callbacks.append(body["type"])
            if exchange.acknowledged.done():
                return _json({"code": 40060, "message": "Already acknowledged"}, 400)
            exchange.acknowledged.set_result(perf_counter() - exchange.sent)
        if self.replies_fail:
            return _json({"code": 10062, "message": "Unknown interaction"}, 404)
        message = body.get("data") or {} if is_a_callback else body
        if message.get("content") and request.method == "POST":
            exchange.messages.append(message)
            if not exchange.answered.done():
                exchange.answered.set_result(message)
        if is_a_callback:
            return _json(
                {"interaction": {"id": exchange.event["id"], "type": exchange.event["type"]}}
            )
        return _json(payloads.message(next(self._ids), exchange.event["channel"]["id"]))

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        _, root, *rest = request.path.split("/")
        if root in ("interactions", "webhooks"):
            return await self._reply(request.clone(client_max_size=2**25), self.exchanges[rest[1]])
        if root == "gateway" and not any(rest):
            return await self._gateway(request)
        if request.headers.get("Authorization") != f"Bot {payloads.TOKEN}":
            return _json({}, 401)
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        known = {
            "/users/@me": payloads.user(payloads.BOT_ID),
            "/oauth2/applications/@me": payloads.APPLICATION,
            "/gateway/bot": {
                "url": self.gateway,
                "shards": self.shards,
                "session_start_limit": limit,
            },
        }
        return _json({}, 403) if "guilds" in rest else _json(known.get(request.path, []))


@asynccontextmanager
async def loopback(shards: int = 1) -> AsyncIterator[Loopback]:
    discord = Loopback(shards)
    runner = web.ServerRunner(web.Server(discord.handle, access_log=None), shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    discord.base = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield discord
    finally:
        await runner.cleanup()
