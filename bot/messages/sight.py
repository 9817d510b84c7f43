"""Which channels a person or a whole channel can see, from the cache and with no request."""

import discord

from rules.record.results import Sight

_Channel = discord.abc.GuildChannel


def public_parent(channel: object) -> int:
    """A public thread's parent, whose readers are its own. Any other channel gives 0."""
    if isinstance(channel, discord.Thread) and not channel.is_private():
        return channel.parent_id
    return 0


def _viewers(channel: _Channel) -> dict[int, bool]:
    """The roles and members that this channel lets in or keeps out."""
    views = {target.id: rule.view_channel for target, rule in channel.overwrites.items()}
    return {id: may for id, may in views.items() if may is not None}


def _is_open(channel: _Channel) -> bool:
    everyone = channel.permissions_for(channel.guild.default_role)
    return everyone.view_channel and all(_viewers(channel).values())


def sight_of(interaction: discord.Interaction, of_everyone_here: bool) -> Sight:
    """Discord does not list a private thread's members, so it is seen only from within.

    Nor does it list a channel's. So everyone here is known to see only the channels that are
    open to all, and those that let in just whom this one does.
    """
    here, asker = interaction.channel, interaction.user
    own = {interaction.channel_id or asker.id}
    if isinstance(here, discord.Thread):
        own.add(here.parent_id)
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    threads = [*(guild.threads if guild else ()), *filter(None, [here])]
    parents = {each.id: parent for each in threads if (parent := public_parent(each))}
    if not (guild and isinstance(asker, discord.Member)):
        return Sight(frozenset(own), parents)
    seen = [each for each in guild.channels if each.permissions_for(asker).view_channel]
    if of_everyone_here:
        alike = [_viewers(each) for each in guild.channels if each.id in own]
        seen = [each for each in seen if _is_open(each) or _viewers(each) in alike]
    return Sight(frozenset(own | {each.id for each in seen}), parents)
