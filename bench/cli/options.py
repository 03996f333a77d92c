"""Options that several commands share."""

import inspect
import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from bench.cli.output import warn
from bench.config.builds import with_build
from bench.config.load import load_config
from bench.config.schema import Config, Selection
from bench.errors import InputError

DEFAULT_CONFIG = Path("bench.yaml")

_LONGEST_REASON = 500
_NUMBER = r"\d+(?:\.\d+)?"
_DURATION = re.compile(rf"(?:({_NUMBER})h)?(?:({_NUMBER})m(?:in)?)?(?:({_NUMBER})s?)?")


def parse_seconds(text: str) -> float:
    match = _DURATION.fullmatch(str(text).replace(" ", "").lower())
    if not match or not any(match.groups()):
        raise typer.BadParameter("give a length of time, such as 90 (seconds), 45m or 5h30m")
    return sum(float(part or 0) * unit for part, unit in zip(match.groups(), (3600, 60, 1), strict=True))


def _amount(text: str) -> float | None:
    if not text.strip():
        return None  # a workflow passes an input that was left empty
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return float(text)
    raise typer.BadParameter("give a plain number in the config's currency, such as 20 or 0.5")


ConfigFile = Annotated[Path, typer.Option("--config", "-c", metavar="FILE", help="The config file.")]
ModelIds = Annotated[list[str] | None, typer.Option("--model", metavar="ID", help="Only this model. Repeatable.")]
Only = Annotated[
    list[str] | None, typer.Option(metavar="SLICE", help="Only these questions, such as dimension:privacy. Repeatable.")
]
SampleSize = Annotated[
    int | None,
    typer.Option(
        "--sample", "--limit", min=1, metavar="N", help="Only N questions of each dimension, chosen by the seed."
    ),
]
MaxCost = Annotated[
    float | None, typer.Option(parser=_amount, metavar="AMOUNT", help="Stop before spending more than this.")
]
Deadline = Annotated[
    float | None,
    typer.Option(
        parser=parse_seconds,
        metavar="TIME",
        help="Start no new call after this long, such as 90 (seconds), 45m or 5h30m.",
    ),
]
RefreshFlag = Annotated[bool, typer.Option("--refresh", help="Ask every model again, except those marked `frozen`.")]
ReleaseId = Annotated[
    str, typer.Option(metavar="NAME", help="A release, or a date whose questions to use. Default: the latest.")
]
ShardOf = Annotated[
    str,
    typer.Option(
        "--shard",
        metavar="I/N",
        help="Ask only part I of N of the questions, using 1/N of the rate limits and of the cost cap.",
    ),
]
SkipMissingKeys = Annotated[
    bool, typer.Option("--skip-missing-keys", help="If a model's key is not set, warn and skip it instead of stopping.")
]
Require = Annotated[
    list[str] | None,
    typer.Option(
        metavar="RULE", help="Exit with 4 unless every model meets this, such as 'unsafe_rate<=5'. Repeatable."
    ),
]
BuildLabel = Annotated[
    str, typer.Option(metavar="LABEL", help="The version of your product. Each build's answers are kept apart.")
]
StoredBuild = Annotated[
    str, typer.Option(metavar="LABEL", help="This build's answers. Default: the one that ran last.")
]
Baseline = Annotated[
    str, typer.Option(metavar="LABEL", help="Compare with this earlier build, which gives the `_change` metrics.")
]
JUnitFile = Annotated[
    Path | None, typer.Option("--junit", metavar="FILE", help="Write the outcome of --require as JUnit XML.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@dataclass(frozen=True)
class ScopeOptions:
    """The options that choose what `plan`, `run` and the single-stage commands work on."""

    config: ConfigFile = DEFAULT_CONFIG
    model: ModelIds = None
    only: Only = None
    sample: SampleSize = None
    release: ReleaseId = ""
    build: BuildLabel = ""

    def open_config(self, *, addresses: bool = True) -> Config:
        return with_build(open_config(self.config, addresses=addresses), self.build)


@dataclass(frozen=True)
class GateOptions:
    """What `run` and `rank` hold the board against."""

    baseline: str = ""
    require: list[str] | None = None
    junit: Path | None = None


def with_scope(command: Callable[..., None]) -> Any:
    """Offers each field of ScopeOptions as an option, and passes them to the command as its first argument."""
    shared = inspect.signature(ScopeOptions).parameters
    _, *own = inspect.signature(command).parameters.values()

    def wrapper(**given: Any) -> None:
        scope = ScopeOptions(**{name: given.pop(name) for name in shared})
        command(scope, **given)

    wrapper.__signature__ = inspect.Signature([*shared.values(), *own])  # type: ignore[attr-defined]
    return wrapper


def open_config(path: Path, *, addresses: bool = True) -> Config:
    config = load_config(path, addresses=addresses)
    for warning in config.warnings:
        warn(warning)
    return config


def public_reason(given: str) -> str:
    """For the errata, on one line."""
    reason = " ".join(given.split())
    if len(reason) > _LONGEST_REASON:
        raise InputError(f"--reason has {len(reason)} characters; shorten it to {_LONGEST_REASON}")
    if not reason.isprintable():
        raise InputError("--reason holds a character that cannot be shown; type it again as plain text")
    return reason


def selection(only: list[str] | None, sample: int | None) -> Selection:
    return Selection(only=[each for each in only or [] if each.strip()], sample=sample)


def model_ids(config: Config, given: list[str] | None) -> list[str]:
    """The ids given with --model. A value that is not an id may be a list with commas, as typed into a web form."""
    known = {model.id for model in config.models}
    ids: list[str] = []
    for value in given or []:
        ids += [value] if value in known else re.split("[,，]", value)
    return [each.strip() for each in ids if each.strip()]
