"""The ways in which a command or a move is turned down. None of them changes anything."""

from collections.abc import Mapping


class Refusal(Exception):
    """The message names the cause and the way out."""


class Forbidden(Refusal):
    """The move is against the game's rules, which a GM may override."""


class Question(Refusal):
    """An option is missing, and the bot knows what it can be. Each answer gets a button."""

    def __init__(self, message: str, option: str, answers: Mapping[str, object]) -> None:
        super().__init__(message)
        self.option, self.answers = option, answers  # the value for each label


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Refusal(fault)
