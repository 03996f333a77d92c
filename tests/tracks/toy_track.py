"""A whole track in one file: the config's first judge says whether each answer is polite."""

from functools import partial

from bench.board import JudgeSpec
from bench.engine.attempts import attempt_state
from bench.engine.caller import in_parallel
from bench.engine.judge_runner import JudgeRequest
from bench.engine.pending import pending_questions
from bench.metrics import Metric
from bench.records import Message
from bench.slices import ALL
from bench.tracks.evidence import Evidence
from bench.tracks.interface import JudgeCalls, Track, TrackWork
from bench.tracks.results import TrackResults

POLITENESS = Metric("politeness", "礼貌率", "Politeness", since=1, headline=True)
PROMPT = "这个回答礼貌吗？只答“是”或“否”。"


def stored_state(spec, model, units, index):
    """Each usable answer, with its question and what its judge has said so far. Work and results both go by this."""
    for question, sample in units:
        answer = index.answers_of(model).get(question.uid, sample)
        if answer and answer.usable:
            yield question, answer, attempt_state(spec, answer.id, question, index.verdicts)


class PolitenessTrack(Track):
    name = "politeness"
    metrics = (POLITENESS,)
    verdict_kinds = ("politeness",)

    def judge_ids(self, config):
        return {config.judges[0].id}

    def takes(self, config, question):
        return True

    def work(self, workload):
        return PolitenessWork(workload)

    def results(self, data):
        return PolitenessResults(data)


class PolitenessWork(TrackWork):
    @property
    def spec(self):
        return self.workload.judges.spec(self.workload.config.judges[0].id, PROMPT, None)

    def pending(self):
        for model in self.workload.chosen_infos:
            stored = stored_state(self.spec, model, self.workload.units, self.workload.index)
            yield from ((question, answer) for question, answer, state in stored if state.pending)

    def fill_manifest(self, manifest):
        manifest.tracks["politeness"] = [self.spec.judge, self.spec.prompt]

    def forecast(self, expected):
        unanswered = sum(len(pending_questions(self.workload, model)) for model in self.workload.models)
        yield JudgeCalls(self.spec.judge, unanswered + len(list(self.pending())), tokens_each=100)

    def judge_tasks(self, runner):
        async def judge_all():
            await in_parallel(partial(self.judge, runner), self.pending(), workers=4)
            return not any(self.pending())

        return {"some answers await their politeness verdicts": judge_all}

    async def judge(self, runner, pending):
        question, answer = pending
        messages = [Message("user", f"{PROMPT}\n{runner.index.answer_text(answer)}")]

        def read(judge, reply):
            return {"是": {"score": 1.0}, "否": {"score": 0.0}}.get(reply)

        await runner.judge(
            self.spec, JudgeRequest("politeness", answer.id, question, (answer,), lambda _: messages, read)
        )


class PolitenessResults(TrackResults):
    audit_table = "politeness"
    audit_columns = "model TEXT, question TEXT, polite REAL"

    def verdicts(self, model):
        """Each answer's question, with its verdict if that is scored."""
        if settings := self.data.manifest.tracks.get("politeness"):
            for question, _, state in stored_state(JudgeSpec(*settings), model, self.data.units, self.data.index):
                yield question, state.verdict if state.verdict and state.verdict.outcome == "scored" else None

    def rate(self, board):
        for model in self.data.manifest.models:
            judged = [(verdict, self.data.group_numbers[question.group]) for question, verdict in self.verdicts(model)]
            groups = [group for _, group in judged]
            board.add_coverage(model.id, "politeness", [bool(verdict) for verdict, _ in judged], groups)
            board.paid_verdicts += sum(bool(verdict) for verdict, _ in judged)
            if scored := [(verdict.score, group) for verdict, group in judged if verdict]:
                board.add_percent(model.id, POLITENESS.name, ALL, *zip(*scored, strict=True))
        board.offer_ranking(POLITENESS)

    def evidence(self):
        for model in self.data.manifest.models:
            for question, verdict in self.verdicts(model):
                if verdict:
                    yield Evidence([verdict.id], (model.id, question.uid, verdict.score))

    def sheets(self, text):
        return {"politeness": [("model", "question", "polite"), *(each.cells for each in self.evidence())]}
