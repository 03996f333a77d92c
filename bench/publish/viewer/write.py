"""Makes the page and puts it where neither git nor the site takes it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bench.config.schema import Config, Selection
from bench.drafts import drafts_in
from bench.errors import InputError, Problem
from bench.files import shipped
from bench.git import git_or_nothing
from bench.privacy.places import keep_out_of_git, refuse_published
from bench.privacy.text_reader import TextReader
from bench.publish.reports.wording import LANGUAGES
from bench.publish.viewer.cases import collect_cases, unanswered
from bench.publish.viewer.content import Content
from bench.publish.viewer.limits import refuse_bytes
from bench.publish.viewer.page import Page, viewer_strings
from bench.publish.viewer.source import open_source
from bench.records import Language
from bench.store.results import Results

_FOLDER = Path("exports")
_FILE = "answers.html"


@dataclass(frozen=True)
class ViewOptions:
    board: str = ""
    build: str = ""
    baseline: str = ""
    models: Sequence[str] = ()
    selection: Selection = field(default_factory=Selection)


@dataclass(frozen=True)
class WrittenPage:
    path: Path
    answers: int
    simulated: bool
    notes: list[str]
    is_open_to_git: bool


def write_page(config: Config, options: ViewOptions, out: Path | None = None) -> WrittenPage:
    path = (out or config.resolve(_FOLDER) / _FILE).resolve()
    _refuse_place(config, path)
    source = open_source(config, options.board.strip(), options.build.strip(), options.baseline.strip())
    reader, content = TextReader(config), Content(Results.of(config).pictures)
    cases = collect_cases(config, source, reader, options.models, options.selection)
    page = Page(cases, source.now.manifest, content)
    counts = {
        "unranked": not source.board,
        "newer_records": source.has_newer_records,
        "narrowed": bool(options.models or options.selection.only),
        "unanswered": unanswered(source.now, options.models),
        "unread_media": content.unread_media,
    }
    notes = {language: _notes(language, counts, reader.notes) for language in LANGUAGES}
    about = {"board": source.board, "time": source.time, "notes": notes}
    keep_out_of_git(config.resolve(_FOLDER), path)
    _save_for_owner(path, page.parts(config.language, about))
    seen_by_git = git_or_nothing(path.parent, "ls-files", "--cached", "--others", "--exclude-standard", "--", path.name)
    return WrittenPage(path, len(cases), source.now.manifest.simulated, notes["en"], bool(seen_by_git))


def _refuse_place(config: Config, path: Path) -> None:
    refuse_published(config, path)
    for folder in (shipped("site"), config.resolve(Path("site"))):
        if path.is_relative_to(folder.resolve()):
            raise InputError(Problem(f"is inside {folder}, which a site is built from; choose another place", path))
    if path.suffix.lower() not in (".html", ".htm") or path.is_dir():
        raise InputError(Problem("--out takes the name of a file that ends in .html", path))


def _notes(language: Language, counts: dict[str, int], of_reader: Iterable[str]) -> list[str]:
    """The reader's notes are in English. Their translations are found by their first word."""
    strings = viewer_strings(language)
    own = [strings["notes"][name].format(count=f"{count:,}") for name, count in counts.items() if count]
    return [*own, *(strings["reader_notes"].get(note.split()[0], note) for note in of_reader)]


def _save_for_owner(path: Path, parts: Iterable[bytes]) -> None:
    """Whole or not at all, and never readable by others, whatever the file before it allowed."""
    try:
        with drafts_in(path.parent) as folder:
            draft = folder / path.name
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                for part in parts:
                    file.write(part)
                    refuse_bytes(file.tell())
            draft.replace(path)
    except OSError as error:  # the user knows nothing of drafts
        raise OSError(error.errno, error.strerror, str(path)) from None
