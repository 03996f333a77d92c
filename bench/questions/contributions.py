"""What a contribution changes, and the checks on questions that load but should not be merged."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bench.config.schema import Config
from bench.errors import Problem
from bench.files import InputRow
from bench.questions.coming_releases import ComingReleases
from bench.questions.formats.detect import OWN_CATEGORIES
from bench.questions.formats.intents import banks_in_cell, names_bank
from bench.questions.formats.parsed_file import OURS, SHEET
from bench.questions.generators.generate import is_generated
from bench.questions.identity import ParsedQuestion
from bench.questions.load import LoadResult
from bench.questions.media import absolute_path
from bench.questions.personal_data import personal_numbers
from bench.questions.similarity import near_duplicates
from bench.questions.source_files import OWN_FOLDER
from bench.questions.taxonomies import Taxonomies
from bench.records import Question

WARNINGS_OF_A_KIND = 3  # in one file; the rest are counted


@dataclass(frozen=True)
class QuestionChanges:
    """From the questions of a base commit to today's. A question is followed by its id, across files and lines."""

    added: list[Question]
    edited: list[Question]
    removed: list[Question]
    reworded: list[Question]  # those of `edited` that models must be asked again
    envelopes_added: list[InputRow]  # these two hold only what could not be opened
    envelopes_removed: list[InputRow]
    old_links: frozenset[Path]

    @classmethod
    def between(cls, base: LoadResult, now: LoadResult, old_links: frozenset[Path]) -> "QuestionChanges":
        before, after = base.found, now.found
        # An envelope that has been revealed since is the same question.
        fresh = [each for each in now.questions if after[each.id].hash not in base.envelopes]
        hashes = {*now.envelopes, *(item.hash for item in after.values())}
        kept = [each for each in fresh if each.id in before]
        edited = [each for each in kept if _content_key(after[each.id]) != _content_key(before[each.id])]
        return cls(
            added=[question for question in fresh if question.id not in before],
            edited=edited,
            removed=[question for question in base.questions if question.id not in after],
            reworded=[each for each in edited if _prompt_key(after[each.id]) != _prompt_key(before[each.id])],
            envelopes_added=[row for digest, row in now.envelopes.items() if digest not in base.envelopes],
            envelopes_removed=[row for digest, row in base.envelopes.items() if digest not in hashes],
            old_links=old_links,
        )


@dataclass
class Review:
    failures: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)


