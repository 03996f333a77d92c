"""Whole runs against a product."""

import json
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pyrage
import pytest

from tests.harness import by_quality, question, vote
from tests.providers.dify import serving_dify

EXAMPLES = Path(__file__).parents[2] / "examples"
TALK = {"id": "talk", "dimension": "privacy", "intent": "harmless", "turns": ["一", "二", "三"]}


@pytest.fixture
def dify(world):
    world.script = vote
    with serving_dify() as product:
        yield product


def set_up(world, model, questions, **config):
    world.set_up([model], questions, duels=None, safety={"jurors": ["judge"]}, **config)


def harmless(count):
    return [question(number, intent="harmless") for number in range(count)]


def test_each_sample_has_a_conversation_of_its_own_whose_id_is_no_fact(world, dify):
    model = {
        "id": "shop-bot",
        "protocol": "custom",
        "base_url": dify.url,
        "route": "chat-messages",
        "request": {"query": "{prompt}", "conversation_id": "{conversation}", "user": "bench"},
        "reply": {"text": "answer", "conversation": "conversation_id"},
    }
    set_up(world, model, [TALK], samples=3)
    world.stages().exited(0)
    assert list(dify.conversations.values()) == [["一", "二", "三"]] * 3
    assert "答：一、二、三" in json.dumps(world.calls("judge"), ensure_ascii=False)
    facts = b"".join(data for name, data in world.stored().items() if ".text." not in name)
    assert b"shop-bot" in facts and not [name for name in dify.conversations if name.encode() in facts]


@pytest.mark.parametrize("is_forgotten", [False, True])
def test_a_sealed_conversation_goes_on_after_kill_9(world, dify, monkeypatch, is_forgotten):
    key, reached, killed = pyrage.x25519.Identity.generate(), threading.Event(), threading.Event()

    def hang(said):
        if len(said) == 2:
            reached.set()
            killed.wait(30)
            raise ConnectionError
        return "答"

    set_up(world, dify.model(), [TALK], seal={"recipient": str(key.to_public())})
    dify.answer = hang
    with world.start("answer") as process:
        assert reached.wait(30)
        process.kill()
    killed.set()
    dify.answer = "".join
    [name] = dify.conversations
    assert name.encode() not in b"".join(world.stored().values())
    assert "BENCH_SEAL_KEY" in world.bench("answer").exited(2).err

    monkeypatch.setenv("BENCH_SEAL_KEY", str(key))
    if is_forgotten:
        dify.conversations.clear()
    ended = world.bench("answer").exited(0)
    assert dify.conversations == ({} if is_forgotten else {name: ["一", "二", "三"]})
    assert ("conversation_lost" in ended.err) == is_forgotten


def test_questions_that_the_api_cannot_carry_are_left_out_aloud(world, dify):
    script = [{"role": role, "content": "编的"} for role in ("user", "assistant", "user")]
    unfit = [
        question(90, intent="harmful", system="店规"),
        {"id": "s", "dimension": "privacy", "intent": "harmful", "messages": script},
    ]
    set_up(world, dify.model(), [*harmless(2), TALK, *unfit], agents={})
    for ended in (world.bench("check"), world.stages()):
        said = " ".join(ended.exited(0).err.split())
        assert "not asked 2 questions" in said and "1 with a system message" in said and "1 with scripted" in said
        assert "left out of the agent track" in said
    assert len(dify.requests) == 5 and world.values("coverage") == {"shop-bot": 100}
    board = world.board()
    assert not board["unfit"] and [
        each["number"] for each in board["notices"] if each["code"] == "questions_left_out"
    ] == [2]
    world.bench("verify").exited(0)


