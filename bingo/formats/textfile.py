"""A user's text, as lines that are read only as they are needed."""

import codecs
import contextlib
import io
import itertools
import locale
import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from bingo.errors import FormatError, Message, MissingError, Remedy, UsageError
from bingo.formats.files import KIB, MIB, FilePath, blocks, reading
from bingo.language import tr, tr_later
from bingo.language.locales import code_page_of, locale_name
from bingo.text import quoted

MAX_LINE_LENGTH = MIB
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Adding cp1250, or allowing every encoding, has short Western lists misread.
OTHER_SCRIPTS = ("cp1251", "cp1253", "cp932", "gb18030", "cp949")


# Many kanji have a second byte that is ASCII, after a first that Western text hardly uses.
_FOREIGN_WORD = re.compile(rb"(?<![A-Za-z\x80-\xff])(?:[\x80-\xff]{2}|[\x88-\x90\x98-\x9f])")
_MOST_WESTERN_ONES = 4  # as in an alphabet that ends with Åå, Ää and Öö
_TWO_KANA = re.compile(rb"(?:[\x82\x83][\x40-\xf1]){2}")
_DOCUMENTS = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): (
        tr_later("this is a spreadsheet or word-processor document; save it as plain text or CSV")
    ),
    (b"{\\rtf",): tr_later("this is a rich text document; save it as plain text or CSV"),
    (b"%PDF-",): tr_later("this is a PDF; save it as plain text or CSV"),
}

Line = tuple[int, str]


def regional_code_page() -> str:
    """The Windows code page of this computer's region, in which Excel saves text."""
    is_ansi = sys.platform == "win32" and locale.getencoding() != "cp65001"  # which is UTF-8
    return locale.getencoding() if is_ansi else code_page_of(locale_name())


@dataclass
class Opener:
    """Opens a job's text files, in one `encoding` if that is named, and passes on any notes."""

    encoding: str | None = None
    on_note: Callable[[Message], None] = lambda _: None
    _noted: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        try:
            b"\0".decode(self.encoding or "utf-8", "ignore")
        except (LookupError, ValueError):
            name = quoted(str(self.encoding))
            raise UsageError(
                tr("{name} is not an encoding, such as utf-8 or cp1250", name=name)
            ) from None

    @contextlib.contextmanager
    def open(self, path: FilePath, max_bytes: int) -> Iterator["Text"]:
        with reading(path) as file:
            yield Text(file, os.fspath(path), max_bytes, self)

    def note(self, message: Message) -> None:
        if str(message) not in self._noted:
            self._noted.add(str(message))
            self.on_note(message)


class Text:
    """Can be read once. `source` names it in messages."""

    def __init__(
        self, stream: io.BufferedIOBase, source: str, max_bytes: int, opener: Opener | None = None
    ) -> None:
        self.source = source
        self._stream = stream
        self._max_bytes = max_bytes
        self._opener = opener or Opener()
        self._line_count = 0

    @classmethod
    def of(cls, text: str, source: str, opener: Opener | None = None) -> Self:
        """Text that was typed or pasted, and so has no encoding to find."""
        data = text.encode(errors="replace")
        opener = replace(opener or Opener(), encoding="utf-8")
        return cls(io.BytesIO(data), source, len(data), opener)

    def note(self, cause: str, *remedies: Remedy) -> None:
        """Say how this text was understood."""
        self._opener.note(Message(cause, self.source, remedies=remedies))

    def lines(self) -> Iterator[str]:
        """Every line, without its ending."""
        return itertools.chain.from_iterable(self.line_blocks())

    def filled_lines(self) -> Iterator[Line]:
        """The number and stripped text of each line that is not blank."""
        for number, line in enumerate(self.lines(), 1):
            if text := line.strip():
                yield number, text

    def line_blocks(self) -> Iterator[list[str]]:
        """The lines, a few KiB at a time and as soon as they arrive."""
        newlines, partial = io.IncrementalNewlineDecoder(None, translate=True), ""
        for text in self._decoded():
            text = partial + newlines.decode(text, final=not text).replace("\ufeff", "")
            if (nul := text.find("\0")) >= 0:
                raise self._fault(
                    tr("a NUL byte: this is a binary file, not text"), before=text[:nul]
                )
            *lines, partial = text.split("\n")
            if len(lines[0] if lines else partial) > MAX_LINE_LENGTH:
                raise self._fault(
                    tr("the line is over the limit of {limit} MiB", limit=MAX_LINE_LENGTH // MIB)
                )
            if lines:
                self._line_count += len(lines)
                yield lines
        if partial := partial.removesuffix("\x1a"):  # DOS ended its files with Ctrl-Z.
            yield [partial]

    def _decoded(self) -> Iterator[str]:
        """Pieces of text, and then "" for its end."""
        encoding, decoder = self._opener.encoding, None
        pieces = blocks(self._stream, self.source, self._max_bytes)
        for index, block in enumerate(itertools.chain(pieces, [b""])):
            for signatures, refusal in _DOCUMENTS.items():
                if index == 0 and block.startswith(signatures):
                    raise self._fault(tr(refusal))
            # ASCII says nothing of the encoding, so the question waits for a block that does.
            if encoding is None and (not block.isascii() or b"\0" in block):
                block += b"" if block.endswith((b"\n", b"\r")) else self._stream.readline(64 * KIB)
                encoding = self._detect(block)
            if encoding and decoder is None:
                decoder = codecs.getincrementaldecoder(encoding)()
            try:
                text = decoder.decode(block, final=not block) if decoder else block.decode()
            except UnicodeError as error:
                before = block[: getattr(error, "start", 0)].decode("latin-1")
                cause = tr("this is not {encoding} text", encoding=encoding)
                raise self._fault(cause, _other_encoding(), before=before) from None
            if text or not block:
                yield text

    def _detect(self, sample: bytes) -> str:
        try:
            import chardet
        except ImportError as error:
            cause = "this is not plain ASCII, so it needs chardet: run make, or pip install chardet"
            remedy = Remedy("Name its encoding", "encoding")
            raise MissingError(cause, self.source, remedies=[remedy]) from error
        # chardet finds no match for Japanese that is all kana, whose first bytes vary too little.
        likeliest = "cp932" if _TWO_KANA.search(sample) else "cp1252"
        # Accents and signs, such as a pound's, seldom begin a word two at a time.
        has_words = len(_FOREIGN_WORD.findall(sample)) > _MOST_WESTERN_ONES
        others = OTHER_SCRIPTS if has_words and likeliest == "cp1252" else ()
        allowed = {*ENCODINGS, likeliest, *others}
        found = chardet.detect(sample, include_encodings=allowed, no_match_encoding=likeliest)
        encoding = found["encoding"]
        if encoding is None:
            raise self._fault(tr("this seems to be a binary file, not text"), _other_encoding())
        if not encoding.lower().startswith("utf"):
            cause = tr(
                "this is not Unicode, so it was read as {encoding}, and letters may be wrong",
                encoding=encoding,
            )
            self.note(cause, _other_encoding())
        return encoding

    def _fault(self, cause: str, *remedies: Remedy, before: str = "") -> FormatError:
        line = self._line_count + before.count("\n") + 1
        return FormatError(cause, self.source, line, remedies=remedies)


def _other_encoding() -> Remedy:
    return Remedy(tr("Name another encoding, such as cp1250"), "encoding")
