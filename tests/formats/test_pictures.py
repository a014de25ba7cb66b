"""Decks of pictures."""

import io
import struct
import zlib

import pytest

from bingo import BingoError, Deck

from helpers.support import assert_refused, bingo

Image = pytest.importorskip("PIL.Image", reason="the pictures extra is not installed")
ORIENTATION, CAMERA = 0x0112, 0x0110


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "zoo").mkdir()
    for name in (
        "ant.png",
        "bee.GIF",
        "cat.webp",
        "dog.jpeg",
        "eel.avif",
        "fox.png",
        "polar_bear.jpg",
    ):
        Image.new("RGB", (30, 20), "green").save(tmp_path / "zoo" / name)
    return tmp_path / "zoo"


def test_pictures_are_upright_small_anonymous_and_kept_in_the_deck(folder, tmp_path):
    photo, exif = Image.new("RGB", (2000, 1000), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 1000, 1000))
    exif[ORIENTATION], exif[CAMERA] = 6, "Secret camera"  # 6: its left edge is the top.
    photo.save(folder / "hen.jpg", exif=exif, comment="Secret place")
    Image.new("RGBA", (9, 9)).save(folder / "ghost.png")
    (folder / "notes.txt").touch()
    done = bingo("deal", 2, "-o", "deck", "--size", 3, "--pictures", "zoo", cwd=tmp_path)
    assert "notes.txt" in done.stdout
    deck = Deck.load(tmp_path / "deck")
    assert "polar bear" in deck.words and list(deck.pictures) == list(deck.words)
    hen, ghost = (Image.open(io.BytesIO(deck.pictures[name])) for name in ("hen", "ghost"))
    assert (hen.size, ghost.getpixel((4, 4))) == ((320, 640), (255, 255, 255))
    assert hen.getpixel((160, 100))[0] > 200 > hen.getpixel((160, 540))[0]
    assert b"Secret" not in deck.pictures["hen"]
    assert Deck.deal(1, pictures=folder, size=3).pictures == deck.pictures
    calls = ",".join(deck[1].rows[0])
    assert bingo("verify", "deck", 1, "--calls", calls, cwd=tmp_path).returncode == 0


def test_an_avif_is_turned_upright_and_a_damaged_one_is_refused():
    from bingo.formats.pictures import prepared

    file, exif = io.BytesIO(), Image.Exif()
    exif[ORIENTATION] = 6
    Image.new("RGB", (40, 20)).save(file, "AVIF", exif=exif)
    assert Image.open(io.BytesIO(prepared(file, "hen"))).size == (20, 40)
    for length in range(0, len(file.getvalue()), 20):
        with pytest.raises(BingoError):
            prepared(io.BytesIO(file.getvalue()[:length]), "hen")


def png_claiming(width, height):
    small = io.BytesIO()
    Image.new("L", (1, 1)).save(small, "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + small.getvalue()[24:29]
    return (
        small.getvalue()[:12]
        + header
        + struct.pack(">I", zlib.crc32(header))
        + small.getvalue()[33:]
    )


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("huge.png", png_claiming(8001, 8000), "over 64 megapixels"),
        ("vast.png", png_claiming(10**5, 10**5), "over 64 megapixels"),
        ("wide.png", png_claiming(64_000_000, 1), "over 30,000 pixels long"),
        ("tall.png", png_claiming(1, 30_001), "over 30,000 pixels long"),
        ("cut.png", png_claiming(500, 500)[:-20], "damaged"),
        ("text.jpg", b"hello", "not a PNG"),
        ("Ant.jpg", b"", "the same name"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_used_is_named(folder, name, content, cause):
    (folder / name).write_bytes(content)
    assert_refused(bingo("deal", 1, "-o", folder / "d", "--pictures", folder), 4, name, cause)


def test_the_limits_on_bytes_and_count(folder):
    with (folder / "big.png").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    with pytest.raises(BingoError, match="over the limit of 64 MiB"):
        Deck.deal(1, pictures=folder)
    for number in range(500):
        (folder / f"{number}.png").touch()
    with pytest.raises(BingoError, match="1 to 500"):
        Deck.deal(1, pictures=folder)
