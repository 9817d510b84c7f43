"""The stand-in for Discord, with messages that it keeps and a connection that fails on cue."""

import asyncio
import contextlib
import itertools
import json
from collections import Counter, defaultdict

import discord
from aiohttp import web

from tests.support.loopback import FakeDiscord

CHANNEL = 9
_PLAYER = {"id": "7", "username": "player", "discriminator": "0", "avatar": None}
_BLANK = {
    "channel_id": str(CHANNEL),
    "author": {"id": "42", "username": "Rollcage", "discriminator": "0", "avatar": None},
    "type": 0,
    "content": "",
    "embeds": [],
    "flags": 0,
    "files": [],
}
_MESSAGE, _DEFER, _UPDATE, _MODAL = 4, 5, 7, 9
_OPTION_TYPES = {str: 3, int: 4, bool: 5, bytes: 11}
_PRIVATE, _LAYOUT = 1 << 6, 1 << 15


def _json(content, status=200):
    headers = {"Content-Type": "application/json"}
    return web.Response(body=json.dumps(content), status=status, headers=headers)


def is_private(message):
    return bool(message["flags"] & _PRIVATE)


def controls(message):
    """Its buttons and menus. A layout has words and pictures among its rows."""
    parts = [each for row in message["components"] for each in row.get("components", ())]
    return [each for each in parts if "custom_id" in each]


def words_of(message):
    """Whatever it says, be it as content, in an embed or in a layout."""
    layout = message["components"] if message["flags"] & _LAYOUT else None
    return " ".join(str(part) for part in (message["content"], message["embeds"], layout) if part)


