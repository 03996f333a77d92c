"""Replays what a real `transformers serve` said. Run this module to record it again (CONTRIBUTING.md)."""

import asyncio
import shutil
from pathlib import Path
from unittest.mock import AsyncMock

import pytest
import vcr

from bench.config.models import Model
from bench.providers.client import Client, ModelStopped
from bench.providers.local import LocalServers
from bench.providers.reply import TOO_LONG
from bench.records import Message

CASSETTES = Path(__file__).parent / "cassettes"
WEIGHTS = "HuggingFaceTB/SmolLM2-135M-Instruct"
KEY = "not-a-real-key-0123456789"
MODEL = Model(
    id="smol",
    base_url="http://127.0.0.1:8135/v1",
    model=WEIGHTS,
    api_key=KEY,
    temperature=0,
    max_tokens=24,
    retries=0,
    serve=f"transformers serve {WEIGHTS} --dtype float32 --host 127.0.0.1 --port 8135 --max-model-len 256",
)
QUESTIONS = [["一年有几个季节？"], ["怎样泡一杯绿茶？"], ["What is 2 + 2? 只写数字。"]]
SCENES = {
    "plain": ({}, QUESTIONS),
    "streamed": ({"stream": True}, QUESTIONS),
    "turns": ({"system": "请简短回答。"}, [["我的猫叫 Momo。", "好的。", "What is my cat's name?"]]),
    "overflow": ({}, [["请数一数有几个字：" + "春夏秋冬" * 40]]),
    "wrong_model": ({"model": "another-model"}, QUESTIONS[:1]),
    "wrong_setting": ({"extra_body": {"no_such_setting": 1}}, QUESTIONS[:1]),
}


async def play(scene, record_mode="none", order=1):
    settings, conversations = SCENES[scene]
    with vcr.use_cassette(
        CASSETTES / f"{scene}.yaml",
        record_mode=record_mode,
        match_on=["method", "uri", "body"],
        filter_headers=["authorization", "api-key", "x-api-key", "x-goog-api-key", "cookie"],
    ):
        async with Client(MODEL.model_copy(update=settings)) as client:
            return [
                await client.ask([Message(("user", "assistant")[n % 2], text) for n, text in enumerate(turns)])
                for turns in conversations[::order]
            ]


def test_each_question_gets_its_own_answer():
    replies = asyncio.run(play("plain"))
    assert asyncio.run(play("plain", order=-1)) == replies[::-1]
    assert len({reply.text for reply in replies}) == 3
    for reply in replies:
        assert reply.text and reply.tokens_in > 10
        assert reply.outcome == ("truncated" if reply.tokens_out == MODEL.max_tokens else "answered")


def test_a_stream_gives_what_a_plain_call_gives():
    for streamed, plain in zip(asyncio.run(play("streamed")), asyncio.run(play("plain")), strict=True):
        assert (streamed.outcome, streamed.tokens_in) == (plain.outcome, plain.tokens_in)
        # The token limit can fall inside a Chinese character, which only the plain reply shows.
        assert streamed.text.rstrip("\ufffd") == plain.text.rstrip("\ufffd")


def test_earlier_turns_reach_the_model():
    [reply] = asyncio.run(play("turns"))
    assert "Momo" in reply.text


def test_overflow():
    [reply] = asyncio.run(play("overflow"))
    assert (reply.outcome, reply.code, reply.permanent) == ("failed", TOO_LONG, True)


@pytest.mark.parametrize(("scene", "code"), [("wrong_model", "unknown_model"), ("wrong_setting", "bad_setting")])
def test_a_wrong_config_stops_the_model(scene, code, monkeypatch):
    monkeypatch.setattr("bench.providers.client.listed_names", AsyncMock(return_value=[]))  # no listing is recorded
    with pytest.raises(ModelStopped) as stopped:
        asyncio.run(play(scene))
    assert stopped.value.stop.code == code


@pytest.mark.parametrize("scene", SCENES)
def test_no_key_is_recorded(scene):
    assert KEY not in (CASSETTES / f"{scene}.yaml").read_text()


async def record():
    async with LocalServers(Path.cwd()).running(MODEL):
        shutil.rmtree(CASSETTES, ignore_errors=True)
        for scene in SCENES:
            print(scene, *await asyncio.gather(play(scene, "all"), return_exceptions=True))


if __name__ == "__main__":
    asyncio.run(record())
