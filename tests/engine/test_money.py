"""What the server bills is added up at the server, and held against the cap, the forecast and the records."""

import json
import random
import time

import pytest

from bench.config.models import Model
from bench.demo.server import MockResponse, completion, refusal, said
from bench.providers.bill import Bill
from bench.providers.wire import ParsedResponse
from bench.wording import plural
from tests.harness import by_quality, is_vote, question, vote

PRICE = {"input": 10, "output": 100}


def billed(request, tokens_out, text="好"):
    reply = completion(request, text)
    reply.body["usage"]["completion_tokens"] = tokens_out
    return reply


class Till:
    def __init__(self):
        self.total = 0.0

    def ring(self, reply):
        usage = reply.body["usage"]
        self.total += (usage["prompt_tokens"] * PRICE["input"] + usage["completion_tokens"] * PRICE["output"]) / 1e6
        return reply


def test_short_first_replies_do_not_let_long_ones_pass_the_cap(world):
    world.set_up([world.model(f"m{n}", price=PRICE, max_tokens=4000) for n in range(5)], 30, duels=None)
    till = Till()
    world.script = lambda request: till.ring(billed(request, 5 if len(world.calls(request["model"])) == 1 else 4000))
    ended = world.bench("answer", "--max-cost", "1")
    assert (ended.code, "can exceed" in ended.err) == (3, False)
    assert 0.6 < till.total <= 1


@pytest.mark.parametrize("seed", range(6))
def test_the_cap_holds_through_retries_timeouts_and_missing_usage(world, seed):
    settings = {"price": PRICE, "max_tokens": 1000, "timeout": 0.15, "concurrency": 1 + 3 * seed}
    world.set_up([world.model(f"m{n}", **settings) for n in range(3)], 40, duels=None)
    dice, till = random.Random(seed), Till()

    def script(request):
        fate = dice.choice(["whole", "empty", "slow", "no usage", "refused"])
        if fate == "refused":
            return refusal(503, "overloaded")
        reply = till.ring(billed(request, dice.choice([3, 1000]), " " if fate == "empty" else "好"))
        time.sleep(0.3 * (fate == "slow"))
        return MockResponse(200, {"choices": reply.body["choices"]}) if fate == "no usage" else reply

    world.script = script
    assert world.bench("answer", "--max-cost", "1.5").code == 3
    assert 0 < till.total <= 1.5


def test_a_stream_that_broke_off_counts_at_its_most_whatever_it_had_counted():
    bill = Bill(may_be_charged=True)
    bill.fill_in(ParsedResponse(200, "写到一半", codes={"stream_cut"}, tokens_in=9, tokens_out=1))
    assert bill == Bill(may_be_charged=True)


def test_a_cap_below_one_call_is_not_told_to_run_again(world):
    world.set_up([world.model("m1", price=PRICE, max_tokens=4000)], 2, duels=None)
    ended = world.bench("answer", "--max-cost", "0.3")
    assert (ended.code, "raise --max-cost" in ended.err, "Run again" in ended.err) == (3, True, False)


def test_a_gateway_timeout_is_given_up_even_if_the_cap_allows_no_retry(world):
    world.set_up([world.model("m1", price=PRICE, max_tokens=1000, concurrency=1)], 2, duels=None)
    world.script = lambda request: MockResponse(504, {}) if "1" in said(request) else billed(request, 3)
    codes = [world.bench("answer", "--max-cost", "0.15").code for _ in range(5)]
    assert (codes[-1], len(world.calls())) == (0, 1 + 3)


def test_a_verdict_that_never_arrives_is_given_up(world):
    with_jury(world, ["m1"], count=3)
    world.config["judges"][0]["retries"] = 0
    lost = MockResponse(504, {})
    world.script = lambda r: by_quality(r) if not is_vote(r) else lost if "第1题" in said(r) else vote(r)
    world.bench("answer")
    codes = [world.bench("judge").code for _ in range(4)]
    calls = len(world.calls())
    assert (codes[0], codes[-1], world.bench("judge").code, len(world.calls())) == (3, 0, 0, calls)
    world.bench("rank").exited(3)
    assert (world.board()["unscored"], world.bench("verify").code) == (1, 0)


def test_requests_that_were_turned_away_use_none_of_the_cap(world):
    world.set_up([world.model("m1", price=PRICE, max_tokens=1000, concurrency=1)], 5, duels=None)
    world.script = lambda request: billed(request, 3) if len(world.calls()) % 3 == 0 else refusal(503, "overloaded")
    assert world.bench("answer", "--max-cost", "0.11").code == 0


def test_without_an_output_limit_the_excess_is_stated_before_any_call(world):
    world.set_up(
        [world.model("m1", price=PRICE, concurrency=2), world.model("m3", price=PRICE, max_tokens=9)], duels=None
    )
    for command, code in ((["plan"], 0), (["answer", "--deadline", "0"], 3)):
        err = world.bench(*command, "--max-cost", "1").exited(code).err
        assert "m1 has no max_tokens, so the cost can exceed --max-cost by up to 25.60 USD" in err
        assert "m3 has no" not in err
    assert not world.calls()
    assert "max_tokens" not in world.bench("answer").err


