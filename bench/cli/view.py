"""Open every question, answer and judge's reason in a private page, or save that as one file."""

import os
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from bench.cli.options import DEFAULT_CONFIG, ConfigFile, ModelIds, Only, model_ids, open_config, selection
from bench.cli.output import note, say, warn
from bench.cli.tables import SIMULATED
from bench.publish.viewer.write import ViewOptions, write_page
from bench.wording import plural

_UNSEALED = (
    "the file holds questions and answers unencrypted, unsafe ones too, and whatever they repeat of a system prompt; "
    "give it only to people who may read those"
)


def command(
    config: ConfigFile = DEFAULT_CONFIG,
    board: Annotated[
        str, typer.Option(metavar="NAME", help="A board's name or number, or a release. Default: the latest.")
    ] = "",
    build: Annotated[str, typer.Option(metavar="LABEL", help="This build's answers. Default: the board's.")] = "",
    baseline: Annotated[
        str, typer.Option(metavar="LABEL", help="Show this build beside it. Default: the board's baseline.")
    ] = "",
    model: ModelIds = None,
    only: Only = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the page as this .html file, and do not open it.")
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the page's address.")] = False,
) -> None:
    loaded = open_config(config, addresses=False)
    page = write_page(loaded, ViewOptions(board, build, baseline, model_ids(loaded, model), selection(only, None)), out)
    if page.simulated:
        say(SIMULATED)
    say(
        f"Wrote {plural(page.answers, 'answer')} "
        f"({page.path.stat().st_size / 2**20:.1f} MB) to {out or page.path.as_uri()}"
    )
    for line in page.notes:
        note(line)
    if page.is_open_to_git:
        warn(f"git does not ignore {page.path}; move it out of the repository, or add it to .gitignore")
    if out:
        warn(_UNSEALED)
    # Over SSH, a browser would open on the other machine, or take over the terminal.
    elif not no_open and ("SSH_CONNECTION" in os.environ or not webbrowser.open(page.path.as_uri())):
        say(f"No browser was opened. The page is one file, so you can copy {page.path} to any computer and open it.")
