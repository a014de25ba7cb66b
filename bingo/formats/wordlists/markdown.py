"""Markdown, through markdown-it-py: its tables, or else the lines that it shows."""

import re
from typing import TYPE_CHECKING

from bingo.extras import needing
from bingo.formats.cells import Row
from bingo.formats.textfile import Line
from bingo.formats.wordlists import bullets, headings, plain, tables
from bingo.formats.wordlists.intake import FEWEST_ENTRIES, TITLE, Found, Intake
from bingo.language import tr, tr_later

if TYPE_CHECKING:
    from markdown_it.token import Token

_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]{3,}")
_MARKUP = re.compile(r"[*_`]\w|\*\*|~~|\]\(|<!--|```|\\\W|&#?\w+;")
# With these, a rule under a column of words would make them one heading, and ">5" would be "5".
_NOT_IN_LISTS = ["lheading", "hr", "blockquote", "reference"]
_BAR = re.compile(r"(?<!\\)\|")
_STRUCK = re.compile("(?i)</?(?:s|del|strike)>")


def recognises(lines: list[Line]) -> bool:
    """Headings and bullets alone are no signature, so that such a list needs no extra."""
    texts = [text.strip() for _, text in lines]
    marked = sum(bool(bullets.MARKER.match(text)) for text in texts)
    has_outline = marked > len(texts) / 2 or any(map(headings.HASHED.match, texts))
    return any(map(_TABLE_RULE.fullmatch, texts)) or (
        has_outline and any(_MARKUP.search(text.removeprefix("*")) for text in texts)
    )


def read(text: str, intake: Intake, *, is_fenced: bool = False) -> Found:
    with needing("office"):
        from markdown_it import MarkdownIt
    intake.check_size(cells=sum(map(text.count, "|*_[<")))
    parser = MarkdownIt().enable(["table", "strikethrough"]).disable(_NOT_IN_LISTS)
    source, tokens = text.split("\n"), parser.parse(text)
    lines: list[Line] = []
    code: list[Line] = []
    rows: list[Row] = []
    for parent, token in zip([None, *tokens], tokens, strict=False):
        number = token.map[0] + 1 if token.map else 0
        within = parent.type if parent else ""
        if token.type == "tr_open":
            rows.append(Row(number, []))
        elif within in ("th_open", "td_open"):
            rows[-1].cells.append(_shown(token, rows[-1].line, intake).strip())
        elif within == "heading_open":
            intake.leave_out(number, source[number - 1], TITLE)
        elif token.type == "inline":
            parts = zip(
                token.content.split("\n"), _shown(token, number, intake).split("\n"), strict=False
            )
            for at, (typed, shown) in enumerate(parts, number):
                marker = source[at - 1].rpartition(typed.strip() or "\n")[0]
                if shown.strip() not in ("", "[ ]", "[x]", "[X]"):
                    lines.append((at, marker + shown.strip()))
        elif token.type == "list_item_close" and parent and parent.info.isdecimal() and parent.map:
            lines.append((parent.map[0] + 1, source[parent.map[0]]))  # only a number, as in "1990."
        elif token.type == "html_block":
            intake.leave_out(
                number, token.content, tr_later("{text} is HTML or a comment, so it was left out")
            )
        elif token.type in ("fence", "code_block"):
            numbered = enumerate(token.content.split("\n"), number + (token.type == "fence"))
            block = [line for line in numbered if line[1].strip()]
            is_indented_list = not token.markup and bullets.MARKER.match(token.content)
            (lines if is_indented_list else code).extend(block)
    marked = sum(bool(bullets.MARKER.match(text)) for _, text in lines)
    if not rows and not marked and len(lines) < FEWEST_ENTRIES <= len(code):  # It is the list.
        for line in lines:
            intake.leave_out(*line, TITLE)
        if is_fenced or not recognises(code):
            return plain.read(code, intake)
        inner = dict(code)
        text = "\n".join(inner.get(number + 1, "") for number in range(len(source)))
        return read(text, intake, is_fenced=True)
    for line in code:
        intake.leave_out(*line, tr_later("{text} is code, so it was left out"))
    if len(rows) <= marked:
        for number, _ in rows:
            intake.leave_out(number, source[number - 1], tr_later("{text} is outside the list"))
        return plain.read(lines, intake, is_document=True)
    return _read_table(rows, lines, source, intake)


def _read_table(rows: list[Row], outside: list[Line], source: list[str], intake: Intake) -> Found:
    body = []
    for row in rows:
        typed = source[row.line - 1].strip()
        if "|" not in typed:
            outside.append((row.line, typed))
        elif any(map(str.strip, _BAR.split(typed.removeprefix("|"))[len(row.cells) :])):
            raise intake.fault(tr("this row has more cells than the heading"), row.line)
        else:
            body.append(row)
    for line in outside:
        intake.leave_out(*line, tr_later("{text} is outside the table"))
    # Markdown insists on a heading row, so a card's first row of entries often stands in it.
    is_headed = len(body) > FEWEST_ENTRIES and any(body[0].cells)
    return tables.read(body, intake, tr("a column of a Markdown table"), is_headed=is_headed)


def _shown(inline: "Token", number: int, intake: Intake) -> str:
    """Its text, line for line, without what is struck out or is a comment."""
    struck: list[str] = []
    shown, is_struck, is_product = [""], False, False
    closed = set(re.findall(r"</(\w+)>", inline.content))
    for token in inline.children or ():
        text = token.content
        if token.type in ("softbreak", "hardbreak"):
            shown.append("\n")
        elif token.tag == "s" or (token.type == "html_inline" and _STRUCK.fullmatch(text)):
            is_struck = not is_struck
        elif token.tag == "em":  # The stars of 2*3*4 are not emphasis.
            is_product = shown[-1][-1:].isdigit() if token.nesting > 0 else is_product
            shown.append(token.markup * is_product)
        elif token.type == "html_inline" and text.lower().startswith("<br"):
            shown.append(" ")
        elif token.type == "html_inline" and _is_markup(text, closed):
            shown.append("\n" * text.count("\n"))
        else:
            (struck if is_struck else shown).append(text)
    if struck:
        intake.leave_out(
            number, " ".join(struck), tr_later("{text} is struck out, so it was left out")
        )
    return "".join(shown)


def _is_markup(tag: str, closed: set[str]) -> bool:
    """A tag that is never closed, as in "List<T>", is part of the entry."""
    name = re.match(r"</?(\w+)", tag)
    return not name or name[1] == "img" or name[1] in closed
