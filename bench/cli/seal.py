"""Prepare uncommitted results for git: encrypt their plain text, and take out what is no longer public."""

from bench.cli.options import DEFAULT_CONFIG, ConfigFile, open_config
from bench.cli.output import say
from bench.repository.seal import SET_ASIDE, seal_uncommitted
from bench.store.results import Results
from bench.wording import plural


def command(config: ConfigFile = DEFAULT_CONFIG) -> None:
    loaded = open_config(config, addresses=False)
    results = Results.of(loaded)
    done = seal_uncommitted(loaded, results)
    say(f"Encrypted {plural(done.files, 'file')}.")
    if done.fact_files:
        say(f"Took the records of questions that are now encrypted out of {plural(done.fact_files, 'file')}.")
        say(f"The whole files are in {results.root / SET_ASIDE}, which git ignores.")
    if done.boards:
        say(
            f"Removed {plural(done.boards, 'uncommitted board')} that must not go into git; "
            "`bench rank` makes a new one."
        )
