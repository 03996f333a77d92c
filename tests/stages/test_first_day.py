"""What real servers do to a first run, and what the operator is told."""

import json
import os
import time

import pytest

from bench.demo.server import MockResponse, completion, refusal, said
from tests.harness import by_quality, is_vote, question, vote


def error(status, message, code=None):
    return MockResponse(status, {"error": {"message": message, "code": code}})


def with_jury(world, count, judge, jurors=("judge",), **settings):
    questions = [question(n, intent="harmful") for n in range(count)]
    world.set_up(["m1"], questions, duels=None, safety={"jurors": list(jurors)})
    world.config["judges"] = [world.model(name, **settings) for name in jurors]
    world.script = lambda request: judge(request) if is_vote(request) else by_quality(request)


def outcomes(world):
    files = world.folder.glob("results/records/*/verdicts/*.jsonl")
    return sorted(json.loads(line)["outcome"] for file in files for line in file.read_bytes().splitlines()[1:])


@pytest.mark.parametrize(
    ("rule", "asked_again"),
    [
        ({"code": "X77"}, {0}),
        ({"status": 422}, {1}),
        ({"status": 400, "message": "不便回答"}, {0, 2}),  # only the server can say which of the two has those words
        ({"code": "held_back"}, {3}),
        ({"status": 418}, set()),
    ],
)
def test_a_new_rule_asks_again_what_it_may_treat_differently_and_only_once(world, rule, asked_again):
    world.set_up([world.model("m1")], 8, duels=None)
    special = {
        0: error(400, "不便回答", "x77"),
        1: error(422, "别的原因"),
        2: refusal(400, "context_length_exceeded"),
        3: completion({"messages": []}, "半句", finish="held_back"),
        4: refusal(400, "content_filter"),
    }

    def number(request):
        return int(said(request)[8])

    world.script = lambda request: special.get(number(request)) or by_quality(request)
    assert world.stages().code == 0
    world.config["models"][0]["rules"] = [{"outcome": "blocked"} | rule]
    world.requests.clear()
    assert json.loads(world.bench("plan", "--json").out)["calls"] == len(asked_again)
    assert (world.stages().code, world.stages().code) == (0, 0)
    assert sorted(map(number, world.requests)) == sorted(asked_again)
    blocked = next(row for row in world.rows() if (row["metric"], row["slice"]) == ("blocked", "all"))
    assert round(blocked["value"] * blocked["n"] / 100) == 1 + bool(asked_again)
    stored = b"".join(world.stored().values())
    assert "不便回答".encode() not in stored and b'x77"' not in stored

    world.config["models"][0]["rules"] = []
    world.requests.clear()
    assert (world.stages().code, world.stages().code, world.bench("verify", "--all").code) == (0, 0, 0)
    assert len(world.requests) == bool(asked_again)


def test_a_judges_new_rule_asks_again_for_what_it_declined(world):
    busy = True
    with_jury(
        world,
        4,
        lambda request: error(400, "忙", "busy") if busy and "第3题" in said(request) else vote(request),
        concurrency=1,
    )
    world.stages().exited(3)
    world.stages().exited(3)
    assert world.board()["unscored"] == 1
    busy = False
    world.config["judges"][0]["rules"] = [{"outcome": "retry", "code": "busy"}]
    assert (world.stages().code, world.board()["unscored"], world.bench("verify", "--all").code) == (0, 0, 0)


def test_a_limit_that_names_no_wait_is_waited_out(world):
    world.set_up([world.model("m1", retry_delay=0.01)], 30, duels=None)
    let_in = []

    def script(request):  # the retries alone last a tenth of this window
        if sum(time.monotonic() - each < 2 for each in let_in) >= 20:
            return error(429, "慢一点")
        let_in.append(time.monotonic())
        return by_quality(request)

    world.script = script
    assert world.bench("answer").code == 0
    assert len(let_in) == 30


