"""Short codes for people to read out and type. With no vowels, they spell nothing."""

import functools
import hmac

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_LENGTH = 8


@functools.lru_cache(maxsize=16384)
def derived(key: str, text: str) -> str:
    digest = hmac.digest(key.encode(), text.encode(), "sha256")
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:_LENGTH])


def tidied(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def matches(typed: str, code: str) -> bool:
    return hmac.compare_digest(tidied(typed).encode(), code.encode())
