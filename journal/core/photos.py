"""What an entry knows of a photo on it. The picture itself is kept apart, under the photo's id."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from journal.core import limits
from journal.core.arguments import Text

ID = "[0-9a-f]{24}"
JPEG_QUALITY = 84
BARE_JPEG = re.compile(
    rb"\xff\xd8\xff\xe0\x00\x10JFIF\x00(?:[^\xff]++|\xff(?![\xe0-\xef\xfe\xd9]))*+\xff\xd9"
)
"""A picture as it is stored: with no segment of metadata, and nothing after its end."""

Use = Literal["cover", "map"]
"""A place in the recap that one photo of a session can take."""
_Side = Annotated[int, Field(ge=1, le=limits.PHOTO_SIDE)]


class Photo(BaseModel):
    """A picture is never changed once it is stored, so turning it loses nothing."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    id: Annotated[str, Field(pattern=f"^{ID}$")]
    """Random, so that it tells nothing about a picture that was erased."""
    width: _Side
    height: _Side
    turn: Literal[0, 90, 180, 270] = 0
    """Degrees clockwise."""
    caption: Text = ""
    owner: Annotated[int, Field(ge=-1)] | None = None
    """Whose it is if it is private, with its caption: as in `Entry.private`."""
    use: Use | None = None

    @property
    def size(self) -> tuple[int, int]:
        """Its width and height as it is shown."""
        return (self.height, self.width) if self.turn % 180 else (self.width, self.height)

    @property
    def is_private(self) -> bool:
        return self.owner is not None


@dataclass(frozen=True, slots=True)
class Picture:
    """A JPEG that is fit to be stored: see `pictures.prepare`."""

    content: bytes
    width: int
    height: int
    taken: str = ""
    """When the camera said it was, as digits that sort. It orders a pile, and is never stored."""
