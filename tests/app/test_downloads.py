"""What a download is called."""

import pytest

pytest.importorskip("msgspec", reason="the app extra is not installed")

from bingo.app import downloads


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("दिवाली तंबोला", "दिवाली-तंबोला"),
        ("பொங்கல் 2027!", "பொங்கல்-2027"),
        ("Fe\u0302te", "Fe\u0302te"),
        ("❤\ufe0f Spring/Fair", "Spring-Fair"),
        ("?!", "Bingo"),
    ],
)
def test_a_name_keeps_the_titles_words_whole(title, stem):
    assert downloads.named(title, "pdf", b"").filename == f"{stem}.pdf"
