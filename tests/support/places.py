"""Where a person's own install reaches. simcord has no such place, so payloads are rewritten."""

import discord

from tests.support.simulator import Table

GROUP_DM, DM_OF_TWO, OTHER_SERVER = PLACES = ("group DM", "DM of two", "server without the bot")
_CHANNEL_TYPES = {GROUP_DM: discord.ChannelType.group, DM_OF_TWO: discord.ChannelType.private}
_PRIVATE_CHANNEL = 2
_IN_A_REPLY = discord.Permissions(attach_files=True, embed_links=True, mention_everyone=True)
_OTHER_SERVER_ID = 77 << 22


def visited(server, monkeypatch, place, external_apps=True) -> Table:
    """A channel whose interactions come as Discord documents them for gm's own install."""
    table, backend = server.table(), server.env.backend
    emit = backend.emit

    def as_installed(event, payload, *more, **named):
        if event == "INTERACTION_CREATE" and payload["channel_id"] == str(table.channel.id):
            payload["authorizing_integration_owners"] = {"1": str(server.people["gm"].id)}
            payload["app_permissions"] = str(_IN_A_REPLY.value)
            if place == OTHER_SERVER:
                _move_to_another_server(payload, external_apps)
            else:
                _move_to_a_dm(payload, _CHANNEL_TYPES[place])
        return emit(event, payload, *more, **named)

    monkeypatch.setattr(backend, "emit", as_installed)
    return table


def _move_to_another_server(payload, external_apps):
    may = discord.Permissions(int(payload["member"]["permissions"]))
    may.use_external_apps = external_apps
    payload["member"]["permissions"] = str(may.value)
    payload["guild_id"] = payload["channel"]["guild_id"] = str(_OTHER_SERVER_ID)


def _move_to_a_dm(payload, kind):
    del payload["guild_id"]
    payload["user"], payload["context"] = payload.pop("member")["user"], _PRIVATE_CHANNEL
    payload["channel"] = {"id": payload["channel_id"], "type": kind.value}
    payload["data"].get("resolved", {}).pop("members", None)
