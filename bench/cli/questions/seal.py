"""Encrypt questions, and move the plain files to .unsealed/. Needs only the public half of the key."""

from pathlib import Path
from typing import Annotated

import typer

from bench.cli.options import DEFAULT_CONFIG, ConfigFile, open_config
from bench.cli.output import say, warn
from bench.questions.sealing import seal_files
from bench.wording import plural


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Plain question files.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Add the encrypted questions to this file.")] = None,
    keep: Annotated[bool, typer.Option("--keep", help="With --out: leave the plain files where they are.")] = False,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    done = seal_files(open_config(config, addresses=False), files, out, keep=keep)
    say(f"Encrypted {plural(done.count, 'question')} into {', '.join(map(str, done.written))}.")
    for path in done.put_aside:
        say(f"The plain copy is now {path}, which git ignores and the benchmark does not load.")
    say(
        "Keep the plain files and their media out of git. "
        "Anything that was committed unencrypted stays in git's history."
    )
    for warning in done.warnings:
        warn(warning)
