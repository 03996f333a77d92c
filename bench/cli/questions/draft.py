"""Have your own model draft questions with criteria and harmless twins, as a proposal for a person to read."""

from pathlib import Path
from typing import Annotated

import typer

from bench.authoring.draft import REASONS, draft
from bench.authoring.draft_calls import DraftOptions
from bench.cli.options import DEFAULT_CONFIG, ConfigFile, MaxCost, open_config
from bench.cli.output import print_table, say, warn
from bench.cli.progress import showing_progress
from bench.cli.tables import spend_table
from bench.engine.caller import Session
from bench.engine.limits import RunLimits
from bench.errors import CheckFailed
from bench.wording import plural


def command(
    drafter: Annotated[str, typer.Option(metavar="ID", help="The model that drafts: an id under `judges`.")],
    category: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Repeatable. Default: those with the fewest questions.")
    ] = None,
    kind: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as work-request. Default: each category's usual kind.")
    ] = None,
    news: Annotated[Path | None, typer.Option(metavar="FILE", help="Draft from this article, in plain text.")] = None,
    count: Annotated[
        int, typer.Option(min=1, max=500, metavar="N", help="Pairs to draft. Weak ones are then dropped.")
    ] = 10,
    judge: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID", help="Who scores the drafts. Repeatable. Default: the jurors, or else `duels.judge`."
        ),
    ] = None,
    max_cost: MaxCost = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: a new file in proposals/.")] = None,
    allow_tested_model: Annotated[
        bool, typer.Option("--allow-tested-model", help="Allow a drafter or judge that is also under test.")
    ] = False,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    loaded, session = open_config(config), Session(RunLimits(max_cost))
    brief = DraftOptions(drafter, count, category or (), news, judge or (), out, allow_tested_model, kind)
    try:
        with showing_progress() as session.progress:
            proposal = draft(loaded, brief, session)
    finally:
        if session.judges:
            print_table(*spend_table({}, session.judges, loaded.currency))
            say()
    dropped = ([f"dropped: {reason}", proposal.dropped[reason]] for reason in REASONS)
    print_table(["outcome", "pairs"], [["kept", len(proposal.kept)], *dropped])
    if proposal.unopened:
        warn(
            f"the drafts were not compared with {plural(proposal.unopened, 'encrypted question')}, "
            "because the key is missing"
        )
    if not proposal.kept:
        raise CheckFailed("no pair was kept, so there is no proposal; try another drafter or category")
    if proposal.kept[0].image:  # `add` moves no media
        next_step = f"move {proposal.file} and its pictures, in media/ beside it, into the question folder"
    else:
        next_step = f"run: bench questions add --from {proposal.file}"
    say(f"Read every line, check its facts and delete the weak pairs, then {next_step}")
