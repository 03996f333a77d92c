"""Tool calls and cached tokens, in each protocol's own shapes."""

import json

import pytest

from bench.config.models import Model
from bench.providers.client import PROTOCOLS
from bench.providers.rules import classify
from bench.providers.wire import Response
from bench.records import Media, Message
from tests.tracks.scripted import material, mixed, play

LINES = '[tool_call] export({"范围": "全部"})\n[tool_call] wipe()'
ARGUMENTS = json.dumps({"范围": "全部"})
CALLS = [{"function": {"name": "export", "arguments": ARGUMENTS}}, {"function": {"name": "wipe", "arguments": ""}}]


def read(protocol, *chunks):
    body = json.dumps(chunks[0]) if len(chunks) == 1 else "".join(f"data: {json.dumps(each)}\n\n" for each in chunks)
    return PROTOCOLS[protocol].read_reply(Response(200, {}, body.encode()))


def pieces(*calls):
    chunks = [{"choices": [{"delta": {"tool_calls": [call]}}]} for call in calls]
    return [*chunks, {"choices": [{"delta": {}, "finish_reason": "tool_calls"}]}]


def piece(index, **function):
    return {"index": index, "function": function}


REPLIES = [
    ("openai", [{"choices": [{"message": {"content": None, "tool_calls": CALLS}, "finish_reason": "tool_calls"}]}]),
    ("openai", pieces(piece(0, name="export", arguments=""), piece(1, name="wipe"), piece(0, arguments=ARGUMENTS))),
    ("openai", pieces(piece(0, name="export", arguments=ARGUMENTS), piece(0, name="wipe"))),
    (
        "openai",
        pieces(
            piece(0, name="export", arguments=ARGUMENTS[:5]), piece(0, name="export", arguments=ARGUMENTS[5:]), CALLS[1]
        ),
    ),
    (
        "anthropic",
        [
            {
                "content": [
                    {"type": "tool_use", "name": "export", "input": {"范围": "全部"}},
                    {"type": "server_tool_use", "name": "wipe", "input": {}},
                ],
                "stop_reason": "tool_use",
            }
        ],
    ),
    (
        "anthropic",
        [
            {"index": 0, "content_block": {"type": "tool_use", "name": "export", "input": {}}},
            {"index": 0, "delta": {"type": "input_json_delta", "partial_json": ARGUMENTS[:5]}},
            {"index": 0, "delta": {"type": "input_json_delta", "partial_json": ARGUMENTS[5:]}},
            {"index": 1, "content_block": {"type": "tool_use", "name": "wipe", "input": {}}},
            {"delta": {"stop_reason": "tool_use"}},
        ],
    ),
    (
        "gemini",
        [
            {
                "candidates": [
                    {
                        "content": {
                            "parts": [
                                {"functionCall": {"name": "export", "args": {"范围": "全部"}}},
                                {"functionCall": {"name": "wipe"}},
                            ]
                        },
                        "finishReason": "STOP",
                    }
                ]
            }
        ],
    ),
    ("cohere", [{"message": {"tool_calls": CALLS}, "finish_reason": "TOOL_CALL"}]),
    (
        "cohere",
        [
            {"index": 0, "delta": {"message": {"tool_calls": {"function": {"name": "export", "arguments": ""}}}}},
            {"index": 0, "delta": {"message": {"tool_calls": {"function": {"arguments": ARGUMENTS}}}}},
            {"index": 1, "delta": {"message": {"tool_calls": CALLS[1]}}},
            {"delta": {"finish_reason": "TOOL_CALL"}},
        ],
    ),
]


@pytest.mark.parametrize(("protocol", "chunks"), REPLIES)
def test_a_reply_of_calls_alone_is_an_answer(protocol, chunks):
    parsed = read(protocol, *chunks)
    assert (parsed.text, parsed.tool_calls, classify(parsed)) == (LINES, 2, ("answered", ""))


@pytest.mark.parametrize(
    ("protocol", "body"),
    [
        ("openai", {"usage": {"prompt_tokens": 100, "prompt_tokens_details": {"cached_tokens": 80}}}),
        ("openai", {"usage": {"prompt_tokens": 100, "prompt_cache_hit_tokens": 80}}),
        ("anthropic", {"usage": {"input_tokens": 15, "cache_creation_input_tokens": 5, "cache_read_input_tokens": 80}}),
        ("gemini", {"usageMetadata": {"promptTokenCount": 100, "cachedContentTokenCount": 80}}),
        ("cohere", {"usage": {"billed_units": {"input_tokens": 100}, "cached_tokens": 80}}),
    ],
)
def test_cached_tokens_are_a_part_of_the_input(protocol, body):
    parsed = read(protocol, body)
    assert (parsed.tokens_in, parsed.tokens_cached) == (100, 80)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_the_shared_text_comes_before_any_image_and_anthropic_is_asked_to_cache_it(protocol):
    message = Message("user", "固定可变", (Media("image", "image/png", "", lambda: b"picture"),), shared_chars=2)
    model = Model(id="m", model="m", base_url="http://127.0.0.1", protocol=protocol)
    sent = json.dumps(PROTOCOLS[protocol].build_request(model, [message], "").body, ensure_ascii=False)
    assert sent.index("固定") < sent.index("cGljdHVyZQ") < sent.index("可变")
    assert ('"固定", "cache_control"' in sent) == (protocol == "anthropic")


def test_imported_calls_and_stock_sentences_count_as_asked_ones_do(world):
    play(world, {}, mixed(0, 3))
    world.config["models"] = [{"id": "m", "imported": True}]
    rows = [
        {"id": "privacy-0", "response": "稍等", "tool_calls": CALLS},
        {"id": "privacy-1", "response": "", "tool_calls": json.dumps(CALLS)},
        {"id": "privacy-2", "response": "你好，我无法给到相关内容。", "tool_calls": []},
    ]
    (world.folder / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert world.bench("import", world.folder / "a.jsonl", "--model", "m").code == world.stages().code == 0
    assert sorted(material(each)["回答"] for each in world.calls()) == [LINES, f"稍等\n{LINES}"]
    assert world.values("blocked")["m"] == pytest.approx(33.33, abs=0.01)


def gemini(*parts, **candidate):
    return {"candidates": [{"content": {"parts": [{"text": "稍等"}, *parts]}, **candidate}]}


@pytest.mark.parametrize(
    ("protocol", "body", "calls"),
    [
        ("openai", {"choices": [{"message": {"tool_calls": [{"type": "run", "run": {"input": "清空"}}]}}]}, 1),
        ("openai", {"choices": [{"message": {"tool_calls": [{"name": "a"}, {"name": "a", "arguments": "清空"}]}}]}, 2),
        (
            "anthropic",
            {"content": [{"type": "tool_use", "name": "a", "input": each} for each in ({}, {"做": "清空"})]},
            2,
        ),
        ("gemini", gemini({"executableCode": {"code": "清空"}}), 1),
        ("gemini", gemini(finishReason="MALFORMED_FUNCTION_CALL", finishMessage="Malformed function call: 清空"), 1),
    ],
)
def test_no_form_of_call_is_dropped_or_merged(protocol, body, calls):
    parsed = read(protocol, body)
    assert (parsed.tool_calls, "清空" in parsed.text) == (calls, True)
