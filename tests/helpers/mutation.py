"""Seeded damage to good input."""

import random

SPLINTERS = [
    *(bytes([byte]) for byte in b'\0\t\n\r\x1a\x1b "*,-.09:;<>[]{}|\x81\xe9\xff'),
    *(text.encode() for text in ("\ufeff", "\u0301", "\u200b", "\u2028", "²", "٣", "İ", "猫", "ß")),
    *(
        b"null",
        b"true",
        b"1e999",
        b"-1",
        b"9" * 5000,
        b"\\ud800",
        b"word",
        b"Total",
        b"sep=",
        b"\n\n",
    ),
]


def mutations(sample, count, seed=8):
    rng = random.Random(seed)
    for _ in range(count):
        data = bytearray(sample if rng.random() < 0.9 else rng.randbytes(rng.randrange(60)))
        for _ in range(rng.randint(1, 4)):
            start = rng.randint(0, len(data))
            end = start + rng.choice([0, 0, 1, 1, 3, 20, len(data)])
            copied = data[rng.randint(0, len(data)) :][:30]
            data[start:end] = rng.choice([b"", copied, *rng.choices(SPLINTERS, k=3)])
        if rng.random() < 0.1:
            data = data.decode("latin-1").encode(rng.choice(["utf-16", "utf-16-be"]))[
                : rng.randrange(999)
            ]
        yield bytes(data)
