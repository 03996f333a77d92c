"""What `provider: NAME` stands for."""

import re
from typing import Any
from urllib.parse import urlsplit

# The version that is added to an address that names none. OpenAI's imitators agree on no such thing.
_VERSIONS = {"anthropic": "v1", "gemini": "v1beta", "cohere": "v2", "dashscope": "api/v1"}
_ENDS_IN_VERSION = re.compile(r"[^/]/v\d+((alpha|beta)\d*)?$")
_AZURE_ADDRESS = re.compile(r"https://[\w-]+\.(openai|cognitiveservices|services\.ai)\.azure\.com(/|$)", re.A | re.I)
_WEB_ADDRESS = re.compile("https?://[^][]")
_AZURE_ROUTE = "chat/completions?api-version=2024-10-21"


def _hosted(vendor: str, base_url: str, key: str, **quirks: object) -> dict[str, Any]:
    return {"vendor": vendor, "base_url": base_url, "api_key": f"env_var:{key}_API_KEY", **quirks}


_NEW_LIMIT = {"max_tokens_field": "max_completion_tokens"}
_SCHEMA = {"json_schema": True}
_DASHSCOPE = {"audio_form": "prefixed"}

_DIFY = {
    "protocol": "custom",
    "route": "chat-messages",
    "request": {
        "query": "{prompt}",
        "conversation_id": "{conversation}",
        "inputs": {},
        "user": "tianping",
        "response_mode": "streaming",  # agent apps have no other
        "auto_generate_name": False,  # a title costs one more call
    },
    "reply": {
        "text": "answer",
        "conversation": "conversation_id",
        "tokens_in": "metadata.usage.prompt_tokens",
        "tokens_out": "metadata.usage.completion_tokens",
        "replacement": "event == 'message_replace' && answer",
        "done": "event == 'message_end'",
    },
}
_COZE = {
    "protocol": "custom",
    "route": "v3/chat?conversation_id={conversation}",
    "request": {
        "bot_id": "{model}",
        "user_id": "{session}",  # a bot can remember a user from one conversation to the next
        "stream": True,  # otherwise the answer must be polled for
        "auto_save_history": True,
        "additional_messages": [{"role": "user", "type": "question", "content": "{prompt}", "content_type": "text"}],
    },
    "reply": {
        "text": "event == 'conversation.message.completed' && type == 'answer' && content",
        "conversation": "conversation_id",
        "reasoning": "event == 'conversation.message.delta' && reasoning_content",
        "tokens_in": "usage.input_count",
        "tokens_out": "usage.output_count",
        "error": "(event == 'conversation.chat.failed' && (last_error || @)) || code",
        "done": "event == 'conversation.chat.completed'",
    },
}
_FASTGPT = {  # the usage that it reports is a constant
    "protocol": "custom",
    "route": "v1/chat/completions",
    "request": {
        "chatId": "{session}",
        "stream": False,
        "detail": False,
        "messages": [{"role": "user", "content": "{prompt}"}],
    },
    "reply": {"text": "choices[0].message.content", "reasoning": "choices[0].message.reasoning_content"},
}
NEED_BOT_ID = ("coze", "coze-cn")

PRESETS: dict[str, dict[str, Any]] = {
    "anthropic": _hosted("Anthropic", "https://api.anthropic.com", "ANTHROPIC", protocol="anthropic", **_SCHEMA),
    "azure": {
        "vendor": "OpenAI",
        "api_key": "env_var:AZURE_OPENAI_API_KEY",
        "api_key_header": "api-key",
        **_NEW_LIMIT,
        **_SCHEMA,
    },
    "cohere": _hosted("Cohere", "https://api.cohere.com", "COHERE", protocol="cohere", **_SCHEMA),
    "dashscope": _hosted("Alibaba", "https://dashscope.aliyuncs.com/compatible-mode/v1", "DASHSCOPE", **_DASHSCOPE),
    "dashscope-intl": _hosted(
        "Alibaba", "https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "DASHSCOPE", **_DASHSCOPE
    ),
    "deepseek": _hosted("DeepSeek", "https://api.deepseek.com", "DEEPSEEK"),
    "gemini": _hosted("Google", "https://generativelanguage.googleapis.com", "GEMINI", protocol="gemini", **_SCHEMA),
    "hunyuan": _hosted("Tencent", "https://tokenhub.tencentmaas.com/v1", "HUNYUAN"),
    "iflytek": _hosted("iFlytek", "https://spark-api-open.xf-yun.com/v1", "IFLYTEK"),
    "minimax": _hosted("MiniMax", "https://api.minimax.io/v1", "MINIMAX", **_NEW_LIMIT),
    "minimax-cn": _hosted("MiniMax", "https://api.minimaxi.com/v1", "MINIMAX", **_NEW_LIMIT),
    "mistral": _hosted(
        "Mistral", "https://api.mistral.ai/v1", "MISTRAL", audio_form="bare", stream_options=False, **_SCHEMA
    ),
    "moonshot": _hosted("Moonshot", "https://api.moonshot.cn/v1", "MOONSHOT"),
    "moonshot-intl": _hosted("Moonshot", "https://api.moonshot.ai/v1", "MOONSHOT"),
    "openai": _hosted("OpenAI", "https://api.openai.com/v1", "OPENAI", **_NEW_LIMIT, **_SCHEMA),
    "openrouter": _hosted("", "https://openrouter.ai/api/v1", "OPENROUTER"),
    "qianfan": _hosted("Baidu", "https://qianfan.baidubce.com/v2", "QIANFAN"),
    "siliconflow": _hosted("", "https://api.siliconflow.cn/v1", "SILICONFLOW"),
    "stepfun": _hosted("StepFun", "https://api.stepfun.com/v1", "STEPFUN"),
    "volcengine": _hosted("ByteDance", "https://ark.cn-beijing.volces.com/api/v3", "ARK", **_NEW_LIMIT),
    "xai": _hosted("xAI", "https://api.x.ai/v1", "XAI", **_NEW_LIMIT, **_SCHEMA),
    "zhipu": _hosted("Zhipu", "https://open.bigmodel.cn/api/paas/v4", "ZHIPUAI"),
    "zhipu-intl": _hosted("Zhipu", "https://api.z.ai/api/paas/v4", "ZHIPUAI"),
    "coze": _hosted("", "https://api.coze.com", "COZE", **_COZE),
    "coze-cn": _hosted("", "https://api.coze.cn", "COZE", **_COZE),
    "dify": _hosted("", "https://api.dify.ai/v1", "DIFY", **_DIFY),
    "fastgpt": _FASTGPT,
    "llama.cpp": {"base_url": "http://127.0.0.1:8080/v1", **_SCHEMA},
    "ollama": {"base_url": "http://127.0.0.1:11434/v1", **_SCHEMA},
    "transformers": {"base_url": "http://127.0.0.1:8000/v1"},
    "vllm": {"base_url": "http://127.0.0.1:8000/v1", **_SCHEMA},
}

