"""Reading a PDF's pages back with PDFium, the renderer in Chromium."""

import ctypes

import pypdfium2 as pdfium


def text_of(page):
    return page.get_textpage().get_text_range()


def glyphs(page):
    """Each drawn character, with its size and its (left, bottom, right, top)."""
    text = page.get_textpage()
    return [
        (character, pdfium.raw.FPDFText_GetFontSize(text, index), text.get_charbox(index))
        for index in range(text.count_chars())
        if (character := chr(pdfium.raw.FPDFText_GetUnicode(text, index))).strip()
    ]


def bounds(page, kind):
    """Where on the page each object of that kind is, though it be inside a form."""
    boxes = []
    for thing in page.get_objects(filter=[kind]):
        box = thing.get_bounds()
        while thing := thing.container:
            box = thing.get_matrix().on_rect(*box)
        boxes.append(box)
    return boxes


def cell_edges(page):
    """The x of every upright rule and the y of every level one."""
    paths = bounds(page, pdfium.raw.FPDF_PAGEOBJ_PATH)
    xs = {(left + right) / 2 for left, _, right, _ in paths if right - left < 6}
    ys = {(bottom + top) / 2 for _, bottom, _, top in paths if top - bottom < 6}
    return sorted(xs), sorted(ys)


def alternative_texts(page):
    return list(map(_alternative_text, page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE])))


def _alternative_text(image):
    mark = pdfium.raw.FPDFPageObj_GetMark(image, 0)
    data, length = (ctypes.c_ubyte * 1000)(), ctypes.c_ulong()
    assert pdfium.raw.FPDFPageObjMark_GetParamBlobValue(mark, b"Alt", data, len(data), length)
    return bytes(data[: length.value]).decode("utf-16")
