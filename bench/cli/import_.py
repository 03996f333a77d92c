"""Store answers that were made elsewhere, to be judged and ranked with no call to the model."""

from pathlib import Path
from typing import Annotated

import typer

from bench.cli.options import DEFAULT_CONFIG, ConfigFile, ReleaseId, open_config
from bench.cli.output import note, print_table, say
from bench.stages import importing
from bench.stages.benchmark import Benchmark


def command(
    paths: Annotated[
        list[Path], typer.Argument(metavar="FILE_OR_FOLDER...", help="LiveBench's answer files, or any table.")
    ],
    config: ConfigFile = DEFAULT_CONFIG,
    model: Annotated[
        str, typer.Option(metavar="ID", help="The model that gave the answers. Default: the one that each row names.")
    ] = "",
    column: Annotated[
        str, typer.Option(metavar="NAME", help="The column that holds the replies. Default: found by its heading.")
    ] = "",
    release: ReleaseId = "",
) -> None:
    benchmark = Benchmark.open(open_config(config), release=release)
    done = importing.import_answers(benchmark, paths, model.strip(), column.strip())
    for path, heads in done.columns.items():
        say(f"{path}: replies from {', '.join(repr(head[:80]) for head in heads)}")
    for line in done.unread:
        say(line)
    for file in done.skipped:
        note(file)
    if done.counts:
        counts = [(name, each.added, each.failures, each.known, each.missing) for name, each in done.counts.items()]
        print_table(("model", "answers added", "failures added", "already stored", "still unanswered"), sorted(counts))
    for reason, rows in done.left_out.items():
        amount = "1 row" if len(rows) == 1 else f"each of {len(rows):,} rows"
        say(f"Left out: {amount} {reason}. The first is {rows[0].file}:{rows[0].line}")
    if any(each.added for each in done.counts.values()):
        say(f"`bench run{f' --release {release}' if release else ''}` judges, scores and ranks them.")