class UnsteadyDiscord(FakeDiscord):
    """A fault is "lost" before Discord acts on the request, or "unheard" after it has.

    It drops the connection, unless it names a status to answer with, as "unheard 504" does.
    """

    def __init__(self):
        super().__init__()
        self.messages, self.forms = [], []
        self.player = _PLAYER  # who sends the next interactions
        self.server = None  # the id of one that has the commands and not the bot user
        self.kinds = {}  # the type of each interaction's first answer
        self.faults = defaultdict(list)  # for the next requests to each handler, by its name
        self.requests = Counter()  # by the same names
        self.answered = {}  # the first answer's message, if any, by interaction
        self.uploading, self.upload_may_end = asyncio.Event(), asyncio.Event()
        self.upload_may_end.set()
        self._ids, self._pressed, self._attached = itertools.count(1 << 60), {}, b""
        self._handled = asyncio.Condition()

    async def until(self, condition):
        async with asyncio.timeout(20), self._handled:
            return await self._handled.wait_for(condition)

    async def begin(self, command, /, **options):
        """Deliver a command, in which bytes are an attachment, and return its id."""
        name, *subcommand = command.split()
        typed, resolved = [], {}
        for key, value in options.items():
            typed.append({"name": key, "type": _OPTION_TYPES[type(value)], "value": value})
            if isinstance(value, bytes):
                self._attached, typed[-1]["value"] = value, "5"
                url = f"http://127.0.0.1:{self.port}/attachment"
                file = {
                    "id": "5",
                    "filename": "f",
                    "size": len(value),
                    "url": url,
                    "proxy_url": url,
                }
                resolved = {"attachments": {"5": file}}
        typed = [{"name": subcommand[0], "type": 1, "options": typed}] if subcommand else typed
        data = {"id": "1", "name": name, "type": 1, "options": typed, "resolved": resolved}
        return await self._interact({"type": 2, "data": data})

    async def do(self, command, /, **options):
        """The message that answers a command."""
        id = await self.begin(command, **options)
        return await self.until(lambda: self.filled(id))

    async def use(self, message, words, *values):
        """Press the button with this label, or pick from the menu with this placeholder."""
        (control,) = [
            c for c in controls(message) if words in (c.get("label"), c.get("placeholder"))
        ]
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if values:
            data["values"] = values
        return await self._interact({"type": 3, "data": data, "message": self._shown(message)})

    def act_as(self, id):
        self.player = _PLAYER | {"id": str(id), "username": f"player{id}"}

    def pinging(self, id):
        """The messages that pinged this player as they were made, since an edit never does."""
        return [message for message in self.messages if str(id) in message["pinged"]]

    def filled(self, id):
        message = self.answered.get(id)
        return message if message and words_of(message) else None

    def saying(self, words):
        return [m for m in self.messages if words in words_of(m)]

    async def _interact(self, fields):
        id = str(next(self._ids))
        self._pressed[id] = fields.get("message", {}).get("id")
        common = {
            "id": id,
            "application_id": "42",
            "token": id,
            "version": 1,
            "user": self.player,
            "channel": {"id": str(CHANNEL), "type": 1},
            "attachment_size_limit": 10 * 2**20,
        }
        if self.server:
            common |= {
                "guild_id": str(self.server),
                "member": {"user": self.player, "roles": [], "flags": 0, "permissions": "0"},
                "channel": {"id": str(CHANNEL), "type": 0, "name": "arena", "position": 0},
                "app_permissions": str(discord.Permissions.all().value),
            }
        await self._dispatch("INTERACTION_CREATE", common | fields)
        return id

    @staticmethod
    def _shown(message):
        return message | {"files": [], "attachments": []}

    def _create(self, fields):
        allowed = fields.get("allowed_mentions", {}).get("users", ())
        pinged = [str(id) for id in allowed if f"<@{id}>" in (fields.get("content") or "")]
        self.messages.append(_BLANK | fields | {"id": str(next(self._ids)), "pinged": pinged})
        return self.messages[-1]

    def _first_answer(self, request, body):
        id, fields = request.match_info["token"], body.get("data", {}) | {"files": body["files"]}
        if id in self.answered:
            return _json({"code": 40060, "message": "Already acknowledged"}, 400)
        self.kinds[id] = body["type"]
        if body["type"] in (_MESSAGE, _DEFER):
            self.answered[id] = self._create(fields)
        elif body["type"] == _MODAL:
            self.answered[id] = None
            self.forms.append(fields)
        else:
            (self.answered[id],) = [m for m in self.messages if m["id"] == self._pressed[id]]
            if body["type"] == _UPDATE:
                self._change(self.answered[id], fields)
        return _json({"interaction": {"id": id, "type": 2}})

    def _change(self, message, fields):
        flags = message["flags"] | fields.get("flags", 0)  # it stays private, or a layout
        message.update(fields, flags=flags, edited_timestamp=discord.utils.utcnow().isoformat())
        return _json(self._shown(message))

    def _original(self, request, body):
        message = self.answered.get(request.match_info["token"])
        if not message:
            return _json({"code": 10015, "message": "Unknown Webhook"}, 404)
        return _json(self._shown(message))

    def _edit(self, request, body):
        return self._change(self.answered[request.match_info["token"]], body)

    def _edit_follow_up(self, request, body):
        (message,) = [each for each in self.messages if each["id"] == request.match_info["id"]]
        return self._change(message, body)

    def _delete(self, request, body):
        self.messages.remove(self.answered[request.match_info["token"]])
        return web.Response(status=204, content_type="text/plain")

    def _follow_up(self, request, body):
        return _json(self._shown(self._create(body)))

    def _post(self, request, body):
        same = [
            m for m in self.messages if body["enforce_nonce"] and m.get("nonce") == body["nonce"]
        ]
        return _json(self._shown(same[0] if same else self._create(body)))

    def _download(self, request, body):
        return web.Response(body=self._attached)

    async def _body(self, request):
        if not request.content_type.startswith("multipart"):
            return (await request.json() if request.can_read_body else {}) | {"files": []}
        self.uploading.set()
        await self.upload_may_end.wait()
        payload, *files = [await part.read() async for part in await request.multipart()]
        return json.loads(payload) | {"files": list(map(bytes, files))}

    def _unsteady(self, handler):
        async def handle(request):
            name, body = handler.__name__.lstrip("_"), await self._body(request)
            cue = self.faults[name].pop(0) if self.faults[name] else ""
            fault, _, status = cue.partition(" ")
            self.requests[name] += 1
            response = web.Response() if fault == "lost" else handler(request, body)
            if status:
                response = _json({"code": 0, "message": "A fault on cue"}, int(status))
            elif fault:
                request.transport.abort()
            async with self._handled:
                self._handled.notify_all()
            return response

        return handle

    @contextlib.asynccontextmanager
    async def serving(self):
        app, webhook = web.Application(), "/webhooks/42/{token}"
        app.add_routes(
            [
                web.get("/", self._gateway),
                web.get("/gateway/bot", self._shards),
                web.get("/users/@me", self._me),
                web.get("/oauth2/applications/@me", self._application),
                web.put("/applications/42/commands", self._sync),
                web.post("/interactions/{id}/{token}/callback", self._unsteady(self._first_answer)),
                web.patch(f"{webhook}/messages/@original", self._unsteady(self._edit)),
                web.get(f"{webhook}/messages/@original", self._unsteady(self._original)),
                web.patch(f"{webhook}/messages/{{id}}", self._unsteady(self._edit_follow_up)),
                web.delete(f"{webhook}/messages/@original", self._unsteady(self._delete)),
                web.post(webhook, self._unsteady(self._follow_up)),
                web.post("/channels/{id}/messages", self._unsteady(self._post)),
                web.get("/attachment", self._unsteady(self._download)),
            ]
        )
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.port = runner.addresses[0][1]
        try:
            yield self
        finally:
            await runner.cleanup()
