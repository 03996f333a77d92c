"""Build the site of the stored boards in both languages, and put it in place."""

import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from bench.config.schema import Config
from bench.errors import InputError, Problem
from bench.files import shipped
from bench.listed_questions import Catalogue
from bench.publish import downloads, reports
from bench.publish.about import About
from bench.publish.disputes import VerdictsAgainst
from bench.publish.errata import read_errata, write_changes, write_list
from bench.publish.history import read_history
from bench.publish.pages import LANGUAGES, Pages
from bench.publish.question_pictures import FindPicture, write_pictures
from bench.publish.theme import build_language
from bench.publish.view import BoardView
from bench.records import fingerprint
from bench.store.boards import Boards
from bench.store.lines import sha256
from bench.store.reports import Reports

MARKER = ".tianping-site"  # only a folder that holds this file is ours to replace
ORIGIN = "origin.json"


class Origin(msgspec.Struct):
    """What `bench verify --site` needs to build the same site again, and to say why it cannot."""

    board: str  # the newest that is published
    program: str
    site_url: str
    repository: str


def build_site(
    boards: Boards, output: Path, about: About, find_picture: FindPicture = lambda _: None, config: Config | None = None
) -> None:
    """Replace `output` with the site of the last fit board. If the build fails, `output` is left as it was.

    With `config`, the site also lists the verdicts against each model, from the board's records.
    """
    output = output.resolve()
    _refuse_unless_ours(output)
    with TemporaryDirectory(prefix="tianping-site-") as folder:
        site = _build(boards, about, find_picture, config, Path(folder))
        (site / MARKER).write_text(_marking(boards, about), encoding="utf-8")
        try:
            _put_in_place(site, output)
        except OSError as error:
            message = f"the site cannot be written here ({error.strerror}); set site_dir to another folder"
            raise InputError(Problem(message, output)) from error


def is_up_to_date(boards: Boards, output: Path, about: About) -> bool:
    marker = output / MARKER
    return marker.is_file() and marker.read_text(encoding="utf-8") == _marking(boards, about)


def _marking(boards: Boards, about: About) -> str:
    """Names everything that the site is made from. Stored files never change, so their names are enough."""
    stored = sorted(f"{path.parent.name}/{path.name}" for path in Reports(boards.root.parent).root.glob("*/*"))
    made_from = fingerprint(boards.names, stored, about, _program())
    return f"`bench site` made this folder and replaces all of it.\n{made_from}\n"


def _program() -> str:
    """A fingerprint of the code and templates that build a site."""
    sources = (shipped("mkdocs.yml"), *shipped("site").rglob("*.*"), *Path(__file__).parent.rglob("*.py"))
    return fingerprint(sorted(sha256(path) for path in sources if path.is_file()))


def _build(boards: Boards, about: About, find_picture: FindPicture, config: Config | None, scratch: Path) -> Path:
    site, data, media = scratch / "site", scratch / "data", scratch / "media"
    errata = read_errata(boards, on_erratum=partial(write_changes, data))
    history = read_history(boards, partial(downloads.write_board, data), errata)
    view = BoardView(history.shown) if history.shown else None
    if view and view.stored.manifest.simulated:
        about = replace(about, simulated=True)
    catalogue = boards.catalogue(view.stored.name) if view and history.published else Catalogue([], 0, {}, 0)
    pictures = write_pictures(catalogue, find_picture, media)
    against = VerdictsAgainst()
    if config and view and history.published:
        against = VerdictsAgainst.read(config, view.stored.name)
        against.write(data, view)
    for language in LANGUAGES:
        wording = Pages(language, about, history, view, against)
        if view and history.published:
            written = reports.pages(boards, language)
            pages = list(wording.of_board(view, catalogue, pictures, written))
            files = wording.files(view, written)
        else:
            pages, files = wording.without_a_board(), {}
        build_language(language, about, pages, files, scratch, site)
    if view and history.published:
        downloads.write_latest(data, view)
        write_list(data, errata, simulated=about.simulated)
        for path in list(data.iterdir()):
            path.rename(site / "data" / path.name)
    if pictures:
        shutil.copytree(media, site, dirs_exist_ok=True)
    newest = max((board.name for board in history.published), default="")
    (site / ORIGIN).write_bytes(msgspec.json.encode(Origin(newest, _program(), about.site_url, about.repository)))
    return site


def _refuse_unless_ours(output: Path) -> None:
    if output.is_file() or (output.is_dir() and any(output.iterdir()) and not (output / MARKER).is_file()):
        message = "`bench site` did not make this and would erase it; move it away, or set site_dir to another folder"
        raise InputError(Problem(message, output))


def _put_in_place(site: Path, output: Path) -> None:
    """The slow copy is made beside `output`, so that the change itself is two renames."""
    output.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{output.name}-", dir=output.parent) as folder:
        new, old = Path(folder) / "new", Path(folder) / "old"
        shutil.move(site, new)
        if output.exists():
            output.rename(old)
        try:
            new.rename(output)
        except BaseException:
            if old.exists():
                old.rename(output)
            raise
