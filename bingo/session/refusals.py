"""Ways in which a sound request is not carried out."""

from bingo.errors import UsageError


class StaleError(UsageError):
    """The request was written before something that has since happened, perhaps itself."""


class UnconfirmedError(UsageError):
    """The request would lose something. Its message says what."""


class TooLateError(UsageError):
    """The prize has gone, so no mark can mend the claim."""
