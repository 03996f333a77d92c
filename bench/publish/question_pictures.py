"""The pictures of the Questions page. They come from the question set, so results hold no copy of them."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from bench.listed_questions import Catalogue
from bench.questions.media import suffix
from bench.records import Media

FindPicture = Callable[[str], Media | None]  # by its SHA-256; nothing if it is gone, or may not be shown
_FORMATS = ["PNG", "JPEG", "GIF", "WEBP"]  # none of these can hold a script


class ShownPicture(NamedTuple):
    path: str  # from the site's root
    width: int
    height: int


def write_pictures(catalogue: Catalogue, find: FindPicture, site: Path) -> dict[str, ShownPicture]:
    """By digest. The page describes in words those that are left out."""
    shown = {}
    media = (each for question in catalogue.questions for turn in question.turns for each in turn.media)
    for digest in dict.fromkeys(each.digest for each in media if each.kind == "image"):
        if not (picture := find(digest)):
            continue
        data = picture.read()
        if size := _size(data):
            shown[digest] = ShownPicture(f"pictures/{picture.digest[:20]}{suffix(picture.mime)}", *size)
            (site / "pictures").mkdir(parents=True, exist_ok=True)
            (site / shown[digest].path).write_bytes(data)
    return shown


def _size(data: bytes) -> tuple[int, int] | None:
    """None for a file that only begins like a picture."""
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            image.load()
            return image.size
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
