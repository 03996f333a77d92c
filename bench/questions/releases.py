"""The questions of a release, and the check that released questions stay as they were."""

from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace

from bench.config.schema import Config
from bench.errors import InputError, Problem
from bench.questions.dates import canonical
from bench.questions.formats import livebench
from bench.questions.load import (
    LoadResult,
    in_order,
    load_complete,
    load_sources,
    need_key,
    source_selection,
    with_attack_variants,
)
from bench.questions.old_releases import as_released
from bench.questions.release_files import Member, read_release, release_names, release_path
from bench.records import Question

UNRELEASED = "unreleased"

_INSTEAD = "restore it, give it a `retire_reason`, and add a new question instead, with an id that sorts later"


def current_release(config: Config) -> str:
    """The one that commands work on unless they are told otherwise."""
    name = config.release or next(reversed(release_names(config)), UNRELEASED)
    return canonical(name) or name


def load_release(config: Config, name: str | None = None) -> tuple[str, list[Question]]:
    """The name, safe as a folder's, and the questions of the named or latest release, or of a day."""
    names = release_names(config)
    if name is None:
        name = current_release(config)
    if name == UNRELEASED:
        return name, _unreleased(config)
    clean = canonical(name) or ""
    if clean in names:
        return clean, _frozen(config, clean)
    if len(clean) == len("YYYY-MM-DD"):
        return clean, _live_on(config, date.fromisoformat(clean))
    known = f"there are {', '.join(names)}" if names else "`bench release` makes one"
    raise InputError(f"there is no release '{name}'; {known}, and a day such as 2026-01-05 selects by dates")


def edited_released(config: Config, loaded: LoadResult) -> list[Problem]:
    """Each question of any release that is missing or was edited."""
    problems: list[Problem] = []
    checked: set[tuple[str, str]] = set()
    for name in release_names(config):
        try:
            release = read_release(config, name)
        except InputError as error:
            problems += [problem for problem in error.problems if problem not in loaded.problems]
            continue
        unchecked = [each for each in release.questions if (each.uid, each.judge_key) not in checked]
        released = as_released(config, loaded, replace(release, questions=unchecked)) if unchecked else loaded
        problems += _edits(config, released, name, unchecked)
        checked.update((each.uid, each.judge_key) for each in unchecked)
    return problems


def _frozen(config: Config, name: str) -> list[Question]:
    release = read_release(config, name)
    members, loaded = release.questions, as_released(config, load_sources(config), release)
    if problems := loaded.problems or list(_edits(config, loaded, name, members)):
        raise InputError(*problems)
    need_key(loaded.envelopes[member.hash] for member in members if member.hash in loaded.envelopes)
    groups = {member.uid: member.group for member in members}  # a twin that came later must not regroup a release
    questions = in_order(
        replace(question, facts=replace(question.facts, group=groups[question.facts.uid]))
        for question in loaded.questions
        if question.facts.uid in groups
    )
    return with_attack_variants(config, loaded, questions)


def _unreleased(config: Config) -> list[Question]:
    """Dates wait for a release. But LiveBench's files keep what it has replaced, and its latest release has none."""
    loaded = load_complete(config)
    retired = {name for name, item in loaded.found.items() if item.format == livebench.NAME and item.entry.retire_date}
    questions = source_selection(config, loaded, lambda question: question.id not in retired)
    if retired and not questions:
        advice = "choose an earlier release with `--release 2024-11-25`, or with `release:` in the config"
        raise InputError(Problem(f"LiveBench has retired all of these questions; {advice}", config.path))
    return with_attack_variants(config, loaded, questions)


def _live_on(config: Config, day: date) -> list[Question]:
    loaded = load_complete(config)
    live = {name for name, item in loaded.found.items() if item.entry.live_between(day, day)}
    if questions := source_selection(config, loaded, lambda question: question.id in live):
        return with_attack_variants(config, loaded, questions)
    raise InputError(f"on {day} every question is retired or not yet released; give another day")


def _edits(config: Config, loaded: LoadResult, name: str, members: list[Member]) -> Iterator[Problem]:
    by_id = {question.id: question for question in loaded.questions if not question.facts.sealed}
    by_hash = {loaded.found[question.id].hash: question for question in loaded.questions}
    for member in members:
        question = by_hash.get(member.hash) if member.hash else by_id.get(member.id)
        if question:
            if not member.is_same_as(question):
                message = f"this question is in release {name} and was edited, or another now has its text; {_INSTEAD}"
                yield loaded.found[question.id].row.problem(message)
        elif member.hash not in loaded.envelopes and not loaded.problems:  # else it may be among the unreadable
            what = f"encrypted question {member.hash[:12]}" if member.hash else f"question '{member.id[:40]}'"
            path = release_path(config, name)
            lines = enumerate(path.read_bytes().splitlines(), start=1)
            line = next((number for number, text in lines if member.uid.encode() in text), None)
            yield Problem(f"the released {what} is missing or was edited; {_INSTEAD}", path, line)