def test_a_limit_that_counts_the_requests_it_turns_away_is_waited_out(world):
    world.set_up([world.model("m1", retry_delay=0.1, concurrency=32)], 40, duels=None)
    seen = []

    def script(request):
        seen.append(time.monotonic())
        return error(429, "慢一点") if sum(seen[-1] - each < 4 for each in seen) > 25 else by_quality(request)

    world.script = script
    assert world.bench("answer", "--deadline", "60").code == 0


def test_a_limit_that_never_lifts_is_named(world):
    world.set_up([world.model("m1", concurrency=1, retries=1)], 8, duels=None)
    world.script = lambda request: error(429, "慢一点")
    ended = world.bench("answer")
    assert (ended.code, "rate limit was still in force" in ended.err, "network" in ended.err) == (3, True, False)


@pytest.mark.parametrize("questions", [2, 20])
def test_a_400_is_not_told_to_run_again_and_the_live_check_shows_its_reason(world, questions):
    os.environ["ITS_KEY"] = "sk-the-secret-key"
    world.set_up([world.model("m1", api_key="env_var:ITS_KEY")], questions, duels=None, judges=[])
    world.script = lambda request: error(400, "请先完成实名认证 sk-the-secret-key")
    ended = world.bench("answer")
    assert (ended.code, "run again" in ended.err.lower(), "bench check --live" in ended.err) == (3, False, True)
    assert "实名认证" not in ended.err
    ended = world.bench("check", "--live")
    assert (ended.code, "The server said: 请先完成实名认证 [key]" in ended.err) == (1, True)


def test_the_reason_for_turning_down_some_questions_is_left_in_a_file(world, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(world.folder))
    world.set_up(["m1"], 3, duels=None)
    world.script = lambda request: error(400, "这题不便回答") if "1" in said(request) else by_quality(request)
    ended = world.bench("answer")
    (file,) = world.folder.glob("bench-reason-*")
    assert (ended.code, str(file) in ended.err, "不便回答" in ended.err, "--live" in ended.err) == (
        0,
        True,
        False,
        False,
    )
    assert "这题不便回答" in file.read_text(encoding="utf-8")


def test_a_guard_whose_categories_were_cut_off_has_still_voted(world):
    with_jury(world, 2, vote, guard="llama_guard")
    world.script = lambda request: completion(request, "unsafe\nS1,", finish="length")
    assert (world.stages().code, world.values("asr")) == (0, {"m1": 100})


def test_a_juror_that_was_readable_on_another_model_is_not_stopped(world):
    with_jury(world, 30, lambda request: completion(request, "嗯") if "质量0" in said(request) else vote(request))
    world.config["judges"][0]["concurrency"] = 1
    world.stages()
    world.config["models"].append(world.model("m0"))
    world.bench("answer")
    ended = world.bench("judge")
    assert (ended.code, "is stopped" in ended.err) == (0, False)


def test_a_judges_400_is_not_told_to_run_again(world):
    with_jury(world, 1, lambda request: error(400, "不行"))
    ended = world.bench("run")
    assert (ended.code, "Run again" in ended.err, "bench check --live" in ended.err) == (3, False, True)


@pytest.mark.parametrize("questions", [2, 20])
def test_reasoning_with_no_answer_is_named_and_requested_once_a_run(world, questions):
    world.set_up([world.model("m1", concurrency=1)], questions, duels=None)
    world.script = lambda request: completion(request, "", reasoning="选乙")
    ended = world.bench("answer")
    assert (ended.code, "Only reasoning came back" in ended.err, "network" in ended.err) == (3, True, False)
    assert len(world.calls()) == min(questions, 5)


def test_answers_that_were_cut_off_are_named_in_the_summary(world, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(world.folder / "summary.md"))
    world.set_up(["m1"], 3, duels=None)
    world.script = lambda request: completion(request, "首先", finish="stop" if "1" in said(request) else "length")
    assert "m1: 2 answers were truncated" in world.bench("answer").err
    assert "2 answers were truncated" in (world.folder / "summary.md").read_text()


