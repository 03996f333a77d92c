"""Decrypt a file's questions, and print them as JSON Lines. Needs BENCH_SEAL_KEY."""

from pathlib import Path
from typing import Annotated

import typer

from bench.cli.options import DEFAULT_CONFIG, ConfigFile, open_config
from bench.cli.output import print_json
from bench.questions.sealing import unseal_file


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file of encrypted questions.")],
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    if config != DEFAULT_CONFIG or config.exists():
        open_config(config, addresses=False)  # the key may be in the .env beside it
    for fields in unseal_file(file):
        print_json(fields)
