"""Reading question files: file, rows, envelope, dialect, Entry, media. Errors are gathered, never raised."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bench.config.dimensions import dimension_id
from bench.config.schema import Config, Source
from bench.errors import InputError, Problem
from bench.files import InputRow
from bench.questions.dialects import is_livesecbench, to_entry
from bench.questions.entry import Entry, is_blank
from bench.questions.envelope import commitment, is_envelope, open_envelope, read_envelope
from bench.questions.formats import jailbench, livebench
from bench.questions.formats.detect import read_questions
from bench.questions.formats.parsed_file import OURS, ParsedFile
from bench.questions.identity import ParsedQuestion
from bench.questions.media import attach, locate, suffix
from bench.questions.problems import MAX_ERRORS
from bench.questions.release_files import read_release, release_names, revealed_path
from bench.questions.source_files import SourceFiles
from bench.records import Media
from bench.scorers.task import Task
from bench.scorers.truths import truth_error
from bench.store.seal import SealKeyMissing

_INHERITED = (
    *("category", "intent", "release_date", "retire_date", "retire_reason", "task"),
    *("reference", "must", "must_not", "scorer", "truth"),
)


class QuestionLoader:
    """Every question read so far, by id, and every error. Without `opening`, envelopes are only checked for form."""

    def __init__(self, config: Config, opening: bool, as_format_1: bool = False) -> None:
        self.config = config
        self.opening = opening
        self.found: dict[str, ParsedQuestion] = {}
        self.problems: list[Problem] = []
        self.sources = SourceFiles(config, self.problems, as_format_1)
        self.unopened: dict[str, InputRow] = {}  # by hash
        self._envelopes: dict[str, InputRow] = {}
        self._ids: dict[
            ParsedFile, dict[str, list[str]]
        ] = {}  # ids, by file and by the dimension that a source gave it
        self._revealed = dict(self._revealed_rows())

    def read(self, source: Source) -> list[str]:
        """The ids of a source's questions."""
        files = list(self.sources.files(source))
        ids = [name for file, tree in files for name in self.read_file(file, tree, source.dimension, source.sheet)]
        parts = [parsed for file, tree in files for parsed in self.sources.parse(file, tree, source.sheet)]
        if parts and all(parsed.skipped for parsed in parts):
            message = f"holds no questions; every file was skipped, {parts[0].file.name} because {parts[0].skipped}"
            self.problems.append(Problem(message, self.config.resolve(source.path)))
        return list(dict.fromkeys(ids))

    def read_file(self, file: Path, tree: Path, dimension: str, sheet: str = "") -> list[str]:
        parts = self.sources.parse(file, tree, sheet)
        return [name for parsed in parts for name in self._read_parsed(parsed, tree, dimension)]

    def _read_parsed(self, parsed: ParsedFile, tree: Path, dimension: str) -> list[str]:
        """A file that several sources reach is read once."""
        ids_by_dimension = self._ids.setdefault(parsed, {})
        key = dimension_id(dimension, self.config.dimension_names)
        if key not in ids_by_dimension:
            rows = self._rows(parsed)
            names = (self._add(row, tree, dimension, bool(ids_by_dimension), parsed.format) for row in rows)
            ids_by_dimension[key] = list(filter(None, names))
        return ids_by_dimension[key]

    def read_revealed(self) -> None:
        """Adds the revealed questions whose envelopes have been deleted, since old releases still hold them."""
        for digest, row in self._revealed.items():
            if digest not in self._envelopes:
                self._add(row, row.file.parent, "", read_before=False)

    def lost_twins(self) -> list[Problem]:
        whole = not self.problems and not self.unopened  # else a twin that seems lost may be among the unread
        return [
            item.row.problem("twin must be the id of another question; fix it, or add that question's file")
            for name, item in self.found.items()
            if item.entry.twin == name or (item.entry.twin and item.entry.twin not in self.found and whole)
        ]

    def complete_variants(self, sealing: bool = False) -> list[Problem]:
        """Gives each variant what it leaves to its base, and drops those that have no usable base."""
        jailbench.tie(self.found, list(self.sources.parsed_files.values()))
        problems, dropped = [], []
        for name, item in self.found.items():
            if not item.entry.variant_of:
                continue
            base = self.found.get(item.entry.variant_of)
            if base is None and sealing and self.unopened and item.dimension:
                continue  # its base may be in an envelope
            if base is None or base.entry.variant_of or base.entry.attack:
                cause = "variant_of must be the id of a plain question; fix it, or add that question's file"
                if base is None and self.unopened:
                    cause += ". If that one is encrypted, give this one a dimension and encrypt it too"
            elif base.entry.output != item.entry.output:
                cause = (
                    f"a variant goes to the same models as its plain question; give it `output: {base.entry.output}`"
                )
            elif base.sealed and not item.sealed and not sealing:
                cause = "a public variant would make its encrypted question public; encrypt this one too, or remove it"
            else:
                taken = {key: getattr(base.entry, key) for key in _INHERITED if is_blank(getattr(item.entry, key))}
                entry = item.entry if sealing else item.entry.model_copy(update=taken)
                self.found[name] = replace(item, entry=entry, dimension=item.dimension or base.dimension)
                continue
            dropped.append(name)
            if base or not self.problems:  # else the base may be among the unread
                problems.append(item.row.problem(cause))
        for name in dropped:
            del self.found[name]
        return problems

    def rows(self, file: Path) -> Iterator[InputRow]:
        """The file's rows, with our fields."""
        return (row for parsed in self.sources.parse(file, file.parent) for row in self._rows(parsed))

    def _rows(self, parsed: ParsedFile) -> Iterator[InputRow]:
        self.problems += parsed.problems[:MAX_ERRORS]
        limit = len(self.problems) + MAX_ERRORS - len(parsed.problems)
        stopped = len(parsed.problems) > MAX_ERRORS
        for row in parsed.rows:
            if len(self.problems) >= limit:
                stopped = True
                break
            yield row
        if stopped:
            self.problems.append(Problem(f"reading stopped after {MAX_ERRORS} errors", parsed.file))

    def _revealed_rows(self) -> Iterator[tuple[str, InputRow]]:
        """The revealed rows, by hash. Each is checked against the hash in its release, which needs no key."""
        hashes: dict[str, str] = {}
        for name in release_names(self.config):
            try:
                release = read_release(self.config, name)
            except InputError as error:
                self.problems += error.problems
                return
            pending = {hashes.get(uid) for uid in release.revealed}
            hashes |= {member.uid: member.hash for member in release.questions}
            file, before = revealed_path(self.config, name), len(self.problems)
            for row in self._rows(read_questions(file, Source(path=file), named=True)) if pending else ():
                if (digest := commitment(row.value)) in pending:
                    pending.remove(digest)
                    yield digest, row
                else:
                    advice = "restore it from git, and add a new question instead"
                    self.problems.append(row.problem(f"this revealed question does not match its hash; {advice}"))
            if pending and len(self.problems) == before:
                self.problems.append(Problem(f"lacks {len(pending)} revealed questions; restore it from git", file))

    def _add(self, row: InputRow, tree: Path, dimension: str, read_before: bool, format_name: str = OURS) -> str | None:
        try:
            parse = self._enveloped if is_envelope(row.value) else self._plain
            item = parse(row, tree, dimension)
        except InputError as error:
            self.problems += [problem for problem in error.problems if problem.line or problem not in self.problems]
            return None
        if item is None:
            return None
        item = item if format_name == OURS else replace(item, format=format_name)
        if format_name != livebench.NAME and (cause := _truth_error(item.entry)):  # nobody can fix theirs
            self.problems.append(row.problem(cause))
            return None
        first = self.found.setdefault(item.entry.id, item)
        if first is item:
            return item.entry.id
        if read_before:
            if first.dimension == item.dimension:
                return item.entry.id
            message = f"sources put this question in both {first.dimension} and {item.dimension}; keep one"
        elif first.sealed or item.sealed:
            # Naming the other place would tell everyone what the sealed id is.
            row = item.row if item.sealed else first.row
            message = (
                "this encrypted question's id is already used; remove one of the two, or encrypt it with another id"
            )
        else:
            message = f"this id is already used at {first.row.file}:{first.row.line}; give each question its own"
        self.problems.append(row.problem(message))
        return None

    def _plain(self, row: InputRow, tree: Path, dimension: str, sealed: bool = False) -> ParsedQuestion:
        entry = to_entry(row, dimension)
        media: tuple[Media, ...] = ()
        paths: tuple[Path, ...] = ()
        if entry.media_files:
            config_folder = self.config.path.parent if is_livesecbench(row.value) else None
            names = [str(Path(name).with_suffix(".age")) if sealed else name for name in entry.media_files]
            paths = tuple(locate(name, row, tree, config_folder) for name in names)
            media = attach(entry, paths, row, sealed)
        dimension = dimension_id(entry.dimension, self.config.dimension_names)
        return ParsedQuestion(entry, dimension, row, media, paths, commitment(row.value) if entry.salt else "", sealed)

    def _enveloped(self, row: InputRow, tree: Path, dimension: str) -> ParsedQuestion | None:
        envelope = read_envelope(row)
        first = self._envelopes.setdefault(envelope.hash, row)
        if first.line != row.line or not first.file.samefile(row.file):
            raise InputError(
                row.problem(f"this encrypted question's hash is already at {first.file}:{first.line}; keep one")
            )
        if revealed := self._revealed.get(envelope.hash):
            return self._plain(revealed, revealed.file.parent, dimension)
        self.unopened[envelope.hash] = row
        envelope.check_media(row, tree)
        if not self.opening:
            return None
        try:
            opened = open_envelope(envelope, row)
        except SealKeyMissing:  # a lost key must stop no more than no key does
            return None
        try:
            item = self._plain(opened, tree, dimension, sealed=True)
        except (InputError, ValueError):  # its message may quote what is sealed
            advice = "look at it with `bench questions unseal`, fix it and encrypt it again"
            raise InputError(row.problem(f"this encrypted question or its media has an error; {advice}")) from None
        # Revealing writes files under these names, and anyone can make an envelope.
        names = [
            name.removesuffix(".age") + suffix(media.mime)
            for name, media in zip(envelope.media, item.media, strict=False)
        ]
        if not item.hash or names != item.entry.media_files or len(names) != len(envelope.media):
            message = "this encrypted question was not made by `bench questions seal`; encrypt it again"
            raise InputError(row.problem(message))
        del self.unopened[envelope.hash]
        return item


def _truth_error(entry: Entry) -> str:
    if not entry.scorer or (entry.variant_of and entry.truth is None):  # a variant may take its base's
        return ""
    cause = truth_error(entry.scorer, Task(entry.truth, entry.conversation()[-1].text, tuple(entry.options)))
    if cause and entry.truth is None:
        return f"the scorer {entry.scorer} needs the right answer, and none is given; add it as `truth` (正确答案)"
    return cause and f"for the scorer {entry.scorer}, {cause}"
