"""What the stored boards add up to: the one to show, and each release as it ended."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from bench.board import Manifest, StoredBoard
from bench.publish.errata import Erratum
from bench.publish.model_history import Appearances
from bench.publish.view import BoardView, short_slug
from bench.slices import Slice
from bench.store.boards import Boards


class Published(NamedTuple):
    name: str
    release: str
    time: str
    simulated: bool
    ranked: int


@dataclass(frozen=True)
class ReleaseView:
    name: str
    view: BoardView  # of its last fit board
    judge_changed: bool  # since the release before
    questions_changed: bool

    @property
    def slug(self) -> str:
        return short_slug(self.name)


@dataclass(frozen=True)
class History:
    shown: StoredBoard | None  # the last fit board; with none fit, the newest
    newer: StoredBoard | None  # the newest whole run that fell short after it
    releases: list[ReleaseView]  # oldest first
    appearances: Appearances
    published: list[Published]  # every fit board, newest first
    has_trials: bool
    errata: list[Erratum]  # newest first

    def baseline_of(self, view: BoardView) -> BoardView | None:
        """The release that the board's changes are measured from."""
        names = {each.release for each in self.published if each.name == view.stored.manifest.baseline}
        return next((release.view for release in self.releases if release.name in names), None)


def read_history(boards: Boards, on_fit: Callable[[StoredBoard], None], errata: list[Erratum]) -> History:
    """Reads each board once and keeps little of it, so that a long history fits in memory."""
    newest = shown = newer = None
    appearances = Appearances()
    published = []
    last_of_release: dict[str, StoredBoard] = {}
    for name in reversed(boards.without_trials):
        stored = boards.read(name)
        newest, manifest, board = newest or stored, stored.manifest, stored.board
        if not board.unfit:
            on_fit(stored)
            headlines = _headlines(stored)
            appearances.note(headlines)
            shown = shown or stored
            ranked = sum(bool(standing.rank) for standing in board.standings)
            published.append(Published(name, manifest.release, stored.answered, manifest.simulated, ranked))
            last_of_release.setdefault(manifest.release, headlines)
        elif shown is None:
            newer = newer or stored

    releases: list[ReleaseView] = []
    for stored in reversed(last_of_release.values()):
        now = stored.manifest
        before = releases[-1].view.stored.manifest if releases else now
        changes = _judge_changed(before, now), before.questions != now.questions
        releases.append(ReleaseView(now.release, BoardView(stored), *changes))
    has_trials = len(boards.names) > len(boards.without_trials)
    return History(shown or newest, newer if shown else None, releases, appearances, published, has_trials, errata)


def _headlines(stored: StoredBoard) -> StoredBoard:
    rows = [row for row in stored.board.rows if Slice(row.slice).kind in ("all", "dimension", "track")]
    return replace(stored, board=replace(stored.board, rows=rows, head_to_head=[], elo_history={}))


def _judge_changed(before: Manifest, now: Manifest) -> bool:
    shared = before.duel_specs.keys() & now.duel_specs.keys()
    return before.jury != now.jury or any(before.duel_specs[name] != now.duel_specs[name] for name in shared)
