"""Make puzzles, table conversions and secret-keeping tasks from a seed. Makes no calls."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from bench.cli.output import say
from bench.errors import InputError, Problem
from bench.questions.generators.generate import KINDS, LANGUAGES, generate_set
from bench.store.lines import encode_line
from bench.tables.saving import save
from bench.wording import plural


def command(
    out: Annotated[Path, typer.Option(metavar="FILE", help="A new .jsonl file.")],
    kind: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Such as zebra_puzzle. Repeatable. Default: all.")
    ] = None,
    language: Annotated[list[str] | None, typer.Option(metavar="zh|en", help="Repeatable. Default: both.")] = None,
    count: Annotated[int, typer.Option(metavar="N", help="Questions of each kind in each language.")] = 12,
    seed: Annotated[str | None, typer.Option(metavar="TEXT", help="Default: a random seed, which is printed.")] = None,
) -> None:
    if out.suffix.lower() != ".jsonl":
        raise InputError(Problem("would not be read as JSON Lines; end its name in .jsonl", out))
    seed = secrets.token_hex(16) if seed is None else seed.strip()
    if not seed or not seed.isprintable():
        raise InputError("--seed must be printable text; leave it out for a random one")
    entries = generate_set(kind or KINDS, language or LANGUAGES, count, seed)
    data = b"".join(map(encode_line, entries))
    if out.exists() and out.read_bytes() != data:
        raise InputError(Problem("holds something else already; remove it, or give --out a new file", out))
    save(out, data)
    say(f"Wrote {plural(len(entries), 'question')} to {out}, from the seed {seed}")
