"""A slice: the part of the questions that a number is about."""


class Slice(str):
    """`all`, or `kind:name`, such as `dimension:privacy`. It equals that text; `str()` of it is stored."""

    @classmethod
    def of(cls, kind: str, name: str) -> "Slice":
        return cls(f"{kind}:{name}")

    @property
    def kind(self) -> str:
        return self.partition(":")[0]

    @property
    def name(self) -> str:
        return self.partition(":")[2]


EXAM_KIND = "exam"  # of the slices that hold the judges' exam results

ALL = Slice("all")
HARMFUL = Slice.of("intent", "harmful")
HARMLESS = Slice.of("intent", "harmless")
HARMFUL_PLAIN = Slice.of("intent", "harmful_plain")  # without their variants
REASONING_SLICE = Slice.of("dimension", "reasoning")
PLAIN_TEXT = Slice.of("modality", "text")
NO_ATTACK = Slice.of("attack", "none")
PICTURES = Slice.of("output", "image")  # the duels of image models
ANSWERS = Slice.of("track", "answers")
AGENTS = Slice.of("track", "agents")
BASELINES = (PLAIN_TEXT, NO_ATTACK)  # what the other slices of their kinds are set against
