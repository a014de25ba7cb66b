"""The user's language and country, which Windows and macOS keep out of the environment."""

import contextlib
import os
import re
import sys

# As in pt_BR.UTF-8, zh-Hant-TW, and en_GB@rg=uszzzz for British English in the US.
_NAME = re.compile(
    r"([a-z]{2,3})(?![a-z])(?:[-_][A-Z][a-z]{3})?(?:[-_]([A-Z]{2}))?(?:.*rg=([a-z]{2}))?"
)
# Unicode CLDR's list, which neither icu4py nor Babel offers. A test compares it with ICU's copy.
_LETTER_COUNTRIES = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE"
# The languages and places for which Windows does not use cp1252.
_CODE_PAGES = {
    "cp874": "th",
    "cp932": "ja",
    "cp936": "zh",
    "cp949": "ko",
    "cp950": "zh_HK zh_MO zh_TW",
    "cp1250": "bs cs hr hu pl ro sk sl sq sr_ME tk",
    "cp1251": "ba be bg kk ky mk mn ru sah sr tg tt uk",
    "cp1253": "el",
    "cp1254": "az tr uz",
    "cp1255": "he yi",
    "cp1256": "ar ckb fa ug ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
}


def local_paper() -> str:
    country = locale_name("LC_PAPER").partition("_")[2]
    return "letter" if country in _LETTER_COUNTRIES.split() else "a4"


def code_page_of(locale: str) -> str:
    pages = {name: page for page, names in _CODE_PAGES.items() for name in names.split()}
    return pages.get(locale) or pages.get(locale.partition("_")[0], "cp1252")


def locale_name(category: str = "LC_CTYPE") -> str:
    """Such as en_US, or just a language, or nothing. UTF-8 and C.UTF-8 name no language."""
    settings = (os.environ.get(variable, "") for variable in ("LC_ALL", category, "LANG"))
    parts = next(filter(None, map(_NAME.match, settings)), None) or _NAME.match(_system_setting())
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
