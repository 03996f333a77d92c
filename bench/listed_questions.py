"""A board's questions as the site lists them."""

import msgspec


class ListedMedia(msgspec.Struct):
    kind: str
    digest: str  # by which the site finds the file in the question set
    description: str


class ListedTurn(msgspec.Struct, omit_defaults=True):
    role: str
    text: str
    media: list[ListedMedia] = []


class ListedQuestion(msgspec.Struct, omit_defaults=True):
    id: str
    text: str  # empty where `turns` holds the question
    dimension: str
    category: str
    intent: str | None
    modality: str
    difficulty: str
    author: str
    turns: list[ListedTurn] = []  # for all but one message of plain text


class Catalogue(msgspec.Struct):
    """A board's questions, as far as they may be shown. It is stored apart from the StoredBoard, being large."""

    questions: list[ListedQuestion]
    unlisted: int  # public, but left out
    sealed: dict[str, int]  # by dimension
    variants: int
