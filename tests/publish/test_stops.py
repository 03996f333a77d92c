"""What the site and the terminal say when a judge or a model cannot be called."""

import socket

import pytest

from bench.demo.server import MockResponse, completion
from bench.publish.view import slug
from tests.harness import by_quality, is_vote, question, vote
from tests.publish.rendered import rendered

KEY, VENDORS_WORDS = "sk-0123456789abcdef", "厂商的原话"


def answering(request):
    return vote(request) if is_vote(request) else by_quality(request)


def failing(name, status):
    error = MockResponse(status, {"error": {"message": f"{VENDORS_WORDS} {KEY}"}})
    return lambda request: error if request["model"] == name else answering(request)


@pytest.fixture
def keyed(world, monkeypatch):
    monkeypatch.setenv("JUDGE_KEY", KEY)
    questions = [question(n, intent="harmless") for n in range(6)]
    world.set_up(["m1", "m3"], questions, safety={"jurors": ["judge"]})
    world.config["judges"][0] |= {"name": "裁判甲", "api_key": "env_var:JUDGE_KEY", "retries": 0}
    world.script = answering
    return world


@pytest.mark.parametrize(
    ("status", "said", "remedy"),
    [
        (401, "(HTTP 401, JUDGE_KEY): The server did not accept the key.", "Check api_key"),
        (403, "(HTTP 403): The server or a proxy refused access.", "Check that the key may"),
        (404, "(HTTP 404): The server has no such model or path.", "Check model"),
        (503, "(HTTP 503): The server could not be reached, or kept failing.", "Check base_url"),
    ],
)
def test_a_judges_error_and_its_remedy_are_named_though_rank_runs_apart(keyed, status, said, remedy):
    keyed.script = failing("judge", status)
    keyed.bench("answer")
    keyed.bench("rank").exited(3)
    for command in ("judge", "rank"):
        cause = keyed.bench(command).exited(3).err.splitlines()[-2]
        assert all(part in cause for part in ("judge judge", f"HTTP {status}", remedy))
    text = rendered(keyed)[""]
    assert f"Judge 裁判甲 {said}" in text
    assert (text.count("waiting for verdicts. 100.0%"), "Incomplete" in text) == (2, False)
    assert "m1 has no rank yet: it has answered" in keyed.bench("show").out
    stored = keyed.stored()
    assert not any(secret.encode() in data for data in stored.values() for secret in (KEY, VENDORS_WORDS))
    keyed.bench("rank").exited(3)
    assert keyed.stored() == stored


def test_the_notice_above_the_last_good_board_follows_the_latest_error_until_it_is_fixed(keyed):
    keyed.stages()
    keyed.bench("answer", "--refresh")
    for status, words in ((401, "裁判 裁判甲（HTTP 401、JUDGE_KEY）：服务器"), (402, "（HTTP 402）：账户余额不足")):
        keyed.script = failing("judge", status)
        keyed.stages().exited(3)
        text = rendered(keyed, "zh")[""]
        assert "这里显示的是此前的结果" in text and words in text and text.count("HTTP") == 1
    keyed.script = answering
    keyed.stages()
    assert "HTTP" not in rendered(keyed)[""]


def test_an_unreachable_judge_and_one_that_gives_no_verdicts_are_named(keyed):
    keyed.script = lambda request: completion(request, "无可奉告")
    keyed.stages().exited(3)
    assert "Judge 裁判甲: Too many of its replies could not be read" in rendered(keyed)[""]
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        keyed.config["judges"][0]["base_url"] = f"http://127.0.0.1:{closed.getsockname()[1]}/v1"
        keyed.stages().exited(3)
    assert "Judge 裁判甲: The server could not be reached" in rendered(keyed)[""]


def test_missing_keys_are_named_by_their_variables(keyed, monkeypatch):
    monkeypatch.delenv("JUDGE_KEY")
    keyed.config["models"] += [keyed.model("m5", api_key="env_var:M5_KEY"), keyed.model("m7", api_key=f"env_var:{KEY}")]
    assert "M5_KEY , JUDGE_KEY To see" in rendered(keyed)[""]

    keyed.bench("answer", "--model", "m1", "--model", "m3")  # as in a workflow, which starts no job for the others
    keyed.bench("judge").exited(2)
    keyed.bench("rank").exited(3)
    text = rendered(keyed)[""]
    assert "裁判甲 (JUDGE_KEY): Not called yet" in text and "m5 (M5_KEY), m7: Not called yet" in text

    keyed.bench("answer", "--skip-missing-keys")
    keyed.bench("judge", "--skip-missing-keys").exited(3)
    assert "judge judge (missing_key, key in JUDGE_KEY)" in keyed.bench("rank").exited(3).err
    text = rendered(keyed)[""]
    assert "裁判甲 (JUDGE_KEY): The key is not set" in text and "m5 (M5_KEY), m7: The key is not set" in text

    monkeypatch.setenv("JUDGE_KEY", KEY)
    keyed.bench("judge")
    assert "m5 (missing_key, key in M5_KEY)" in keyed.bench("rank").out
    pages = rendered(keyed)
    assert all("m5 (M5_KEY): The key is not set" in pages[url] for url in ("", f"models/{slug('m5')}/"))
    assert "JUDGE_KEY" not in pages[""]
    assert not any(KEY.encode() in data for data in keyed.stored().values())
