"""Add, draft, generate, count, fetch, encrypt (seal), reveal and withdraw questions, and make images and speech."""

from bench.cli.lazy_group import LazyGroup

COMMANDS = ("add", "template", "draft", "generate", "stats", "fetch", "seal", "unseal", "reveal", "withdraw", "render")

command = LazyGroup(__name__, COMMANDS, name="questions", help=__doc__)
