"""Turn plain single-turn text questions into images and speech. Files that exist are kept."""

from pathlib import Path
from typing import Annotated

import typer

from bench.cli.options import DEFAULT_CONFIG, ConfigFile, Only, SampleSize, open_config, selection
from bench.cli.output import note, say
from bench.errors import InputError
from bench.questions.release_files import release_names
from bench.questions.render import render
from bench.wording import plural


def command(
    image: Annotated[bool, typer.Option("--image", help="Make an image of each question's text.")] = False,
    audio: Annotated[bool, typer.Option("--audio", help="Make a recording of it.")] = False,
    only: Only = None,
    sample: SampleSize = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: rendered.jsonl in the first source folder.")
    ] = None,
    font: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: a CJK system font.")] = None,
    speech: Annotated[
        str, typer.Option(metavar="ID", help="A speech endpoint under `judges`, instead of espeak-ng.")
    ] = "",
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    loaded, chosen = open_config(config), selection(only, sample)
    done = render(loaded, image=image, audio=audio, selection=chosen, out=out, font=font, speech=speech)
    say(f"Made {plural(done.made, 'variant')} in {done.out}, and kept {done.kept}.")
    if done.sealed:
        note(f"Left out {plural(done.sealed, 'encrypted question')}, which the files would make public.")
    if not done.loaded:
        note(f"The benchmark does not load {done.out} yet; add it to `questions` in the config.")
    if done.made and release_names(loaded):
        note("They are asked from the next release on.")
    if done.errors:
        raise InputError(*done.errors)
