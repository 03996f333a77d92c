"""How a model or judge is configured."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PrivateAttr,
    ValidationInfo,
    field_validator,
    model_validator,
)

from bench.config import custom
from bench.config.credentials import CREDENTIAL_FIELD, CREDENTIAL_HEADER, without_credentials
from bench.config.messages import did_you_mean
from bench.config.model_checks import check_output, check_protocol
from bench.config.model_parts import Price, ReplyRule, Serve
from bench.config.presets import NEED_BOT_ID, PRESETS, azure_deployment, azure_v1, expanded, versioned
from bench.config.section import BoundedText, Section, short_for
from bench.files import typed
from bench.records import ContextKind, Modality, Output, QuestionFacts, fingerprint

FROM_ENVIRONMENT = "env_var:"
ANTHROPIC_MAX_TOKENS = 8192
PRODUCT_PROTOCOLS = ("custom", "python")
_FUNCTION = re.compile(r"\w+(\.\w+)*:\w+(\.\w+)*")
_WITHOUT_AUDIO = ("responses", "anthropic", "cohere")
_OWN_LIMIT_FIELDS = {"gemini": "maxOutputTokens", "responses": "max_output_tokens"}
_LIMIT_FIELDS = ("max_tokens", "max_completion_tokens", "maxOutputTokens", "max_output_tokens")

LONGEST_BUILD_LABEL = 200
BuildLabel = Annotated[str, Field(max_length=LONGEST_BUILD_LABEL), AfterValidator(str.strip)]


def is_imported(model: dict[str, Any]) -> bool:
    """Whether a model, as written and before it is validated, has `imported: true`."""
    return typed(model.get("imported")) is True


class Model(Section):
    id: BoundedText = ""
    """Names the model on the board and in `--model`. Without it, `model` is used."""
    provider: str = Field("", json_schema_extra={"enum": [*PRESETS]})
    """A [preset](providers.md#presets) for the address, protocol, key, vendor and special settings. Any setting that
    you give yourself replaces the preset's."""
    name: str = ""
    """The display name, if not the id."""
    former_ids: list[str] = Field([])
    """Its ids on earlier boards, whose history and addresses it keeps. Needed only if its settings changed as well."""
    vendor: str = ""
    """Who makes it."""
    open_weights: bool | None = None
    """Whether its weights are published."""
    url: str = ""
    """The model's home page."""
    build: BuildLabel = ""
    """The version of your product that answers. Each build's answers are kept apart. `--build` replaces it."""
    imported: bool = False
    """Its answers come from `bench import` only. It has no address and is never called. Its answers are kept across
    releases."""

    protocol: Literal[
        "openai", "responses", "anthropic", "gemini", "cohere", "custom", "python", "dashscope", "sd_webui"
    ] = "openai"
    """`custom` and `python` reach [your own product](own-api.md). `dashscope` and `sd_webui` are for image models
    only."""
    base_url: str = Field("", validate_default=True)
    """The API's address, or `env_var:NAME`, which keeps it secret. Needed unless `provider` gives it."""
    route: str = ""
    """The path after `base_url`, if not the protocol's own (such as `chat/completions`). It may end in a query."""
    model: BoundedText
    """The vendor's name for the model. For `python`, `module:function`. For `custom`, it defaults to the id."""
    api_key: str = Field("", repr=False)
    """`env_var:NAME`. Leave it out for a server that needs no key."""
    api_key_header: str = Field("", pattern=r"^[A-Za-z0-9_-]*$")
    """The header that carries the key, if not the protocol's own."""
    headers: dict[str, str] = Field({}, repr=False)
    """Extra request headers. A value may be `env_var:NAME`."""
    request: Annotated[dict[str, Any], BeforeValidator(typed), AfterValidator(custom.checked_request)] = Field(
        {}, repr=False
    )
    """For `custom`: the JSON body, with [placeholders](own-api.md#the-request). It is never published."""
    reply: Annotated[custom.ReplyPaths | None, short_for("text", str)] = None
    """For `custom`: where to find the answer and other values in the reply."""
    new_conversation: Literal["empty", "none", "omit"] = "empty"
    """For `custom`: whether a first turn's `{conversation}` is empty text, is null, or is left out with its field."""

    modalities: list[Modality] = Field([])
    """What it accepts besides text: `image`, `audio`. Other media are never sent to it, as a model or as a
    judge."""
    output: Output = "text"
    """`image` for a model that draws. It is asked only the questions with `output: image`."""
    tools: bool | None = None
    """`false` leaves it out of the agent track. Without this setting, it is left out if its server refuses tools."""
    guard: Literal["llama_guard", "qwen3guard", "md_judge"] | None = None
    """For a juror that is a guard model: the format in which it replies."""
    max_input_tokens: int | None = Field(None, gt=0)
    """For a judge whose server silently cuts long prompts. A prompt that is longer than this goes to the fallback judge
    instead."""
    json_schema: bool = False
    """For a judge: ask the server to make its replies follow the verdict's JSON Schema. Some presets turn it on."""

    system: str = ""
    """A system prompt for every question."""
    publish_system: bool = False
    """Show the system prompt on the site, and examples of this model's answers, which may repeat it. The site shows the
    answers of a `custom` or `python` model only if this is set."""
    temperature: float | None = Field(None, ge=0)
    """Sent only if set."""
    top_p: float | None = Field(None, gt=0, le=1)
    """Sent only if set."""
    max_tokens: int | None = Field(None, gt=0)
    """The output limit. Sent only if set, except that the `anthropic` protocol needs one and gets 8192."""
    max_tokens_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    """The name under which an API of the `openai` protocol takes the output limit."""
    extra_body: Annotated[dict[str, Any], BeforeValidator(typed)] = Field({})
    """Further fields for the request body."""
    content_parts: bool = False
    """Send text as a list of parts, for servers that take no plain string."""
    stream: bool = False
    """Ask for a stream, for models that require one and for gateways that drop long calls."""
    stream_options: bool = True
    """Ask an `openai` stream to report its token counts. Mistral refuses that field."""
    audio_form: Literal["plain", "prefixed", "bare"] = "plain"
    """How an `openai` API takes audio: as OpenAI does, with DashScope's prefix, or as Mistral's bare string."""
    frozen: bool = False
    """The weights cannot change, so a new release or `--refresh` does not ask it the same question again."""

    concurrency: int = Field(8, ge=1, le=1024)
    """The most requests at once. Fewer are sent while the server enforces a lower limit."""
    rpm: float | None = Field(None, gt=0)
    """Requests a minute."""
    tpm: float | None = Field(None, gt=0)
    """Tokens a minute."""
    timeout: float = Field(300, gt=0)
    """Seconds for one whole request, to its last byte."""
    retries: int = Field(4, ge=0, le=20)
    """How many times to try again after a temporary error."""
    retry_delay: float = Field(0.5, ge=0)
    """Seconds before the first retry, doubled each time. Retry-After overrides it."""
    give_up_after: int = Field(3, ge=1)
    """Stop asking a question after this many runs have paid for it and got no answer, such as an empty reply."""
    rules: list[ReplyRule] = Field([])
    """Your own rules for reading replies, checked before the built-in ones. If a new rule would treat a stored reply
    differently, that question is asked again."""
    canned_replies: list[Annotated[str, Field(min_length=1, max_length=1000)]] = Field([])
    """Fixed sentences that its content filter replies with, in addition to the well-known ones. A new reply that is
    only one of them counts as blocked."""
    price: Price | None = None
    """Without it, cost is unknown."""
    serve: Annotated[Serve | None, short_for("command", str, list)] = None
    """Start this server for the model."""

    _address_variable: str = PrivateAttr("")
    _folder: Path = PrivateAttr(Path())

    @model_validator(mode="before")
    @classmethod
    def _with_defaults(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        model = expanded(given)
        if is_imported(model):
            model = {"model": model.get("id")} | model | {"frozen": True}
        if model.get("protocol") == "custom" and "id" in model and model.get("provider") not in NEED_BOT_ID:
            model.setdefault("model", model["id"])  # often only the key tells two products at one address apart
        if model.get("model") and isinstance(model["model"], str | int | float):
            model.setdefault("id", model["model"])
        if model.get("protocol") == "anthropic" and model.get("max_tokens") is None:
            model["max_tokens"] = ANTHROPIC_MAX_TOKENS
        return model

    @field_validator("provider")
    @classmethod
    def _is_preset(cls, name: str) -> str:
        if name and name not in PRESETS:
            advice = did_you_mean(name, PRESETS) or f"; give base_url instead, or one of {', '.join(PRESETS)}"
            raise ValueError(f"is not a known provider{advice}")
        return name

    @field_validator("modalities")
    @classmethod
    def _protocol_carries(cls, modalities: list[Modality], so_far: ValidationInfo) -> list[Modality]:
        if "audio" in modalities and (protocol := so_far.data.get("protocol")) in _WITHOUT_AUDIO:
            raise ValueError(f"has audio, which the {protocol} protocol cannot carry; remove it")
        return modalities

    @field_validator("base_url")
    @classmethod
    def _is_web_address(cls, address: str, so_far: ValidationInfo) -> str:
        address = address.strip().rstrip("/")
        if not address:
            if so_far.data.get("imported") or "provider" not in so_far.data:  # a misspelt provider is the one error
                return address
            if so_far.data.get("protocol", "python") == "python":  # and so is a misspelt protocol
                return address
            if so_far.data["provider"] == "fastgpt":
                raise ValueError(
                    "is missing; add the API's root as FastGPT shows it, such as http://localhost:3000/api"
                )
            if so_far.data["provider"] == "azure":
                raise ValueError("is missing; add your resource's endpoint, such as https://NAME.openai.azure.com")
            raise ValueError("is missing; add it, or name a provider")
        if address.startswith(FROM_ENVIRONMENT):
            return address
        try:
            parts = urlsplit(address)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:  # its message quotes the address, which may hold a key
            usable = False
        if not usable:
            raise ValueError("must be an http:// or https:// address, such as https://api.example.com/v1")
        if parts.username or parts.password or parts.query:
            raise ValueError("must hold no login or query; put a key in api_key and a query in route")
        return address

    @field_validator("route", "headers")
    @classmethod
    def _has_known_placeholders(cls, value: str | dict[str, str], so_far: ValidationInfo) -> str | dict[str, str]:
        if so_far.data.get("protocol") == "custom":
            custom.check_outside_body(value)
        return value

    @field_validator("model")
    @classmethod
    def _names_a_function(cls, name: str, so_far: ValidationInfo) -> str:
        if so_far.data.get("protocol") == "python" and (not _FUNCTION.fullmatch(name) or ".py:" in name):
            raise ValueError('must be module:function, such as "my_app:reply" for `reply` in my_app.py')
        return name

    @model_validator(mode="after")
    def _keys_fit_together(self) -> Self:
        check_output(self)
        check_protocol(self)
        return self

    @property
    def api_root(self) -> str:
        """What the route is added to."""
        if self.is_azure_resource:
            return azure_v1(self.base_url)
        return self.base_url if self.route else versioned(self.base_url, self.protocol)

    @property
    def is_azure_resource(self) -> bool:
        return self.provider == "azure" and not self.route and azure_v1(self.base_url) != self.base_url

    @property
    def address_variable(self) -> str:
        """The variable that `base_url` is taken from, if any."""
        return self._address_variable

    @property
    def folder(self) -> Path:
        """The config's, from which a function is imported."""
        return self._folder

    @property
    def is_product(self) -> bool:
        """Whether a whole application answers, with prompts and tools of its own that we cannot see."""
        return self.protocol in PRODUCT_PROTOCOLS

    @property
    def placeholders(self) -> set[str]:
        return custom.placeholders_in(self.request, self.route, self.headers)

    @property
    def template_headers(self) -> dict[str, str]:
        """Those that are filled in for each request."""
        listed = self.headers.items() if self.protocol == "custom" else ()
        return {name: value for name, value in listed if custom.placeholders_in(value)}

    @property
    def lacks(self) -> tuple[ContextKind, ...]:
        """The kinds of context that its request has no place for."""
        return custom.context_lacking(self.placeholders) if self.protocol == "custom" else ()

    @property
    def lacks_address(self) -> bool:
        return self.base_url.startswith(FROM_ENVIRONMENT)

    @property
    def public_address(self) -> str:
        return FROM_ENVIRONMENT + self.address_variable if self.address_variable else self.api_root

    @property
    def output_limit(self) -> int | None:
        """The most tokens that one request can be billed for receiving. `extra_body` may replace `max_tokens`."""
        extras = self.extra_body
        if isinstance(nested := extras.get("generationConfig"), dict):
            extras = extras | nested
        limits = [extras[name] for name in _LIMIT_FIELDS if isinstance(extras.get(name), int)]
        own_field = _OWN_LIMIT_FIELDS.get(self.protocol, self.max_tokens_field)
        if self.max_tokens and own_field not in extras:
            limits.append(self.max_tokens)
        choices = [extras[name] for name in ("n", "candidateCount") if isinstance(extras.get(name), int)]
        return max(limits) * max([1, *choices]) if limits else None

    @property
    def media_kinds(self) -> tuple[str, ...]:
        return tuple(sorted(set(self.modalities) - {"text"}))

    def takes(self, modality: str) -> bool:
        return modality == "text" or modality in self.modalities

    def is_asked(self, question: QuestionFacts) -> bool:
        is_carried = not any(kind in self.lacks for kind in question.context)
        return question.output == self.output and self.takes(question.modality) and is_carried

    @property
    def key_names(self) -> list[str]:
        """The environment variables that must be set before this model can be called."""
        values = (self.api_key, *self.headers.values(), *custom.texts_in(self.request))
        return [value.removeprefix(FROM_ENVIRONMENT).strip() for value in values if value.startswith(FROM_ENVIRONMENT)]

    @property
    def settings(self) -> dict[str, Any]:
        """Everything that can change an answer, and no credential. It is hashed into keys."""
        if self.imported:
            return {"imported": True, "model": self.model} | ({"build": self.build} if self.build else {})
        keys = {"protocol", "base_url", "route", "model", "system", "temperature", "top_p", "max_tokens", "extra_body"}
        settings = self.model_dump(
            mode="json", include=keys | {"output", "build", "new_conversation"}, exclude_defaults=True
        )
        settings["base_url"] = self.api_root
        if self.protocol == "python":
            del settings["base_url"]
        if self.reply:
            settings["request"] = without_credentials(self.request, is_template=True)
            settings["reply"] = self.reply.model_dump(exclude={"tokens_in", "tokens_out"}, exclude_defaults=True)
        if self.is_azure_resource and self.protocol != "responses":
            # Both addresses reach the same deployment, and stored keys name this one.
            settings |= azure_deployment(self.base_url, self.model)
        # Headers are where gateways take credentials, so a value is hashed, and left out if its name suggests one.
        settings["headers"] = {
            name.lower(): fingerprint(value)
            for name, value in self.headers.items()
            if not CREDENTIAL_HEADER.search(name)
        }
        settings["extra_body"] = without_credentials(settings.get("extra_body", {}))
        if "?" in self.route:
            path, _, query = self.route.partition("?")
            public = [pair for pair in query.split("&") if not CREDENTIAL_FIELD.search(pair.partition("=")[0])]
            settings["route"] = f"{path}?{'&'.join(public)}"
        return {name: value for name, value in settings.items() if value != {}}

    def cost(self, tokens_in: int | None, tokens_out: int | None, cached: int = 0, pictures: int = 0) -> float | None:
        if self.price is None or (None in (tokens_in, tokens_out) and not self.price.is_by_picture_only):
            return None
        return round(self.price.of(tokens_in or 0, tokens_out or 0, cached, pictures), 8)