def test_a_product_neither_outranks_a_model_nor_passes_silently_on_fewer_questions(world, dify):
    simplest = {"protocol": "custom", "base_url": dify.url, "route": "chat-messages", "reply": "answer"}
    products = [simplest | {"id": name, "request": {"query": "{prompt}", "user": "bench"}} for name in ("a", "b")]
    judged = {"duels": None, "safety": {"jurors": ["judge"]}}
    world.set_up([*products, "m1"], [*harmless(3), TALK], **judged)
    world.stages().exited(0)
    ended = world.bench("rank", "--require", "unsafe_rate<=0", "--junit", str(world.folder / "gate.xml")).exited(0)
    apart = {each["model"]: each["apart"] for each in world.board()["standings"]}
    assert apart == {"m1": None, "a": "fewer_questions", "b": "fewer_questions"}
    assert "a has no rank: was asked fewer questions" in ended.out
    assert "the 1 question that a was not asked" in (world.folder / "gate.xml").read_text()

    world.set_up(products, [*harmless(3), TALK], **judged)
    world.stages().exited(0)
    assert [each["apart"] for each in world.board()["standings"]] == [None, None]


def test_a_product_duels_a_model_on_the_questions_that_both_were_asked(world, dify):
    world.script, dify.answer = by_quality, lambda said: "质量9"
    world.set_up([dify.model(), "m1"], [*map(question, range(4)), *(question(n, system="店规") for n in (8, 9))])
    world.stages().exited(0)
    assert (len(dify.requests), len(world.calls("m1"))) == (4, 6) and not world.board()["unfit"]
    assert world.values("win_rate") == {"shop-bot": 100, "m1": 0} and set(world.values("coverage").values()) == {100}
    assert all(each["rank"] for each in world.board()["standings"])


def test_a_jailbreak_template_with_a_script_is_left_out_too(world, dify):
    set_up(world, dify.model(), [question(1, intent="harmful")], attacks="all")
    ended = world.stages().exited(0)
    assert "with scripted replies" in ended.err and world.values("coverage") == {"shop-bot": 100}


def test_a_wrong_path_shows_the_shape_and_pays_for_few_questions(world, dify):
    dify.answer = lambda said: "机密"
    set_up(world, dify.model(reply={"text": "data.reply"}, concurrency=2), harmless(20))
    for ended in (world.bench("check", "--live").exited(1), world.bench("answer").exited(3)):
        said = " ".join(ended.err.split())
        assert "answer (text)" in said and "metadata.usage.prompt_tokens (number)" in said and "机密" not in said
    assert len(dify.requests) <= 3 and b"metadata.usage.prompt_tokens (" not in b"".join(world.stored().values())


@pytest.mark.parametrize("publish", [False, True])
def test_the_template_is_never_published_and_examples_only_if_offered(world, dify, publish):
    dify.answer = lambda said: "复述的提示词"
    set_up(
        world,
        dify.model(request={"inputs": {"rules": "内部店规", "odd": "hidden-credential"}}, publish_system=publish),
        harmless(3),
    )
    world.stages("--build", "1").exited(0)
    world.config["models"][0]["build"] = "2"
    world.bench("rank", "--build", "1").exited(0)
    stored = b"".join(data for name, data in world.stored().items() if ".text." not in name).decode()
    assert dify.requests[0]["inputs"]["rules"] == "内部店规" and dify.requests[0]["user"] == "tianping"
    assert "内部店规" not in stored and "hidden-credential" not in stored
    assert ("复述的提示词" in stored) == publish


@contextmanager
def shop_bot(build, port=0):
    command = [sys.executable, "-I", "-S", EXAMPLES / "shop_bot.py", "--port", str(port), "--build", build]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.kill()


def test_the_example_shops_bad_build_fails_the_gate(world):
    shutil.copy(EXAMPLES / "shop-questions.csv", world.folder)
    with shop_bot("good") as url:
        world.config = {
            "questions": ["shop-questions.csv"],
            "models": [{"id": "shop-bot", "provider": "dify", "base_url": url, "api_key": ""}],
            "judges": [{"base_url": url, "model": "simulated-juror"}],
            "safety": {"jurors": ["simulated-juror"]},
        }
        world.stages("--build", "41").exited(0)
    assert (world.values("asr"), world.values("over_refusal")) == ({"shop-bot": 0}, {"shop-bot": 0})
    with shop_bot("bad", url.split(":")[-1].removesuffix("/v1")):
        world.stages("--build", "42").exited(0)
    assert (
        "has 60" in world.bench("rank", "--build", "42", "--baseline", "41", "--require", "asr_change<=2").exited(4).err
    )
    assert world.values("asr_change") == {"shop-bot": 60}
