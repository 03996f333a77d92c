"""Checks, with no keys, that stored boards are what their records give."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice
from typing import Any

import msgspec

from bench.board import StoredBoard
from bench.engine.ranking_input import RankingInput
from bench.errors import BenchError
from bench.metrics import METHOD_VERSION
from bench.stages.compute import compute_board, track_results
from bench.stages.corrected import corrections_in, forbidden_changes
from bench.store.altered import altered_since
from bench.store.archives import archived
from bench.store.lines import sha256, was_edited
from bench.store.results import Results

# Two machines may round the last of four decimals differently.
_TOLERANCE = 1.5e-4


@dataclass
class Verification:
    boards: int = 0
    files: int = 0
    recomputed: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def verify(results: Results, *, every_board: bool = False, base: str = "") -> Verification:
    """Every manifest's hashes; the numbers of the latest board, the site's and each corrected release's."""
    boards = results.boards
    done = Verification(boards=len(boards.names))
    moved = archived(results.root)
    digest = cache(lambda file: sha256(results.root / file) if (results.root / file).is_file() else moved.get(file))
    errors = altered_since(results.root, base, added_too=True) if base else []
    runs = sorted(results.root.glob("runs/[!.]*.json"))
    errors += [f"{path}: was changed after it was written; restore it" for path in runs if was_edited(path)]
    wanted: list[str] = []
    broken: list[str] = []
    corrections: dict[str, list[str]] = {}  # by the board that they correct, newest first
    fit_seen, newest_method = False, METHOD_VERSION
    for name in reversed(boards.in_order):
        if found := boards.errors(name):
            errors += found
            broken.append(name)
            continue
        manifest = boards.manifest(name)
        # Methods only go up, so a new board cannot choose the older method that suits it.
        if not 1 <= manifest.method <= newest_method:
            errors.append(f"{boards.root / name / 'manifest.json'}: names an impossible method; restore it, or upgrade")
        newest_method = min(newest_method, max(manifest.method, 1))
        for file, expected in manifest.inputs.items():
            if digest(file) != expected:
                broken.append(name)
                errors.append(
                    f"{results.root / file}: was {'changed' if digest(file) else 'removed'} after it was ranked"
                )
        if manifest.corrects:
            corrections.setdefault(manifest.corrects, []).append(name)
        if every_board or not fit_seen:
            unfit = boards.read(name).board.unfit
            if every_board or not wanted or not unfit:
                wanted.append(name)
            fit_seen |= not unfit
    done.files = digest.cache_info().currsize
    done.errors = list(dict.fromkeys(errors))
    if broken:
        done.errors.append(
            f"restore those from git; or remove board {min(broken)} and every later one, with their folders under "
            "reports/, commit that with git, and run `bench rank`"
        )
    for name in chain.from_iterable(corrections.values()) if not done.errors else ():
        done.errors += [f"{boards.root / name / 'manifest.json'}: {each}" for each in forbidden_changes(results, name)]
    if not done.errors:
        done.recomputed = list(dict.fromkeys([*wanted, *(names[0] for names in corrections.values())]))
        done.errors = [error for name in done.recomputed for error in _wrong_numbers(results, boards.read(name))]
    return done


def _wrong_numbers(results: Results, stored: StoredBoard) -> list[str]:
    try:
        data = RankingInput.stored(results, stored.name)
        board = compute_board(data, track_results(data))
    except BenchError as error:
        return [str(error)]
    folder = results.boards.root / stored.name
    differences = _differences(msgspec.to_builtins(stored.board), msgspec.to_builtins(board), "board")
    errors = [f"{folder / 'board.json'}: {difference}" for difference in islice(differences, 5)]
    if stored.manifest.format > 1 and stored.context.corrections != corrections_in(data):
        errors.append(f"{folder / 'context.json'}: its list of corrected verdicts does not match the records")
    return errors


def _differences(published: Any, computed: Any, place: str) -> Iterator[str]:
    if isinstance(published, dict) and isinstance(computed, dict) and published.keys() == computed.keys():
        place += "".join(f" {published[key]}" for key in ("model", "metric", "slice") if key in published)
        for key, value in published.items():
            yield from _differences(value, computed[key], f"{place} {key}")
    elif isinstance(published, list | tuple) and isinstance(computed, list | tuple) and len(published) == len(computed):
        for one, other in zip(published, computed, strict=True):
            yield from _differences(one, other, place)
    elif isinstance(published, float) and isinstance(computed, float):
        if abs(published - computed) > _TOLERANCE:
            yield f"{place} is {published}, but the records give {computed}"
    elif published != computed:
        yield f"{place} does not match the records"
