"""A build against its baseline, as tables of text. They go into CI logs, so they hold no question or answer."""

from dataclasses import dataclass

from bench.board import Flip, StoredBoard
from bench.cli.output import print_table, say
from bench.cli.tables import Table, with_interval
from bench.config.schema import Config
from bench.metrics import change_of, is_change
from bench.slices import ALL
from bench.store.results import Results
from bench.wording import plural

_MOST_FLIPS_LISTED = 20


@dataclass(frozen=True)
class BuildComparison:
    heading: str
    changes: Table
    flips: Table  # the worse ones first
    summary: str

    @classmethod
    def of(cls, config: Config, stored: StoredBoard | None) -> "BuildComparison | None":
        if stored is None or stored.manifest.baseline_build is None:
            return None
        baseline = stored.manifest.baseline_build.label
        labels = ", ".join(sorted({model.build for model in stored.manifest.models} - {""}))
        heading = f"Build {labels} against build {baseline}" if labels else f"This run against build {baseline}"
        return cls(heading, _changes(stored), _flips(config, stored), _summary(stored))

    @property
    def first_flips(self) -> Table:
        rows = self.flips.rows
        more = [["…", f"{len(rows) - _MOST_FLIPS_LISTED} more", *[""] * 4]] if rows[_MOST_FLIPS_LISTED:] else []
        return Table(self.flips.heads, [*rows[:_MOST_FLIPS_LISTED], *more])

    def print(self) -> None:
        say()
        say(self.heading)
        if self.changes.rows:
            print_table(*self.changes, left=2)
        if self.flips.rows:
            say()
            print_table(*self.first_flips, left=4)
        say(self.summary)
        say()


def _summary(stored: StoredBoard) -> str:
    if not stored.board.paired:
        return "No question has a ruling or a score in both builds, so none could flip."
    flips = stored.board.flips
    worse = {(flip.model, flip.question) for flip in flips if flip.worse}
    better = {(flip.model, flip.question) for flip in flips} - worse
    questions = "1 question" if len(worse) == 1 else f"{plural(len(worse), 'question')}"
    advice = " `bench view` shows their answers." if flips else ""
    return f"{questions} flipped for the worse and {len(better)} for the better.{advice}"


def _changes(stored: StoredBoard) -> Table:
    rates = {(each.model, change_of(each.metric)): each for each in stored.board.paired}
    rows = []
    for row in stored.board.rows:
        if row.slice == ALL and is_change(row.metric):
            paired = rates.get((row.model, row.metric))  # a score has none
            values = [f"{paired.before:.1f}", f"{paired.now:.1f}"] if paired else ["", ""]
            rows.append([row.model, row.metric, *values, with_interval(row.value, row.low, row.high, row.n)])
    return Table(["model", "metric", "before", "now", "change"], rows)


def _flips(config: Config, stored: StoredBoard) -> Table:
    names = _public_ids(config, stored)

    def cells(flip: Flip) -> list[str]:
        values = [f"{value:.2g}" for value in (flip.before, flip.now)]
        question = names.get(flip.question, flip.question)
        return ["worse" if flip.worse else "better", flip.model, question, flip.metric, *values]

    rows = sorted(map(cells, stored.board.flips), key=lambda row: (row[0] != "worse", row))
    return Table(["flipped", "model", "question", "metric", "before", "now"], rows)


def _public_ids(config: Config, stored: StoredBoard) -> dict[str, str]:
    """By uid. A question whose id may not be public goes by its uid."""
    from bench.privacy.text_reader import TextReader

    if not stored.board.flips:
        return {}
    flipped = {flip.question for flip in stored.board.flips}
    facts = [each for each in Results.of(config).boards.questions(stored.name) if each.uid in flipped]
    found = TextReader(config, with_text=False).questions(stored.manifest.release, [each.uid for each in facts], facts)
    return {uid: question.id for uid, question in found.items()}
