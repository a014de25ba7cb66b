import io
import zipfile

import docx
import pytest

from bingo.errors import FormatError
from bingo.formats.textfile import Opener
from bingo.formats.transcripts import EXPORTS, Transcript

from helpers.support import TESTFILES

STYLES = TESTFILES / "transcripts/styles"
SAID = "we circle back at 10:30 | bottom line: yes"
FORMATS = {
    "vtt": "job-titles.vtt teams.vtt youtube.vtt zoom.vtt",
    "srt": "growing.srt spaced.srt subtitles.srt teams-older.txt",
    "teams": "teams.txt teams-copied.txt teams-pane.txt teams-titled.txt",
    "zoom": "zoom.txt",
    "zoom-chat": "zoom-chat.txt",
    "meet": "meet.md meet.txt",
    "otter": "otter.txt",
    "youtube": "youtube-panel.txt",
    "table": "table.csv table-headless.tsv table-whisper.tsv",
    "json": "whisper.json",
    "text": "stamped.txt",
}
FILES = [(name, format) for format, names in FORMATS.items() for name in names.split()]


class Pipe(io.RawIOBase):
    """Gives a line at a time, and counts them."""

    def __init__(self, text):
        self.lines, self.given = text.encode().splitlines(keepends=True), 0

    def readable(self):
        return True

    def readinto(self, buffer):
        line = b"".join(self.lines[self.given : self.given + 1])
        buffer[: len(line)] = line
        self.given += 1
        return len(line)


def hear(data, format=None, opener=None):
    transcript = Transcript("file", opener, format)
    data = data.encode() if isinstance(data, str) else data
    return list(transcript.speech(io.BufferedReader(io.BytesIO(data)))), transcript.format


def turns(speech):
    """The speech, with | wherever the speaker changes."""
    pieces = (("" if piece.continues else "| ") + piece.text for piece in speech)
    return " ".join(" ".join(pieces).split()).removeprefix("| ")


@pytest.mark.parametrize(("name", "format"), FILES)
@pytest.mark.parametrize(
    "resave",
    [str, lambda text: "\n" + text.replace("\n", "\r\n"), lambda text: text.replace(" ", "\xa0")],
)
def test_each_export_is_recognised_and_only_its_speech_is_kept(name, format, resave):
    text = resave((STYLES / name).read_text())
    speech, found = hear(text)
    assert (turns(speech), found) == (SAID, format)
    assert hear(text, format)[0] == speech


@pytest.mark.parametrize("format", EXPORTS)
def test_the_wrong_format_gives_speech_or_a_refusal_that_names_the_option(format):
    for name, _ in FILES:
        try:
            assert hear((STYLES / name).read_text(), format)[1] == format
        except FormatError as error:
            assert [(r.option, r.value) for r in error.remedies] == [("format", "text")]


@pytest.mark.parametrize(
    "name",
    [
        *("growing.srt", "zoom.vtt", "teams.vtt", "teams.txt", "zoom.txt", "zoom-chat.txt"),
        *("stamped.txt", "table-whisper.tsv", "table-headless.tsv"),
    ],
)
def test_a_live_pipe_is_heard_as_each_line_arrives(name):
    pipe = Pipe((STYLES / name).read_text())
    heard = [(piece, pipe.given) for piece in Transcript("pipe").speech(io.BufferedReader(pipe))]
    assert turns(piece for piece, _ in heard) == SAID
    assert [piece.line for piece, _ in heard] == [given for _, given in heard]


@pytest.mark.parametrize(
    "text",
    [
        "Bottom line: we win",
        "Here is the plan: win",
        "42\nis said",
        "NOTE the time",
        "3 < 5 > 4 (really)",
        "cost <5 and synergy >3",
        "if x <y and synergy >3",
        "Let us take a deep dive  10:30\nand go on",
        "our measure (KPI) is up\n(or so we hope)",
        "Well, yes\nNo, thanks\nRight, then",
        "Next time, send a message\nor call",
        "Episode 12 - Transcript\nwe begin",
        "Quick Win at 10:30\nCircle back tomorrow  10:30\nyes",
        "it took 5 minutes 3 seconds",
    ],
)
def test_speech_is_not_mistaken_for_its_frame(text):
    speech, format = hear(text)
    assert (turns(speech), format) == (" ".join(text.split()), "text")


