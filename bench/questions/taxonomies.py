"""Two-level taxonomies of categories, and the roll-ups in which a category counts."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from bench.config.messages import did_you_mean
from bench.config.schema import Config
from bench.errors import InputError, Problem
from bench.files import Document, Place
from bench.questions.data_files import data_files, read_data_file
from bench.questions.entry import ShortText
from bench.questions.problems import collecting
from bench.slices import Slice

OURS = "tianping"

_ID = r"[a-z0-9][a-z0-9_-]{0,63}"
_TAKEN_NAMES = {"all", "attack", "category", "dimension", "intent", "modality", "task"}  # the other kinds of slice


@dataclass(frozen=True)
class Category:
    id: str
    dimension: str
    zh: str
    en: str


class _Named(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: str = Field(pattern=f"^{_ID}$")
    zh: ShortText
    en: ShortText
    aliases: list[ShortText] = []


class _CategoryEntry(_Named):
    nearest: dict[str, str] = {}  # a category's id, by taxonomy


class _GroupEntry(_Named):
    categories: list[_CategoryEntry] = Field(min_length=1)


class _Taxonomy(BaseModel):
    model_config = ConfigDict(extra="forbid")

    groups: list[_GroupEntry] = Field(min_length=1)


@dataclass(frozen=True)
class _Node:
    taxonomy: str
    named: _Named
    group: str  # a group's is its own id
    document: Document
    place: Place
    nearest: dict[str, str]

    @property
    def roll_ups(self) -> list[Slice]:
        ids = [self.group] if self.taxonomy == OURS else [self.group, self.named.id]
        return [Slice.of(self.taxonomy, each) for each in ids]


class Taxonomies:
    """An id belongs to one taxonomy. A name that several share means the one that comes first."""

    def __init__(self, nodes: dict[str, _Node]) -> None:
        self._nodes = nodes
        self._ids = {_plain(node_id): node_id for node_id in nodes}
        for node_id, node in nodes.items():
            for label in (node.named.zh, node.named.en, *node.named.aliases):
                self._ids.setdefault(_plain(label), node_id)

    def category_id(self, label: str) -> str | None:
        """The id for an id, a name or an alias, of either level."""
        return label if label in self._nodes else self._ids.get(_plain(label))

    def suggestion(self, label: str) -> str:
        """A clause that names the nearest id or Chinese name, or nothing."""
        return did_you_mean(label, [name for node in self._nodes.values() for name in (node.named.id, node.named.zh)])

    def slices(self, category: str) -> list[str]:
        """Every roll-up in which a question of this category counts, as the plain text that boards store."""
        return [str(roll_up) for roll_up in self._roll_ups(category)]

    def labels(self) -> dict[str, dict[str, str]]:
        """The Chinese and English names of every slice."""
        return {
            str(name): {"zh": node.named.zh, "en": node.named.en}
            for node_id, node in self._nodes.items()
            for name in (Slice.of("category", node_id), *node.roll_ups)
            if name.name == node_id
        }

    def category(self, label: str) -> Category | None:
        """A category of any taxonomy, provided that it counts in one of our dimensions."""
        name = self.category_id(label) or ""
        dimensions = [roll_up.name for roll_up in self._roll_ups(name) if roll_up.kind == OURS]
        if not dimensions or dimensions[0] == name:
            return None
        named = self._nodes[name].named
        return Category(name, dimensions[0], named.zh, named.en)

    def our_categories(self) -> list[Category]:
        ours = [name for name, node in self._nodes.items() if node.taxonomy == OURS]
        return [category for name in ours if (category := self.category(name))]

    def _roll_ups(self, category: str) -> list[Slice]:
        """Mappings to other taxonomies are followed for one step only."""
        node = self._nodes.get(self.category_id(category) or "")
        if node is None:
            return []
        mapped = [other for name, each in node.nearest.items() if (other := _category(self._nodes, name, each))]
        return list(dict.fromkeys(name for each in (node, *mapped) for name in each.roll_ups))


def load_taxonomies(config: Config | None = None) -> Taxonomies:
    """The shipped taxonomies. A file in a source's `taxonomies/` replaces the one of its name, or adds another."""
    problems: list[Problem] = []
    is_own = data_files(config, "taxonomies", "a taxonomy", problems)
    nodes: dict[str, _Node] = {}
    for file in is_own:
        with collecting(problems):
            for node in _read(file) if is_own[file] else _read_shipped(file):
                if (first := nodes.setdefault(node.named.id, node)) is not node:
                    message = f"the id '{node.named.id}' is already used in {first.document.path.name}; choose another"
                    problems.append(node.document.problem((*node.place, "id"), message))
    if not problems:  # else a category that seems missing may be in an unreadable file
        own_nodes = [node for node in nodes.values() if is_own[node.document.path]]
        problems = [problem for node in own_nodes for problem in _bad_mappings(node, nodes)]
    if problems:
        raise InputError(*problems)
    return Taxonomies(dict(sorted(nodes.items(), key=lambda item: item[1].taxonomy != OURS)))


def _plain(label: str) -> str:
    return re.sub(r"[\s_,、-]", "", unicodedata.normalize("NFKC", label).casefold())


def _read(file: Path) -> Iterator[_Node]:
    if not re.fullmatch(_ID, file.stem) or file.stem in _TAKEN_NAMES:
        rule = f"lower-case letters, digits and hyphens, and none of {', '.join(sorted(_TAKEN_NAMES))}"
        raise InputError(Problem(f"a taxonomy is named by its file; use {rule}", file))
    document, taxonomy = read_data_file(file, _Taxonomy)
    for number, group in enumerate(taxonomy.groups):
        yield _Node(file.stem, group, group.id, document, ("groups", number), {})
        for index, category in enumerate(group.categories):
            place = ("groups", number, "categories", index)
            yield _Node(file.stem, category, group.id, document, place, category.nearest)


@cache
def _read_shipped(file: Path) -> tuple[_Node, ...]:
    """One command loads the taxonomies several times."""
    return tuple(_read(file))


def _category(nodes: dict[str, _Node], taxonomy: str, node_id: str) -> _Node | None:
    node = nodes.get(node_id)
    return node if node and node.taxonomy == taxonomy else None


def _bad_mappings(node: _Node, nodes: dict[str, _Node]) -> Iterator[Problem]:
    for taxonomy, node_id in node.nearest.items():
        if not _category(nodes, taxonomy, node_id):
            ids = [each for each, other in nodes.items() if other.taxonomy == taxonomy]
            names = ", ".join(sorted({other.taxonomy for other in nodes.values()}))
            advice = did_you_mean(node_id, ids) or "; fix or remove it"
            message = f"names no category of {taxonomy}{advice}" if ids else f"must name one of {names}"
            yield node.document.problem((*node.place, "nearest", taxonomy), f"nearest {message}")
