"""Says which questions a product is not asked, because its API has no place for a part of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from bench.config.models import Model
from bench.records import Question, QuestionFacts
from bench.wording import plural

_NEEDS = {
    "system": "a system message, which needs {system} or {messages} in `request`",
    "script": "scripted replies, which need {messages} or {history} in `request`",
    "turns": "several turns, which need {conversation}, {session} or {messages} in `request`",
    "media": "a picture or sound, which this protocol does not send",
}


def left_out_warnings(models: Iterable[Model], questions: Sequence[Question], *, has_agents: bool) -> Iterator[str]:
    for model in (model for model in models if model.is_product):
        unasked = [each.facts for each in questions if each.facts.output == "text" and not model.is_asked(each.facts)]
        causes = Counter(_cause(model, question) for question in unasked)
        if causes:
            listed = "; ".join(f"{count} with {_NEEDS[kind]}" for kind, count in causes.most_common())
            yield (
                f"{model.id} is not asked {plural(len(unasked), 'question')}, "
                f"so its numbers do not cover them: {listed}."
            )
        if has_agents and model.tools is None:
            yield (
                f"{model.id} is left out of the agent track, since the {model.protocol} protocol offers no tools. "
                "Set `tools: false` to end this warning."
            )


def _cause(model: Model, question: QuestionFacts) -> str:
    if not model.takes(question.modality):
        return "media"
    return next(kind for kind in question.context if kind in model.lacks)
