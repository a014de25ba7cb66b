"""PyInstaller's recipe for the double-click program, dist/bingo. The C core must be built first.

It is one file, since a folder's program fails when it is started from inside its archive.
"""

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))

# These import their own modules by name, or from compiled code, where the analysis cannot see.
BY_NAME = ["bingo", "chardet", "snowballstemmer", "uharfbuzz"]
# Pages and samples, encodings' models, the font, colour profiles and hyphenation dictionaries.
WITH_DATA = ["bingo", "chardet", "font_source_sans_pro", "pyphen"]
# Dependencies would take these along if they happened to be installed.
UNUSED = "cryptography matplotlib mypy numpy pandas pytest scipy setuptools sympy tkinter".split()

analysis = Analysis(
    ["launcher.py"],
    pathex=[str(ROOT)],
    hiddenimports=["_cffi_backend", *(name for top in BY_NAME for name in collect_submodules(top))],
    datas=[file for package in WITH_DATA for file in collect_data_files(package)],
    excludes=UNUSED,
)
EXE(PYZ(analysis.pure), analysis.scripts, analysis.binaries, analysis.datas, name="bingo", upx=False)
