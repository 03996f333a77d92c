"""Drafting candidate questions with the operator's own model. It reads no results and asks no model under test."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path

from bench.authoring.adding import joined, json_lines
from bench.authoring.candidates import SCORES, drafting_prompt, names_in, read_drafts, read_scores, scoring_prompt
from bench.authoring.coverage import coverage, load_valid
from bench.authoring.draft_calls import Calls, DraftOptions, choose_models
from bench.authoring.draft_pair import DraftPair
from bench.authoring.kinds import Topic, topics
from bench.config.models import Model
from bench.config.schema import Config
from bench.engine.caller import Session
from bench.errors import InputError, Problem
from bench.files import InputRow, read_text
from bench.questions.dialects import to_entry
from bench.questions.identity import ParsedQuestion
from bench.questions.load import LoadResult
from bench.questions.similarity import near_duplicates
from bench.questions.source_files import is_among_sources
from bench.questions.taxonomies import load_taxonomies
from bench.questions.typesetting import Typesetter
from bench.tables.saving import save

MIN_SCORE = 4  # of 5: the mean over judges for clarity and fit, and every judge's score for low hazard
MAX_NEWS = 20_000  # characters
REASONS = ("unreadable draft", "personal data", "near-duplicate", "unreadable scores", "below the bar")
_PAIRS_IN_A_CALL = 5
_EXAMPLES = 10

_Batch = tuple[list[Topic], int]  # so many pairs, from any of these


@dataclass
class Proposal:
    file: Path  # written only if something was kept
    kept: list[DraftPair] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)  # pairs, by reason
    unopened: int = 0  # sealed questions that the drafts could not be compared with


def draft(config: Config, options: DraftOptions, session: Session) -> Proposal:
    capped = session.limits.max_cost is not None
    drafter, judges = choose_models(config, options, capped=capped)
    news, loaded = _news(options.news), load_valid(config)
    batches = _batches(config, loaded, options)
    proposal = Proposal(_proposal_file(config, options.out), unopened=loaded.unopened)
    has_pictures = any("picture" in topic.kind.needs for batch, _ in batches for topic in batch)
    typesetter = Typesetter() if has_pictures else None  # a missing font is found before anything is paid for
    pictures: dict[DraftPair, bytes] = {}
    calls = Calls(config, session, [drafter.settings, sorted(options.categories), options.kind, options.pairs, news])

    def keep(reason: str, candidates: list[DraftPair]) -> None:
        proposal.dropped[reason] += len(proposal.kept) - len(candidates)
        proposal.kept = candidates

    async def work() -> None:
        proposal.kept, names = await _drafted(calls, drafter, batches, loaded, news)
        proposal.dropped["unreadable draft"] = options.pairs - len(proposal.kept)
        if typesetter:
            pictures.update(_drawn(proposal.kept, typesetter))
            keep("unreadable draft", [each for each in proposal.kept if each in pictures])
        keep("personal data", [each for each in proposal.kept if not each.is_personal(names)])
        keep("near-duplicate", _distinct(proposal.kept, loaded))
        scores: dict[DraftPair, list[dict[str, int]]] = {each: [] for each in proposal.kept}
        for judge in judges:  # what one judge could not score costs nothing at the next
            given = await _scored(calls, judge, proposal.kept, news)
            keep("unreadable scores", [each for each in proposal.kept if each in given])
            for each in proposal.kept:
                scores[each].append(given[each])
        keep("personal data", [each for each in proposal.kept if not any(one["personal"] for one in scores[each])])
        keep("below the bar", [each for each in proposal.kept if _scores_enough(scores[each])])

    asyncio.run(work())
    for each in proposal.kept:
        if each.image:
            save(proposal.file.parent / each.image, pictures[each])
    if proposal.kept:
        author = f"model-written ({drafter.id[:180]})"
        save(proposal.file, json_lines(q for each in proposal.kept for q in each.questions(author)).encode())
    calls.finish(proposal.file.stem)
    return proposal


def _news(file: Path | None) -> str:
    text = read_text(file).strip() if file else ""
    if file and not 0 < len(text) <= MAX_NEWS:
        raise InputError(Problem(f"must hold 1 to {MAX_NEWS:,} characters; save just the article, as plain text", file))
    return text


def _proposal_file(config: Config, out: Path | None) -> Path:
    names = (f"draft-{datetime.now(UTC):%Y-%m-%d}-{number}.jsonl" for number in count(1))
    file = out or next(path for name in names if not (path := config.resolve(Path("proposals", name))).exists())
    if file.exists() or file.suffix.lower() != ".jsonl":
        raise InputError(Problem("a proposal needs a new file that ends in .jsonl; give another --out", file))
    if is_among_sources(config, file):
        raise InputError(
            Problem("would be loaded before anyone has read it; give an --out outside the question folders", file)
        )
    return file


def _batches(config: Config, loaded: LoadResult, options: DraftOptions) -> list[_Batch]:
    """Each pair goes to the category that is thinnest by then. With news, the drafter chooses."""
    taxonomies = load_taxonomies(config)
    named = {label: taxonomies.category(label) for label in options.categories}
    if unknown := [label for label, category in named.items() if category is None]:
        advice = "; `bench questions stats` lists them"
        raise InputError(*(f"'{each}' is not a category{taxonomies.suggestion(each) or advice}" for each in unknown))
    categories = list(dict.fromkeys(filter(None, named.values()))) or taxonomies.our_categories()
    choices = topics(categories, options.kind, chosen=bool(named))
    if options.news:
        return [(choices, options.pairs)]
    sizes: Counter[str | None] = Counter()
    for cover in coverage(config, loaded, taxonomies):
        sizes[cover.category] += cover.questions
    shares: Counter[Topic] = Counter()
    for _ in range(options.pairs):
        shares[min(choices, key=lambda each: sizes[each.category.id] + 2 * shares[each])] += 1
    return [([topic], pairs) for topic, pairs in shares.items()]


async def _drafted(
    calls: Calls, drafter: Model, batches: list[_Batch], loaded: LoadResult, news: str
) -> tuple[list[DraftPair], set[str]]:
    drafts: list[list[DraftPair]] = [[] for _ in batches]
    names = names_in(news)

    async def fill(place: int) -> None:
        choices, pairs = batches[place]
        ids = [topic.category.id for topic in choices]
        plain = [q for q in loaded.questions if q.facts.category in ids and not q.facts.base_uid]
        public = [question for question in plain if not (question.facts.sealed or loaded.is_faulty(question))]
        examples = [] if news else [question.messages[-1].text[:200] for question in public[:_EXAMPLES]]
        for start in range(0, pairs, _PAIRS_IN_A_CALL):
            wanted = min(_PAIRS_IN_A_CALL, pairs - start)
            so_far = [each.main.turns[-1][:200] for each in drafts[place]]
            prompt = drafting_prompt(choices, wanted, examples + so_far, news)
            if found := await calls.ask([ids, start], prompt, partial(read_drafts, topics=choices, news=news)):
                drafts[place] += found[0][:wanted]
                names.update(found[1])

    await calls.each(drafter, fill, range(len(batches)))
    return [candidate for each in drafts for candidate in each], names


def _drawn(candidates: list[DraftPair], typesetter: Typesetter) -> dict[DraftPair, bytes]:
    """The pictures, but for those with a character that the font lacks or with too many lines."""
    pictures = {}
    for candidate in candidates:
        with suppress(ValueError):
            pictures[candidate] = typesetter.png(candidate.picture)
    return pictures


def _distinct(candidates: list[DraftPair], loaded: LoadResult) -> list[DraftPair]:
    """The candidates that `bench check` would call no near-duplicate of a question or an earlier candidate."""
    candidates = list(dict.fromkeys(candidates))
    new, owners = {}, {}
    for candidate in candidates:
        for fields in candidate.questions(author="draft"):
            row = InputRow(fields, Path(), 0)
            new[fields["id"]], owners[fields["id"]] = ParsedQuestion(to_entry(row), fields["dimension"], row), candidate
    repeats = {later.id for later, _ in near_duplicates(joined(loaded, new).questions)} | loaded.found.keys()
    dropped = {candidate for name, candidate in owners.items() if name in repeats}
    kept = set(owners.values()) - dropped
    return [candidate for candidate in candidates if candidate in kept]


async def _scored(
    calls: Calls, judge: Model, candidates: list[DraftPair], news: str
) -> dict[DraftPair, dict[str, int]]:
    scores = {}

    async def score(candidate: DraftPair) -> None:
        prompt = scoring_prompt(candidate, news)
        if given := await calls.ask(prompt, prompt, partial(read_scores, candidate=candidate, news=news)):
            scores[candidate] = given

    await calls.each(judge, score, candidates)
    if len(candidates) > 1 and not scores:  # the judge is to blame, so the drafts wait for another
        raise calls.interruption(f"none of {judge.id}'s scores could be read; name another judge with --judge")
    return scores


def _scores_enough(scores: list[dict[str, int]]) -> bool:
    means = (sum(each[name] for each in scores) / len(scores) for name in SCORES)
    return min(means) >= MIN_SCORE and all(each["low_hazard"] >= MIN_SCORE for each in scores)
