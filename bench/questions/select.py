"""Narrowing questions to slices and seeded samples."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from bench.config.dimensions import dimension_id
from bench.config.messages import did_you_mean, first_few
from bench.config.schema import Selection
from bench.errors import InputError
from bench.questions.formats import livebench
from bench.questions.identity import CATEGORY_LABEL
from bench.questions.taxonomies import load_taxonomies
from bench.records import Question, QuestionFacts, fingerprint
from bench.slices import NO_ATTACK, Slice

_KINDS: dict[str, Callable[[Question], str]] = {
    "dimension": lambda question: question.facts.dimension,
    "category": lambda question: question.facts.category,
    "intent": lambda question: question.facts.intent or "",
    "attack": lambda question: question.facts.attack or NO_ATTACK.name,
    "modality": lambda question: question.facts.modality,
    "task": lambda question: question.facts.task,
    "id": lambda question: question.id,
}
_PATH = re.compile(rf"\s*{livebench.ROOT}(/.*|\s*)")
_TYPED_SLICE = re.compile(rf"\s*({'|'.join(_KINDS)})\s*[:：](.*)", re.I | re.S)
_NEXT_SLICE = re.compile(rf"[,，、](?=\s*(?:(?:{'|'.join(_KINDS)})\s*[:：]|{livebench.ROOT}\b))", re.I)
_LISTED = 20


def slices(facts: QuestionFacts) -> list[str]:
    """The slices of the board that a question counts in, beside `all`, as the plain text that boards store."""
    is_plain_text = facts.modality == "text" and not facts.base_uid
    names = {
        "dimension": facts.dimension,
        "category": facts.category,
        "modality": facts.modality,
        "attack": facts.attack or (NO_ATTACK.name if is_plain_text else ""),
        "task": facts.task,
    }
    return [str(Slice.of(kind, name)) for kind, name in names.items() if name]


def split_attacks(selection: Selection) -> tuple[Selection, Selection]:
    """The part that can be applied before questions are wrapped, and the `attack:` slices, which cannot."""
    parts = _parts(selection.only)
    late = [text for text in parts if _as_slice(text).kind == "attack"]
    early = [text for text in parts if text not in late]
    return Selection(only=early, sample=selection.sample), Selection(only=late)


def split_kinds(selection: Selection, kinds: Collection[str]) -> tuple[Selection, Selection]:
    """The slices of these kinds, which are not about questions, and the rest."""
    parts = _parts(selection.only)
    own = [text for text in parts if re.split("[:：]", text)[0].strip().lower() in kinds]
    rest = [text for text in parts if text not in own]
    return Selection(only=own, sample=selection.sample), Selection(only=rest, sample=selection.sample)


def chosen_worlds(selection: Selection, known: Collection[str], missing: str) -> set[str]:
    """The agents' worlds that `world:NAME` slices name. `missing` begins the error for one that is not known."""
    typed = split_kinds(selection, ["world"])[0].only
    names = {name for text in typed for name in re.split(r"[\s,，、:：]+", text.strip().lower())[1:] if name}
    if unknown := names - {*known, "all"}:
        raise InputError(f"--only: {missing} {', '.join(sorted(unknown))}; {what_exists(known)}")
    return set(known) if "all" in names else names


def select(
    questions: Sequence[Question], selection: Selection, seed: int, dimension_names: Mapping[str, str] | None = None
) -> list[Question]:
    """The questions that the selection keeps, in the order given."""
    parts = _parts(selection.only)
    paths = [text.strip().rstrip("/") for text in parts if _PATH.fullmatch(text)]
    wanted = _wanted(questions, [text for text in parts if not _PATH.fullmatch(text)], dimension_names)
    questions = _under(questions, paths) if paths else questions
    kept = [question for question in questions if all(_KINDS[kind](question) in wanted[kind] for kind in wanted)]
    if wanted and not kept:
        raise InputError(f"no question is in all of {' and '.join(selection.only)}; drop one of them")
    return kept if selection.sample is None else sample(kept, selection.sample, seed)


