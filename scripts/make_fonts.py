"""Make the static faces in journal/fonts/ from Literata's variable fonts.

    python -m scripts.make_fonts

WeasyPrint would otherwise make them anew for every PDF. Run this when Literata is updated.
"""

import shutil

from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

from journal import paths
from journal.export.fonts import FACES, OWN_FOLDER

TEXT_SIZE = 12
"""Literata's design for running text, on its axis of optical sizes."""


def main() -> None:
    source = paths.font_folder("fontpkg_literata")
    for face in (face for face in FACES if face.package is None):
        slant = "-Italic" if face.style == "italic" else ""
        font = TTFont(source / f"Literata{slant}[opsz,wght].ttf", recalcTimestamp=False)
        axes = {"opsz": TEXT_SIZE, "wght": face.weight}
        instantiateVariableFont(font, axes, inplace=True, updateFontNames=True).save(face.path)
    shutil.copyfile(source.parent / "LICENSE", OWN_FOLDER / "OFL.txt")


if __name__ == "__main__":
    main()
