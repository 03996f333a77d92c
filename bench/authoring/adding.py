"""Adding questions to their dimensions' files, once they pass the checks."""

import json
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bench.authoring.coverage import load_valid
from bench.config.dimensions import CHINESE_LABELS, dimension_id
from bench.config.messages import did_you_mean
from bench.config.schema import Config, Source
from bench.errors import CheckFailed, InputError, Problem
from bench.files import InputRow, read_text
from bench.questions.contributions import QuestionChanges, review
from bench.questions.dialects import to_entry
from bench.questions.formats.parsed_file import SHEET
from bench.questions.identity import ParsedQuestion, identify
from bench.questions.load import LoadResult
from bench.questions.loader import QuestionLoader
from bench.questions.problems import collecting
from bench.questions.source_files import OWN_FOLDER, is_among_sources, question_folder, source_paths
from bench.questions.taxonomies import load_taxonomies
from bench.questions.writing import write_together

_FIRST_FIELDS = ("id", "dimension", "category", "intent", "twin")
_NUMBERED = re.compile(r"(.+)-([0-9]{1,9})")


@dataclass(frozen=True)
class Added:
    id: str
    file: Path
    criteria: int


def json_lines(questions: Iterable[dict[str, Any]]) -> str:
    ordered = ({name: fields[name] for name in _FIRST_FIELDS if name in fields} | fields for fields in questions)
    return "".join(json.dumps(fields, ensure_ascii=False) + "\n" for fields in ordered)


def read_sheet(config: Config, sheet: Path) -> list[InputRow]:
    """Any file that the loader reads, as rows in our own format."""
    if not sheet.is_file():
        raise InputError(Problem("there is no such file; check the path", sheet))
    if is_among_sources(config, sheet):
        raise InputError(
            Problem(
                "is in a question folder, so it is loaded already; to add it instead, move it out of that folder first",
                sheet,
            )
        )
    loader = QuestionLoader(config, opening=False)
    loader.read(Source(path=sheet.absolute()))
    if loader.problems:
        raise InputError(*loader.problems)
    if loader.unopened:
        raise InputError(Problem("holds encrypted questions; put it in the question folder as it is", sheet))
    if not loader.found:
        raise InputError(Problem("holds no questions; fill in a row for each, and save it", sheet))
    return [
        replace(item.row, value=item.entry.model_dump(mode="json", exclude_defaults=True, exclude={SHEET}))
        for item in loader.found.values()
    ]


