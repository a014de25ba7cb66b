"""What the oldest supported browser cannot do."""

import re

from helpers.support import ROOT


def test_no_style_sheet_uses_what_safari_14_lacks():
    lacking = (
        r"\d(?:cq|[dsl]v)[whib]|aspect-ratio *:(?![^{;]*\))|\binset *:|:has\(|@container|@layer"
    )
    sheets = [*ROOT.glob("bingo/static/*/*.css")]
    assert sheets
    for sheet in sheets:
        assert re.findall(lacking, sheet.read_text()) == [], sheet.name
        for rule in re.findall(r"{[^{}]*}", sheet.read_text()):
            assert not ("display: flex" in rule and re.search(r"gap: (?!0;)", rule)), (
                sheet.name,
                rule,
            )
