"""Plays a slice's tournaments: plans each round from finished ones, stores it, then has it judged."""

import asyncio
import zlib
from collections import deque
from typing import NamedTuple

import numpy as np

from bench.engine.judge_runner import HOPELESS_AFTER, JudgeRunner, JudgeUnavailable
from bench.schedule_records import Round, TournamentClosed
from bench.stats import pairing
from bench.stats.games import BoolArray, IntArray
from bench.stats.ratings import components, fit_ratings
from bench.store.pictures import PictureMissing
from bench.tracks.duels.budget import CallBudget
from bench.tracks.duels.plan import DuelPlan
from bench.tracks.duels.schedule import TournamentState, model_key, store_record
from bench.tracks.duels.state import DuelCall, as_games, duel_key


async def judge_duels(plan: DuelPlan, runner: JudgeRunner) -> bool:
    """Returns whether every duel of the slice is now settled."""
    state = plan.state
    if state.awaits_rulings:
        return False
    if tournament := plan.next_tournament():
        store_record(state.index, tournament, tournament)
        state.tournaments.append(TournamentState(tournament))
    claimed = np.zeros((len(state.models), *state.available.shape), dtype=bool)
    settled = True
    for position, stored in enumerate(state.tournaments):
        cells = state.cells(stored.tournament)
        earlier = state.played(state.tournaments[:position])
        try:
            settled &= await TournamentRunner(plan, runner, stored, cells & ~claimed, earlier).run()
        except JudgeUnavailable:
            return False
        claimed |= cells
    return settled


class _RoundInFlight(NamedTuple):
    round: Round
    duels: list[DuelCall]
    calls: list[asyncio.Task[bool]]


