"""The worlds that a config names: shipped ones, and the operator's own Python files."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from bench.config.messages import did_you_mean
from bench.config.schema import Config
from bench.errors import BenchError, InputError, Problem
from bench.files import read_text
from bench.records import fingerprint
from bench.tracks.agents.cases import Case, world_cases
from bench.tracks.agents.episode import Episode
from bench.tracks.agents.self_check import errors_of, world_errors
from bench.tracks.agents.world import World
from bench.tracks.agents.worlds import SHIPPED

_HERE = Path(__file__).parent
_SCORING_CODE = (
    *("episode.py", "tools.py", "scoring.py", "worlds/common.py"),
    *("../../scorers/numerals.py", "../../scorers/chinese_numbers.py"),
)
_LARGEST_FILE = 2 * 2**20


@dataclass(frozen=True)
class LoadedWorld:
    world: World[Any]
    version: str  # of the code that scores it. Another version scores the stored steps again, for nothing
    file: Path | None = None  # an operator's own

    def cases(self, seed: str, limit: int | None) -> list[Case]:
        """An operator's cases are held against their solutions first, as the tests do with the shipped ones."""
        if self.file is None:
            return world_cases(self.world, seed, limit)
        with _blaming(self.file):
            cases = world_cases(self.world, seed, limit)
            errors = [f"{case.name}: {message}" for case in cases for message in errors_of(case)]
            for case, again in zip(cases, world_cases(self.world, seed, limit), strict=True) if not errors else ():
                if len({Episode(each).play(each.task.solution).content for each in (case, again)}) > 1:
                    errors.append(
                        f"{case.name}: differs each time, so every run would pay for it; "
                        "take all random values from `draw`"
                    )
        if errors:
            raise InputError(*(Problem(message, self.file) for message in errors))
        return cases


def load_worlds(config: Config) -> list[LoadedWorld]:
    """Sorted by name."""
    names = config.agents.worlds if config.agents else []
    worlds: dict[str, LoadedWorld] = {}
    for name in dict.fromkeys(each for typed in names for each in _meant_by(typed, config)):
        path = config.resolve(Path(name))
        loaded = _shipped(name) if name in SHIPPED else _own(path, read_text(path, _LARGEST_FILE))
        if worlds.setdefault(loaded.world.name, loaded) is not loaded:
            raise InputError(Problem(f"two worlds are named {loaded.world.name}; rename one", config.path))
    return [worlds[name] for name in sorted(worlds)]


def _meant_by(name: str, config: Config) -> tuple[str, ...]:
    word = name.strip().lower()
    if word == "all":
        return SHIPPED
    if word not in SHIPPED and not word.endswith(".py"):
        advice = did_you_mean(word, SHIPPED) or f"; write all, a .py file, or some of {', '.join(SHIPPED)}"
        raise InputError(Problem(f"agents.worlds: there is no world '{name}'{advice}", config.path))
    return (word if word in SHIPPED else name.strip(),)


@lru_cache
def _shipped(name: str) -> LoadedWorld:
    sources = [path.read_text(encoding="utf-8") for path in sorted((_HERE / "worlds" / name).glob("*.py"))]
    return LoadedWorld(import_module(f"bench.tracks.agents.worlds.{name}").world, _version(*sources))


@lru_cache
def _own(path: Path, source: str) -> LoadedWorld:
    module = ModuleType(f"bench_world_{fingerprint(str(path), source)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    with _blaming(path):
        exec(compile(source, path, "exec"), vars(module))
        world = getattr(module, "world", None)
        errors = list(world_errors(world)) if isinstance(world, World) else ["lacks `world = World(...)`; add it"]
    if errors:
        raise InputError(*(Problem(message, path) for message in errors))
    return LoadedWorld(module.world, _version(source), path)


def _version(*sources: str) -> str:
    return fingerprint([(_HERE / name).read_text(encoding="utf-8") for name in _SCORING_CODE], sources)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Whatever the operator's code raises becomes an error that names its line."""
    try:
        yield
    except BenchError:
        raise
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        line = error.lineno if isinstance(error, SyntaxError) else next(reversed(lines), None)
        raise InputError(Problem(f"{type(error).__name__}: {error}", path, line)) from None
