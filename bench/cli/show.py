"""Print the latest board, or the evidence for one verdict."""

from typing import Annotated

import typer

from bench.cli.builds import BuildComparison
from bench.cli.options import DEFAULT_CONFIG, AsJson, ConfigFile, open_config
from bench.cli.output import note, print_json
from bench.cli.tables import SIMULATED, print_board
from bench.store.results import Results


def command(
    config: ConfigFile = DEFAULT_CONFIG,
    as_json: AsJson = False,
    card: Annotated[bool, typer.Option("--card", help="Print every measure of how reliable the judges are.")] = False,
    verdict: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Print the evidence for this verdict. The start of the id is enough."),
    ] = None,
) -> None:
    loaded = open_config(config, addresses=False)
    if verdict is not None:
        # Imported here, since they load numpy and printing a board does not need it.
        from bench.audit.verdict_detail import verdict_detail
        from bench.cli.verdict_detail import print_verdict_detail

        print_detail = print_json if as_json else print_verdict_detail
        print_detail(verdict_detail(loaded, verdict))
        return
    stored = Results.of(loaded).boards.latest()
    if stored is None:
        note("There is no board yet; `bench run` makes one.")
    if as_json:
        if stored and stored.manifest.simulated:
            note(SIMULATED)
        print_json((stored.board.card if card else stored.board.rows) if stored else [])
    elif stored:
        print_board(stored, full_card=card)
        if comparison := BuildComparison.of(loaded, stored):
            comparison.print()
