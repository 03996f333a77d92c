"""Releases of format 1. They hold questions as that version read them, and today some files are read differently."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta

from msgspec.structs import replace

from bench.config.messages import first_few
from bench.config.schema import Config
from bench.questions.load import LoadResult, load_sources
from bench.questions.release_files import Member, ReleaseFile, release_names
from bench.records import Question

READ_AS_FORMAT_1 = "read_as_format_1"  # in metadata: what today's reading would change, as a key of _CHANGES

_CHANGES = {
    "text": "models would be shown other text in",
    "grading": "answers would be judged differently in",
    "errors": "there are errors in",
}
_SENT = ("system", "image", "audio", "options")
_MOST_LISTED = 10


def format_1_readings(config: Config, *, opening: bool = True) -> Iterator[LoadResult]:
    """The sources by the old rules; then without `columns` that may have been added since, to send what those lost."""
    yield load_sources(config, opening=opening, as_format_1=True)
    sources = []
    for source in config.questions:
        columns = {name: head for name, head in source.columns.items() if not (head and name in _SENT)}
        sources.append(source.model_copy(update={"columns": columns}))
    if sources != config.questions:
        yield load_sources(config.model_copy(update={"questions": sources}), opening=opening, as_format_1=True)


def as_released(config: Config, loaded: LoadResult, release: ReleaseFile) -> LoadResult:
    """`loaded`, but by the old rules wherever only they give the release's questions, or read a file without error."""
    if release.format > 1:
        return loaded
    members = [member for member in release.questions if member.hash not in loaded.envelopes]
    readings = format_1_readings(config)
    while (loaded.problems or len(_held(loaded, members)) < len(members)) and (then := next(readings, None)):
        loaded = _corrected(loaded, then, members)
    return loaded


def old_reading_warnings(config: Config, release: str, questions: Iterable[Question]) -> list[str]:
    """For the latest release only, since the next one is the way to go on."""
    files: dict[str, set[str]] = defaultdict(set)
    for question in questions:
        if (change := question.metadata.get(READ_AS_FORMAT_1)) in _CHANGES:
            files[change].add(question.file)
    if not files or [release] != release_names(config)[-1:]:
        return []
    listed = {name: first_few(sorted(own), _MOST_LISTED, rest="more files") for name, own in files.items()}
    changes = "; ".join(f"{words} {listed[name]}" for name, words in _CHANGES.items() if name in listed)
    month = max(date.fromisoformat(f"{release}-01") + timedelta(days=31), datetime.now(UTC).date())
    return [
        f"release {release} was made by an earlier version, so its files are still read by that version's rules. "
        f"By today's rules, {changes}. "
        f"To switch to today's rules, fix any errors that `bench check` gives, then run `bench release {month:%Y-%m}`."
    ]


def _held(loaded: LoadResult, members: Sequence[Member]) -> dict[Member, Question]:
    """The members that it has, unchanged."""
    by_uid = {question.facts.uid: question for question in loaded.questions}
    held = {}
    for member in members:
        if (question := by_uid.get(member.uid)) and member.is_same_as(question) and member.id in ("", question.id):
            held[member] = question
    return held


def _corrected(loaded: LoadResult, then: LoadResult, members: Sequence[Member]) -> LoadResult:
    sound = {parsed.file for parsed in then.parsed_files} | then.skipped.keys()
    sound -= {problem.file for problem in then.problems}
    stopped = {str(problem.file) for problem in loaded.problems if problem.file in sound}
    held, uids = _held(loaded, members), {question.facts.uid for question in loaded.questions}
    old: dict[str, Question] = {}
    for member, question in _held(then, members).items():
        if question.file in stopped or member not in held:
            change = "errors" if question.file in stopped else "grading" if member.uid in uids else "text"
            old[question.id] = replace(question, metadata=question.metadata | {READ_AS_FORMAT_1: change})
    replaced = {question.facts.uid for question in old.values()}
    kept = [each for each in loaded.questions if each.id not in old and each.facts.uid not in replaced]
    return dataclasses.replace(
        loaded,
        questions=[*kept, *old.values()],
        found=loaded.found | {name: then.found[name] for name in old},
        problems=[problem for problem in loaded.problems if problem.file not in sound],
    )
