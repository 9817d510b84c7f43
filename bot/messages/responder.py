"""Discord's rules for answering one interaction: a first answer, then edits and follow-ups."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto

import discord

from bot.messages.access import Access
from bot.messages.components import controls_of
from bot.messages.failures import REQUEST_ERRORS, Code, FilesBarred, code_of, is_transient, retried
from bot.messages.message import Message

# An upload counts against the three seconds, so it waits for a defer. But that costs a ping its
# reply and a planner its next tap, so these go with the first answer, up to a size in bytes.
_UPLOAD_WITH_A_PING = 150 * 2**10
_UPLOAD_IN_PLACE = 2**20


class Destination(Enum):
    PUBLIC = auto()
    PRIVATE = auto()
    IN_PLACE = auto()  # over the message whose control was used


class Responder:
    """Every method raises one of REQUEST_ERRORS once trying again has not helped."""

    def __init__(
        self, interaction: discord.Interaction, post: Callable[[Message], Awaitable[int]]
    ) -> None:
        """`post` makes an ordinary post, which appears once however often it is tried."""
        self._interaction, self._post = interaction, post
        self._why_not_attach = Access.of(interaction).why_not_attach
        self.answered = interaction.response.is_done()
        self._deferred: Destination | None = None  # where an edit of the first answer would go
        is_control = interaction.type is discord.InteractionType.component
        self._used_a_menu = is_control and "values" in (interaction.data or {})
        self._controls_are_off = False
        self._posted = 0  # the id of a result that went by an ordinary post
        self._pinging: discord.WebhookMessage | None = None  # a follow-up that awaits its result

    @property
    def can_open_form(self) -> bool:
        return not (self.answered or self._deferred)

    async def open_form(self, modal: discord.ui.Modal) -> None:
        await self._answer(lambda: self._interaction.response.send_modal(modal))

    async def defer(self, to: Destination) -> None:
        """Meet Discord's three seconds with an answer that says nothing yet."""
        source, in_place = self._interaction.message, to is Destination.IN_PLACE
        is_undecided = not self.answered and self._deferred in (None, Destination.IN_PLACE)
        if source and is_undecided and (in_place or self._used_a_menu):
            await self._redraw_controls(source, off=in_place)
        if self.answered:
            return
        # An earlier try may have landed unheard, so the kind of defer never changes.
        self._deferred = self._deferred or (Destination.PRIVATE if in_place else to)
        private = self._deferred is not Destination.PUBLIC
        await self._answer(
            lambda: self._interaction.response.defer(ephemeral=private, thinking=True)
        )

    async def send(self, message: Message, to: Destination) -> None:
        source = self._interaction.message
        if to is Destination.IN_PLACE and source and source.flags.components_v2:
            message = message.as_layout()
        leaves_menu_used = self._used_a_menu and to is not Destination.IN_PLACE
        if self._is_slow(message, to) or leaves_menu_used or self._deferred:
            await self.defer(to)
        if not self.answered:
            await self._answer_with(message, to)
        elif message.files and self._why_not_attach:
            raise FilesBarred(self._why_not_attach)
        elif self._deferred is to and not message.pings:
            await retried(lambda: self._interaction.edit_original_response(**message.as_edit()))
            self._deferred = None
        elif to is Destination.PUBLIC:
            await self._publish(message)
        else:
            await self.withdraw_defer()
            # Nothing shows whether a follow-up landed, and in private twice is better than never.
            followup = self._interaction.followup
            await retried(lambda: followup.send(**message.as_new(), ephemeral=True))

    async def sent_id(self) -> int:
        """The id of the message that holds the result, whichever way it went."""
        if self._pinging:
            return self._pinging.id
        return self._posted or (await retried(self._interaction.original_response)).id

    async def withdraw_defer(self) -> None:
        """A defer fixes who sees it, so the wrong kind must go."""
        edit, source = self._interaction.edit_original_response, self._interaction.message
        if self._deferred in (Destination.PUBLIC, Destination.PRIVATE):
            # It is filled first, because Discord puts a follow-up into a defer that is still empty.
            await retried(lambda: edit(content="…"))
            self._deferred = None
            with suppress(*REQUEST_ERRORS):
                await retried(self._interaction.delete_original_response)
        elif source and self._deferred and self._controls_are_off:
            with suppress(*REQUEST_ERRORS):
                await retried(lambda: edit(view=controls_of(source)))
                self._controls_are_off = False

    def _is_slow(self, message: Message, to: Destination) -> bool:
        if self._why_not_attach:  # only a first answer has a chance without the permission
            return False
        upload = sum(len(file.content) for file in message.files)
        if to is Destination.IN_PLACE:
            return upload > _UPLOAD_IN_PLACE
        return upload > (_UPLOAD_WITH_A_PING if message.pings else 0)

    async def _answer(self, request: Callable[[], Awaitable[object]]) -> None:
        try:
            await retried(request)
        except REQUEST_ERRORS as error:
            if not await self._has_landed(error):
                raise
        self.answered = True

    async def _has_landed(self, error: Exception) -> bool:
        """Whether an earlier try of the first answer arrived unheard."""
        if is_transient(error) or code_of(error) == Code.UNKNOWN_INTERACTION:
            with suppress(*REQUEST_ERRORS):
                return bool(await self._interaction.original_response())
        return code_of(error) == Code.ALREADY_ANSWERED

    async def _answer_with(self, message: Message, to: Destination) -> None:
        response, private = self._interaction.response, to is Destination.PRIVATE
        if to is Destination.IN_PLACE:
            await self._answer(lambda: response.edit_message(**message.as_edit()))
        else:
            await self._answer(lambda: response.send_message(**message.as_new(), ephemeral=private))

    async def _redraw_controls(self, source: discord.Message, *, off: bool) -> None:
        """Answer by sending the message's own controls again.

        Until its message is edited, a menu sends nothing when the same value is picked again.
        Controls that are about to be replaced go off, or a tap would act on the earlier draft.
        """
        view = controls_of(source, off=off)
        self._deferred = Destination.IN_PLACE
        self._controls_are_off |= off
        try:
            await self._answer(lambda: self._interaction.response.edit_message(view=view))
        except discord.HTTPException as error:
            if is_transient(error):
                raise
            self._used_a_menu, self._deferred = False, None  # the answer matters more

    async def _publish(self, message: Message) -> None:
        """A follow-up has no nonce, and discord.py repeats it. So a result never goes in one."""
        try:
            self._posted = await self._post(message)
        except REQUEST_ERRORS as error:
            if is_transient(error):
                raise
            await self._edit_into_follow_up(message)
        else:
            with suppress(*REQUEST_ERRORS):
                await self.withdraw_defer()

    async def _edit_into_follow_up(self, message: Message) -> None:
        """The follow-up has only the pings, so that nothing else can come twice."""
        await self.withdraw_defer()
        followup = self._interaction.followup
        self._pinging = self._pinging or await retried(
            lambda: followup.send(**message.only_pings().as_new(), wait=True)
        )
        sent = self._pinging
        await retried(lambda: sent.edit(**message.as_edit()))