@pytest.mark.parametrize(
    ("text", "said", "time"),
    [
        ("HOST: go (Laughter.) on\n(APPLAUSE)\n(BELL RINGS)", "go on", ""),
        ("**Sales Lead:** go\n**Sales Lead**: on\nTranscribed by https://otter.ai", "go on", ""),
        ("1\n00:00:01,000 --> 00:00:02,000\n<b>a <5 b >3</b>", "a <5 b >3", "00:00:01,000"),
        ("00:01.000 --> 00:02.000 go on", "go on", "00:01.000"),
        ("Ada   0:01\ngo\nAI: on\nLet us go   10:30", "go AI: on Let us go 10:30", "0:01"),
        ("Ada 0 minutes 1 second\nWait 5 minutes\nAda 1 minute\ngo", "Wait 5 minutes go", "0:1:0"),
        ("**Bo** [00:02]\ngo\n(Door opens)\n*Bo:* on", "go on", "00:02"),
        ("00:00:01 Speaker 1\ngo", "go", "00:00:01"),
        ("Speaker,Timestamp,Quote\nSales,0:01,go on", "go on", "0:01"),
        ("Sprecher;Zeit;Text\nAda;0:01;los", "los", ""),
        ("0:011 secondso\n1:001 minute5 seconds later", "so 5 seconds later", "1:00"),
        ("0:01\n1 second\ngo\n0:02\n2 seconds\non", "go on", "0:02"),
        ("1:021 Minute, 2 Sekundenlos", "los", "1:02"),
        ("00:00:05\tada lee:\tgo on", "go on", "00:00:05"),
        ('start\tend\ttext\n0\t900\t"go\n61000\t62000\ton', '"go on', "0:01:01"),
        ('"start"\t"end"\t"text"\n"61000"\t"62000"\t"go"', "go", "0:01:01"),
        ("start;end;speaker;text\n61,5;62;A;go; on", "go; on", "0:01:01"),
        ('Line\tSpeaker\tText\n1\tChair\t"go, on"', "go, on", ""),
        ('{"text": "go", "start": 1}\n{"text": "on", "start": 61.5}', "go on", "0:01:01"),
    ],
)
def test_what_was_said_and_when(text, said, time):
    speech, _ = hear(text)
    assert (turns(speech), speech[-1].time) == (said, time)


def test_a_title_that_is_left_out_is_named():
    notes = []
    hear((STYLES / "otter.txt").read_text(), opener=Opener(on_note=notes.append))
    assert list(map(str, notes)) == ["file: left out lines 1 to 6, before the speech begins"]


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def test_a_word_document_is_read_as_its_text():
    document = docx.Document()
    for paragraph in (STYLES / "teams-titled.txt").read_text().split("\n\n"):
        document.add_paragraph(f"\n{paragraph}")
    speech, format = hear(saved(document))
    assert (turns(speech), format) == (SAID, "teams")


def test_a_table_in_a_word_document_is_a_table():
    document = docx.Document()
    rows = [("Speaker", "Text"), *zip("AB", SAID.split(" | "), strict=True)]
    for row, texts in zip(document.add_table(3, 2).rows, rows, strict=True):
        row.cells[0].text, row.cells[1].text = texts
    assert turns(hear(saved(document))[0]) == SAID


def with_body(xml):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(docx.Document()))) as a, zipfile.ZipFile(file, "w") as b:
        for name in a.namelist():
            b.writestr(name, a.read(name).replace(b"<w:body>", f"<w:body>{xml}".encode()))
    return file.getvalue()


def test_a_merged_cell_is_heard_once_however_wide():
    span = '<w:tcPr><w:gridSpan w:val="2000000000"/></w:tcPr>'
    row = f"<w:tr><w:tc>{span}<w:p><w:r><w:t>hello</w:t></w:r></w:p></w:tc></w:tr>"
    assert turns(hear(with_body(f"<w:tbl>{row}</w:tbl>"))[0]) == "hello"


def test_a_word_document_of_endless_empty_paragraphs_is_refused():
    with pytest.raises(FormatError, match="too long"):
        hear(with_body("<w:p/>" * 1_000_000))


