"""What the bot may do in a channel, and the words for what it may not."""

from dataclasses import dataclass

import discord

from rules.referee.requests import NO_BOT_USER_HERE
from rules.text.names import listed

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "pin_messages": "Pin Messages",
    "read_message_history": "Read Message History",
}
INVITE_PERMISSIONS = discord.Permissions(**dict.fromkeys(_NAMES, True))
_PINNING = ("pin_messages", "read_message_history")


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=INVITE_PERMISSIONS)


def is_own_dm(interaction: discord.Interaction) -> bool:
    """Whether this is a person's chat with the bot, and neither a server nor a DM among people."""
    return not (interaction.guild_id or interaction.context.private_channel)


def is_answered_unseen(interaction: discord.Interaction) -> bool:
    """Whether Discord makes every reply private, as a server may for a person's own apps."""
    if not interaction.guild_id or Access.of(interaction).has_bot_user:
        return False
    return not (interaction.is_guild_integration() or interaction.permissions.use_external_apps)


@dataclass(frozen=True)
class Access:
    """Each `why_not` gives words to follow "because", or none if nothing stands in the way."""

    may: discord.Permissions
    thread: discord.Thread | None = None
    has_bot_user: bool = True

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Access":
        if is_own_dm(interaction):
            return UNLIMITED
        channel = interaction.channel
        return cls(
            interaction.app_permissions,
            channel if isinstance(channel, discord.Thread) else None,
            interaction.client.get_guild(interaction.guild_id or 0) is not None,
        )

    @classmethod
    def to(cls, channel: object) -> "Access":
        """Where the permissions cannot be worked out, Discord's answer to a request will tell."""
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return UNLIMITED
        thread = channel if isinstance(channel, discord.Thread) else None
        if not channel.guild.me or (thread and not thread.parent):
            return cls(UNLIMITED.may, thread)
        return cls(channel.permissions_for(channel.guild.me), thread)

    @property
    def why_not_reach(self) -> str:
        if not self.has_bot_user:
            return NO_BOT_USER_HERE
        return self._lacking("view_channel")

    @property
    def why_not_post(self) -> str:
        """An edit needs the same permissions as a post."""
        if self.thread and self.thread.locked and not self.may.manage_threads:
            return self.why_not_reach or "this thread is locked"
        return self.why_not_reach or self._lacking(self._sending)

    @property
    def why_not_attach(self) -> str:
        return self._lacking("attach_files")

    @property
    def why_not_pin(self) -> str:
        return self.why_not_reach or self._lacking(*_PINNING)

    @property
    def warning(self) -> str:
        """Name every missing permission, and what a game will go without."""
        if not self.has_bot_user:
            return f"I cannot keep deadlines or a pinned table, because {self.why_not_reach}."
        # Discord hides the permissions that depend on a missing one, so those are not blamed.
        needs = {(self._sending,): "post deadlines or sealed orders", _PINNING: "pin the table"}
        if not self.why_not_post:
            needs |= {("attach_files",): "show pictures", ("embed_links",): "use embeds"}
        lost = [use for names, use in needs.items() if self.why_not_reach or self._lacking(*names)]
        why = self.why_not_reach or self._lacking(*(name for names in needs for name in names))
        return why and f"I cannot {listed(lost, 'or')}, because {why}."

    @property
    def _sending(self) -> str:
        return "send_messages_in_threads" if self.thread else "send_messages"

    def _lacking(self, *permissions: str) -> str:
        names = [_NAMES[each] for each in permissions if not getattr(self.may, each)]
        if not names:
            return ""
        return f"I lack the {listed(names)} permission{'s' if names[1:] else ''} here"


UNLIMITED = Access(discord.Permissions.all())
NO_BOT_USER = Access(discord.Permissions.none(), has_bot_user=False)
