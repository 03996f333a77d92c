"""Checks a published site by building it again from the records and comparing every file."""

import asyncio
import os
import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import msgspec

from bench.authoring.fetch import follow_redirects, pin_files
from bench.config.schema import Config
from bench.errors import CheckFailed, InputError, Interrupted
from bench.privacy.boards import PublicBoards
from bench.publish.about import About
from bench.publish.site import MARKER, ORIGIN, Origin, build_site

_NOT_COMPARED = (MARKER, "sitemap.xml", "sitemap.xml.gz")  # a sitemap holds the day of the build
_CAN_HOLD_RESULTS = (".html", ".htm", ".json", ".csv", ".svg", ".xml")
_AT_ONCE = 8
_MOST_NAMED = 20


class _Folder:
    def __init__(self, path: Path) -> None:
        if not path.is_dir():
            raise InputError(f"--site: {path} is not a folder; give the site's folder, or its address with https://")
        self._path = path

    def place(self, file: str) -> str:
        return str(self._path / file)

    def files(self) -> list[str]:
        return _files_in(self._path)

    async def read(self, file: str) -> bytes | None:
        return (self._path / file).read_bytes() if (self._path / file).is_file() else None


class _Website:
    def __init__(self, address: str) -> None:
        self._root = re.sub(r"(index\.html)?([?#].*)?$", "", address).rstrip("/")

    def place(self, file: str) -> str:
        """A page is asked for by the address that readers use."""
        return f"{self._root}/{quote(file.removesuffix('index.html'))}"

    def files(self) -> list[str]:
        """A web server does not list its files."""
        return []

    async def read(self, file: str) -> bytes | None:
        response = await follow_redirects(self.place(file), {})
        # A host may send the page for missing addresses with that status, even under its own name.
        if response.status == 200 or (response.status == 404 and file.endswith("404.html")):
            return response.body
        if response.status in (404, 410):
            return None
        raise Interrupted(f"{self.place(file)} answered HTTP {response.status}, so the site was not checked; run again")


def verify_site(config: Config, where: str) -> int:
    """`where` is a folder or an address. Returns how many files match. The boards must have been verified."""
    site = _Website(where) if re.match("https?://", where, re.IGNORECASE) else _Folder(Path(where))
    boards, origin = PublicBoards(config), _read_origin(site)
    # The workflow that built the site knew its addresses, and a reader's clone does not.
    about = replace(About.of(config), site_url=origin.site_url, repository=origin.repository)
    with TemporaryDirectory(prefix="tianping-verify-") as folder:
        expected = Path(folder) / "site"
        build_site(boards, expected, about, boards.picture, config)
        files = [file for file in _files_in(expected) if Path(file).name not in _NOT_COMPARED]
        errors = asyncio.run(_differences(site, expected, files))
        own = _read_origin(_Folder(expected))
    known = set(files)
    added = (file for file in site.files() if file not in known and Path(file).name not in _NOT_COMPARED)
    errors += [f"{site.place(file)}: is not part of the site" for file in added if file.endswith(_CAN_HOLD_RESULTS)]
    if errors:
        more = [f"and {len(errors) - _MOST_NAMED} more files"] if errors[_MOST_NAMED:] else []
        raise CheckFailed("\n".join([*errors[:_MOST_NAMED], *more, _likely_cause(config, origin, own)]))
    return len(files)


def _read_origin(site: _Folder | _Website) -> Origin:
    try:
        return msgspec.json.decode(asyncio.run(site.read(ORIGIN)) or b"", type=Origin)
    except (ValueError, RecursionError):
        advice = "give --site the top of the site, without en/. If an older version built it, run `bench site` again"
        raise CheckFailed(f"{site.place(ORIGIN)}: is missing or damaged; {advice}") from None


async def _differences(site: _Folder | _Website, expected: Path, files: list[str]) -> list[str]:
    slots = asyncio.Semaphore(_AT_ONCE)

    async def difference(file: str) -> str:
        async with slots:
            published = await site.read(file)
        if published is None:
            return f"{site.place(file)}: is missing"
        built = (expected / file).read_bytes()
        return "" if published == built else f"{site.place(file)}: {_first_difference(published, built)}"

    data_first = sorted(files, key=lambda file: not file.startswith("data/"))
    return list(filter(None, await asyncio.gather(*map(difference, data_first))))


def _first_difference(published: bytes, built: bytes) -> str:
    at = len(os.path.commonprefix([published, built]))  # noqa: RUF071 (these are not paths)
    theirs, ours = (data[max(0, at - 30) : at + 20].decode(errors="ignore") for data in (published, built))
    return f"has {theirs!r} where the records give {ours!r}"


def _likely_cause(config: Config, published: Origin, own: Origin) -> str:
    if published.board != own.board:
        return (
            f"The site says that it shows board {published.board!r}, but these records give {own.board!r}. "
            "Update the older of the two, with `git pull` or `bench site`, and verify again."
        )
    if published.program != own.program:
        return (
            "The site says that another version of Tianping built it. "
            "Install the version that the repository names, or build the site again, and verify again."
        )
    if any(pin.with_suffix("").exists() for pin in pin_files(config)):
        return (
            "This folder has fetched question files, and the Site workflow builds without them. "
            "Verify in a fresh clone, and do not run `bench questions fetch` there."
        )
    return "The site does not match the records. Its maintainers can build it again with `bench site`."


def _files_in(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