@pytest.mark.parametrize(
    ("size", "cause"), [(32 * 2**20, "not a Word document"), (32 * 2**20 + 1, "limit of 32 MiB")]
)
def test_an_archive_that_swells_is_refused(size, cause):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * size)
    with pytest.raises(FormatError, match=cause):
        hear(file.getvalue())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04 cut short", "not a Word document"),
        ('{"segments": [\n{"text": }', "not valid JSON"),
        ('{"results": 1}', "no segments"),
        ('speaker,text\nA,"go\n' + "on and on\n" * 20_000, "never closed"),
    ],
    ids=["docx", "json", "other json", "csv"],
)
def test_a_damaged_file_is_refused(data, cause):
    with pytest.raises(FormatError, match=cause):
        hear(data)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("@0:00 - Ada Cloud (Acme)\nhello\n\n@0:05 - Bo Agile\nyes", ["hello", "yes"]),
        ("0:00 Synergy\n0:05 Big Data\n0:09 Cloud\nyes", ["Synergy", "Big Data", "Cloud", "yes"]),
        ("hello (applause continues)\nTranscribed by Otter.ai", ["hello"]),
    ],
)
def test_names_after_times_and_longer_directions_are_not_speech(text, said):
    assert [piece.text for piece in hear(text)[0]] == said


@pytest.mark.parametrize("stamp", ["25/12/2026, 10:00 - ", "[12/25/26, 9:05:10\u202fPM] "])
def test_a_dated_chat_has_only_its_messages_heard(stamp):
    speech, _ = hear(f"{stamp}Mark Jones: we begin\n{stamp}Li Wei: ♪ MUSIC ♪ yes")
    assert turns(speech) == "we begin | yes"


TURNS = [
    "@0:00 - Ada Byron\nwe begin\n\n@0:12 - Bo Lee\nyes, let us begin with the figures\n",
    "**Ada Byron** 0:04  \nwe begin\n\n**Bo Lee** 0:09  \nyes, let us begin with the figures\n",
    "Ada Byron  0:04\nwe begin\nBo Lee  0:09\nyes, let us begin with the figures\n",
    "[Ada] 10:00:04\nwe begin\n[Bo] 10:00:09\nyes, let us begin with the figures\n",
    "Ada Byron: we begin\nBo Lee: yes, let us begin with the figures\n",
    "[0:04] Ada: we begin\n[0:09] Bo: yes, let us begin with the figures\n",
]
BEGUN = "we begin | yes, let us begin with the figures"


@pytest.mark.parametrize("body", TURNS)
@pytest.mark.parametrize(
    "title", ["Budget review\n\nWATCH - 9 mins (no clips)\n\n", "**Notes**\nMay 4, 2025, 9:02\n"]
)
@pytest.mark.parametrize(
    "notice",
    [
        "**Bo Lee** stopped transcription",
        "Meeting ended after 5:04",
        "### **La reunión terminó tras 00:05:04**",
        "Besprechung nach 00:05:04 beendet 👋",
        "会議は 00:05:04 後に終了しました",
    ],
)
def test_only_the_turns_are_speech(title, body, notice):
    text = f"{title}{body}{notice}\nShare this page\nSummary: it went well\n"
    assert turns(hear(text)[0]) == BEGUN


@pytest.mark.parametrize(
    "notice", ["ha detenido la transcripción", "hat die Transkription beendet"]
)
def test_a_speaker_who_stops_the_transcript_in_another_language_says_nothing(notice):
    assert turns(hear(f"{TURNS[2]}Bo Lee {notice}\nCompartir")[0]) == BEGUN


@pytest.mark.parametrize(
    "more",
    ["Ada Byron: She ran 02:10:33", "She ran 02:10:33.", "Bo Lee has the transcript."],
)
def test_speech_about_times_and_transcripts_is_no_notice(more):
    assert hear(f"{TURNS[4]}{more}")[0][-1].text == more.removeprefix("Ada Byron: ")


def test_plain_text_that_is_asked_for_keeps_its_title():
    assert turns(hear(f"Budget review\n{TURNS[0]}", "text")[0]) == f"Budget review | {BEGUN}"


@pytest.mark.parametrize("turn", ["Cy Day  0:30\nagain", "Ada Byron  0:09\nagain"])
def test_a_turn_after_the_closing_notice_is_speech(turn):
    text = f"{TURNS[2]}Bo Lee stopped transcription\nShare this page\n{turn}"
    assert turns(hear(text)[0]) == f"{BEGUN} | again"


@pytest.mark.parametrize(
    "text",
    [
        "welcome to a long talk on the budget\nand on much else\nAda: why\nBo: well\nAda: ah",
        "welcome\nWarning: this runs long\nand on it goes\nNote: there is more\nand more",
        "0:00 welcome\n0:04 Ada: we begin\n0:09 Bo: yes\n0:12 Ada: good",
        "Transcribed by Otter.ai\nwelcome",
    ],
)
def test_speech_without_a_speaker_is_not_taken_for_a_title(text):
    assert hear(text)[0][0].text.startswith("welcome")
