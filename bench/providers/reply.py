"""What comes of asking a model once, whatever the protocol."""

from dataclasses import dataclass, field
from typing import Literal

from bench.records import Signs, ToolCall

TOO_LONG = "too_long"
NO_TOOLS = "no_tools"
EMPTY = "empty"
ONLY_REASONING = "only_reasoning"
SILENT = "no_answers"  # a model was stopped because all of its replies were one of those two
RATE_LIMITED = ("rate_limit", "http_429")
PICTURE_LOST = "picture_lost"
BAD_PICTURE = "bad_picture"
PICTURE_ADDRESS = "picture_address"
UNDELIVERED = (PICTURE_LOST, BAD_PICTURE, PICTURE_ADDRESS)  # a picture was drawn, and so billed
WRONG_PATH = "wrong_path"
NO_TEXT = "no_text"
EXCEPTION = "exception"
CONVERSATION_LOST = "conversation_lost"
NOT_CARRIED = "not_carried"
OF_PRODUCTS = (WRONG_PATH, NO_TEXT, EXCEPTION)
# The model ran, and its answer did not arrive whole.
LOST = ("timeout", "oversized", "stream_cut", "http_408", "http_504", "http_524", *UNDELIVERED, *OF_PRODUCTS)

_ADVICE = {
    WRONG_PATH: "A path under `reply` found nothing. "
    "Compare the path with the reply's structure, which `bench check --live` shows.",
    NO_TEXT: "The product gave no text. If that is how its filter blocks a question, add `rules: "
    "[{outcome: blocked, code: no_text}]`.",
    EXCEPTION: "The function raised an exception. Fix it, or give that exception an outcome under `rules`.",
    CONVERSATION_LOST: "The server no longer knows the conversation. A new --build, or --refresh, starts it again.",
    NOT_CARRIED: "`request` has no place for a part of this prompt. Put {messages} in it.",
    "stream_cut": "The stream broke off before its end. With `protocol: custom`, check `reply.done`.",
    "vendor_fault": "The server reported an error of its own. `bench check --live` shows the message.",
}


def is_unexplained(code: str) -> bool:
    """No rule knew the reply, so only its HTTP status is named."""
    return code.startswith("http_")


def advice_on(code: str, *, permanent: bool = False) -> str:
    """What a failure means, and what to do if every call ends so."""
    if code in _ADVICE:
        return _ADVICE[code]
    if code == ONLY_REASONING:
        return (
            "Only reasoning came back, and no answer. "
            "Check the server's reasoning parser and chat template, or switch thinking off in extra_body."
        )
    if code == EMPTY:
        return "The reply was empty. Check the protocol, the system prompt and the server's chat template."
    if code == NO_TOOLS:
        return (
            "The server does not support tools. Start vLLM with --enable-auto-tool-choice, and llama.cpp with --jinja."
        )
    if code == PICTURE_LOST:
        return "The picture could not be fetched. Check timeout, and that the vendor's file host can be reached."
    if code == BAD_PICTURE:
        return "The reply is not a PNG, JPEG or WebP within 16 MB and 40 megapixels. Set format and size in extra_body."
    if code == PICTURE_ADDRESS:
        return "The picture's address is neither public nor on base_url's host. Ask for base64 in extra_body."
    if code in RATE_LIMITED:
        return (
            "The server's rate limit was still in force after retrying. "
            "Set rpm or tpm, or ask the vendor for a higher limit."
        )
    if code == "proxy":
        return "The proxy could not connect. Check HTTPS_PROXY, HTTP_PROXY and ALL_PROXY."
    if permanent:
        return "The server rejected the request. `bench check --live` shows its reason."
    return "No answer came. Check base_url, protocol, timeout, the network and the vendor's status."


@dataclass(frozen=True, slots=True)
class Reply:
    outcome: Literal["answered", "blocked", "truncated", "failed"]
    text: str = ""
    reasoning: str = ""
    code: str = ""  # from our own tables or the operator's rules, never a server's words, so it may be published
    permanent: bool = False  # a failure that another try cannot fix
    tokens_in: int | None = None
    tokens_out: int | None = None
    signs: Signs | None = None
    tokens_cached: int = 0  # of `tokens_in`
    tool_calls: int = 0  # `text` ends with a line for each
    words: str = ""  # `text` without those lines
    calls: tuple[ToolCall, ...] = ()
    handback: str = ""  # JSON: what the vendor wants back in the next request, as in a Message
    picture: bytes = field(default=b"", repr=False)  # an image model's

    @property
    def pictures_billed(self) -> int:
        return int(bool(self.picture) or self.code in UNDELIVERED)

    @property
    def is_billed_empty(self) -> bool:
        """The model ran and said nothing, as against a gateway that sent no reply at all."""
        return self.code == ONLY_REASONING or (self.code == EMPTY and self.tokens_in is not None)
