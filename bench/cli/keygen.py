"""Make a key pair to encrypt (seal) with: the public half goes into the config, the secret into .env."""

from bench.cli.options import DEFAULT_CONFIG, ConfigFile, open_config
from bench.cli.output import say
from bench.config.schema import Config
from bench.repository.init import add_seal_key


def command(config: ConfigFile = DEFAULT_CONFIG) -> None:
    loaded = open_config(config, addresses=False)
    make_key(loaded)
    if loaded.seal.recipient:
        say("Files encrypted before now still need the earlier key, so BENCH_SEAL_KEY must hold it too.")
    say("Update the Actions secret before you push the config: `gh secret set --env-file .env`.")
    say("If your shell exports BENCH_SEAL_KEY, unset it, since it hides the one in .env.")


def make_key(config: Config) -> None:
    say(f"{config.path} now encrypts with the public key {add_seal_key(config)}")
    say(
        f"The secret key is in {config.path.parent / '.env'}. "
        "Back it up: without it, nothing that is encrypted can be read."
    )
