"""Take wrong questions out of a release and all later ones. The public errata give the reason."""

from typing import Annotated

import typer

from bench.authoring.withdrawing import withdraw
from bench.cli.options import DEFAULT_CONFIG, ConfigFile, open_config, public_reason
from bench.cli.output import say
from bench.errors import InputError
from bench.wording import plural


def command(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="The questions' ids, or their uids.")],
    reason: Annotated[
        str, typer.Option(metavar="TEXT", help="What is wrong. It is public, so quote no encrypted question.")
    ] = "",
    release: Annotated[
        str, typer.Option(metavar="NAME", help="The first release to take them out of. Default: the current one.")
    ] = "",
    undo: Annotated[bool, typer.Option("--undo", help="Bring withdrawn questions back.")] = False,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    reason = public_reason(reason)
    if not reason and not undo:
        raise InputError("say what is wrong with --reason; readers see it in the errata")
    done = withdraw(open_config(config, addresses=False), ids, release, reason, undo=undo)
    counted = f"{plural(done.questions, 'question')} and {plural(done.variants, 'variant')}"
    say(f"Brought back {counted}." if undo else f"Withdrew {counted} from {done.release} and all later releases.")
    if done.twins:
        say(f"{done.twins} more in the same groups, such as twins, still count.")
    if done.commands:
        say("No number has changed yet. To correct the boards, with no call to any model:")
        for line in (*done.commands, "bench site"):
            say(f"  {line}")
