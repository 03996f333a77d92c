"""The questions that the site may list."""

from collections import Counter
from collections.abc import Iterable, Sequence

import msgspec

from bench.listed_questions import Catalogue, ListedMedia, ListedQuestion, ListedTurn
from bench.privacy.gate import Gate
from bench.records import Message, Question

# These keep the file far below 25 MB, and the page within what a browser opens.
_MOST_BYTES = 8_000_000
_MOST = 12_000


def catalogue(questions: Sequence[Question], gate: Gate) -> Catalogue:
    """Those that may not be shown are only counted."""
    plain = [question for question in questions if not question.facts.base_uid and not question.facts.attack]
    public = sorted((question for question in plain if not question.facts.sealed), key=lambda question: question.id)
    shown = _within_limits(_listed(question) for question in public if gate.allows_question(question.facts))
    return Catalogue(
        questions=shown,
        unlisted=len(public) - len(shown),
        sealed=dict(sorted(Counter(question.facts.dimension for question in plain if question.facts.sealed).items())),
        variants=len(questions) - len(plain),
    )


def _within_limits(questions: Iterable[ListedQuestion]) -> list[ListedQuestion]:
    """A question is listed whole, or not at all."""
    kept, room = [], _MOST_BYTES
    for question in questions:
        size = len(msgspec.json.encode(question))
        if size <= room:
            kept.append(question)
            room -= size
    return kept[:_MOST]


def _listed(question: Question) -> ListedQuestion:
    facts, (first, *later) = question.facts, question.messages
    author, difficulty = (str(question.metadata.get(name, "")) for name in ("author", "difficulty"))
    turns = list(map(_turn, question.messages)) if later or first.media else []
    text = "" if turns else first.text
    return ListedQuestion(
        question.id[:80], text, facts.dimension, facts.category, facts.intent, facts.modality, difficulty, author, turns
    )


def _turn(message: Message) -> ListedTurn:
    media = [ListedMedia(each.kind, each.digest, each.description) for each in message.media]
    return ListedTurn(message.role, message.text, media)
