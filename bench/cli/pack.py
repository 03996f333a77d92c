"""Copy the uncommitted results to DIR, so that you can add them to results/ on another machine."""

from pathlib import Path
from typing import Annotated

import typer

from bench.cli.options import DEFAULT_CONFIG, ConfigFile, open_config
from bench.cli.output import say
from bench.repository.pack import pack
from bench.store.results import Results


def command(folder: Annotated[Path, typer.Argument(metavar="DIR")], config: ConfigFile = DEFAULT_CONFIG) -> None:
    loaded = open_config(config, addresses=False)
    say(f"Copied {pack(loaded, Results.of(loaded), folder)} files to {folder}.")
