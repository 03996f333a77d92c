"""Moves the text of past epochs out of the results folder. The facts stay, so every board can still be recomputed."""

from pathlib import Path

from bench.config.schema import Config
from bench.errors import InputError, Problem
from bench.questions.release_files import release_names
from bench.questions.releases import UNRELEASED
from bench.store.archives import archived, is_text, note_archived
from bench.store.epochs import Epochs
from bench.store.lines import sha256, write_whole
from bench.store.results import CALIBRATION, CORRECTIONS, Results


def archive(config: Config, destination: Path, keep: int) -> tuple[int, int]:
    """Returns the files and bytes moved. Nothing is removed before its copy is on disk and on the list."""
    results = Results.of(config)
    if destination.resolve().is_relative_to(results.root.resolve()):
        raise InputError(Problem("is inside the results folder; name a place outside the repository", destination))
    with results.writing():
        releases = [UNRELEASED, *release_names(config)][-keep:]
        releases += map(results.boards.release_of, results.boards.without_trials[-1:])
        in_use = {CALIBRATION, CORRECTIONS, *(folder for name in releases for folder in Epochs(results, name).folders)}
        past = {path.name for path in results.root.glob("records/*")} - in_use
        files = {file: sha256(results.root / file) for file in results.files(past) if is_text(file)}
        size = sum((results.root / file).stat().st_size for file in files)
        for file in files:
            write_whole(destination / file, (results.root / file).read_bytes())
        if unlisted := files.keys() - archived(results.root).keys():
            note_archived(results.root, {file: files[file] for file in sorted(unlisted)})
        for file in files:
            (results.root / file).unlink()
    return len(files), size