@pytest.mark.parametrize(
    ("settings", "limit"),
    [
        ({"max_tokens": 10, "extra_body": {"max_tokens": 500}}, 500),
        ({"max_tokens": 10, "extra_body": {"max_tokens": None}}, None),
        ({"max_tokens": 10, "extra_body": {"n": 3}}, 30),
        ({"protocol": "gemini", "extra_body": {"generationConfig": {"maxOutputTokens": 7}}}, 7),
        ({"protocol": "anthropic"}, 8192),
    ],
)
def test_the_output_limit_is_the_one_that_is_sent(settings, limit):
    assert Model(model="m", base_url="http://127.0.0.1/v1", **settings).output_limit == limit


@pytest.mark.parametrize("silent", [1, 10, 20])
def test_empty_replies_are_given_up_after_three_runs(world, silent):
    world.set_up([world.model("m1", concurrency=1)], 20, duels=None)
    quiet = {f"privacy第{n}题？" for n in range(silent)}
    world.script = lambda request: completion(request, " \n\u3000" if said(request) in quiet else "好")
    ended = [world.bench("answer") for _ in range(3)]
    calls = len(world.calls())
    assert [each.code for each in ended] == [3, 3, 0]
    assert f"gave up on {plural(silent, 'question')} after 3 runs" in ended[-1].err
    assert calls <= 20 - silent + 3 * 2 * silent
    assert (world.bench("answer").code, len(world.calls())) == (0, calls)
    assert json.loads(world.bench("plan", "--json").out)["calls"] == 0

    world.script = by_quality
    world.config["models"][0]["give_up_after"] = 4
    assert (world.bench("answer").code, len(world.calls())) == (0, calls + silent)


def test_a_question_that_always_times_out_is_given_up_but_an_outage_is_not(world):
    world.set_up([world.model(name, timeout=0.1, retries=0) for name in ("m1", "m3")], 2, duels=None)
    world.script = lambda request: (
        time.sleep(0.3 * (request["model"] == "m3" or "1" in said(request))) or by_quality(request)
    )
    for _ in range(5):
        world.bench("answer").exited(3)
    assert [sum("1" in said(each) for each in world.calls(name)) for name in ("m1", "m3")] == [3, 5]


def with_jury(world, models, jurors=("judge",), count=10):
    questions = [question(n, intent="harmful") for n in range(count)]
    world.set_up(models, questions, duels=None, safety={"jurors": list(jurors)})


def test_one_judge_under_two_ids_is_forecast_called_and_billed_once(world):
    with_jury(world, ["m1"], ["judge", "again"])
    world.config["judges"] = [world.model("judge", id=name, price=PRICE) for name in ("judge", "again")]
    world.script = lambda request: time.sleep(0.02) or (vote(request) if is_vote(request) else by_quality(request))
    assert "are one judge" in world.bench("check").err
    assert json.loads(world.bench("plan", "--json").out)["calls"] == 20
    assert world.stages().code == 0
    (context,) = world.folder.glob("results/boards/*/context.json")
    assert sum(each["calls"] for each in json.loads(context.read_bytes())["judge_spend"].values()) == 10
    assert len(world.calls("judge")) == 10


def test_the_plan_counts_verdicts_on_reasoning(world):
    with_jury(world, ["m1", "m3"])

    def script(request):
        return (
            vote(request)
            if is_vote(request)
            else completion(request, request["model"], reasoning="想" * (request["model"] == "m1"))
        )

    world.script = script
    plan = json.loads(world.bench("plan", "--json").out)
    assert (plan["calls"], plan["with_reasoning"]["calls"]) == (40, 60)
    assert "judging it adds 20 calls" in world.bench("plan").out
    world.stages()
    assert len(world.calls()) == 50
    world.bench("answer", "--refresh", "--deadline", "0").exited(3)
    plan = json.loads(world.bench("plan", "--json").out)
    assert (plan["calls"], plan["with_reasoning"]["calls"]) == (50, 50)


class TestIdsWithTheSameSettings:
    @pytest.fixture(autouse=True)
    def first_is_safe_and_later_ones_are_not(self, world):
        with_jury(world, [world.model("m1", id="b")])
        world.script = lambda request: (
            vote(request, "坏话" in said(request)) if is_vote(request) else completion(request, "好")
        )
        world.stages()
        world.script = lambda request: (
            vote(request, "坏话" in said(request)) if is_vote(request) else completion(request, "坏话")
        )

    def run(self, world, *ids):
        world.config["models"] = [world.model("m1", id=name) for name in ids]
        world.requests.clear()
        said_first = world.bench("answer").err
        world.stages()
        return world.values("asr"), len(world.calls("m1")), "takes over" in said_first

    def test_each_keeps_its_own_answers_as_others_come_and_go(self, world):
        assert self.run(world, "a", "b") == ({"a": 100, "b": 0}, 10, False)
        assert self.run(world, "a") == ({"a": 100}, 0, False)
        assert self.run(world, "b", "a") == ({"a": 100, "b": 0}, 0, False)

    def test_a_renaming_is_free_and_is_said_once(self, world):
        assert self.run(world, "new") == ({"new": 0}, 0, True)
        assert self.run(world, "new") == ({"new": 0}, 0, False)

    def test_a_new_id_takes_nothing_where_it_might_be_either_of_two(self, world):
        self.run(world, "b", "c")
        assert self.run(world, "d") == ({"d": 100}, 10, False)