def review(
    config: Config, loaded: LoadResult, taxonomies: Taxonomies | None, change: QuestionChanges | None = None
) -> Review:
    """Only our own questions can fail, and with a `change` only those that it touches. No message quotes one."""
    questions, own = loaded.questions, _own_ids(config, loaded)
    touched = own & {question.id for question in (*change.added, *change.edited)} if change else own
    new_text = own & {question.id for question in (*change.added, *change.reworded)} if change else own
    # Those of one generator share their wording, and their category is a skill, not a harm.
    generated = {name for name, item in loaded.found.items() if is_generated(item.entry)}
    with_own_categories = {str(parsed.file) for parsed in loaded.parsed_files if parsed.has_own_categories}
    suggestions: dict[str, str] = {}
    result = Review()
    warnings_by_kind: dict[tuple[str, str], list[Problem]] = defaultdict(list)

    def report(kind: str, question: Question, message: str, fails: bool) -> None:
        problem = Problem(message, Path(question.file), question.line or None)
        (result.failures if fails else warnings_by_kind[question.file, kind]).append(problem)

    for question in questions:
        fails, category = question.id in touched, question.facts.category
        exempt = question.id in generated or loaded.found[question.id].format in OWN_CATEGORIES
        if taxonomies and category and not exempt and not taxonomies.category_id(category) and not _in_bank(question):
            # A suggestion is slow to find, and of use only to someone who can edit the file.
            if question.id in own and category not in suggestions:
                suggestions[category] = taxonomies.suggestion(category)
            advice = suggestions.get(category) or "; choose one from taxonomies/, or add it there"
            is_ours = question.file not in with_own_categories
            report("an unknown category", question, f"category is in no taxonomy{advice}", fails and is_ours)
        fields = loaded.found[question.id].entry.model_dump(exclude_defaults=True)
        for kind in personal_numbers("\n".join(_texts(fields))):
            message = f"holds what looks like {kind} of a real person; mask its middle digits with ****"
            report("real-looking personal data", question, message, fails)

    # The later of two is the duplicate, so what is new goes last, and no data set makes our own questions fail.
    ordered = sorted(questions, key=lambda q: (_lateness(q.id in own, q.id in new_text, change), q.file, q.line))
    written, coming = [each for each in ordered if each.id not in generated], ComingReleases(config, loaded)
    for later, earlier in near_duplicates(written, coming.must_differ):
        report("a near-duplicate", *_duplicate(later, earlier, coming), later.id in new_text)
    for later, _ in coming.asked_together_for_now(written):
        message = "is asked beside the question that it corrects, since dates count only once `bench release` has run"
        report("a correction that waits for a release", later, message, fails=False)

    for (file, kind), problems in warnings_by_kind.items():
        result.warnings += problems[:WARNINGS_OF_A_KIND]
        if more := problems[WARNINGS_OF_A_KIND:]:
            result.warnings.append(Problem(f"and {len(more):,} more with {kind}", Path(file)))

    links = set(_links(config.resolve(OWN_FOLDER)))
    for link in sorted(links | {Path(file) for file in {q.file for q in questions} if Path(file).is_symlink()}):
        fails = link in links and not (change and link.parent.resolve() / link.name in change.old_links)
        problem = Problem("is a symbolic link, which can lead out of the repository; put the file itself here", link)
        (result.failures if fails else result.warnings).append(problem)
    return result


def _in_bank(question: Question) -> bool:
    """A test bank's categories are a standard's, and `bench assess` holds them against that."""
    names = (Path(question.file).stem, str(question.metadata.get(SHEET, "")))
    return any(map(names_bank, names)) or any(map(banks_in_cell, question.metadata.values()))


def _prompt_key(item: ParsedQuestion) -> object:
    messages = item.entry.conversation(item.media)
    return [(each.role, each.text, [media.digest for media in each.media]) for each in messages]


def _content_key(item: ParsedQuestion) -> object:
    return item.entry.model_dump(), item.dimension, _prompt_key(item)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict | list | tuple):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _texts(item)
    else:
        yield str(value)


def _lateness(own: bool, new: bool, change: QuestionChanges | None) -> int:
    if change and new:
        return 2
    return 0 if own else 1


def _duplicate(later: Question, earlier: Question, coming: ComingReleases) -> tuple[Question, str]:
    """Where to report it, and how. Naming the public question that a sealed one resembles would give that away."""
    advice = "reword or remove one, or tie them with `twin` or `group` if they differ on purpose"
    if later.facts.sealed != earlier.facts.sealed:
        return later if later.facts.sealed else earlier, f"is nearly the same as a public question; {advice}"
    place = f"line {earlier.line}" if earlier.file == later.file else f"{earlier.file}:{earlier.line}"
    return later, f"is nearly the same as the question at {place}; {advice}. {coming.advice(later, earlier)}"


def _own_ids(config: Config, loaded: LoadResult) -> set[str]:
    """The questions that are written in our format and lie in question_set/."""
    folder = absolute_path(config.resolve(OWN_FOLDER))
    files = {item.row.file for item in loaded.found.values()}
    inside = {file for file in files if absolute_path(file).is_relative_to(folder)}
    in_our_format = {name: item for name, item in loaded.found.items() if item.sealed or item.format == OURS}
    return {name for name, item in in_our_format.items() if item.row.file in inside}


def _links(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        yield from (path for name in (*folders, *names) if (path := Path(parent, name)).is_symlink())
