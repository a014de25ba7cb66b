"""Everything that can go wrong for a user, or that they should know: a cause, a place, remedies.

The LINUX game loads this, so it imports nothing until something goes wrong.
"""


class Remedy:
    """A choice that may put it right. The command line shows it as a flag, the app as a button.

    `value` is True for a switch, and None if the user has to supply one.
    """

    def __init__(self, label: str, option: str, value: str | bool | None = None) -> None:
        self.label = label
        self.option = option
        self.value = value


class Message:
    """`str` gives its place and cause. Each front end adds the remedies in its own way."""

    def __init__(
        self,
        cause: str,
        source: str = "",
        line: int = 0,
        column: int = 0,
        *,
        remedies: "list[Remedy] | tuple[Remedy, ...]" = (),
    ) -> None:
        self.cause = cause
        self.source = source
        self.line = line
        self.column = column
        self.remedies = remedies

    def __str__(self) -> str:
        from bingo.language import tr

        place = tr("line {line}", line=self.line) if self.line else ""
        if self.column:
            place = tr("line {line}, column {column}", line=self.line, column=self.column)
        return ": ".join(part for part in (self.source, place, self.cause) if part)


class BingoError(Message, Exception):
    """The root of every error this package raises for bad input or a failed job."""

    exit_code = 1


class UsageError(BingoError):
    """An argument cannot be used."""


class SeedError(BingoError):
    exit_code = 2


class UnreadableError(BingoError):
    exit_code = 3

    def __init__(self, source: str, why: str) -> None:
        from bingo.language import tr

        super().__init__(tr("{file} is nonexistent or unreadable ({why})", file=source, why=why))


class FormatError(BingoError):
    """The content of a file, or of text given in place of one, is wrong."""

    exit_code = 4


class NewerError(FormatError):
    """The file is from a later release."""


class WriteError(BingoError):
    exit_code = 6


class ExistsError(WriteError):
    """A file was left alone because something is already there."""


class MissingError(BingoError):
    """Something has to be built or installed first."""

    exit_code = 7


class HostError(BingoError):
    """A session cannot be hosted or joined."""

    exit_code = 8
