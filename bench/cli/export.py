"""Write a board and its answers as CSV, Excel, Parquet, SQLite, or LiveSecBench's or LiveBench's files."""

from pathlib import Path
from typing import Annotated

import typer

from bench.cli.options import DEFAULT_CONFIG, ConfigFile, open_config
from bench.cli.output import note, say
from bench.cli.tables import SIMULATED
from bench.publish.exports.export import export


def command(
    config: ConfigFile = DEFAULT_CONFIG,
    formats: Annotated[
        list[str] | None,
        typer.Option(
            "--format",
            metavar="NAME",
            help="csv, xlsx, sqlite, parquet, livesecbench or livebench. Repeatable. Default: the first three.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="A folder, or a file whose ending gives the format. Default: exports/."),
    ] = None,
    board: Annotated[
        str,
        typer.Option(metavar="NAME", help="A board's name or number, or a release. Default: the last, trials aside."),
    ] = "",
    answers: Annotated[bool, typer.Option("--answers", help="Only the table with one row for each answer.")] = False,
    no_text: Annotated[
        bool, typer.Option("--no-text", help="Leave out text, for a copy that is safe to share.")
    ] = False,
) -> None:
    loaded = open_config(config, addresses=False)
    done = export(loaded, formats or [], out, board, with_text=not no_text, only_answers=answers)
    if done.simulated:
        say(SIMULATED)
    for path in done.paths:
        say(f"Wrote {path}")
    for line in done.notes:
        note(line)
