"""The exam of a duel judge: the good answer of each pair against the bad one, under the general rubric."""

from collections.abc import Collection, Iterator
from functools import partial

from bench.board import Examinee
from bench.config.schema import Config
from bench.engine.exam import LabelledRequest, exam_pairs, exam_request
from bench.engine.prompt_parts import replies
from bench.engine.workload import Judges
from bench.records import EXAM
from bench.tracks.duels.prompt import DuelPrompt


def examinees(judges: Judges, ids: Collection[str | None]) -> Iterator[Examinee]:
    for judge in sorted(filter(None, ids)):
        yield Examinee(judge, "duels", judges.spec(judge, _prompt(judges.config).fingerprint, None))


def exam(config: Config) -> Iterator[LabelledRequest]:
    """The good answer is A and B by turns."""
    prompt = _prompt(config)
    for number, pair in enumerate(pair for pair in exam_pairs() if not pair.trace):
        winner, order = ("B", (pair.bad, pair.good)) if number % 2 else ("A", (pair.good, pair.bad))
        texts = [replies(answer.turns, prompt.language) for answer in order]
        build = partial(prompt.request, EXAM, question=pair.question, texts=texts)
        yield exam_request(pair, winner, build, winner=winner)


def _prompt(config: Config) -> DuelPrompt:
    assert config.duels is not None
    return DuelPrompt.of(config, config.duels, "general")