class TournamentRunner:
    """Plays one tournament. What it plans depends on stored rounds and their verdicts only, never on timing."""

    def __init__(
        self, plan: DuelPlan, runner: JudgeRunner, stored: TournamentState, cells: BoolArray, earlier: list[DuelCall]
    ) -> None:
        self._plan = plan
        self._state = plan.state
        self._runner = runner
        self._stored = stored
        self._tournament = stored.tournament
        self._open = cells
        self._earlier = earlier
        self._budget = CallBudget(plan.call_budget(stored.tournament.share))
        self._planned: list[DuelCall] = []
        self._games = self._state.games(earlier)
        self._games_after_round = [len(self._games)]
        self._in_flight: deque[_RoundInFlight] = deque()
        self._unscored = 0
        self._all_settled = True
        self._was_stopped = False

    async def run(self) -> bool:
        """Returns whether all of its duels are settled. Raises JudgeUnavailable if it could not go on."""
        stop_settings = self._plan.stop_settings(self._tournament)
        may_plan = stop_settings not in self._stored.closed_under and not self._is_cut_by_narrowing()
        await self._play_rounds(may_plan)
        if self._is_hopeless():
            session = self._runner.session
            session.progress.say(f"{self._state.slice}: stopped, because none of the judge's verdicts can be used")
            session.needs_fixing = True
            return False
        if may_plan:
            closed = TournamentClosed(self._tournament.id, stop_settings, len(self._stored.rounds))
            store_record(self._state.index, self._tournament, closed)
            self._stored.closed_under.add(stop_settings)
        return self._all_settled

    async def _play_rounds(self, may_plan: bool) -> None:
        """First those that are stored, and then new ones."""
        most_in_flight = pairing.lag(self._plan.settings.pairing)
        stored_rounds = deque(self._stored.rounds)
        judge_available = True
        async with asyncio.TaskGroup() as tasks:
            while True:
                has_room = judge_available and len(self._in_flight) < most_in_flight
                if has_room and stored_rounds:
                    self._start(stored_rounds.popleft(), tasks)
                elif has_room and may_plan and (new_round := self._plan_round()):
                    self._start(new_round, tasks)
                elif self._in_flight:
                    judge_available &= await self._finish_oldest()
                else:
                    break
        if not judge_available or self._was_stopped:
            raise JudgeUnavailable

    def _start(self, round_: Round, tasks: asyncio.TaskGroup) -> None:
        (duels,) = self._state.duels(self._tournament, [round_])
        self._planned += duels
        self._budget.start_round(len(round_.calls))
        calls = [tasks.create_task(self._judge(duel)) for duel in duels if self._state.attempts(duel).pending]
        self._in_flight.append(_RoundInFlight(round_, duels, calls))

    async def _finish_oldest(self) -> bool:
        """Returns whether the judge was available for all of the round."""
        round_, duels, calls = self._in_flight.popleft()
        available = [await call for call in calls]
        attempts = [self._state.attempts(duel) for duel in duels]
        second_tries = sum(each.calls > 1 or each.pending is not None for each in attempts)
        self._budget.finish_round(len(round_.calls), second_tries)
        self._all_settled &= not any(each.pending for each in attempts)
        self._unscored += sum(not (each.verdict and each.verdict.winner) for each in attempts)
        self._games += self._state.games(duels)
        self._games_after_round.append(len(self._games))
        return all(available)

    def _plan_round(self) -> Round | None:
        strategy = self._plan.settings.pairing
        size = self._budget.affordable(pairing.round_size(strategy, len(self._playing), self._budget.limit))
        if size < 1 or not self._open.any() or self._is_hopeless() or self._has_converged():
            return None
        if not self._runner.session.limits.is_open():
            self._was_stopped = True
            return None
        standing = self._pairing_state()
        rng = np.random.default_rng([standing.seed, standing.round_index])
        calls = pairing.plan_round(strategy, standing, size, rng)
        return self._store_round(calls) if calls else None

    def _pairing_state(self) -> pairing.PairingState:
        settings = self._plan.settings
        return pairing.PairingState(
            open=self._open,
            planned=_as_array(self._planned),
            earlier=_as_array(self._earlier),
            games=as_games(self._games).plain(),
            groups=self._state.groups,
            swap=settings.swap,
            rounds=settings.rounds,
            deal_questions=settings.deal_questions,
            exhaust=settings.budget is not None,
            seed=zlib.crc32(f"{self._plan.seed} {self._state.slice} {self._tournament.number}".encode()),
            round_index=len(self._stored.rounds),
            budget=self._budget.limit,
        )

    def _store_round(self, calls: list[tuple[int, int, int]]) -> Round:
        """A stored round counts in the tournament's own lists of models and questions, which may not be today's."""
        tournament, state = self._tournament, self._state
        model_places = {key: place for place, key in enumerate(tournament.players)}
        question_places = {uid: place for place, uid in enumerate(tournament.questions)}
        stored_calls = []
        for first, second, question in calls:
            a, b = (model_places[model_key(state.models[model])] for model in (first, second))
            stored_calls.append((a, b, question_places[state.questions[question].uid]))
        second_tries = not self._budget.is_down_to_last_call
        number = len(self._stored.rounds)
        round_ = Round(tournament.id, number, tuple(stored_calls), second_tries, self._stored.last_calls)
        store_record(state.index, tournament, round_)
        self._stored.rounds.append(round_)
        return round_

    @property
    def _playing(self) -> set[int]:
        return set(np.flatnonzero(self._open.any(axis=(1, 2))).tolist())

    def _is_hopeless(self) -> bool:
        return self._unscored >= HOPELESS_AFTER and not any(game.judged for game in self._games)

    def _is_cut_by_narrowing(self) -> bool:
        """A narrowed run must not spend a wider tournament's budget on the part that it sees."""
        return bool(self._plan.whole.cells(self._tournament).sum() > self._state.cells(self._tournament).sum())

    def _has_converged(self) -> bool:
        convergence = self._plan.settings.convergence
        if convergence is None or len(self._games_after_round) < convergence.rounds + 2:
            return False
        count = len(self._state.models)
        stages = [as_games(self._games[:end]).plain() for end in self._games_after_round[-convergence.rounds - 1 :]]
        if not any(self._playing <= set(component) for component in components(stages[0], count)):
            return False
        ratings = np.array([fit_ratings(games, count).rating for games in stages])
        return bool(np.abs(np.diff(ratings, axis=0)).max() <= convergence.points)

    async def _judge(self, duel: DuelCall) -> bool:
        """Returns whether the judge was available."""
        state, prompt = self._state, self._plan.prompt
        question, answers = self._plan.questions[duel.question], state.pair(duel)
        first, second = (
            state.index.answer_text(answer, reasoning=state.compares_reasoning, language=prompt.language)
            for answer in answers
        )
        try:
            pictures = [state.index.picture_of(answer) for answer in answers]
        except PictureMissing as missing:
            self._runner.cannot_show(missing, state.models)
            return False
        key = duel_key(question.facts, answers)
        request = prompt.request("duels", key, answers, question, (first, second), pictures)
        attempts = state.attempts(duel)
        if attempts.pending and not attempts.calls and first == second:
            self._runner.store_automatic(attempts.pending.id, request, winner="tie")
            return True
        try:
            await self._runner.judge(state.spec, request, second_try=duel.second_try)
        except JudgeUnavailable:
            return False
        return True


def _as_array(duels: list[DuelCall]) -> IntArray:
    return np.array([duel.cell for duel in duels], dtype=np.intp).reshape(-1, 3)
