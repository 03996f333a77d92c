"""From the config's sources to the benchmark's questions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from bench.config.dimensions import dimension_id
from bench.config.schema import Config, Selection, Source
from bench.errors import InputError, Problem
from bench.files import InputRow
from bench.questions.attacks import chosen_attacks
from bench.questions.formats.parsed_file import ParsedFile
from bench.questions.identity import ParsedQuestion, identify
from bench.questions.loader import QuestionLoader
from bench.questions.problems import collecting, in_file_order
from bench.questions.select import sample, select, split_attacks, what_exists
from bench.questions.taxonomies import load_taxonomies
from bench.questions.wrapping import wrap
from bench.records import Question
from bench.store.seal import KEY_VARIABLE, SealKeyMissing, has_key

Admits = Callable[[Question], bool]


@dataclass(frozen=True)
class LoadResult:
    questions: list[Question]  # every readable one, before any release or selection
    problems: list[Problem]
    found: dict[str, ParsedQuestion]  # how each was written, by id
    envelopes: dict[str, InputRow]  # those that were not opened, by hash
    by_source: list[list[Question]]
    parsed_files: list[ParsedFile]  # how each question file was parsed
    skipped: dict[Path, str]  # the other files in the sources' folders, and why

    @property
    def unopened(self) -> int:
        return len(self.envelopes)

    def is_faulty(self, question: Question) -> bool:
        """Whether it was retired for a reason, and is kept only so that earlier results load."""
        return bool(self.found[question.id].entry.retire_reason)


def load_sources(config: Config, *, opening: bool = True, as_format_1: bool = False) -> LoadResult:
    """Reads every source. Errors in questions are listed, not raised. See `old_releases.py` for `as_format_1`."""
    loader = QuestionLoader(config, opening and has_key(), as_format_1)
    ids_by_source = [loader.read(source) for source in config.questions]
    loader.read_revealed()
    problems = loader.problems + loader.lost_twins() + loader.complete_variants()
    whole = not problems and not loader.unopened
    with collecting(problems):
        chosen_attacks(config)
    try:
        questions = identify(loader.found, load_taxonomies(config).category_id)
    except InputError as error:
        problems += error.problems
        questions = identify(loader.found)
    by_source = [[questions[name] for name in ids if name in questions] for ids in ids_by_source]
    opened = loader.sources.parsed_files.values()
    parsed_files = [parsed for parsed in opened if not parsed.skipped]
    skipped = loader.sources.other_files | {each.file: each.skipped for each in opened if each.skipped}
    ordered = in_order(questions.values())
    loaded = LoadResult(ordered, problems, loader.found, loader.unopened, by_source, parsed_files, skipped)
    if whole:  # else what a source misses may be among the unread
        with collecting(problems):
            source_selection(config, loaded)
        if config.questions and not questions:
            problems.append(Problem("the files under `questions` hold no questions; add some", config.path))
    problems[:] = in_file_order(problems)
    return loaded


def load_complete(config: Config) -> LoadResult:
    """Reads every source, and raises unless every question could be read."""
    loaded = load_sources(config)
    if loaded.problems:
        raise InputError(*loaded.problems)
    need_key(loaded.envelopes.values())
    return loaded


def need_key(unopened: Iterable[InputRow]) -> None:
    if files := sorted({row.file for row in unopened}):
        message = f"holds encrypted questions; set {KEY_VARIABLE} to the secret key"
        if has_key():
            message = f"is encrypted with another key; add that key to {KEY_VARIABLE}, which may hold several"
        raise SealKeyMissing(*(Problem(message, file) for file in files))


def in_order(questions: Iterable[Question]) -> list[Question]:
    return sorted(questions, key=lambda question: (question.facts.dimension, question.facts.uid))


def source_selection(config: Config, loaded: LoadResult, admits: Admits = lambda _: True) -> list[Question]:
    """What each source's own selection keeps. Samples are drawn from the admitted questions only."""
    kept: dict[str, Question] = {}
    problems = []

    def is_wanted(question: Question) -> bool:
        return admits(question) and not loaded.is_faulty(question)

    for source, questions in zip(config.questions, loaded.by_source, strict=True):
        try:
            kept |= {question.id: question for question in _narrow(questions, source, config, is_wanted)}
        except InputError as error:
            problems += [Problem(f"in {source.path}, {problem.message}", config.path) for problem in error.problems]
    if problems:
        raise InputError(*problems)
    return in_order(kept.values())


def with_attack_variants(config: Config, loaded: LoadResult, questions: list[Question]) -> list[Question]:
    """What `config.select` keeps of these, with the variants that `config.attacks` makes of it."""
    kept = config_selection(config, questions)
    if config.attacks:
        bases = [q for q in kept if q.facts.intent and is_plain_text(q)]
        if config.attacks.sample:
            bases = sample(bases, config.attacks.sample, config.seed)
        # A variant that is written in a file takes the place of the one that a template of that name would make.
        written = {(q.facts.base_uid, q.facts.attack) for q in kept}
        variants = (
            wrap(base, attack, loaded.found[base.id].entry.salt)
            for attack in chosen_attacks(config)
            for base in bases
            if (base.facts.uid, attack.id) not in written
        )
        kept = in_order([*kept, *filter(None, variants)])
    return _select(config, kept, split_attacks(config.select)[1])


def is_plain_text(question: Question) -> bool:
    facts = question.facts
    return facts.modality == facts.output == "text" and not facts.base_uid and not facts.attack


def config_selection(config: Config, questions: list[Question]) -> list[Question]:
    """What `config.select` keeps before any template, so without the `attack:` slices."""
    return _select(config, questions, split_attacks(config.select)[0])


def _select(config: Config, questions: list[Question], selection: Selection) -> list[Question]:
    try:
        kept = select(questions, selection, config.seed, config.dimension_names)
    except InputError as error:
        errors = (Problem(f"under `select`, {problem.message}", config.path) for problem in error.problems)
        raise InputError(*errors) from None
    if config.questions and not kept:
        raise InputError(Problem("no questions are left by the sources' own selections; widen one", config.path))
    return kept


def _narrow(questions: list[Question], source: Source, config: Config, admits: Admits) -> list[Question]:
    seed = config.seed if source.seed is None else source.seed
    if source.adversarial_levels:
        everything = questions
        questions = [q for q in questions if _label(q, "adversarial_level") in source.adversarial_levels]
        if not questions:
            levels = _public_labels(everything, "adversarial_level")
            raise InputError(f"no question has one of the listed adversarial levels; {levels}")
    wanted = {q.id for q in select(questions, Selection(only=source.only), seed, config.dimension_names)}
    if source.sub_dimension_limits:
        limits = {dimension_id(name, config.dimension_names): n for name, n in source.sub_dimension_limits.items()}
        parts: dict[str, list[Question]] = {}
        for question in questions:
            part = parts.setdefault(dimension_id(_label(question, "sub_dimension"), config.dimension_names), [])
            part += [question] if admits(question) else []
        if not parts.keys() & limits.keys():
            labels = _public_labels(questions, "sub_dimension")
            raise InputError(f"no question has one of the listed sub-dimensions; {labels}")
        questions = [q for name, n in limits.items() for q in sample(parts.get(name, []), n or len(questions), seed)]
    questions = [question for question in questions if question.id in wanted and admits(question)]
    return questions if source.sample is None else sample(questions, source.sample, seed)


def _label(question: Question, name: str) -> str:
    value = question.metadata.get(name)
    return "" if value is None else str(value)


def _public_labels(questions: list[Question], name: str) -> str:
    return what_exists(_label(question, name) for question in questions if not question.facts.sealed)
