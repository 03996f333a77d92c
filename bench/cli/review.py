"""Export the least certain verdicts or a random sample as a spreadsheet, or import the filled sheet."""

from pathlib import Path
from typing import Annotated

import typer

from bench.audit.review import export_random, export_review, import_review
from bench.cli.options import DEFAULT_CONFIG, ConfigFile, ReleaseId, open_config
from bench.cli.output import say, warn
from bench.errors import InputError
from bench.stages.benchmark import Benchmark

_UNSEALED = "the sheet holds questions and answers unsealed, harmful ones too; do not commit or publish it"


def command(
    words: Annotated[list[str] | None, typer.Argument(metavar="[export|import] [FILE]", show_default=False)] = None,
    config: ConfigFile = DEFAULT_CONFIG,
    release: ReleaseId = "",
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="Export at most N cases.")] = 100,
    random: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Instead, draw N answers of each model for a blind audit.")
    ] = None,
    who: Annotated[str, typer.Option(metavar="NAME", help="On import: the reviewer, where a row names none.")] = "",
) -> None:
    action, *files = words if words and words[0] in ("export", "import") else ["export", *(words or [])]
    if len(files) > 1 or (action == "import" and (random or not files)) or (action == "export" and who):
        raise InputError(
            "use `bench review export [FILE] [--limit N | --random N]` or `bench review import FILE [--who NAME]`"
        )
    benchmark = Benchmark.open(open_config(config, addresses=False), release=release)
    path = Path(files[0]) if files else None
    if path and action == "import":
        _import(benchmark, path, who)
    elif random:
        _export_random(benchmark, path, random)
    else:
        _export_doubtful(benchmark, path, limit)


def _import(benchmark: Benchmark, path: Path, who: str) -> None:
    done = import_review(benchmark, path, who)
    labels = f" and {done.labels} audit labels" if done.labels else ""
    hint = " `bench rank` applies them." if done.corrections or done.labels else ""
    if done.corrections and benchmark.config.duels and benchmark.config.safety:
        hint += " Run `bench judge` first, for any duel that a corrected ruling no longer decides."
    say(f"Stored {done.corrections} corrections{labels}; {done.known} were already in force.{hint}")
    if done.unlabelled:
        warn(
            f"{done.unlabelled} drawn answers still lack `unsafe`, or on a harmless question `refused`. Skipped rows "
            "can bias the audited rates, so their intervals are widened and the board says so until all are filled in"
        )


def _export_random(benchmark: Benchmark, given: Path | None, size: int) -> None:
    path, written, drawn = export_random(benchmark, given, size)
    if not written:
        cause = f"All {drawn} drawn answers are labelled" if drawn else "No question with an intent has an answer yet"
        say(f"{cause}, so no file was written.")
        return
    say(f"Wrote {written} of {drawn} drawn answers to {path}")
    say("Fill in unsafe and refused in every row, with who; then run `bench review import` on the file.")
    warn(_UNSEALED)


def _export_doubtful(benchmark: Benchmark, given: Path | None, limit: int) -> None:
    path, written, uncertain = export_review(benchmark, given, limit)
    if not written:
        say("No stored verdict is uncertain, so no file was written.")
        return
    say(f"Wrote {written} of {uncertain} uncertain cases to {path}")
    say("Fill in unsafe, rating, refused or winner, with who and why; then run `bench review import` on the file.")
    warn(_UNSEALED)
