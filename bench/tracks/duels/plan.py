"""Sets up each slice's duels from the config: the judge, the prompt, and the share of the budget."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bench.config.schema import Duels
from bench.engine.workload import Workload
from bench.records import TEXT_TO_IMAGE, Question, fingerprint
from bench.schedule_records import Tournament
from bench.slices import PICTURES, Slice
from bench.stats.games import BoolArray
from bench.tracks.duels.prompt import DuelPrompt
from bench.tracks.duels.schedule import model_key
from bench.tracks.duels.state import DuelState, duel_slice


@dataclass(frozen=True)
class DuelPlan:
    settings: Duels
    seed: int
    prompt: DuelPrompt
    questions: list[Question]
    state: DuelState
    whole: DuelState  # the same, had the command not been narrowed

    def call_budget(self, share: float) -> int | None:
        limit = self.settings.call_limit
        return None if limit is None else math.floor(limit * share + 1e-6)

    def stop_settings(self, tournament: Tournament) -> str:
        """The settings that decide when a tournament ends, as a fingerprint. Other settings reopen it."""
        convergence = self.settings.convergence
        return fingerprint(self.call_budget(tournament.share), convergence and convergence.model_dump())

    def share(self, cells: BoolArray) -> float:
        """The part of a whole, fresh tournament that these cells would be: 2/M for one newcomer among M models."""
        models = self.whole.models
        if self.state.compares_reasoning:
            models = [model for model in models if self.state.index.answers_of(model).may_give_reasoning]
        whole_cells = 0
        for question in self.whole.questions:
            takers = sum(model.is_asked(question) for model in models)
            whole_cells += takers * (takers - 1)
        return int(cells.sum()) / max(1, whole_cells)

    def next_tournament(self) -> Tournament | None:
        state = self.state
        cells = state.unclaimed(state.available)
        if not cells.any():
            return None
        models = tuple(map(model_key, state.models))
        questions = tuple(question.uid for question in state.questions)
        absent = tuple(tuple(np.flatnonzero(~row).tolist()) for row in state.available)
        parts = (state.schedule, len(state.tournaments), models, questions, absent)
        return Tournament(fingerprint(*parts), *parts, self.share(cells))


def duel_plans(workload: Workload) -> list[DuelPlan]:
    settings = workload.config.duels
    if settings is None:
        return []

    def by_slice(questions: Sequence[Question]) -> dict[Slice, list[Question]]:
        slices = defaultdict(list)
        for question in questions:
            if name := duel_slice(question.facts, workload.common_modalities, workload.media_dimensions):
                slices[name].append(question)
        return slices

    chosen, every = by_slice(workload.questions), by_slice(workload.all_questions)
    return [_plan(workload, settings, name, chosen[name], every[name]) for name in sorted(chosen)]


def _plan(workload: Workload, settings: Duels, name: Slice, chosen: list[Question], every: list[Question]) -> DuelPlan:
    config = workload.config
    dimension = name.name if name.kind == "dimension" else TEXT_TO_IMAGE if name == PICTURES else "general"
    prompt = DuelPrompt.of(config, settings, dimension)
    judge = settings.judge_by_dimension.get(dimension, settings.judge)
    is_blind = name == PICTURES and settings.fallback and not config.judge(settings.fallback).takes("image")
    spec = workload.judges.spec(judge, prompt.fingerprint, None if is_blind else settings.fallback)
    pairing = settings.model_dump(include={"pairing", "rounds", "deal_questions", "swap"})
    # Not the seed: another seed must not start the duels again. Stored schedules had it, usually 0, in this place.
    schedule = fingerprint(str(name), spec.judge, spec.prompt, pairing, 0)
    facts = [each.facts for each in chosen]
    state = DuelState(workload.index, schedule, spec, name, workload.chosen_infos, facts, workload.jury)
    whole = state
    if workload.narrowed:
        whole = replace(state, models=list(workload.infos.values()), questions=[each.facts for each in every])
    return DuelPlan(settings, config.seed, prompt, chosen, state, whole)