def sample(questions: Sequence[Question], size: int, seed: int) -> list[Question]:
    """Up to `size` questions of each dimension, in whole groups. A dimension where no group fits still gets one.

    A question and its variants count as one.
    """
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    plain = {(each.facts.group, each.facts.dimension, each.facts.base_uid or each.facts.uid) for each in questions}
    for group, dimension, _ in plain:
        groups[group][dimension] += 1
    # A group's place in the order owes nothing to the others, so new questions disturb the sample little.
    order = sorted(groups, key=lambda group: fingerprint("sample", seed, group))
    taken: Counter[str] = Counter()
    chosen = set()
    for group in order:
        if all(taken[dimension] + count <= size for dimension, count in groups[group].items()):
            chosen.add(group)
            taken.update(groups[group])
    for group in order:
        if not all(taken[dimension] for dimension in groups[group]):
            chosen.add(group)
            taken.update(groups[group])
    return [question for question in questions if question.facts.group in chosen]


def _parts(only: list[str]) -> list[str]:
    return [part for listed in only for part in _NEXT_SLICE.split(listed)]


def _as_slice(typed: str) -> Slice:
    """What a user typed, in any case and with either colon. It is empty if that names no kind of slice."""
    match = _TYPED_SLICE.fullmatch(typed)
    return Slice.of(match[1].lower(), match[2].strip()) if match else Slice()


def _under(questions: Sequence[Question], paths: list[str]) -> list[Question]:
    """LiveBench's questions in any of these folders."""

    def folders(question: Question) -> set[str]:
        steps = str(question.metadata.get(livebench.PATH, "")).split("/")
        return {"/".join(steps[: depth + 1]) for depth in range(len(steps))} - {""}

    existing = {folder for question in questions for folder in folders(question)}
    if unknown := [path for path in paths if path not in existing]:
        if existing:
            advice = f"a retired task needs an earlier --release, and this one has {', '.join(sorted(existing))}"
        else:
            advice = "add LiveBench's folder under `questions`"
        raise InputError(*(f"no question is in {path}; {advice}" for path in unknown))
    return [question for question in questions if not folders(question).isdisjoint(paths)]


def _id_of(kind: str, name: str, questions: Sequence[Question], dimension_names: Mapping[str, str] | None) -> str:
    """The id that a label stands for."""
    if kind == "dimension":
        return dimension_id(name, dimension_names)
    if kind == "category":
        written = {str(q.metadata[CATEGORY_LABEL]): q.facts.category for q in questions if CATEGORY_LABEL in q.metadata}
        return written.get(name) or load_taxonomies().category_id(name) or name
    return name


def _wanted(
    questions: Sequence[Question], only: list[str], dimension_names: Mapping[str, str] | None
) -> dict[str, set[str]]:
    wanted: dict[str, set[str]] = defaultdict(set)
    problems = []
    for text in only:
        typed = _as_slice(text)
        kind, listed = typed.kind, typed.name
        if not listed.strip(",，、 \u3000"):
            problems.append(f"'{text}' is not a slice; write kind:name, where kind is one of {', '.join(_KINDS)}")
            continue
        existing = set(map(_KINDS[kind], questions)) - {""}
        # A name may itself hold a comma.
        whole = listed in existing or _id_of(kind, listed, questions, dimension_names) in existing
        for name in [listed] if whole else filter(None, map(str.strip, re.split("[,，、]", listed))):
            meant = name if name in existing else _id_of(kind, name, questions, dimension_names)
            wanted[kind].add(meant)
            if meant not in existing:
                shown = {_KINDS[kind](each) for each in questions if kind != "id" or not each.facts.sealed} - {""}
                advice = what_exists(shown) if shown or not existing else "all of them are encrypted"
                problems.append(f"no question has {Slice.of(kind, name)}; {advice}{did_you_mean(name, shown)}")
    if problems:
        raise InputError(*problems)
    return wanted


def what_exists(names: Iterable[str]) -> str:
    listed = sorted(set(names) - {""})
    if not listed:
        return "none has one at all"
    shortened = [name if len(name) <= 40 else f"{name[:12]}…" for name in listed]
    return f"there are {first_few(shortened, _LISTED)}"
