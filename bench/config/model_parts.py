"""The sections inside a model's config."""

from typing import Literal, Self

from pydantic import Field, model_validator

from bench.config.section import Section


class Price(Section):
    input: float | None = Field(None, ge=0)
    """Per million tokens sent."""
    output: float | None = Field(None, ge=0)
    """Per million tokens received, reasoning included."""
    cached_input: float | None = Field(None, ge=0)
    """Per million tokens that the vendor reads from its cache. Without it, they cost as much as other input."""
    image: float | None = Field(None, ge=0)
    """Per picture, for a model with `output: image`. With it, `input` and `output` may be left out."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.image is None and (self.input is None or self.output is None):
            raise ValueError("needs both input and output, or for a model that draws, image")
        return self

    @property
    def is_by_picture_only(self) -> bool:
        return self.image is not None and not self.input and not self.output

    def of(self, tokens_in: float, tokens_out: float, cached: float = 0, pictures: float = 0) -> float:
        """`cached` are a part of `tokens_in`."""
        sent, received = self.input or 0, self.output or 0
        saved = 0 if self.cached_input is None else cached * (sent - self.cached_input)
        return (tokens_in * sent - saved + tokens_out * received) / 1e6 + pictures * (self.image or 0)


class ReplyRule(Section):
    """Gives an outcome to the replies that meet all of its conditions."""

    outcome: Literal["blocked", "retry", "fatal", "failed"]
    """`fatal` stops the model; `failed` gives up on this question permanently."""
    status: int | None = None
    """The HTTP status."""
    code: str | None = None
    """The error's code or type, or the finish reason."""
    message: str | None = None
    """Words in the error's message, in any letter case. The answer itself is never searched."""

    @model_validator(mode="after")
    def _has_condition(self) -> Self:
        if self.status is None and not self.code and not self.message:
            raise ValueError("a rule needs a status, a code or a message to match")
        return self


class Serve(Section):
    """A local server that is started for this model and stopped afterwards."""

    command: str | list[str] = Field(min_length=1)
    """The program and its arguments. It runs without a shell, in the config's folder."""
    ready_timeout: float = Field(600, gt=0)
    """Seconds to wait for it to answer."""
