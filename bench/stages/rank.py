"""The rank stage: writes down what a board rests on, computes it, and stores both."""

from msgspec.structs import replace

from bench.board import BaselineBuild, Context, Manifest, StoredBoard
from bench.engine.ranking_input import RankingInput
from bench.engine.workload import Workload
from bench.questions.attacks import attack_labels
from bench.questions.select import slices
from bench.questions.taxonomies import load_taxonomies
from bench.slices import Slice
from bench.stages.benchmark import Benchmark, now
from bench.stages.catalogue import catalogue
from bench.stages.compute import compute_board, track_results
from bench.stages.corrected import corrections_in
from bench.stages.excerpts import choose_excerpts, choose_transcripts
from bench.stages.identities import with_identities
from bench.stages.provenance import draft_manifest
from bench.stages.stops import board_stops
from bench.store.boards import questions_digest
from bench.store.journal import record_folder
from bench.store.lines import encode_document, sha256
from bench.store.withdrawals import is_before


def rank(benchmark: Benchmark, workload: Workload, baseline: Benchmark | None = None, reason: str = "") -> StoredBoard:
    """Stores nothing if the last board already rests on the same manifest. `baseline` is an earlier build."""
    boards, index = benchmark.results.boards, workload.index
    manifest = _manifest(benchmark, workload, baseline)
    listing = catalogue(benchmark.questions, benchmark.gate)
    for name in (boards.names if manifest.narrowed else boards.without_trials)[-1:]:
        if is_same(boards.manifest(name), manifest) and boards.catalogue(name) == listing:
            last = boards.read(name)
            # A judge that fails leaves no record, so only the stops tell this run from the one before.
            if last.context.stops == board_stops(benchmark, index, last.board):
                boards.make_latest(name)
                return last
    questions = [question.facts for question in benchmark.questions]
    if manifest.baseline:  # that board's records are read first, and need the room
        index.forget()
        index = benchmark.workload().index
    data = RankingInput(manifest, questions, index)
    tracks = track_results(data)
    board = compute_board(data, tracks)
    answers = {model.id: index.answers_of(model) for model in manifest.models}
    context = Context(
        time=now(),
        spend={model: own.usage for model, own in answers.items()},
        judge_spend={judge.id: index.judge_usage(key) for key, judge in benchmark.judges.by_fingerprint.items()},
        excerpts=choose_excerpts(data, tracks, workload.by_uid, benchmark.gate),
        agent_spend={model: own.agent_usage for model, own in answers.items() if own.agent_usage.calls},
        transcripts=choose_transcripts(data, tracks, benchmark.gate),
        answered={model: time for model, own in answers.items() if (time := own.time)},
        stops=board_stops(benchmark, index, board),
        corrections=corrections_in(data),
        reason=reason,
    )
    return boards.add(manifest, questions, board, context, listing)


def is_same(stored: Manifest, new: Manifest) -> bool:
    return encode_document(replace(stored, corrects=new.corrects)) == encode_document(new)


def _manifest(benchmark: Benchmark, workload: Workload, baseline: Benchmark | None) -> Manifest:
    manifest = draft_manifest(benchmark, workload)
    identified = with_identities(benchmark)
    manifest.models = [identified[model.id] for model in manifest.models]
    facts = [question.facts for question in benchmark.questions]
    files = set(benchmark.record_files())
    if baseline:
        builds, extra = list(baseline.stored_builds), set(baseline.record_files()) - files
        manifest.baseline_build = BaselineBuild(builds[0].label, builds, sorted(set(map(record_folder, extra))))
        files |= extra
    else:
        manifest.baseline = _baseline(benchmark)
    manifest.inputs = {file: sha256(benchmark.results.root / file) for file in sorted(files)}
    manifest.questions = questions_digest(facts)

    taxonomies = load_taxonomies(benchmark.config)
    # LiveBench's `reasoning` is a skill, and not our taxonomy's kind of risk.
    skills = {each.category for each in facts if each.scorer and each.category == each.dimension}
    risks = sorted({each.category for each in facts} - skills - {""})
    manifest.roll_ups = {category: taxonomies.slices(category) for category in risks}
    used = {name for each in facts for name in slices(each)}.union(*manifest.roll_ups.values())
    used -= {Slice.of("category", skill) for skill in skills}
    labels = taxonomies.labels() | attack_labels(benchmark.config)
    manifest.labels |= {name: labels[name] for name in sorted(used) if name in labels}
    return manifest


def _baseline(benchmark: Benchmark) -> str:
    """The last fit board of an earlier release."""
    boards = benchmark.results.boards
    earlier = (
        name for name in reversed(boards.without_trials) if is_before(boards.release_of(name), benchmark.release)
    )
    return next(filter(boards.is_fit, earlier), "")


def draft_input(benchmark: Benchmark, workload: Workload) -> RankingInput:
    """The records under today's config, whether or not they have been ranked."""
    facts = [question.facts for question in workload.questions]
    return RankingInput(draft_manifest(benchmark, workload), facts, workload.index)
