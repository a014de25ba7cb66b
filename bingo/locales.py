"""The user's language and country, which Windows and macOS keep out of the environment."""

import contextlib
import os
import re
import sys


def locale_name(category: str = "LC_CTYPE") -> str:
    """Such as en_US, or just a language, or nothing."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", category, "LANG"))), "")
    # As in pt_BR.UTF-8, zh-Hant-TW, and en_GB@rg=uszzzz for British English in the US.
    parts = re.match(
        r"([a-z]{2,3})(?![a-z])(?:[-_][A-Z][a-z]{3})?(?:[-_]([A-Z]{2}))?(?:.*rg=([a-z]{2}))?",
        name or _system_setting(),
    )
    if not parts:
        return ""
    country = parts[3] or parts[2]
    return f"{parts[1]}_{country.upper()}" if country else parts[1]


def _system_setting() -> str:
    if sys.platform == "win32":
        import ctypes

        name = ctypes.create_unicode_buffer(85)  # LOCALE_NAME_MAX_LENGTH
        ctypes.windll.kernel32.GetUserDefaultLocaleName(name, len(name))
        return name.value
    if sys.platform == "darwin":
        import plistlib

        path = os.path.expanduser("~/Library/Preferences/.GlobalPreferences.plist")
        with contextlib.suppress(OSError, ValueError), open(path, "rb") as file:
            return str(plistlib.load(file).get("AppleLocale", ""))
    return ""
