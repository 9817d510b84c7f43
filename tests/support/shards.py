"""A stand-in for Discord that asks for many shards, and counts the day's sessions."""

from aiohttp import web

from tests.support.loopback import _APPLICATION, _BOT, _json
from tests.support.outages import _NEVER, FlakyDiscord


class ShardedDiscord(FlakyDiscord):
    """It never answers the shards in `ignored`. `identified` lists each that has asked."""

    def __init__(self, shards):
        super().__init__()
        self.shards, self.remaining = shards, 1000
        self.identified, self.ignored, self.by_shard = [], set(), {}

    async def _shards(self, request):
        limit = {"total": 1000, "remaining": self.remaining, "max_concurrency": 1}
        limit["reset_after"] = 7_200_000  # milliseconds
        url = f"ws://{request.host}/"
        return _json({"url": url, "shards": self.shards, "session_start_limit": limit})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": _NEVER}})
        async for message in socket:
            if message.json()["op"] == 2:
                await self._identify(socket, message.json()["d"]["shard"][0], request.host)
        return socket

    async def _identify(self, socket, shard, host):
        self.identified.append(shard)
        self.by_shard[shard] = socket
        self.remaining -= 1
        ready = {"user": _BOT, "guilds": [], "session_id": "1", "shard": [shard, self.shards]}
        ready |= {"application": _APPLICATION, "resume_gateway_url": f"ws://{host}"}
        if shard not in self.ignored:
            await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})

    async def end_session(self, shard):
        await self.by_shard[shard].send_json({"op": 9, "d": False})
