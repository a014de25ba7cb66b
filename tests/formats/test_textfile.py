import codecs

import pytest

from bingo import Deck
from bingo.errors import FormatError, UnreadableError
from bingo.formats.cells import read_rows
from bingo.formats.files import MIB
from bingo.formats.textfile import Opener, Text

from helpers.support import assert_refused, bingo

TEXT = "café, don’t\n\n  Größe €5  \nend"
LINES = [(1, "café, don’t"), (3, "Größe €5"), (4, "end")]


def read_lines(path, limit):
    with Opener().open(path, limit) as text:
        return list(text.filled_lines())


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "file").write_bytes(content)
        return tmp_path / "file"

    return save


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_endings_read_alike(saved, encoding, ending):
    assert list(read_lines(saved(TEXT.replace("\n", ending).encode(encoding)), MIB)) == LINES


@pytest.mark.parametrize("offset", range(4))
def test_endings_and_characters_may_straddle_blocks(saved, offset):
    path = saved(("x" * offset + "é\r\n" * 20_000).encode())
    assert list(read_lines(path, MIB))[1:] == [(number, "é") for number in range(2, 20_001)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"one\ntwo\0three\n", "a binary file"),
        (b"PK\x03\x04....", "spreadsheet or word-processor document"),
        ("é\n".encode() * 20_000 + b"\xe9\n", "line 20001: this is not utf-8 text"),
        (codecs.BOM_UTF16_LE + b"a\0\0\xd8a\0", "not UTF-16|binary"),
        (b"one\n" + b"x" * (MIB + 1), "line 2: the line is over the limit of 1 MiB"),
        (b"x\n" * (MIB + 1), "the file is over the limit of 2 MiB"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_is_named(saved, content, message):
    with pytest.raises(FormatError, match=message):
        list(read_lines(saved(content), 2 * MIB))


def test_a_line_and_a_file_may_reach_their_limits(saved):
    assert list(read_lines(saved(b"x" * MIB + b"\n"), MIB + 1)) == [(1, "x" * MIB)]


def test_windows_1252_is_not_taken_for_utf_8_by_chance(saved):
    text = "Grüße\nSpaß…\nJOSÉ’S"
    assert [line for _, line in read_lines(saved(text.encode("cp1252")), MIB)] == text.split("\n")


def test_the_first_accent_may_come_late(saved):
    for encoding in ("utf-8", "cp1252"):
        path = saved(b"plain\n" * 100_000 + "café’s\n".encode(encoding))
        assert read_lines(path, MIB)[-1] == (100_001, "café’s")


def test_text_that_is_not_unicode_gets_a_note_and_an_option(tmp_path):
    words = ["żaba", *"abcdefg"]
    (tmp_path / "list").write_bytes("\n".join(words).encode("cp1250"))
    deal = ["deal", 1, "-o", "deck", "--force", "--size", 3, "--words", "list"]
    guessed = bingo(*deal, cwd=tmp_path).stderr
    assert "list: " in guessed and "Windows-1252" in guessed and "--encoding" in guessed
    assert bingo(*deal, "--encoding", "Windows-1250", cwd=tmp_path).stderr == ""
    assert Deck.load(tmp_path / "deck").words == tuple(words)
    for name in ("klingon", "rot13"):
        assert_refused(bingo(*deal, "--encoding", name, cwd=tmp_path), 1, "not an encoding")


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1251", "кошка собака лошадь корова птица рыба медведь волк лиса"),
        ("cp1253", "γάτα σκύλος άλογο αγελάδα πουλί ψάρι αρκούδα λύκος αλεπού"),
        ("cp932", "りんご みかん ぶどう もも いちご すいか なし かき バナナ"),
        ("cp932", "テレビ カメラ ピアノ ギター バス タクシー ホテル パン ケーキ"),
        ("cp932", "学校 先生 学生 友達 電車 時間 天気 家族 仕事"),
        ("cp932", "ねこ,cat いぬ,dog うま,horse うし,cow さる,monkey"),
        ("gb18030", "苹果 香蕉 葡萄 西瓜 学校 老师 学生 朋友 电脑"),
        ("cp949", "사과 바나나 포도 수박 학교 선생님 학생 친구 컴퓨터"),
        ("cp1252", "école élève fenêtre cahier crayon règle leçon maître goûter"),
        ("cp1252", "3×4 5×6 7×8 2×9 8÷2 9÷3"),
        ("cp1252", "Aa Bb Cc Xx Yy Zz Åå Ää Öö"),
        ("cp1252", "Ll Mm Nn Ññ Oo Pp Qq Rr Ss"),
        ("cp1252", "GRÖßE FÜßE ÄÖÜ äöü Öl Tür Bär Kuh Maß süß"),
        ("cp1252", "£1 £2 £5 £10 £20 £50"),
        ("cp1252", "Äpfel Tür Straße Käse Löwe Mütze Bär Öl Fuß"),
        ("cp1252", "niño árbol lápiz camión jardín música sofá pingüino mañana"),
    ],
)
def test_a_short_list_saved_by_excel_is_read_with_a_note(saved, encoding, words):
    notes = []
    path = saved("\r\n".join([*words.split(), ""]).encode(encoding))
    with Opener(on_note=notes.append).open(path, MIB) as text:
        assert list(text.lines()) == words.split()
    assert [remedy.option for note in notes for remedy in note.remedies] == ["encoding"]


def test_the_wrong_encoding_offers_another(saved):
    with pytest.raises(FormatError) as refusal, Opener("utf-8").open(saved(b"\xe9\n"), MIB) as text:
        list(text.lines())
    assert [remedy.option for remedy in refusal.value.remedies] == ["encoding"]


def test_a_directory_is_unreadable(tmp_path):
    with pytest.raises(UnreadableError, match="Is a directory"):
        list(read_lines(tmp_path, MIB))


@pytest.mark.parametrize(
    "text",
    [
        "a,b\nc,d",
        "a, b\nc, d,",
        "sep=;\na;b;\n;;\nc;d;",
        "a\tb\nc\td",
        '"a","b"\nc, "d"',
        ",a,b\n,c,d",
    ],
)
def test_separators_read_alike(text):
    assert [row.cells for row in read_rows(Text.of(text, ""))] == [["a", "b"], ["c", "d"]]
