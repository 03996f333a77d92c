"""Where files with unsealed text may be written."""

from pathlib import Path

from bench.config.schema import Config
from bench.errors import InputError, Problem
from bench.tables.saving import save


def refuse_published(config: Config, path: Path) -> None:
    for folder in map(config.resolve, (config.results_dir, config.site_dir)):
        if path.resolve().is_relative_to(folder.resolve()):
            message = f"is inside {folder}, which Tianping writes and publishes; choose another place"
            raise InputError(Problem(message, path))


def keep_out_of_git(folder: Path, path: Path) -> None:
    """If `path` lies in `folder`, git ignores all of the folder, since people rename and copy such files."""
    if path.resolve().is_relative_to(folder.resolve()):
        save(folder / ".gitignore", b"# These files can hold unsealed text.\n*\n")
