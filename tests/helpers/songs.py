"""Tagged audio that a browser can play, made without an encoder."""

import math
import struct
from pathlib import Path

RATE = 8000


def write_song(path, title="", artist="", seconds=3, pitch=440):
    """A .wav is a steady tone, and an .mp3 is silence."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    make = {".wav": _wav, ".mp3": _mp3}[path.suffix.lower()]
    path.write_bytes(make(title, artist, seconds, pitch))
    return path


def song_folder(folder, count=12, seconds=3):
    """01.wav is "Song 1" by "Artist 1", and so on, each at a pitch of its own."""
    for n in range(1, count + 1):
        write_song(Path(folder, f"{n:02}.wav"), f"Song {n}", f"Artist {n}", seconds, 200 + 20 * n)
    return Path(folder)


def _chunk(name, data):
    return name + struct.pack("<I", len(data)) + data + b"\0" * (len(data) % 2)


def _wav(title, artist, seconds, pitch):
    levels = (round(8000 * math.sin(math.tau * pitch * n / RATE)) for n in range(RATE))
    samples = (struct.pack(f"<{RATE}h", *levels) * math.ceil(seconds))[: 2 * int(RATE * seconds)]
    tags = {b"INAM": title, b"IART": artist}
    info = b"".join(_chunk(name, text.encode() + b"\0") for name, text in tags.items() if text)
    layout = _chunk(b"fmt ", struct.pack("<HHIIHH", 1, 1, RATE, 2 * RATE, 2, 16))
    body = layout + _chunk(b"LIST", b"INFO" + info) + _chunk(b"data", samples)
    return _chunk(b"RIFF", b"WAVE" + body)


def _sized(data):
    """ID3 writes a length in four bytes of seven bits."""
    return bytes(len(data) >> shift & 0x7F for shift in (21, 14, 7, 0))


def _mp3(title, artist, seconds, _pitch):
    texts = {b"TIT2": title, b"TPE1": artist}
    tags = {name: b"\3" + text.encode() for name, text in texts.items() if text}
    id3 = b"".join(name + _sized(text) + b"\0\0" + text for name, text in tags.items())
    frame = b"\xff\xfb\x14\xc0".ljust(96, b"\0")  # 24 ms of mono, at 48 kHz and 32 kbit/s
    return b"ID3\4\0\0" + _sized(id3) + id3 + frame * round(seconds / 0.024)
