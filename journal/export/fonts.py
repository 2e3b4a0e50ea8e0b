"""The faces that the journal is set in, on paper and on screens."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from journal import paths

OWN_FOLDER = paths.PACKAGE / "fonts"
"""Literata's faces, made static by scripts/make_fonts.py. Variable ones are slow to embed."""


@dataclass(frozen=True, slots=True)
class Face:
    name: str
    family: str
    style: str
    weight: int
    file: str
    package: str | None = None

    @property
    def path(self) -> Path:
        return (paths.font_folder(self.package) if self.package else OWN_FOLDER) / self.file


_FIRA = "fontpkg_fira_sans"
FACES = (
    Face("serif", "Recap Serif", "normal", 400, "Literata-Regular.ttf"),
    Face("serif-italic", "Recap Serif", "italic", 400, "Literata-Italic.ttf"),
    Face("serif-bold", "Recap Serif", "normal", 600, "Literata-SemiBold.ttf"),
    Face("serif-bold-italic", "Recap Serif", "italic", 600, "Literata-SemiBoldItalic.ttf"),
    Face("sans-light", "Recap Sans", "normal", 300, "FiraSans-Light.ttf", _FIRA),
    Face("sans", "Recap Sans", "normal", 400, "FiraSans-Regular.ttf", _FIRA),
    Face("sans-italic", "Recap Sans", "italic", 400, "FiraSans-Italic.ttf", _FIRA),
    Face("sans-bold", "Recap Sans", "normal", 600, "FiraSans-SemiBold.ttf", _FIRA),
)


def font_faces(address: Callable[[Face], str] = lambda face: face.path.as_uri()) -> str:
    """The style sheet that declares every face: by default, as a file on this machine."""
    return "".join(
        f'@font-face {{ font-family: "{face.family}"; font-style: {face.style}; '
        f'font-weight: {face.weight}; src: url("{address(face)}") }}\n'
        for face in FACES
    )
