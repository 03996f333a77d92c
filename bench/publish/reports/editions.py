"""What a reader calls a board: its release, which edition of that it is, and its build."""

from collections import Counter
from dataclasses import dataclass

import msgspec

from bench.board import Manifest
from bench.publish.reports.wording import site_strings
from bench.records import Language
from bench.store.boards import Boards
from bench.store.lines import read_document


class _Time(msgspec.Struct):
    time: str


@dataclass(frozen=True)
class Edition:
    release: str
    number: int  # among the fit boards of its release, from 1; 0 for a board that is not fit
    builds: tuple[str, ...]
    simulated: bool
    ranked: str  # when, in ISO 8601

    @classmethod
    def of(cls, manifest: Manifest, number: int, ranked: str) -> "Edition":
        builds = tuple(dict.fromkeys(model.build for model in manifest.models if model.build))
        return cls(manifest.release, number, builds, manifest.simulated, ranked)

    def name(self, language: Language) -> str:
        """Plain text, such as "2026-02, second edition, build 41"."""
        t = site_strings(language)
        said = t["reporting"]
        name: str = t["release_names"].get(self.release, self.release)
        if self.number > len(said["ordinals"]):
            name += said["late_edition"].format(number=self.number)
        elif self.number > 1:
            name += said["edition"].format(ordinal=said["ordinals"][self.number - 1])
        if self.builds:
            name += said["build"].format(builds=t["separator"].join(self.builds))
        if self.simulated:
            name += t["aside"].format(t["simulated_short"])
        if not self.number:
            name += t["aside"].format(t["not_published"])
        return name

    def report_title(self, language: Language) -> str:
        return str(site_strings(language)["reporting"]["title"].format(edition=self.name(language)))


def editions(boards: Boards) -> dict[str, Edition]:
    """By the board's name. Only earlier boards count, so an edition never changes."""
    found: dict[str, Edition] = {}
    fit_so_far: Counter[str] = Counter()
    for name in boards.names:
        manifest, folder = boards.manifest(name), boards.root / name
        is_fit = boards.is_fit(name)
        fit_so_far[manifest.release] += is_fit
        number = fit_so_far[manifest.release] if is_fit else 0
        found[name] = Edition.of(manifest, number, read_document(folder / "context.json", _Time).time)
    return found
