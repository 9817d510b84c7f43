"""Discord's faults in plain words, and which of them may pass."""

import aiohttp
import discord

from bot.errors import SetupError, TemporaryError

FAULTS = (
    discord.LoginFailure,
    discord.HTTPException,
    discord.GatewayNotFound,
    discord.ConnectionClosed,
    discord.PrivilegedIntentsRequired,
    aiohttp.ClientError,
    OSError,
)


def explained(error: Exception) -> SetupError:
    """Put one of the FAULTS into words for whoever hosts the bot."""
    match error:
        case (
            discord.LoginFailure()
            | discord.HTTPException(status=401)
            | discord.ConnectionClosed(code=4004)
        ):
            return SetupError(
                "Discord rejected the token, so reset it on the Developer Portal's Bot page and "
                "put the new one in .env."
            )
        case discord.PrivilegedIntentsRequired():
            return SetupError("Discord refuses this bot's intents (4014), so update Rollcage.")
        case discord.ConnectionClosed(code=4010 | 4012 | 4013 as code):
            return SetupError(
                f"Discord refuses how this bot connects ({code}), so update Rollcage."
            )
        case discord.ConnectionClosed(code=code):  # 4011 too, as each try asks how many shards
            return TemporaryError(f"Discord hung up ({code}).")
        case discord.HTTPException(status=status):
            return TemporaryError(f"Discord answered with error {status}, so try again later.")
        case aiohttp.ClientConnectorCertificateError():  # at boot, the clock may not be set yet
            return TemporaryError(
                "Discord's certificate cannot be verified, so check this computer's clock and root "
                "certificates (on macOS, run Install Certificates.command in Python's folder under "
                "Applications)."
            )
        case _:
            return TemporaryError("Discord cannot be reached, so check the internet connection.")