class Additions:
    def __init__(self, config: Config, out: Path | None = None) -> None:
        """Questions go to `out`, if it is given, and may then start a new dimension."""
        if out and out.suffix.lower() != ".jsonl":
            raise InputError(Problem("questions are added to JSON Lines; end the name in .jsonl", out))
        self._config = config
        self._out = out
        self._loaded = load_valid(config)
        self.taxonomies = load_taxonomies(config)
        self.categories = self.taxonomies.our_categories()
        known = [each.dimension for each in self.categories] + [each.dimension for each in self._loaded.found.values()]
        self.dimensions = list(dict.fromkeys(known))

    def add(self, rows: Sequence[InputRow]) -> list[Added]:
        """Adds all rows or none. A row's own id only ties it to its twin: each gets the next id of its dimension."""
        found, files = self.checked(rows)
        texts = {file: [_text_so_far(file)] for file in dict.fromkeys(files.values())}
        for item in found.values():
            fields = item.entry.model_dump(mode="json", exclude_defaults=True)
            texts[files[item.dimension]].append(json_lines([fields]))
        write_together({file: "".join(parts).encode() for file, parts in texts.items()})
        counts = {name: len(item.entry.must + item.entry.must_not) for name, item in found.items()}
        return [Added(name, files[item.dimension], counts[name]) for name, item in found.items()]

    def checked(self, rows: Sequence[InputRow]) -> tuple[dict[str, ParsedQuestion], dict[str, Path]]:
        """The questions under their new ids, and each dimension's file. It writes nothing."""
        names = {row.value["id"] for row in rows} | self._loaded.found.keys()
        items = []
        problems: list[Problem] = []
        for row in rows:
            with collecting(problems):
                items.append(self._parse(row, names))
        if problems:
            raise InputError(*problems)
        files = {name: self._file(name) for name in dict.fromkeys(item.dimension for item in items)}
        found = self._numbered(items, files)
        self._check(found)
        return found, files

    def _parse(self, row: InputRow, names: set[str]) -> ParsedQuestion:
        label = row.value.get("category") or ""
        category = self.taxonomies.category(label)
        dimension = dimension_id(row.value.get("dimension") or "", self._config.dimension_names)
        if category and dimension in ("", row.file.stem):  # the loader names a missing dimension after the file
            dimension = category.dimension
        if not dimension or (dimension not in (*self.dimensions, *CHINESE_LABELS.values()) and not self._out):
            if label and dimension in ("", row.file.stem) and not self.taxonomies.category_id(label):
                advice = self.taxonomies.suggestion(label) or "; choose one from `bench questions stats`"
                raise InputError(row.problem(f"category is in no taxonomy{advice}"))
            advice = did_you_mean(dimension, self.dimensions) or "; start a new one with --out FILE"
            raise InputError(row.problem(f"dimension must be one of {', '.join(self.dimensions)}{advice}"))
        entry = to_entry(replace(row, value=row.value | {"dimension": dimension}))
        if entry.media_files or entry.variant_of or entry.salt:
            advice = "put its file in the question folder as it is"
            raise InputError(row.problem(f"a variant, or a question with media or a salt, cannot be moved; {advice}"))
        if entry.twin and (entry.twin not in names or entry.twin == entry.id):
            raise InputError(row.problem("twin must be the id of another row, or of a question in the benchmark"))
        if entry.category:
            entry.category = self.taxonomies.category_id(entry.category) or entry.category
        return ParsedQuestion(entry, dimension, row)

    def _numbered(self, items: list[ParsedQuestion], files: dict[str, Path]) -> dict[str, ParsedQuestion]:
        """The questions under their new ids. `files` is by dimension."""
        last, ids = _last_numbers(self._loaded.found), {}
        with_envelopes = {file.resolve() for file in {row.file for row in self._loaded.envelopes.values()}}
        # Ids inside envelopes cannot be seen, so a question that is or may be among them does not count on.
        uncounted = {name for name, file in files.items() if self._out or file.resolve() in with_envelopes}
        # Of two questions with one text, the id that sorts first has the uid, and stored results need the old one to.
        public = {name: item for name, item in sorted(self._loaded.found.items()) if not item.sealed}
        same_text = {item.entry.conversation(item.media): name for name, item in public.items()}
        for item in items:
            prefix = _stem(item.dimension)
            if corrected := same_text.pop(item.entry.conversation(), None):
                name = f"{corrected}b"
                while name in self._loaded.found:
                    name += "b"
            elif item.dimension in uncounted:
                name = f"{prefix}-x{secrets.token_hex(4)}"
            else:
                last[prefix] += 1
                name = f"{prefix}-{last[prefix]:03}"
            ids[item.entry.id] = name
        for item in items:
            item.entry.id = ids[item.entry.id]
            item.entry.twin = item.entry.twin and ids.get(item.entry.twin, item.entry.twin)
        return {item.entry.id: item for item in items}

    def _check(self, new: dict[str, ParsedQuestion]) -> None:
        """As `bench check --base` would, were they in a file of question_set/."""
        stand_in = self._config.resolve(OWN_FOLDER) / "(new)"
        lines = {name: item.row.line for name, item in new.items()}
        if len(set(lines.values())) < len(new):  # they come from several sheets, or from none
            lines = {name: place for place, name in enumerate(new, start=1)}
        rows = {lines[name]: item.row for name, item in new.items()}
        moved = {name: replace(item, row=InputRow({}, stand_in, lines[name])) for name, item in new.items()}
        loaded = joined(self._loaded, moved)
        change = QuestionChanges([each for each in loaded.questions if each.id in new], [], [], [], [], [], frozenset())
        failures = review(self._config, loaded, self.taxonomies, change).failures
        if ours := [rows[each.line or 0].problem(each.message) for each in failures if each.file == stand_in]:
            raise CheckFailed("\n".join([*map(str, ours), "nothing was added"]))

    def _file(self, dimension: str) -> Path:
        if self._out:
            return self._out
        name = f"{_stem(dimension)}.jsonl"
        lists = [path for path in source_paths(self._config) if path.suffix.lower() == ".jsonl"]
        choices = [*(path for path in lists if path.name == name), question_folder(self._config) / name, *lists]
        if file := next((path for path in choices if is_among_sources(self._config, path)), None):
            return file
        raise InputError(Problem("no source is a folder or a .jsonl file; name a file with --out", self._config.path))


def joined(loaded: LoadResult, new: dict[str, ParsedQuestion]) -> LoadResult:
    """The loaded questions, followed by the new ones."""
    found = loaded.found | new
    questions = identify(found)
    return replace(loaded, questions=[questions[name] for name in found], found=found)


def _last_numbers(ids: Iterable[str]) -> Counter[str]:
    """The highest number after each prefix."""
    last: Counter[str] = Counter()
    for name in ids:
        if match := _NUMBERED.fullmatch(name):
            last[match[1]] = max(last[match[1]], int(match[2]))
    return last


def _stem(dimension: str) -> str:
    return re.sub(r"[^\w-]+", "-", dimension)[:60]


def _text_so_far(file: Path) -> str:
    text = read_text(file).rstrip() if file.exists() and file.stat().st_size else ""
    if text.lstrip().startswith("["):
        raise InputError(Problem("is one JSON list, so no line can be added; name another file with --out", file))
    return text and f"{text}\n"
