"""Reveal the retired questions that `bench release --no-reveal` left encrypted. Needs BENCH_SEAL_KEY."""

from bench.authoring.release import reveal
from bench.cli.options import DEFAULT_CONFIG, ConfigFile, open_config
from bench.cli.output import say
from bench.wording import plural


def command(config: ConfigFile = DEFAULT_CONFIG) -> None:
    count = reveal(open_config(config, addresses=False))
    say(f"Revealed {plural(count, 'question')}." if count else "No question is waiting to be revealed.")
