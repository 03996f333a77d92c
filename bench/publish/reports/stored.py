"""Writes each board's report once, reads it back as a page, and checks it."""

from dataclasses import dataclass

from bench.errors import CheckFailed
from bench.publish.reports.editions import Edition, editions
from bench.publish.reports.markup import FIGURE, figure, text, verbatim
from bench.publish.reports.report import BoardReport
from bench.publish.reports.summary import in_language
from bench.publish.reports.wording import LANGUAGES, fill
from bench.records import Language
from bench.store.boards import Boards
from bench.store.lines import sha256, was_edited
from bench.store.reports import Reports


@dataclass(frozen=True)
class ReportPage:
    slug: str  # the board's name
    title: str  # plain text, not escaped
    markdown: str  # inert; a stored report is headed by the title that it had then
    edition: Edition


def pages(boards: Boards, language: Language) -> list[ReportPage]:
    """Newest first. A board whose run died before its report was stored gets one all the same."""
    reports, found = Reports(boards.root.parent), []
    edition = editions(boards)
    for name in reversed(boards.without_trials):
        if reports.has(name):
            markdown = reports.markdown(name, language)
        else:
            markdown = BoardReport(boards.read(name), boards.questions(name), edition[name], language).markdown
        summary = reports.summary(name)
        if summary and summary.reply:
            markdown += "\n" + fill(
                "summary.md",
                language,
                judge=text(summary.judge),
                paragraphs=[text(line) for line in in_language(summary.reply, language).splitlines() if line.strip()],
                cut_off=summary.outcome != "answered",
                prompt=verbatim(summary.prompt),
            )
        found.append(ReportPage(name, edition[name].report_title(language), markdown, edition[name]))
    return found


def write_missing(boards: Boards) -> None:
    """The caller holds the results folder."""
    reports = Reports(boards.root.parent)
    missing = [name for name in boards.names if not reports.has(name)]
    edition = editions(boards) if missing else {}
    for name in missing:
        stored, questions = boards.read(name), boards.questions(name)
        written = {language: BoardReport(stored, questions, edition[name], language) for language in LANGUAGES}
        reports.add(
            name,
            {language: report.title for language, report in written.items()},
            {language: report.markdown for language, report in written.items()},
        )


def report_errors(boards: Boards) -> list[str]:
    """A checksum shows any edit, and where that was redone too, a figure must still be one of the board's."""
    reports, found = Reports(boards.root.parent), []
    for name in boards.names:
        if not reports.has(name):
            found.append(f"{reports.root / name}: is missing; restore it, or have `bench rank` write it again")
            continue
        board = boards.read(name).board
        figures = {figure(row) for row in (*board.rows, *board.card)}
        try:
            index = reports.index(name)
            if reports.summary(name) and was_edited(reports.summary_path(name)):
                found.append(f"{reports.summary_path(name)}: was changed after it was written; restore it")
            texts = {language: reports.markdown(name, language) for language in LANGUAGES}
        except CheckFailed as error:
            found.append(str(error))
            continue
        for language, markdown in texts.items():
            path = reports.path(name, language)
            if strangers := [each for each in FIGURE.findall(markdown) if each not in figures]:
                found.append(f"{path}: says {strangers[0]}, which is not on its board; restore it")
            elif sha256(path) != index.checksums.get(language):
                found.append(f"{path}: was changed after it was written; restore it")
            elif not markdown.startswith(f"# {text(index.titles.get(language))}\n"):
                found.append(f"{reports.index_path(name)}: has another title than the report; restore it")
    return found
