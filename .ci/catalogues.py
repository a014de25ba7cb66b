"""Checks bingo/locale/*.po against the source. With `--update [LANGUAGE...]`, rewrites them."""

import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message, pofile

from bingo.host.phrases import Phrase, in_script, reworded
from bingo.language import FOLDER, PLACEHOLDER, languages

PACKAGE = Path(FOLDER).parent
HEADER = "# Bingo's words in one language. See docs/languages.md."
OWN_LIST = "A starter list: write one that suits your language, with 30 entries or more."
NEEDLESS_LINES = (
    rb'(?m)^(?:"(?:Project-Id|Report-M|POT?-|Last-T|Language-T|Generated-)|#, python).*\n'
)
LITERALS = {"tr": 1, "tr_later": 1, "tr_in": 2, "tr_count": 2}


def in_python(path: Path) -> Iterator[Phrase]:
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Call) and (name := ast.unparse(node.func)) in LITERALS:
            given = node.args[: LITERALS[name]]
            if any(isinstance(each, ast.JoinedStr | ast.BinOp | ast.IfExp) for each in given):
                sys.exit(f"{path}:{node.lineno}: give {name} one whole sentence")
            if all(isinstance(each, ast.Constant) for each in given):
                texts = list(map(ast.literal_eval, given))
                yield Phrase(texts[1], context=texts[0]) if name == "tr_in" else Phrase(*texts)


def phrases_of(path: Path) -> list[Phrase]:
    if path.suffix == ".py":
        return list(in_python(path))
    if path.suffix == ".js":
        return list(in_script(path.read_text("utf-8")))
    if path.suffix == ".html":
        texts: dict[str, str] = {}
        reworded(path.read_text("utf-8"), lambda text: texts.setdefault(text, text))
        return list(map(Phrase, texts))
    return [Phrase(path.read_text("utf-8"))] if path.match("starters/*.dat") else []


def template() -> Catalog:
    found = Catalog()
    for path in sorted(PACKAGE.rglob("*.*")):
        for text, plural, context in phrases_of(path):
            message = found.add(
                (text, plural) if plural else text,
                locations=[(path.relative_to(PACKAGE).as_posix(), 0)],
                auto_comments=[OWN_LIST] if path.suffix == ".dat" else [],
                context=context or None,
            )
            if message.id != ((text, plural) if plural else text):
                sys.exit(f"{path}: {text!r} is written elsewhere with another plural, or none")
    return found


def read(language: str) -> Catalog:
    path = Path(FOLDER, f"{language}.po")
    if not path.exists():
        return Catalog(language)
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def update(language: str, wanted: Catalog) -> None:
    catalogue = read(language)
    catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.header_comment, catalogue.fuzzy = HEADER, False
    pofile.write_po(text := io.BytesIO(), catalogue, 0, ignore_obsolete=True, include_lineno=False)
    Path(FOLDER, f"{language}.po").write_bytes(re.sub(NEEDLESS_LINES, b"", text.getvalue()))


def forms(value: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [value or ""] if value is None or isinstance(value, str) else list(value)


def fault(english: Message, translated: Message | None) -> str | None:
    if not translated or translated.fuzzy or not all(texts := forms(translated.string)):
        return "no translation"
    if forms(translated.id) != forms(english.id):
        return "a changed plural"
    wanted = set(re.findall(PLACEHOLDER, forms(english.id)[-1]))
    found = [set(re.findall(PLACEHOLDER, text)) for text in texts]
    # A singular may say "one" in words.
    spared = {each for each in wanted if each[0] == "count" and english.pluralizable}
    is_same = found[-1] == wanted and all(wanted - spared <= each <= wanted for each in found)
    return None if is_same else "a changed placeholder"


def main() -> None:
    wanted = template()
    if sys.argv[1:2] == ["--update"]:
        for language in {*languages()[1:], *sys.argv[2:]}:
            update(language, wanted)
        return
    faults = []
    for language in languages()[1:]:
        catalogue = read(language)
        for message in (each for each in wanted if each.id):
            if cause := fault(message, catalogue.get(message.id, message.context)):
                faults.append(f"{language}.po: {cause} for {message.id!r}")
    if faults:
        sys.exit("\n".join([*faults, "Run `make catalogues`, then translate what is empty."]))


if __name__ == "__main__":
    main()
