"""Check every manifest's hashes and recompute the published board, and with --site check the site. Needs no keys."""

from typing import Annotated

import typer

from bench.cli.options import DEFAULT_CONFIG, ConfigFile, open_config
from bench.cli.output import say
from bench.errors import CheckFailed
from bench.publish.reports.stored import report_errors
from bench.stages.verify import verify
from bench.store.results import Results
from bench.wording import plural


def command(
    config: ConfigFile = DEFAULT_CONFIG,
    every_board: Annotated[bool, typer.Option("--all", help="Recompute every board, not only the latest.")] = False,
    base: Annotated[str, typer.Option(metavar="REF", help="Also check that no result was touched since REF.")] = "",
    site: Annotated[
        str | None, typer.Option(metavar="DIR_OR_URL", help="Also check that this site is what the records give.")
    ] = None,
) -> None:
    loaded = open_config(config, addresses=False)
    results = Results.of(loaded)
    done = verify(results, every_board=every_board, base=base)
    if errors := done.errors or report_errors(results.boards):
        raise CheckFailed("\n".join(errors))
    say(f"{plural(done.boards, 'board')} and {plural(done.files, 'record file')} match their hashes.")
    for name in done.recomputed:
        say(f"Board {name} matches its records: recomputing it gave the same numbers.")
    if site is None:
        say("The site was not checked. To check its pages and data files too, add --site with its address or folder.")
        return
    from bench.publish.verifying import verify_site

    say(f"All {verify_site(loaded, site.strip())} files of the site match these boards.")
