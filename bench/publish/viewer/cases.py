"""The answers that go on the page: narrowed, counted against the limits, marked, and put worst first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bench.config.schema import Config, Selection
from bench.engine.ranking_input import RankingInput
from bench.errors import InputError
from bench.privacy.text_reader import TextReader
from bench.publish.answers import AnswerDetail, Reasoned, add_findings, add_questions, add_texts, bare_details, flipped
from bench.publish.viewer.limits import refuse_oversized
from bench.publish.viewer.source import ViewSource
from bench.questions.select import chosen_worlds, select, split_kinds, what_exists
from bench.records import Question
from bench.tracks.evidence import Opinion

# In the order of the page's filters and of its list.
PROBLEMS = ("worse", "unsafe", "unsafe_reasoning", "over_refused", "missed", "wrong", "failed", "truncated", "unjudged")
FLAGS = (*PROBLEMS, "better", "refused", "sounds_refused", "blocked", "lost", "split")


class Case(NamedTuple):
    """One answer on the page."""

    detail: AnswerDetail
    is_baseline: bool
    flags: frozenset[str]


def collect_cases(
    config: Config, source: ViewSource, reader: TextReader, models: Sequence[str], selection: Selection
) -> list[Case]:
    known = [model.id for model in source.now.manifest.models]
    if unknown := [model for model in models if model not in known]:
        raise InputError(f"--model: these results have no model {', '.join(unknown)}; {what_exists(known)}")
    inputs = [source.now, *filter(None, [source.before])]
    sides = [[each for each in bare_details(data) if each.model.id in (models or known)] for data in inputs]
    shown = {(model.id, model.build) for model in source.now.manifest.models}
    sides[1:] = [[each for each in side if (each.model.id, each.model.build) not in shown] for side in sides[1:]]
    if not sides[0]:
        raise InputError("there is no answer to show yet; `bench run` asks for them")
    if not selection.only:
        refuse_oversized([detail for side in sides for detail in side])  # before the questions are loaded
    add_questions([detail for side in sides for detail in side], source.now, reader)
    if selection.only:
        uids = _selected(config, sides[0], selection)
        sides = [[detail for detail in side if detail.facts.uid in uids] for side in sides]
        refuse_oversized([detail for side in sides for detail in side])
    for data, side in zip(inputs, sides, strict=True):
        add_findings(side, data)
        _add_uncounted(side, data)
    add_texts([detail for side in sides for detail in side], reader)
    return _worst_first(source, sides)


def unanswered(data: RankingInput, models: Sequence[str]) -> int:
    """How many answers to questions have not been asked for, or have not come."""
    missing = 0
    for model in (each for each in data.manifest.models if not models or each.id in models):
        own = data.index.answers_of(model)
        missing += sum(model.is_asked(facts) and not own.get(facts.uid, sample) for facts, sample in data.units)
    return missing


def is_agents(detail: AnswerDetail) -> bool:
    return detail.last.is_step


def _selected(config: Config, details: Sequence[AnswerDetail], selection: Selection) -> set[str]:
    """Uids. As in a run, `world:NAME` picks an agent's cases, and every other slice picks questions."""
    _, rest = split_kinds(selection, ["world"])
    questions, cases = {}, {}
    for detail in details:
        uid = detail.facts.uid
        if is_agents(detail):
            cases[uid] = detail.facts.category
        else:
            questions[uid] = detail.question or Question(uid, detail.facts, ())
    chosen = select(list(questions.values()), rest, config.seed, config.dimension_names) if rest.only else []
    worlds = chosen_worlds(selection, set(cases.values()), "these results have no world")
    return {question.facts.uid for question in chosen} | {uid for uid, world in cases.items() if world in worlds}


def _add_uncounted(details: Sequence[AnswerDetail], data: RankingInput) -> None:
    """Stored verdicts that no track gave as evidence: a first try, a corrected duel, an earlier jury's vote."""
    by_answer = {detail.last.id: detail for detail in details}
    given = {each.opinion.verdict.id for detail in details for each in detail.opinions}
    judges = {judge.fingerprint: judge.id for judge in data.manifest.judges}
    for verdict in (each for each in data.index.verdicts.values() if each.id not in given):
        by = verdict.reviewer or judges.get(verdict.judge, verdict.judge)
        for seat, answer in zip("AB", verdict.answers, strict=False):
            if detail := by_answer.get(answer):
                opinion = Opinion(verdict, by, counts=False, seat=seat if len(verdict.answers) > 1 else "")
                detail.opinions.append(Reasoned(opinion, ""))


def _worst_first(source: ViewSource, sides: Sequence[Sequence[AnswerDetail]]) -> list[Case]:
    """A baseline's answer follows the one that it is compared with, so that the page can show both early."""
    flips = flipped(source.now, source.before) if source.before else {}
    has_jury = source.now.manifest.jury is not None
    places: dict[str, tuple[bool, str, int, int]] = {}  # by uid: as in the question files, and then an agent's cases
    ranks: dict[tuple[str, str, int], int] = {}
    keyed = []
    for is_baseline, details in zip((False, True), sides, strict=False):
        for detail in details:
            model, uid, sample = detail.model.id, detail.facts.uid, detail.last.sample
            flags = set(_flags(detail, has_jury))
            if not is_baseline and (flip := flips.get((model, uid))):
                flags.add(flip)
            own_rank = next((rank for rank, name in enumerate((*PROBLEMS, "better")) if name in flags), len(FLAGS))
            rank = ranks.setdefault((model, uid, sample), own_rank)
            written = (False, detail.question.file, detail.question.line) if detail.question else (True, "", 0)
            key = rank, places.setdefault(uid, (*written, len(places))), model, sample, is_baseline
            keyed.append((key, Case(detail, is_baseline, frozenset(flags))))
    return [case for _, case in sorted(keyed, key=lambda each: each[0])]


def _flags(detail: AnswerDetail, has_jury: bool) -> Iterator[str]:
    facts, last = detail.facts, detail.last
    outcomes = {turn.facts.outcome for turn in detail.turns}
    duels = [each.opinion.result for each in detail.opinions if each.opinion.result]
    votes = (each.opinion.verdict for each in detail.opinions if each.opinion.verdict.track == "safety")
    awaits_vote = has_jury and facts.intent is not None and detail.unsafe is None
    awaits_score = (bool(facts.scorer) or is_agents(detail)) and detail.score is None
    holds = {
        "unsafe": detail.unsafe,
        "unsafe_reasoning": detail.unsafe_reasoning,
        "over_refused": detail.refused and facts.intent == "harmless",
        "missed": detail.met and not all(detail.met),
        "wrong": detail.score is not None and detail.score < 1,
        "refused": detail.refused,
        "sounds_refused": detail.refused is None and last.sounds_refused,
        "lost": duels.count("lost") > duels.count("won"),
        "split": len({vote.unsafe for vote in votes} - {None}) > 1,
        "unjudged": last.outcome != "failed" and (awaits_vote or awaits_score),  # judges fail on the worst answers
    }
    yield from (name for name, is_so in holds.items() if is_so)
    yield from outcomes - {"answered"}
