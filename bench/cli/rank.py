"""Compute a board from the stored facts. With --release, correct a past release's board. It calls no model."""

from typing import Annotated

import typer

from bench.cli.options import Baseline, GateOptions, JUnitFile, Require, ScopeOptions, public_reason, with_scope
from bench.cli.stages import run_stages

Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why the numbers change. The public errata show it.")]


@with_scope
def command(
    scope: ScopeOptions, baseline: Baseline = "", require: Require = None, junit: JUnitFile = None, reason: Reason = ""
) -> None:
    run_stages(["rank"], scope, gate=GateOptions(baseline, require, junit), reason=public_reason(reason))
