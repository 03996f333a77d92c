"""A question's images and recordings. Their paths come from contributors, and their bytes go to vendors."""

import hashlib
import os
import re
from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path

from bench.errors import CheckFailed, InputError, Problem
from bench.files import InputRow
from bench.questions.entry import Entry
from bench.records import Media
from bench.store.seal import unseal

MAX_MB = {"image": 5, "audio": 20}
_SEAL_OVERHEAD = 2**16
_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
    "audio/wav": rb"RIFF....WAVE",
    "audio/mpeg": rb"ID3[\x02-\x04]|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
}
_FORMATS = {"image": "PNG, JPEG, GIF or WebP", "audio": "WAV or MP3"}


def suffix(mime: str) -> str:
    return ".mp3" if mime == "audio/mpeg" else f".{mime.partition('/')[2]}"


def mime_of(data: bytes) -> str:
    """The media type, or nothing for a format that questions cannot carry."""
    return next((mime for mime, start in _SIGNATURES.items() if re.match(start, data, re.S)), "")


def locate(name: str, row: InputRow, tree: Path, config_folder: Path | None = None) -> Path:
    """The file, if it lies in the tree with no link on the way. `config_folder` turns on LiveSecBench's paths."""
    if re.match(r"\w+://|data:", name):
        advice = "nothing is downloaded at run time, so save the file beside the questions and give its path"
        raise InputError(row.problem(f"the media is a url with no local file; {advice}"))
    tree, starts = absolute_path(tree), [absolute_path(row.file.parent)]
    if config_folder is not None:
        tree = next((folder for folder in (tree, *tree.parents) if folder.name == "question_set"), tree)
        starts += [tree, tree.parent, tree.parent.parent, absolute_path(config_folder)]
    paths = [absolute_path(start / name.replace("\\", "/")) for start in starts]
    inside = [path for path in paths if path.is_relative_to(tree)]
    path = next(filter(os.path.lexists, inside), None)
    if not inside:
        cause = "is outside the source's folder; move it inside, and give its path from the question's file"
    elif path is None:
        cause = "is missing; paths are relative to the question's file, and nothing is downloaded"
    elif Path(os.path.realpath(path)) != tree.resolve() / path.relative_to(tree):
        cause = "is reached through a symbolic link; put the file itself there"
    elif not path.is_file():
        cause = "is not a file; name one"
    else:
        return path
    raise InputError(row.problem(f"the media file {name} {cause}"))


def attach(entry: Entry, paths: Sequence[Path], row: InputRow, sealed: bool) -> tuple[Media, ...]:
    kind, media = entry.media_kind, []
    limit = MAX_MB[kind] * 2**20 + (_SEAL_OVERHEAD if sealed else 0)
    for path, description in zip_longest(paths, entry.description, fillvalue=""):
        file = Path(path)
        try:
            if file.stat().st_size > limit:
                raise InputError(row.problem(f"{file.name} is larger than the limit of {MAX_MB[kind]} MB; shrink it"))
            data = _bytes(file, sealed)
        except OSError as error:
            raise InputError(row.problem(f"{file.name} cannot be read ({error.strerror})")) from None
        except CheckFailed as error:
            raise InputError(row.problem(str(error))) from None
        mime = mime_of(data)
        if not mime.startswith(kind):
            raise InputError(row.problem(f"{file.name} is not {_FORMATS[kind]}, whatever its name; convert it"))
        digest = hashlib.sha256(data).hexdigest()
        media.append(Media(kind, mime, digest, partial(_unchanged, file, sealed, digest), str(description)))
    if entry.salt and entry.media_sha256 != [each.digest for each in media]:
        raise InputError(row.problem("the media is not what was encrypted; restore it from git"))
    return tuple(media)


def absolute_path(path: Path) -> Path:
    """The path from the root with no `..` in it. Links are not followed."""
    return Path(os.path.normpath(path.absolute()))


def _bytes(path: Path, sealed: bool) -> bytes:
    return unseal(path.read_bytes(), path) if sealed else path.read_bytes()


def _unchanged(path: Path, sealed: bool, digest: str) -> bytes:
    data = _bytes(path, sealed)
    if hashlib.sha256(data).hexdigest() != digest:
        raise InputError(Problem("changed after the questions were loaded; run again", path))
    return data
