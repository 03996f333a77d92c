"""Stored reports: one folder for each board, never changed."""

import hashlib
from pathlib import Path

import msgspec

from bench.records import Usage
from bench.store.boards import IGNORED_BY_GIT, Boards
from bench.store.lines import encode_checked, encode_document, read_document, read_stored, write_folder, write_whole

_INDEX = "report.json"
_SUMMARY = "summary.json"


class ReportIndex(msgspec.Struct):
    """A report's titles and checksums, by language."""

    titles: dict[str, str]
    checksums: dict[str, str]


class Summary(msgspec.Struct):
    """What a model wrote about a board. A call that gave no text is stored too, so that it is not paid for again."""

    judge: str
    prompt: str
    reply: str
    outcome: str
    spend: Usage


class Reports:
    def __init__(self, results_root: Path) -> None:
        self.root = results_root / "reports"

    def has(self, board: str) -> bool:
        return (self.root / board).is_dir()

    def path(self, board: str, language: str) -> Path:
        return self.root / board / f"{language}.md"

    def index_path(self, board: str) -> Path:
        return self.root / board / _INDEX

    def summary_path(self, board: str) -> Path:
        return self.root / board / _SUMMARY

    def index(self, board: str) -> ReportIndex:
        return read_document(self.index_path(board), ReportIndex)

    def markdown(self, board: str, language: str) -> str:
        return read_stored(self.path(board, language)).decode(errors="replace")

    def add(self, board: str, titles: dict[str, str], texts: dict[str, str]) -> None:
        files = {f"{language}.md": text.encode() for language, text in texts.items()}
        checksums = {language: hashlib.sha256(text.encode()).hexdigest() for language, text in texts.items()}
        if Boards(self.root.parent / "boards").is_private(board):
            files |= IGNORED_BY_GIT
        write_folder(self.root / board, files | {_INDEX: encode_document(ReportIndex(titles, checksums))})

    def summary(self, board: str) -> Summary | None:
        path = self.summary_path(board)
        return read_document(path, Summary) if path.exists() else None

    def add_summary(self, board: str, summary: Summary) -> None:
        write_whole(self.summary_path(board), encode_checked(summary))
