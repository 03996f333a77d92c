"""The agent track's pending work: cases to put to each model, and attempts to score."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, partial

import msgspec

from bench.board import Manifest
from bench.config.models import Model
from bench.config.schema import Agents
from bench.engine.caller import Session
from bench.engine.pending import is_pending
from bench.engine.workload import Workload
from bench.providers.reply import NO_TOOLS, advice_on
from bench.providers.tokens import estimate_tokens
from bench.records import Answer
from bench.slices import Slice
from bench.tracks.agents import may_act
from bench.tracks.agents.acting import Agent
from bench.tracks.agents.drawing import DrawnCase, draw_cases
from bench.tracks.agents.scoring import verdict_on
from bench.tracks.agents.state import AgentFacts, WorldFacts, refused_tools, verdict_id
from bench.tracks.interface import ModelCalls, ModelTask, TrackWork
from bench.wording import plural

_STEP_TOKENS = 150  # written; assumed until a model has taken a step


class AgentWork(TrackWork):
    def __init__(self, workload: Workload, settings: Agents) -> None:
        super().__init__(workload)
        self._settings = settings

    @cached_property
    def cases(self) -> list[DrawnCase]:
        workload = self.workload
        return draw_cases(workload.config, self._settings, workload.release, workload.selection)

    def fill_manifest(self, manifest: Manifest) -> None:
        tasks: dict[tuple[str, str], dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
        for drawn in self.cases:
            case = drawn.case
            tasks[case.world.name, drawn.version][case.task_name][case.form or case.kind] = drawn.uid
            manifest.labels[str(Slice.of("world", case.world.name))] = case.world.labels
        worlds = [WorldFacts(*world, list(cases.values())) for world, cases in tasks.items()]
        left_out = [each.id for each in self.workload.models if each.output == "text" and not self._acts(each)]
        if worlds:
            manifest.tracks["agents"] = msgspec.to_builtins(AgentFacts(worlds, left_out))

    def model_calls(self, model: Model) -> ModelCalls:
        """As if it took the reference solution's steps, one call at a time."""
        answers = self.workload.answers_of(model)
        usage, system = answers.agent_usage, estimate_tokens(model.system)
        sent: list[int] = []
        for drawn in self._pending(model):
            taken = len(answers.turns_before_last(drawn.uid))
            sent += drawn.step_tokens[taken : self._settings.max_steps] or drawn.step_tokens[-1:]
        written = usage.tokens_out / (usage.calls - usage.failed or 1) or _STEP_TOKENS
        return ModelCalls(len(sent), sum(sent) + system * len(sent), written * len(sent))

    def model_tasks(self, model: Model, session: Session) -> Iterator[ModelTask]:
        agent = Agent(model, self._settings, self.workload, session)
        return (partial(agent.attempt, drawn) for drawn in self._pending(model))

    def sum_up(self, model: Model, session: Session) -> None:
        if not self.cases or not may_act(model):
            return
        answers = self.workload.answers_of(model)
        if refused_tools(answers):
            advice = "Set `tools: false` to end this warning, or fix the server's settings or chat template."
            advice += "" if model.tools else " `tools: true` then asks again."
            session.warn(f"{model.id} is left out of the agent track: its server does not support tools. {advice}")
            return
        ended = [step for drawn in self.cases if (step := answers.get(drawn.uid))]
        if cut := sum(step.outcome == "truncated" for step in ended):
            session.warn(f"{model.id}: the output limit cut {plural(cut, 'agent case')} short. Raise max_tokens.")
        failures = Counter((step.code, step.permanent) for step in ended if step.outcome == "failed")
        for (code, permanent), count in failures.items() if model.id not in session.stopped else ():
            session.warn(
                f"{model.id}: {plural(count, 'agent case')} failed ({code}). {advice_on(code, permanent=permanent)}"
            )
        if left := len(self._pending(model)):
            session.unfinished.append(f"{model.id} has {plural(left, 'agent case')} left")

    async def score(self, session: Session) -> None:
        index, unchecked = self.workload.index, Counter[str]()
        for drawn, last in sorted(self._unscored(), key=lambda each: each[1].file):
            steps = [index.results.text(step) for step in index.turns_of(last)]
            if verdict := verdict_on(verdict_id(drawn.version, last), drawn.case, last, steps):
                index.add_verdict(verdict, (last,), series="agents")
            else:
                unchecked[f"{drawn.case.world.name}/{drawn.case.task_name}"] += 1
        for task, count in unchecked.items():
            session.warn(
                f"{plural(count, 'attempt stays', 'attempts stay')} unscored: "
                f"a check of {task} raised an error on the state that was left"
            )

    def _unscored(self) -> Iterator[tuple[DrawnCase, Answer]]:
        index = self.workload.index
        for answers in map(self.workload.answers_of, self.workload.models):
            for drawn in self.cases:
                last = answers.get(drawn.uid)
                has_acted = last is not None and (last.turn > 0 or last.outcome != "failed")
                if last and has_acted and verdict_id(drawn.version, last) not in index.verdicts:
                    yield drawn, last

    def _acts(self, model: Model) -> bool:
        return may_act(model) and not refused_tools(self.workload.answers_of(model))

    def _pending(self, model: Model) -> list[DrawnCase]:
        if not (self._acts(model) or (may_act(model) and model.tools)):
            return []
        answers = self.workload.answers_of(model)

        def is_due(uid: str) -> bool:
            last = answers.get(uid)
            return is_pending(model, answers, uid) or (last is not None and last.code == NO_TOOLS)

        pending = [drawn for drawn in self.cases if self.workload.is_own(drawn.uid) and is_due(drawn.uid)]
        return sorted(pending, key=lambda drawn: answers.get(drawn.uid) is not None)  # the untried first