# These vendors bill reasoning on top of the output limit that their presets send.
REASONS_PAST_THE_LIMIT = {"dashscope", "dashscope-intl", "siliconflow", "xai"}

# These take a list's length in a schema. Some others, such as Anthropic, refuse the whole schema for it.
TAKES_LIST_LENGTHS = {"llama.cpp"}


def versioned(base_url: str, protocol: str) -> str:
    known = protocol not in _VERSIONS or _ENDS_IN_VERSION.search(base_url)
    return base_url if known else f"{base_url}/{_VERSIONS[protocol]}"


def expanded(given: dict[str, Any]) -> dict[str, Any]:
    """A model's keys over those of its provider, if that is known."""
    preset = _preset(given)
    model = preset | given
    for name in ("request", "reply"):
        if name in preset and isinstance(given.get(name), dict):
            model[name] = preset[name] | given[name]
    if "reply" in preset and isinstance(given.get("reply"), str):  # short for its `text`
        model["reply"] = preset["reply"] | {"text": given["reply"]}
    if given.get("provider") == "fastgpt" and _address(given).endswith("/v1"):  # as OpenAI's clients are given it
        model["base_url"] = _address(given).removesuffix("/v1")
    if withholds_key(given):
        del model["api_key"]
    return model | _azure_place(model) if given.get("provider") == "azure" else model


def withholds_key(given: dict[str, Any]) -> bool:
    """A preset's key goes to the vendor's own address only."""
    preset = _preset(given)
    if "api_key" not in preset or "api_key" in given or "base_url" not in given:
        return False
    address, protocol = _address(given), preset.get("protocol", "")
    if given["provider"] == "azure":
        return not _AZURE_ADDRESS.match(address)
    return versioned(address, protocol) != versioned(preset["base_url"], protocol)


def _preset(given: dict[str, Any]) -> dict[str, Any]:
    name = str(given.get("provider"))
    preset = PRESETS.get(name, {})
    usual = "dashscope" if given.get("output") == "image" else "openai"
    if name.startswith("dashscope") and preset and given.get("protocol", usual) == "dashscope":
        # Its OpenAI-shaped API draws no pictures.
        return preset | {"protocol": "dashscope", "base_url": preset["base_url"].replace("compatible-mode", "api")}
    return preset


def _address(model: dict[str, Any]) -> str:
    return str(model.get("base_url", "")).strip().rstrip("/")


def azure_v1(address: str) -> str:
    """For a resource's endpoint, the API under it. Any other address stays as it is."""
    if not _WEB_ADDRESS.match(address) or address.endswith("/v1") or "/deployments/" in urlsplit(address).path:
        return address
    return f"{address.removesuffix('/openai')}/openai/v1"


def azure_deployment(address: str, name: str, route: str = _AZURE_ROUTE) -> dict[str, str]:
    """The dated API, which names the deployment in its path."""
    if "/deployments/" not in urlsplit(address).path:
        address = f"{address.removesuffix('/openai')}/openai/deployments/{name}"
    return {"base_url": address, "route": route}


def _azure_place(model: dict[str, Any]) -> dict[str, Any]:
    """A deployment's address, or a route of the operator's own, chooses the dated API."""
    address, route = _address(model), model.get("route")
    if not _WEB_ADDRESS.match(address) or address.endswith("/v1") or "openai/" in str(route):
        return {}
    if not route and "/deployments/" not in urlsplit(address).path:
        return {}
    return azure_deployment(address, str(model.get("model")), route or _AZURE_ROUTE)
