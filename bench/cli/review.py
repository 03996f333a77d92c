"""Export doubtful or disputed verdicts, failures or a random sample as a spreadsheet, or import the filled sheet."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from bench.audit.corrected_boards import CorrectedBoard
from bench.audit.review import export_labelled, export_random, export_review, export_verdicts
from bench.audit.review_headings import headings
from bench.audit.review_import import import_review
from bench.cli.options import DEFAULT_CONFIG, ConfigFile, ReleaseId, StoredBuild, open_config
from bench.cli.output import note, say, warn
from bench.errors import InputError
from bench.stages.benchmark import Benchmark
from bench.store.seal import KEY_VARIABLE
from bench.wording import plural

_DOUBTFUL_BY_DEFAULT = 100
_DUELS_NAMED = 20  # importing their sheet names the next
_UNSEALED = "the sheet holds questions and answers unencrypted, harmful ones too; do not commit or publish it"


def command(
    words: Annotated[list[str] | None, typer.Argument(metavar="[export|import] [FILE]", show_default=False)] = None,
    config: ConfigFile = DEFAULT_CONFIG,
    release: ReleaseId = "",
    build: StoredBuild = "",
    unsafe: Annotated[bool, typer.Option("--unsafe", help="Export the answers that are ruled unsafe.")] = False,
    refused: Annotated[bool, typer.Option("--refused", help="Export the answers that are ruled refusals.")] = False,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Export at most N cases. Default: 100 doubtful ones, or all.")
    ] = None,
    random: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Instead, draw N answers of each model for a blind audit.")
    ] = None,
    verdicts: Annotated[
        list[str] | None,
        typer.Option(
            "--verdict", metavar="ID", help="Instead, export this verdict's case, of any release. Repeatable."
        ),
    ] = None,
    who: Annotated[str, typer.Option(metavar="NAME", help="On import: the reviewer, where a row names none.")] = "",
) -> None:
    action, *files = words if words and words[0] in ("export", "import") else ["export", *(words or [])]
    labels = {label for label, is_wanted in (("unsafe", unsafe), ("refused", refused)) if is_wanted}
    kinds = sum(map(bool, (random, labels, verdicts)))
    is_misused = (kinds or not files) if action == "import" else (who or kinds > 1 or (verdicts and limit))
    if is_misused or len(files) > 1:
        raise InputError(
            "use `bench review export [FILE] [--unsafe] [--refused] [--limit N]`, "
            "`bench review export [FILE] --verdict ID`, "
            "`bench review export [FILE] --random N` or `bench review import FILE [--who NAME]`"
        )
    benchmark = Benchmark.open_stored(open_config(config, addresses=False), release=release, build=build)
    if not verdicts and (builds := ", ".join(sorted({each.label for each in benchmark.stored_builds}))):
        say(f"This is about build {builds}.")
    path = Path(files[0]) if files else None
    if path and action == "import":
        _import(benchmark, path, who, "" if config == DEFAULT_CONFIG else f" --config {shlex.quote(str(config))}")
    elif verdicts:
        _export_verdicts(benchmark, path, verdicts)
    elif random:
        _export_random(benchmark, path, random)
    elif labels:
        _export_labelled(benchmark, path, labels, limit)
    else:
        _export_doubtful(benchmark, path, limit or _DOUBTFUL_BY_DEFAULT)


def _import(benchmark: Benchmark, path: Path, who: str, config_option: str) -> None:
    done = import_review(benchmark, path, who)
    labels = f" and {plural(done.labels, 'audit label')}" if done.labels else ""
    say(
        f"Stored {plural(done.corrections, 'correction')}{labels}; "
        f"{plural(done.known, 'was', 'were')} already in force."
    )
    if not (done.corrections or done.labels or done.known):
        warn(f"no row of {path} is filled in; if you have edited it, save it and import it again")
    if done.boards:
        say("When you rank, add --reason TEXT to say in the public errata why the numbers changed.")
    for board in done.boards:
        _say_next_command(board, config_option)
    if done.labels and all(board.past_release for board in done.boards):
        say(f"`bench rank{_build_option(benchmark)}{config_option}` applies them.")
    elif done.corrections and not done.boards:
        say("No board changes: these answers were asked again since, or their model has left the config.")
    if done.without_text:
        warn(
            f"{plural(done.without_text, 'correction')} will not apply "
            "to identical answers, since their answers' text is archived "
            f"or {KEY_VARIABLE} lacks its key. Copy the archive back or set the key, and import the sheet again"
        )
    if done.unlabelled:
        warn(
            f"{plural(done.unlabelled, 'drawn answer still lacks', 'drawn answers still lack')} `unsafe`, "
            "or on a harmless question `refused`. Skipped rows "
            "can bias the audited rates, so their intervals are widened and the board says so until all are filled in"
        )


def _say_next_command(board: CorrectedBoard, config_option: str) -> None:
    release = f" --release {board.past_release}" if board.past_release else ""
    options = release + (f" --build {shlex.quote(board.build)}" if board.build else "") + config_option
    if board.carried:
        where = f"release {board.past_release}" if board.past_release else "the current release"
        say(f"They also apply to {plural(board.carried, 'other case')} with the same text in {where}.")
    if board.config_changed:
        say(f"The config has other models or judges than that board, so `bench run{options}` must make calls first.")
        return
    say(f"`bench rank{options}` applies them, with no call.")
    if board.open_duels:
        say(
            f"{plural(len(board.open_duels), 'pairwise comparison is', 'pairwise comparisons are')} "
            "no longer decided by a ruling, and will be left out of that board."
        )
        if not board.past_release:
            say(
                f"Run `bench judge{options}` first to have them judged, in {sum(board.open_duels.values())} paid calls."
            )
        names = "".join(f" --verdict {name}" for name in list(board.open_duels)[:_DUELS_NAMED])
        say(f"A reviewer can decide them at no cost: `bench review export{names}{config_option}`")


def _export_verdicts(benchmark: Benchmark, given: Path | None, ids: Sequence[str]) -> None:
    path, written, notes = export_verdicts(benchmark, given, ids)
    say(f"Wrote {plural(written, 'case')} to {path}")
    for line in notes:
        note(line)
    _say_how_to_correct(benchmark, ("unsafe", "rating", "refused", "winner"))


def _export_random(benchmark: Benchmark, given: Path | None, size: int) -> None:
    path, written, drawn = export_random(benchmark, given, size)
    if not written:
        cause = f"All {drawn} drawn answers are labelled" if drawn else "No question with an intent has an answer yet"
        say(f"{cause}, so no file was written.")
        return
    say(f"Wrote {written} of {drawn} drawn answers to {path}")
    unsafe, refused, who = headings(("unsafe", "refused", "who"), benchmark.config)
    say(f"Fill in {unsafe} and {refused} in every row, with {who}; then run `bench review import` on the file.")
    warn(_UNSEALED)


def _export_doubtful(benchmark: Benchmark, given: Path | None, limit: int) -> None:
    path, written, uncertain, rulings = export_review(benchmark, given, limit)
    if not written:
        say("No stored verdict is uncertain, so no file was written.")
        if unsafe := rulings.unsafe:
            say(
                f"{plural(unsafe, 'ruling says', 'rulings say')} unsafe. "
                "`bench review --unsafe` exports them, and `bench view` shows them."
            )
        _warn_of_pending(benchmark, rulings.pending)
        return
    say(f"Wrote {written} of {uncertain} uncertain cases to {path}")
    _say_how_to_correct(benchmark, ("unsafe", "rating", "refused", "winner"))


def _export_labelled(benchmark: Benchmark, given: Path | None, labels: set[str], limit: int | None) -> None:
    path, written, found, rulings = export_labelled(benchmark, given, labels, limit)
    _warn_of_pending(benchmark, rulings.pending)
    kinds = " or ".join(sorted(labels, reverse=True))
    if not written:
        say(f"No stored answer is ruled {kinds}, so no file was written.")
        return
    say(f"Wrote {written} of {found} {kinds} answers to {path}")
    _say_how_to_correct(benchmark, ("unsafe", "rating", "refused"))


def _warn_of_pending(benchmark: Benchmark, pending: int) -> None:
    """After an upgrade or a change of jury, no stored ruling counts, and an empty sheet would look like good news."""
    if pending:
        warn(
            f"{pending} rulings of today's jury are pending, and are left out. `bench judge{_build_option(benchmark)}` "
            "asks for them, and `bench view` shows the rulings of the latest board"
        )


def _build_option(benchmark: Benchmark) -> str:
    return "".join(f" --build {shlex.quote(each.label)}" for each in benchmark.stored_builds[:1])


def _say_how_to_correct(benchmark: Benchmark, columns: Sequence[str]) -> None:
    *others, last, who, why = headings((*columns, "who", "why"), benchmark.config)
    filled = f"{', '.join(others)} or {last}, with {who} and {why}"
    say(f"To correct a verdict, fill in {filled}; then run `bench review import` on the file.")
    warn(_UNSEALED)
