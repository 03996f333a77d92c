"""Move the text of past releases to DIR. The outcomes and labels stay, so `bench verify` still passes."""

from pathlib import Path
from typing import Annotated

import typer

from bench.cli.options import DEFAULT_CONFIG, ConfigFile, open_config
from bench.cli.output import say
from bench.repository.archive import archive
from bench.wording import plural


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the text goes, outside the repository.")],
    config: ConfigFile = DEFAULT_CONFIG,
    keep: Annotated[int, typer.Option(min=1, metavar="N", help="Leave the text of the last N releases.")] = 1,
) -> None:
    files, size = archive(open_config(config, addresses=False), folder, keep)
    if not files:
        say("Nothing to move: the latest board and the kept releases use all the text.")
        return
    say(f"Moved {plural(files, 'file')}, {size / 1e6:.1f} MB, to {folder}.")
    say("`bench commit` records that. To read the text again, copy that folder's contents into the results folder.")
