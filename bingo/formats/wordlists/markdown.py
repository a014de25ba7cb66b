"""Markdown's headings, tables and lists, and the bullets of any word processor."""

import html
import re

from bingo.formats.cells import Row, find_separator, split_cells, unquoted
from bingo.formats.textfile import Line
from bingo.formats.wordlists import pairs, plain, tables
from bingo.formats.wordlists.job import FEWEST_ENTRIES, MAX_LINES, Found, Job

_HEADING = re.compile(r"#{1,6} +\S")
_RULE = re.compile(r"[-=_*]{3,}|(?:[-*] ){2,}[-*]|```\w*|sep=.?")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]{3,}")
_MARKER = r"[-*+•◦▪●‣–☐\uf0b7]|o(?=\t)|\(?[0-9]+[.)]|[a-z][.)]"
_BULLET = re.compile(rf"(?:{_MARKER})\s+(?:\[[ xX]\]\s+)?(?=\S)")
_TIGHT_BULLET = re.compile(r"(?:[-*•◦▪●]|[0-9]+[.)])(?=[^\W\d_]|[\"'])")
_NUMBERED = re.compile(r"(?<!\S)(?=[0-9]{1,4}[.)]\s+\S)")
_INLINE = (
    re.compile(r"!?\[([^][]*)\]\([^()]*\)"),
    re.compile(r"(?<!\w)\*\*([^*]+)\*\*(?!\w)"),
    re.compile(r"(?<![\w*\\])\*(\w[^*]*)(?<!\s)\*(?![\w*])"),
    re.compile(r"(?<!\w)__?([^\W_][^_]*)(?<!\s)__?(?!\w)"),
    re.compile(r"`([^`]+)`"),
    re.compile(r"\\([][*_`|#.!()])"),
)


def without_rules(lines: list[Line], job: Job) -> list[Line]:
    """Drops the lines that only decorate, and a title that is underlined by one."""
    kept: list[Line] = []
    start = _count_front_matter(lines)
    for number, text in lines[:start]:
        job.leave_out(number, text, "is not an entry")
    for number, text in lines[start:]:
        if not _RULE.fullmatch(text.strip()):
            kept.append((number, text))
            continue
        if len(kept) == 1 and kept[0][0] == number - 1 and text[0] in "-=":
            job.leave_out(*kept.pop(), "was taken for a title")
        job.leave_out(number, text, "is not an entry")
    return kept


def one_number_a_line(lines: list[Line]) -> list[Line]:
    """Parts "1. cat  2. dog", as a worksheet's columns are copied, if no number is then missing."""
    if sum(len(_NUMBERED.findall(text)) for _, text in lines) > MAX_LINES:
        return lines
    parted = [
        (number, part.strip(" \t,;"))
        for number, text in lines
        for part in (_NUMBERED.split(text) if _NUMBERED.match(text.lstrip()) else [text])
        if part.strip()
    ]
    numbers = sorted(int(re.split("[.)]", text)[0]) for _, text in parted if _NUMBERED.match(text))
    is_whole = len(numbers) >= FEWEST_ENTRIES and numbers == [*range(1, len(numbers) + 1)]
    return parted if is_whole and len(parted) > len(lines) else lines


def _count_front_matter(lines: list[Line]) -> int:
    """The lines of settings, between two of "---", with which a site's pages open."""
    rules = [index for index, (_, text) in enumerate(lines) if text.rstrip() == "---"]
    is_there = len(rules) > 1 and rules[0] == 0 and re.match(r"\w+: ", lines[1][1])
    return rules[1] + 1 if is_there and lines[rules[1] + 1 :] else 0


def recognises(lines: list[Line], job: Job) -> bool:
    return _is_marked_up(lines, job) or _are_bulleted(lines)


def read(lines: list[Line], job: Job) -> Found:
    body = []
    for number, text in lines:
        if _HEADING.match(text.strip()):
            job.leave_out(number, text, "was taken for a title")
        else:
            body.append((number, text))
    barred = sum("|" in text for _, text in body)
    bulleted = sum(bool(_bullet(text)) for _, text in body)
    if barred > bulleted and any(_TABLE_RULE.fullmatch(text.strip()) for _, text in body):
        return _read_table(body, job)
    if bulleted >= FEWEST_ENTRIES or _are_bulleted(body):
        return _read_bullets(body, job)
    return plain.read([(number, _unmarked(text)) for number, text in body], job)


def _is_marked_up(lines: list[Line], job: Job) -> bool:
    return job.source.lower().endswith((".md", ".markdown")) or any(
        _HEADING.match(text.strip()) or _TABLE_RULE.fullmatch(text.strip()) for _, text in lines
    )


def _bullet(text: str) -> re.Match[str] | None:
    return _BULLET.match(text.strip()) or _TIGHT_BULLET.match(text.strip())


def _are_bulleted(lines: list[Line]) -> bool:
    """Most lines are. Dashes with no space after them may be suffixes, as in "-ing"."""
    texts = [text.strip() for _, text in lines if not text.rstrip().endswith(":")]
    bullets = [bullet[0] for text in texts if (bullet := _bullet(text))]
    return len(bullets) > max(1, len(texts) / 2) and set(bullets) != {"-"}


def _read_bullets(lines: list[Line], job: Job) -> Found:
    items: list[tuple[int, list[str]]] = []
    next_line = 0
    for number, text in lines:
        if text.rstrip().endswith((":", ":**")):
            job.leave_out(number, text, "was taken for a title")
        elif bullet := _bullet(text):
            items.append((number, [text.strip()[bullet.end() :]]))
            next_line, indent = number + 1, len(text) - len(text.lstrip())
        elif number == next_line and text[: indent + 1].isspace():
            items[-1][1].append(text)
            next_line += 1
        elif job.choice.split == "lines":
            items.append((number, [text]))
        else:
            job.leave_out(number, text, "has no bullet or number; --split lines keeps it")
    texts = [(number, _unmarked(" ".join(parts)).strip()) for number, parts in items]
    if paired := pairs.read(texts, job):
        return paired
    if job.choice.split == "commas":
        return plain.read(texts, job)
    if job.choice.column is not None or all("\t" in text for _, text in texts):
        separator = find_separator(texts) or ","
        job.check_size(cells=sum(text.count(separator) for _, text in texts))
        rows = [Row(number, split_cells(text, separator)) for number, text in texts]
        return tables.read(rows, job, "a column of a numbered list")
    is_yaml = job.source.lower().endswith((".yaml", ".yml"))
    rows = [Row(number, [unquoted(text) if is_yaml else text]) for number, text in texts]
    return Found(rows, "one entry a line, without its bullet or number")


def _read_table(lines: list[Line], job: Job) -> Found:
    job.check_size(cells=sum(text.count("|") for _, text in lines))
    rows: list[Row] = []
    for number, text in lines:
        if "|" not in text:
            job.leave_out(number, text, "is outside the table")
        elif not _TABLE_RULE.fullmatch(text.strip()):
            cells = re.split(r"(?<!\\)\|", text.strip().removeprefix("|"))
            rows.append(
                Row(number, [_unmarked(cell.replace("<br>", " ")).strip() for cell in cells])
            )
    # Markdown insists on a heading row, so a card's first row of entries often stands in it.
    is_headed = len(rows) > FEWEST_ENTRIES and any(rows[0].cells)
    return tables.read(rows, job, "a column of a Markdown table", is_headed=is_headed)


def _unmarked(text: str) -> str:
    """The text of links, emphasis, code and escapes."""
    for markup in _INLINE:
        text = markup.sub(r"\1", text)
    return re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
