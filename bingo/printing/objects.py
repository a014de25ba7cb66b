"""The objects of a PDF file: its pages, and the forms and images that they draw."""

import io
from collections.abc import Iterable
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

import pydyf
from pydyf import Array, Dictionary, Stream

from bingo.errors import FormatError
from bingo.extras import needing

if TYPE_CHECKING:
    from PIL.Image import Image

_COLOUR_SPACES = {"L": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK"}


class Resource(NamedTuple):
    kind: str  # "Font" or "XObject"
    name: str  # in drawing operators
    reference: bytes


class Document:
    def __init__(self, title: str) -> None:
        self._pdf = pydyf.PDF()
        self._pdf.info.update(Title=f"<feff{hex_text(title)}>", Creator="(bingo)")
        self._page_resources = Dictionary()
        self.add(self._page_resources)

    def add(self, thing: pydyf.Object) -> bytes:
        """Returns a reference to it. It can be changed until the file is written."""
        self._pdf.add_object(thing)
        return bytes(thing.reference)

    def add_resource(self, kind: str, thing: pydyf.Object) -> Resource:
        reference = self.add(thing)
        return Resource(kind, f"{kind[0]}{thing.number}", reference)

    def add_stream(self, data: bytes | str, **entries: object) -> bytes:
        return self.add(Stream([data], entries, compress=True))

    def add_page(self, width: float, height: float, operators: list[str]) -> None:
        page = {
            "Type": "/Page",
            "Parent": self._pdf.pages.reference,
            "MediaBox": f"[0 0 {width} {height}]",
            "Resources": self._page_resources.reference,
            "Contents": self.add_stream("\n".join(operators)),
        }
        self._pdf.add_page(Dictionary(page))

    def add_form(
        self, bounds: Iterable[float], operators: list[str], used: Iterable[Resource]
    ) -> Resource:
        form = {"Subtype": "/Form", "BBox": Array(bounds), "Resources": resources(used)}
        return self.add_resource("XObject", Stream(["\n".join(operators)], form, compress=True))

    def add_jpeg(self, jpeg: bytes) -> tuple[Resource, tuple[int, int]]:
        """The image and its size in pixels."""
        with needing("print"):
            from PIL import Image
        try:
            image = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
        except (OSError, Image.DecompressionBombError) as error:
            raise FormatError("one of the deck's pictures is damaged") from error
        entries = _image_entries(image) | {"Filter": "/DCTDecode"}
        return self.add_resource("XObject", Stream([jpeg], entries)), image.size

    def add_transparent(self, image: "Image") -> Resource:
        colours, alpha = image.convert("RGB"), image.getchannel("A")
        mask = self.add_stream(alpha.tobytes(), **_image_entries(alpha))
        entries = _image_entries(colours) | {"SMask": mask}
        return self.add_resource("XObject", Stream([colours.tobytes()], entries, compress=True))

    def write(self, file: BinaryIO, used_on_pages: Iterable[Resource]) -> None:
        self._page_resources.update(resources(used_on_pages))
        self._pdf.write(file)


def resources(used: Iterable[Resource]) -> Dictionary:
    by_kind = Dictionary()
    for kind, name, reference in sorted(used):
        by_kind.setdefault(kind, Dictionary())[name] = reference
    return by_kind


def hex_text(text: str) -> str:
    return text.encode("utf-16-be").hex()


def _image_entries(image: "Image") -> dict[str, object]:
    return {
        "Subtype": "/Image",
        "Width": image.width,
        "Height": image.height,
        "ColorSpace": _COLOUR_SPACES[image.mode],
        "BitsPerComponent": 8,
        "Interpolate": "true",
    }
