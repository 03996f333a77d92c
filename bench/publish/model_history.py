"""Every model that was ever published: its earlier names and addresses, and the last results of one that has left."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from bench.board import ModelInfo, StoredBoard
from bench.publish.view import BoardView, ModelView, slug


class Appearance(NamedTuple):
    info: ModelInfo
    stored: StoredBoard

    @property
    def recency(self) -> tuple[str, str]:
        """A past release that is ranked again gets a new board, but no newer answers."""
        return self.stored.answered, self.stored.name


class Appearances:
    """The last board on which each model had each of its ids and names."""

    def __init__(self) -> None:
        self._last: dict[tuple[str, ...], Appearance] = {}

    def note(self, stored: StoredBoard) -> None:
        standing = stored.board.standings_by_model
        for info in (info for info in stored.manifest.models if info.id in standing):
            key, seen = (info.id, info.name, *info.identities), Appearance(info, stored)
            self._last[key] = max(self._last.get(key, seen), seen, key=lambda each: each.recency)

    def newest_first(self) -> list[Appearance]:
        return sorted(self._last.values(), key=lambda each: each.recency, reverse=True)


@dataclass
class ModelHistory:
    withdrawn: list[tuple[BoardView, ModelView]] = field(default_factory=list)  # each on its last board
    moved: dict[str, ModelView] = field(default_factory=dict)  # by a slug that leads to its page
    former_names: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by slug, newest first


def model_history(appearances: Appearances, shown: BoardView) -> ModelHistory:
    history, models = ModelHistory(), [model for _, model in shown.pages]
    for info, stored in appearances.newest_first():
        model = next((each for each in models if each.info.is_same_model(info)), None)
        if model is None:
            view, model = next(page for page in BoardView(stored).pages if page[1].info is info)
            history.withdrawn.append((view, model))
            models.append(model)
        for name in (info.id, *info.identities):
            history.moved.setdefault(slug(name), model)
        if info.name not in (model.info.name, *history.former_names[model.slug]):
            history.former_names[model.slug].append(info.name)
    for model in models:  # where ids were swapped or reused, an address stays with the model that had it first
        history.moved.pop(model.slug, None)
    return history
