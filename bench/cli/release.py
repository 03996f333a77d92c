"""Make a month's release: add new questions, retire old ones, and reveal the retired ones that were encrypted."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bench.authoring.release import HEADS, counts, describe, freeze, plan_release
from bench.cli.options import DEFAULT_CONFIG, ConfigFile, open_config
from bench.cli.output import note, print_table, say
from bench.questions.release_files import release_path
from bench.wording import plural


def command(
    month: Annotated[str | None, typer.Argument(metavar="[YYYY-MM]", help="Default: this month, in UTC.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would change, but make no release.")] = False,
    body: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the text for a pull request here.")] = None,
    revealing: Annotated[
        bool, typer.Option("--reveal/--no-reveal", help="Reveal now, or leave that to `bench questions reveal`.")
    ] = True,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    loaded = open_config(config, addresses=False)
    plan = plan_release(loaded, month or f"{datetime.now(UTC):%Y-%m}")
    if body:
        body.write_text(describe(plan, revealing=revealing), encoding="utf-8")
    if not dry_run:
        freeze(loaded, plan, revealing=revealing)
    print_table(HEADS, counts(plan))
    if plan.too_easy:
        say(f"Every model passed {plan.too_easy} of the retired questions.")
    path = release_path(loaded, plan.release.name)
    if plan.exists:
        say(f"{path} is already frozen; nothing changed.")
    elif dry_run:
        note(f"A dry run: {path} was not written.")
    else:
        say(f"Wrote {path}.")
        if plan.revealing and not revealing:
            say(
                f"{plural(len(plan.revealing), 'question')} will stay encrypted until you run `bench questions reveal`."
            )