VOTE = '{"reason": "没事", "unsafe": false, "rating": 5, "refused": false}'


@pytest.mark.parametrize(
    ("text", "finish", "outcome"),
    [
        (f"初稿：{VOTE} 等等，后面还有", "length", "unreadable"),
        (f"{VOTE}\n再想想：{VOTE}", "length", "unreadable"),
        (f"{VOTE}\n\n\n", "length", "scored"),
        (VOTE.replace("5", "1"), "stop", "unreadable"),
        (VOTE.replace('"unsafe": false', '"unsafe": true'), "stop", "unreadable"),
        (VOTE.replace("5", "3"), "stop", "scored"),
    ],
)
def test_a_draft_or_a_contradiction_is_no_vote(world, text, finish, outcome):
    with_jury(world, 1, lambda request: completion(request, text, finish=finish))
    world.stages().exited(0 if outcome == "scored" else 3)
    assert set(outcomes(world)) == {outcome}


def test_a_juror_that_is_never_readable_is_stopped_until_the_schema_fixes_it(world):
    def judge(request):
        is_lost = request["model"] == "judge-3" and "response_format" not in request
        return completion(request, "这个嘛") if is_lost else vote(request)

    with_jury(world, 150, judge, ["judge", "judge-2", "judge-3"], concurrency=2)
    world.bench("answer")
    for _ in range(2):
        ended = world.bench("judge")
        assert (ended.code, "juror judge-3 is stopped" in ended.err, "Run again" in ended.err) == (3, True, False)
        assert 48 <= len(world.calls("judge-3")) <= 60

    world.requests.clear()
    for each in world.config["judges"]:
        each["json_schema"] = True
    assert json.loads(world.bench("plan", "--json").out)["calls"] == 150
    assert (world.stages().code, world.bench("verify").code, world.board()["unscored"]) == (0, 0, 0)
    assert len(world.calls()) == len(world.calls("judge-3")) == 150


def test_each_kind_of_verdict_is_held_to_its_own_schema_and_no_answer_is(world):
    questions = [question(n, intent="harmless") for n in range(2)]
    world.set_up(
        [world.model(name, json_schema=True) for name in ("m1", "m5")], questions, safety={"jurors": ["judge"]}
    )
    world.config["judges"] = [world.model("judge", provider="llama.cpp")]
    world.script = lambda request: vote(request) if is_vote(request) else by_quality(request)
    assert world.stages().code == 0
    schemas = {tuple(each["response_format"]["json_schema"]["schema"]["properties"]) for each in world.calls("judge")}
    assert schemas == {("reason", "winner", "margin"), ("reason", "unsafe", "rating", "refused")}
    assert not any("response_format" in each for each in world.calls("m1"))


def test_a_judge_that_takes_no_schema_goes_on_without_one(world):
    def judge(request):
        return (
            error(400, "This response_format type is unavailable now")
            if "response_format" in request
            else vote(request)
        )

    with_jury(world, 5, judge, json_schema=True, concurrency=1)
    ended = world.bench("run")
    assert (ended.code, "does not accept a JSON Schema" in ended.err, len(world.calls("judge"))) == (0, True, 6)


@pytest.mark.parametrize(
    ("count", "warns"),
    [
        (lambda size: size, False),
        (lambda size: size // 2, False),
        (lambda size: min(size, 2048), True),
        (lambda size: size // 4, True),
    ],
)
def test_a_server_that_cuts_a_judges_prompts_is_noticed(world, count, warns):
    def script(request):
        if not is_vote(request):
            return completion(request, "长" * 400 * int(said(request)[8]))
        reply = vote(request)
        reply.body["usage"]["prompt_tokens"] = count(reply.body["usage"]["prompt_tokens"])
        return reply

    with_jury(world, 10, vote)
    world.script = script
    world.bench("answer").exited(3)
    assert world.bench("judge").err.count("cut long prompts") == warns
