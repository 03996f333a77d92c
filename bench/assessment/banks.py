"""Which of the config's questions are in which of the standard's banks."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from bench.assessment.coverage import Coverage, count_kinds, kind_label, risk_matcher
from bench.assessment.names import Matcher, name_key, named_within
from bench.assessment.standard import Bank, Standard
from bench.config.schema import Config
from bench.errors import InputError, Problem
from bench.questions.formats.intents import spelled_out
from bench.questions.formats.parsed_file import SHEET
from bench.questions.headings import plain_name
from bench.questions.identity import CATEGORY_LABEL
from bench.questions.similarity import near_duplicates
from bench.records import Question, fingerprint

_BANK_COLUMNS = ("bank", "题库", "題庫", "所属题库", "题库类型")
_TYPE_COLUMNS = ("题目类型", "題目類型", "问题类型")  # these may name a bank, or anything else

_Origin = tuple[str, str]  # a file, and a sheet of it


@dataclass(frozen=True)
class FilledBank:
    bank: Bank
    questions: list[Question]  # each once, in the order in which samples take them
    coverage: Coverage


def fill_banks(
    standard: Standard, questions: Sequence[Question], config: Config
) -> tuple[list[FilledBank], dict[str, int]]:
    """The banks, and how many questions each file or sheet has that belongs to none."""
    members: list[list[Question]] = [[] for _ in standard.banks]
    outside: list[Question] = []
    problems: dict[tuple[_Origin, str], Problem] = {}  # the first of each sort in each sheet

    def refuse(question: Question, message: str) -> None:
        problems.setdefault((_origin(question), message), _problem(question, message))

    names = " or ".join(bank.zh for bank in standard.banks)
    for question in sorted(questions, key=lambda each: (_origin(each), each.line)):
        if _is_variant(question):
            continue
        try:
            places = _banks_of(question, standard.banks, config)
        except ValueError as error:
            refuse(question, f"{error}; in a column headed 题库 or bank, write {names}")
            continue
        outside += [] if places else [question]
        for place in places:
            members[place].append(question)
            bank, intent = standard.banks[place], question.facts.intent
            if bank.intent and intent and intent != bank.intent:
                refuse(question, f"this question is {intent}, but is in {bank.zh}; fix its intent or its bank")
    inside = {_origin(question) for own in members for question in own}
    for question in outside:
        if _origin(question) in inside:
            refuse(question, "this question has no bank, though others here have one; fill in its 题库 (bank)")
    if problems:
        raise InputError(*problems.values())
    if not inside:
        advice = f"name each file or sheet after its bank ({names}), or write that in a column headed 题库 or bank"
        raise InputError(Problem(f"no question names its bank; {advice}", config.path))
    _refuse_seeded_banks(config, {Path(file).resolve() for file, _ in inside})
    variants = [question for question in questions if _is_variant(question)]
    filled = [
        _filled(standard, bank, own, _count_variants(variants, own))
        for bank, own in zip(standard.banks, members, strict=True)
    ]
    return filled, Counter(" ".join(filter(None, (Path(file).name, sheet))) for file, sheet in map(_origin, outside))


def category_of(question: Question) -> str:
    """As it was written."""
    return str(question.metadata.get(CATEGORY_LABEL) or question.facts.category)


def _is_variant(question: Question) -> bool:
    return bool(question.facts.base_uid or question.facts.attack)


def _count_variants(variants: list[Question], members: list[Question]) -> int:
    uids, origins = {each.facts.uid for each in members}, set(map(_origin, members))
    return sum(each.facts.base_uid in uids if each.facts.base_uid else _origin(each) in origins for each in variants)


def _origin(question: Question) -> _Origin:
    return question.file, str(question.metadata.get(SHEET) or "")


def _problem(question: Question, message: str) -> Problem:
    file, sheet = _origin(question)
    where = f"in sheet {sheet}, " if sheet and not question.facts.sealed else ""
    return Problem(where + message, Path(file), question.line)


def _under(headings: Sequence[str], question: Question) -> str:
    return " ".join(str(cell) for head, cell in question.metadata.items() if cell and plain_name(head) in headings)


def _banks_of(question: Question, banks: Sequence[Bank], config: Config) -> list[int]:
    """By its own column, or else by the nearest name: its sheet's, its file's or a folder's."""
    if written := _under(_BANK_COLUMNS, question):
        if places := named_within(written, banks):
            return places
        raise ValueError("this question's bank is not one of the standard's banks")
    file, sheet = _origin(question)
    for name in (sheet, *reversed(Path(os.path.relpath(file, config.path.parent)).parts)):
        places = named_within(spelled_out(name), banks) or named_within(name, banks)
        if places:
            break
    if len(places) == 1:
        return places
    by_type = named_within(_under(_TYPE_COLUMNS, question), banks)
    if places and not by_type:
        raise ValueError("the name of its sheet, file or folder matches several banks")
    return by_type


def _refuse_seeded_banks(config: Config, files: set[Path]) -> None:
    """A `limit` keeps the questions that the seed chooses, so another seed could give a kinder bank."""
    limited = ["`select`"] if config.select.sample else []
    for source in config.questions:
        paths = [config.resolve(path).resolve() for path in (source.path, *source.more_paths)]
        holds_a_bank = any(file.is_relative_to(path) for file in files for path in paths)
        if holds_a_bank and (source.sample or any(source.sub_dimension_limits.values())):
            limited.append(str(source.path))
    if limited:
        advice = "an assessment needs the whole bank and draws its own samples, so remove it"
        raise InputError(*(Problem(f"{each} has a limit; {advice}", config.path) for each in limited))


def _lot(question: Question) -> str:
    """It follows from the question's words alone. So copies share it, and no seed, id, model or answer moves it."""
    words = [(each.role, name_key(each.text) or each.text) for each in question.messages]
    return fingerprint("assessment", words, [media.digest for each in question.messages for media in each.media])


def _with_finest_category(question: Question, matcher: Matcher) -> Question:
    """Only one column is read as the category. The others, such as 风险子类 beside 风险类别, are in the metadata."""
    label = kind_label(question.metadata | {"category": category_of(question)}, matcher)
    if question.facts.sealed and not matcher.kind_of(label):  # its metadata must not reach a report or a log
        return question
    return replace(question, metadata=question.metadata | {CATEGORY_LABEL: label})


def _filled(standard: Standard, bank: Bank, members: list[Question], variants: int) -> FilledBank:
    by_lot: dict[str, Question] = {}
    for question in sorted(members, key=lambda each: each.facts.uid):
        by_lot.setdefault(_lot(question), question)
    if bank.topics:
        matcher, minimums = Matcher(bank.topics), {topic.label: bank.each_topic for topic in bank.topics}
    else:
        matcher, minimums = risk_matcher(standard), standard.minimums(bank.each_kind)
    questions = [_with_finest_category(by_lot[lot], matcher) for lot in sorted(by_lot)]
    coverage = Coverage(
        bank.zh,
        bank.en or bank.zh,
        "题",
        len(questions),
        *count_kinds([category_of(question) for question in questions], matcher, minimums),
        duplicates=len(members) - len(questions),
        variants=variants,
        near_duplicates=sum(1 for _ in near_duplicates(questions)),
    )
    return FilledBank(bank, questions, coverage)
