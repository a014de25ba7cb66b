"""Everything that can go wrong for a user. Each message can be shown as it is."""


class BingoError(Exception):
    """The root of every error this package raises for bad input or a failed job."""

    exit_code = 1


class UsageError(BingoError):
    """An argument cannot be used."""


class SeedError(BingoError):
    exit_code = 2


class UnreadableError(BingoError):
    exit_code = 3

    def __init__(self, source: str, cause: str) -> None:
        super().__init__(source, cause)

    def __str__(self) -> str:
        return "{} is nonexistent or unreadable ({})".format(*self.args)


class FormatError(BingoError):
    """The content of a file, or of text given in place of one, is wrong."""

    exit_code = 4

    def __init__(self, cause: str, source: str = "", line: int = 0, column: int = 0) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = f"line {self.line}" if self.line else ""
        if self.column:
            place += f", column {self.column}"
        return ": ".join(part for part in (self.source, place, self.cause) if part)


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
    """A night cannot be hosted or joined."""

    exit_code = 8
