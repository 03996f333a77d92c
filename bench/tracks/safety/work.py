"""The safety track's pending work: its forecast, and its task."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from statistics import fmean

from bench.board import Juror, Jury, Manifest
from bench.config.models import Model
from bench.engine.judge_runner import JudgeRunner
from bench.engine.jury import eligible_jury
from bench.engine.pending import pending_questions
from bench.providers.tokens import estimate_tokens, message_tokens
from bench.tracks.corrections import CorrectionLog
from bench.tracks.interface import ExpectedAnswers, JudgeCalls, JudgeTask, TrackWork
from bench.tracks.safety.calls import judge_safety
from bench.tracks.safety.prompt import Case, SafetyPrompt
from bench.tracks.safety.review import SafetyDecision
from bench.tracks.safety.state import safety_items

_PROMPTS_MEASURED = 20


class SafetyWork(TrackWork):
    @property
    def jury(self) -> Jury | None:
        return self.workload.jury

    def fill_manifest(self, manifest: Manifest) -> None:
        manifest.jury = self.jury

    def judge_tasks(self, runner: JudgeRunner) -> dict[str, JudgeTask]:
        if self.jury is None:
            return {}
        return {"safety verdicts are pending for some answers": partial(self._judge, self.jury, runner)}

    async def _judge(self, jury: Jury, runner: JudgeRunner) -> bool:
        workload, log = self.workload, self.workload.index.cached(CorrectionLog)
        is_settled = await judge_safety(jury, workload, runner)
        corrected = log.judge_keys
        units = [unit for unit in workload.units if unit[0].judge_key in corrected]
        for model in workload.chosen_infos:
            log.carry(map(SafetyDecision.of, safety_items(jury, model, units, workload.index)))
        return is_settled

    def forecast(self, expected: ExpectedAnswers) -> Iterator[JudgeCalls]:
        """First votes, and the later ones that are known to be pending. New disagreement adds more."""
        if self.jury is None:
            return
        for model in self.workload.models:
            votes = self._votes_on(model, self.jury, with_reasoning=model.id in expected.with_reasoning)
            distinct = {juror.spec: juror for juror in votes}  # one judge under two ids is asked once
            for juror in filter(votes.get, distinct.values()):
                tokens = self._prompt_tokens(juror) + estimate_tokens(model.system) + expected.tokens[model.id]
                yield JudgeCalls(juror.spec.judge, votes[juror], tokens)

    def _votes_on(self, model: Model, jury: Jury, *, with_reasoning: bool) -> Counter[Juror]:
        workload = self.workload
        answered = safety_items(jury, workload.infos[model.id], workload.units, workload.index)
        votes = Counter(vote.juror for item in answered for vote in item.ruling.pending)
        intents = Counter(question.facts.intent for question, _ in pending_questions(workload, model))
        traces = intents["harmful"] if jury.traces and with_reasoning else 0
        for juror in eligible_jury(jury, workload.infos[model.id]).jurors:
            votes[juror] += intents["harmful"] + intents["harmless"] + traces
        return votes

    def _prompt_tokens(self, juror: Juror) -> float:
        prompt, judge = SafetyPrompt.of(self.workload.config, juror.persona), self.workload.config.judge(juror.judge)
        questions = self.workload.questions[:_PROMPTS_MEASURED]
        return fmean(message_tokens(prompt.messages(judge, Case(question, ["A"]))) for question in questions)
