"""Make a benchmark repository, ready to push to GitHub."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bench.cli.keygen import make_key
from bench.cli.options import DEFAULT_CONFIG, open_config
from bench.cli.output import say
from bench.repository.init import commit_first, create_repository


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    seal: Annotated[
        bool | None, typer.Option(help="Make the key pair that encrypts answers. Default: ask, if in a terminal.")
    ] = None,
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="SOURCE", help="What the workflows install: a git+https:// address or a wheel."),
    ] = None,
) -> None:
    names = create_repository(folder, source)
    if seal is None and sys.stdin.isatty():
        seal = typer.confirm(
            "Make a key pair, so that answers and secret questions are encrypted before they are committed?", True
        )
    if seal:
        make_key(open_config(folder / DEFAULT_CONFIG))
    committed = commit_first(folder, names)
    say(f"The repository is in {folder}{'' if committed else ', with nothing committed yet'}. Next, in that folder:")
    steps = [
        "Put your models in bench.yaml and their keys in .env, then run `bench check` and `bench plan`.",
        *(
            []
            if seal
            else ["Run `bench keygen`, because answers to harmful questions must be encrypted before they are pushed."]
        ),
        "Freeze this month's questions with `bench release`, and test the judge with `bench calibrate`.",
        "Commit, and push to a new GitHub repository: `gh repo create --public --source . --push`.",
        "Give the keys to GitHub Actions as secrets: `gh secret set --env-file .env`.",
        "Under Settings > Actions > General, allow GitHub Actions to create pull requests, for the monthly release.",
        "Set Settings > Pages > Source to GitHub Actions, and run the Benchmark workflow.",
    ]
    for number, step in enumerate(steps, 1):
        say(f"  {number}. {step}")
    say("Pages from a private repository needs a paid GitHub plan.")
    say("Vendors may lock an account that sends safety tests, so use dedicated accounts.")
    say("The full guide is in Tianping's source: docs/run-a-leaderboard.md (中文: docs/run-a-leaderboard.zh.md).")
