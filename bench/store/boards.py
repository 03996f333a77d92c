"""Stored boards: one folder each, never changed."""

import hashlib
from contextlib import suppress
from pathlib import Path

import msgspec

from bench.board import Board, Context, Manifest, StoredBoard
from bench.errors import CheckFailed, InputError
from bench.listed_questions import Catalogue
from bench.records import QuestionFacts
from bench.store.lines import (
    decode_lines,
    encode_document,
    encode_lines,
    read_document,
    read_stored,
    sha256,
    write_folder,
    write_whole,
)

_CHECKSUMS = "checksums.json"
_LAST_RANKED = ".last-ranked"  # git ignores it
IGNORED_BY_GIT = {".gitignore": b"*\n"}  # in the folder of a trial's board or report


class _Checksums(msgspec.Struct):
    files: dict[str, str]
    follows: list[str]
    beside: dict[str, str] = {}  # the runs and reports that no earlier board lists, by their path under results/


class _Place(msgspec.Struct):
    """The little of a manifest that says where its board belongs."""

    release: str = ""
    narrowed: bool = False
    corrects: str = ""


class _Fitness(msgspec.Struct):
    unfit: list[str]


def questions_digest(questions: list[QuestionFacts]) -> str:
    """The questions' hash, under one fixed header so that boards of two formats can be compared."""
    lines = encode_lines("questions", questions).partition(b"\n")[2]
    return hashlib.sha256(b'{"format":1,"kind":"questions"}\n' + lines).hexdigest()


class Boards:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._places: dict[str, _Place] = {}

    @property
    def names(self) -> list[str]:
        """The boards' names, oldest first."""
        return sorted(path.name for path in self.root.glob("[0-9]*") if path.is_dir())

    @property
    def in_order(self) -> list[str]:
        """As `names`, but a past release that was ranked again follows the board that it corrects."""
        return sorted(self.names, key=lambda name: self._place(name).corrects or name)

    @property
    def without_trials(self) -> list[str]:
        """In order. A trial is a run of only some models or questions, and is never published."""
        return [name for name in self.in_order if not self._place(name).narrowed]

    def last_fit(self, release: str = "") -> str:
        """The board that the site shows, of all releases or of one. Empty if there is none."""
        own = (name for name in reversed(self.without_trials) if release in ("", self.release_of(name)))
        return next(filter(self.is_fit, own), "")

    def release_of(self, name: str) -> str:
        return self._place(name).release

    def is_fit(self, name: str) -> bool:
        return not read_document(self.root / name / "board.json", _Fitness).unfit

    def is_private(self, name: str) -> bool:
        """Whether it is kept out of git. The trials of format 1 were not, and later boards follow them."""
        return all((self.root / name / file).exists() for file in IGNORED_BY_GIT)

    def find(self, given: str) -> str:
        """The board that `--board` means: a name, a number, or the last of a release or of all. Trials come second."""
        names, given = self.names, given.strip()
        if not names:
            raise InputError("there is no board yet; `bench run` makes one")
        for name in reversed([*names, *self.without_trials]):
            number = name.partition("-")[0]
            if given in ("", name, self.release_of(name)) or given.zfill(len(number)) == number:
                return name
        raise InputError(f"--board: there is no board or release '{given}'; the latest are {', '.join(names[-3:])}")

    def _place(self, name: str) -> _Place:
        if name not in self._places:
            with suppress(CheckFailed):  # the damage is reported by whatever reads the board
                self._places[name] = read_document(self.root / name / "manifest.json", _Place)
        return self._places.get(name, _Place())

    def manifest(self, name: str) -> Manifest:
        return read_document(self.root / name / "manifest.json", Manifest)

    def questions(self, name: str) -> list[QuestionFacts]:
        path = self.root / name / "questions.jsonl"
        return decode_lines(read_stored(path), QuestionFacts, path)

    def catalogue(self, name: str) -> Catalogue:
        return read_document(self.root / name / "catalogue.json", Catalogue)

    def read(self, name: str) -> StoredBoard:
        folder = self.root / name
        board = read_document(folder / "board.json", Board)
        return StoredBoard(name, self.manifest(name), board, read_document(folder / "context.json", Context))

    def errors(self, name: str) -> list[str]:
        """A board's name is the hash of its checksums, which name the board before it. So a change or a gap shows."""
        folder = self.root / name
        listing = folder / _CHECKSUMS
        if not listing.is_file() or sha256(listing)[:12] != name.partition("-")[2]:
            return [f"{listing}: was changed or removed"]
        checksums = read_document(listing, _Checksums)
        paths = {folder / file: expected for file, expected in checksums.files.items()}
        paths |= {self.root.parent / file: expected for file, expected in checksums.beside.items()}
        changed = [path for path, expected in paths.items() if not path.is_file() or sha256(path) != expected]
        gone = [self.root / earlier for earlier in checksums.follows if not (self.root / earlier).is_dir()]
        return [f"{path}: was changed or removed" for path in (*changed, *gone)]

    def latest(self) -> StoredBoard | None:
        name = self.latest_name
        return self.read(name) if name else None

    @property
    def latest_name(self) -> str:
        """The board that `rank` last gave in this checkout, unless git has brought a newer one since."""
        names = self.in_order
        with suppress(FileNotFoundError):
            ranked, _, newest = (self.root / _LAST_RANKED).read_text(encoding="utf-8").partition(" ")
            if ranked in names and newest == max(names):
                return ranked
        return names[-1] if names else ""

    def make_latest(self, name: str) -> None:
        """`rank` may give a board that is not the last in order: an unchanged one, or one of a past release."""
        if name != self.latest_name:
            write_whole(self.root / _LAST_RANKED, f"{name} {self.names[-1]}".encode())

    def add(
        self, manifest: Manifest, questions: list[QuestionFacts], board: Board, context: Context, catalogue: Catalogue
    ) -> StoredBoard:
        files = {
            "manifest.json": encode_document(manifest),
            "questions.jsonl": encode_lines("questions", questions),
            "board.json": encode_document(board),
            "context.json": encode_document(context),
            "catalogue.json": encode_document(catalogue),
        }
        checksums = {file: hashlib.sha256(data).hexdigest() for file, data in files.items()}
        # No board follows a trial, so that git can do without it.
        public = [name for name in self.names if not self.is_private(name)]
        beside = {} if manifest.narrowed else self._unlisted(public)
        files[_CHECKSUMS] = encode_document(_Checksums(checksums, public[-1:], beside))
        number = 1 + max((int(name.partition("-")[0]) for name in self.names), default=0)
        name = f"{number:05}-{hashlib.sha256(files[_CHECKSUMS]).hexdigest()[:12]}"
        write_folder(self.root / name, files | IGNORED_BY_GIT if manifest.narrowed else files)
        self.make_latest(name)
        return StoredBoard(name, manifest, board, context)

    def beside(self, name: str) -> dict[str, str]:
        return read_document(self.root / name / _CHECKSUMS, _Checksums).beside

    def _unlisted(self, names: list[str]) -> dict[str, str]:
        results = self.root.parent
        listed = {file for name in names for file in self.beside(name)}
        reports = (path for name in names for path in results.glob(f"reports/{name}/[!.]*"))
        files = {path.relative_to(results).as_posix() for path in (*results.glob("runs/[!.]*.json"), *reports)}
        return {file: sha256(results / file) for file in sorted(files - listed)}
