"""Which boards new corrections change, once those are carried over to identical answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bench.audit.cases import Case, Cases, decisions_in, entered_in, has_answers, on_questions
from bench.board import Manifest
from bench.engine.ranking_input import RankingInput
from bench.stages.benchmark import Benchmark
from bench.tracks.corrections import CorrectionLog


class CorrectedBoard(NamedTuple):
    past_release: str  # empty for the current one
    build: str
    carried: int  # cases that got a correction because their text is the same
    open_duels: dict[str, int]  # those that a changed ruling no longer decides: the calls that each needs, by name
    config_changed: bool  # it has other models or judges than the board that a corrected verdict is from


def carry_to_boards(benchmark: Benchmark, cases: Sequence[Case], new: Sequence[Case]) -> list[CorrectedBoard]:
    """The caller holds the results folder, and has stored the corrections of `cases`. Some of those were `new`."""
    judge_keys = {case.decision.question.judge_key for case in cases}
    corrected = []
    for data, past_release, build in _candidates(benchmark, cases):
        narrowed = on_questions(data, judge_keys)
        carried = data.index.cached(CorrectionLog).carry(decisions_in(narrowed))
        benchmark.results.finish_files()
        own = [case for case in new if has_answers(narrowed, case.decision.answers)]
        if carried or own:
            calls = {
                each.name: each.pending_duel_calls() for each in decisions_in(narrowed) if each.pending_duel_calls()
            }
            is_changed = not past_release and any(_setup(each.data.manifest) != _setup(data.manifest) for each in own)
            corrected.append(CorrectedBoard(past_release, build, carried, calls, is_changed))
    return corrected


def _candidates(benchmark: Benchmark, cases: Sequence[Case]) -> Iterator[tuple[RankingInput, str, str]]:
    """Each with its release, if that is past, and its build. Today's comes last, since it is measured from the rest."""
    boards = benchmark.results.boards
    fresh = Cases(benchmark)
    disputed = {case.data.manifest.release for case in cases}
    for release in dict.fromkeys(map(boards.release_of, boards.without_trials)):
        if release != benchmark.release and (name := boards.last_fit(release)):
            data = fresh.board(name)
            # A frozen model's answers are on the boards of several releases.
            if release in disputed or any(has_answers(data, case.decision.answers) for case in cases):
                yield data, release, ""
                data.index.forget()
    elsewhere = (case for case in cases if not has_answers(fresh.today, case.decision.answers))
    labels = {_build(case.data.manifest) for case in elsewhere if case.data.manifest.release == benchmark.release}
    past = benchmark.release if benchmark.is_past else ""
    for label in sorted(labels - {"", _build(fresh.today.manifest)}):
        yield Cases(Benchmark.open_stored(benchmark.config, release=past, build=label)).today, past, label
    yield Cases(benchmark).today, past, _build(fresh.today.manifest) if benchmark.stored_builds else ""


def _build(manifest: Manifest) -> str:
    return next((model.build for model in manifest.models if model.build), "")


def _setup(manifest: Manifest) -> object:
    return entered_in(manifest), manifest.jury_specs, manifest.duel_specs
