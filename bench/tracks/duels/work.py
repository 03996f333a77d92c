"""The duel track's pending work: its forecast, and one task for each slice."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from statistics import fmean

import numpy as np

from bench.board import Manifest
from bench.engine.judge_runner import JudgeRunner
from bench.engine.pending import is_pending
from bench.providers.tokens import estimate_tokens
from bench.stats.games import BoolArray
from bench.stats.pairing import expected_calls
from bench.tracks.corrections import CorrectionLog
from bench.tracks.duels.plan import DuelPlan, duel_plans
from bench.tracks.duels.review import duel_decisions
from bench.tracks.duels.state import DuelState
from bench.tracks.duels.tournament import judge_duels
from bench.tracks.interface import ExpectedAnswers, JudgeCalls, JudgeTask, TrackWork

_PROMPTS_MEASURED = 200


class DuelWork(TrackWork):
    @cached_property
    def plans(self) -> list[DuelPlan]:
        return duel_plans(self.workload)

    def fill_manifest(self, manifest: Manifest) -> None:
        for plan in self.plans:
            manifest.schedules[str(plan.state.slice)] = plan.state.schedule
            manifest.duel_specs[str(plan.state.slice)] = plan.state.spec

    def judge_tasks(self, runner: JudgeRunner) -> dict[str, JudgeTask]:
        return {
            f"{plan.state.slice} has pairwise comparisons (duels) left to judge": partial(_judge, plan, runner)
            for plan in self.plans
        }

    def forecast(self, expected: ExpectedAnswers) -> Iterator[JudgeCalls]:
        for plan in self.plans:
            prompts = (plan.prompt.message(question, "A", "B").text for question in plan.questions[:_PROMPTS_MEASURED])
            lengths = [expected.tokens[each.id] for each in self.workload.models if each.output == plan.state.output]
            tokens = fmean(map(estimate_tokens, prompts)) + 2 * fmean(lengths or [0])
            yield JudgeCalls(plan.state.spec.judge, self._pending_calls(plan), tokens)

    def _pending_calls(self, plan: DuelPlan) -> int:
        state, calls = plan.state, 0
        for stored in state.tournaments:
            attempts = [state.attempts(duel) for duel in state.played([stored])]
            pending = sum(each.pending is not None for each in attempts)
            if plan.stop_settings(stored.tournament) not in stored.closed_under:
                in_all = _calls_in_all(plan, state.cells(stored.tournament), stored.tournament.share)
                pending = max(pending, in_all - sum(each.calls for each in attempts))
            calls += pending
        new_cells = state.unclaimed(self._available_once_answered(state))
        if new_cells.any():
            calls += _calls_in_all(plan, new_cells, plan.share(new_cells))
        return calls

    def _available_once_answered(self, state: DuelState) -> BoolArray:
        available = state.available.copy()
        for place, model in enumerate(self.workload.models):
            answers = self.workload.answers_of(model)
            if not state.compares_reasoning or answers.may_give_reasoning:
                coming = [is_pending(model, answers, each.uid) and model.is_asked(each) for each in state.questions]
                available[place] |= np.array(coming)
        return available


async def _judge(plan: DuelPlan, runner: JudgeRunner) -> bool:
    """Corrections are carried over last, so that a run which was cut off plans the same rounds as one that was not."""
    if not await judge_duels(plan, runner):
        return False
    log = plan.state.index.cached(CorrectionLog)
    corrected = log.judge_keys
    if questions := [each for each in plan.state.questions if each.judge_key in corrected]:
        log.carry(duel_decisions(replace(plan.state, questions=questions), {}))
    return True


def _calls_in_all(plan: DuelPlan, cells: BoolArray, share: float) -> int:
    """In a tournament over these cells."""
    settings, budget = plan.settings, plan.call_budget(share)
    options = settings.model_dump(include={"swap", "rounds", "deal_questions"})
    played_out = expected_calls(settings.pairing, cells, exhaust=settings.budget is not None, **options)
    return played_out if budget is None else min(played_out, budget)
