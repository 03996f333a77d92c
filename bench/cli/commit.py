"""Commit the new results, and nothing else, and push them."""

from typing import Annotated

import typer

from bench.cli.options import DEFAULT_CONFIG, ConfigFile, open_config
from bench.cli.output import say, warn
from bench.repository.commit import commit, uncommitted_releases
from bench.store.results import Results
from bench.wording import plural


def command(
    config: ConfigFile = DEFAULT_CONFIG, push: Annotated[bool, typer.Option(help="Push to the branch's remote.")] = True
) -> None:
    loaded = open_config(config, addresses=False)
    files, remote = commit(loaded, Results.of(loaded), push=push)
    say(f"Committed {plural(files, 'file')}." if files else "Nothing new to commit.")
    for file in uncommitted_releases(loaded):
        warn(f"{file} is not committed, so other machines will not know that release; commit it with its questions")
    if push:
        say(f"{remote} has all the results." if remote else "Nothing was pushed: the repository has no remote.")
