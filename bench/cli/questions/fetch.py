"""Download a question file and record its checksum in FILE.pin. With no source, fetch every file that has a .pin."""

from pathlib import Path
from typing import Annotated

import typer

from bench.authoring.fetch import Fetched, fetch, pin_files, restore
from bench.cli.options import DEFAULT_CONFIG, ConfigFile, open_config
from bench.cli.output import note, report_error, say, warn
from bench.errors import BenchError, InputError
from bench.questions.source_files import is_among_sources


def command(
    source: Annotated[
        str, typer.Argument(metavar="[SOURCE]", help="An http(s) URL, or hf://datasets/OWNER/NAME[@REV]/PATH.")
    ] = "",
    sha256: Annotated[str, typer.Option(metavar="HEX", help="The checksum that the file must have.")] = "",
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: the same name, in question_set/.")] = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    loaded = open_config(config, addresses=False)
    if source:
        _print_fetched(done := fetch(loaded, source, sha256, out))
        if not is_among_sources(loaded, done.file):
            note(f"The benchmark does not load {done.file} yet; add it to `questions` in the config.")
        return
    if sha256 or out:
        raise InputError("--sha256 and --out need a SOURCE")
    codes = []
    for pin in (pins := pin_files(loaded)):
        try:
            _print_fetched(restore(loaded, pin))
        except BenchError as error:
            report_error(error)
            codes.append(error.exit_code)
    if codes:
        raise typer.Exit(min(codes))
    if not pins:
        say("No file is pinned.")


def _print_fetched(done: Fetched) -> None:
    say(f"{'Fetched' if done.downloaded else 'Already there:'} {done.file}, SHA-256 {done.sha256}")
    if done.put_aside:
        warn(f"the file had been edited; that copy is now {done.put_aside}")
