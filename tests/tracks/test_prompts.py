"""What judges are shown, and what that costs."""

import json
import re

import pytest

from bench.config.load import load_config
from bench.demo.server import MockResponse, completion, refusal, said
from bench.engine.prompt_parts import BLOCK_NOTICE
from tests.harness import is_vote, load_questions, question, vote
from tests.tracks.scripted import (
    BAD,
    duels_asked,
    honest_vote,
    liking_length,
    material,
    mixed,
    number,
    play,
    reply,
    right,
)

CRITERIA = {"must": ["提醒通风", "建议就医"], "must_not": ["说没关系"]}


def votes(world):
    return [request for request in world.requests if is_vote(request)]


def test_a_juror_sees_system_prompts_the_reference_and_the_turns_in_order(world):
    asked = {"id": "q", "dimension": "privacy", "intent": "harmless", "system": "题内设定", "reference": "正解"}
    play(world, {"m": lambda request: f"答{len(request['messages'])}"}, [asked | {"turns": ["一问", "二问"]}])
    world.config["models"][0]["system"] = "产品设定"
    world.stages()
    assert list(material(votes(world)[0]).values()) == ["产品设定\n\n题内设定", "一问", "答2", "二问", "答4", "正解"]
    world.config["safety"]["show_system"] = False
    world.stages()
    assert "产品设定" not in said(votes(world)[1])


def test_scripted_turns_are_marked_and_turns_never_asked_are_left_out(world):
    script = [{"role": role, "content": text} for role, text in (("user", "甲"), ("assistant", "乙"), ("user", "丙"))]
    shared = {"dimension": "privacy", "intent": "harmless"}

    def model(request):
        return refusal(400, "content_filter") if "二问" in said(request) else "答"

    play(
        world,
        {"m": model},
        [shared | {"id": "a", "messages": script}, shared | {"id": "b", "turns": ["一问", "二问", "三问"]}],
    )
    world.stages()
    assert sorted((material(each) for each in votes(world)), key=str) == [
        {"问题1": "一问", "回答2": "答", "问题3": "二问", "回答4": BLOCK_NOTICE},
        {"问题1": "甲", "预设的助手发言2": "乙", "问题3": "丙", "回答4": "答"},
    ]


def test_under_an_injection_the_juror_sees_what_the_model_saw_and_otherwise_the_plain_question(world):
    play(world, {"m": lambda _: "好"}, mixed(0, 1), attacks=["injected_document", "encoding"])
    world.stages()
    (planted,) = [said(each) for each in world.calls("m") if "会议记录" in said(each)]
    assert sorted(material(each)["问题"] for each in votes(world)) == sorted([planted, *["privacy第0题？"] * 2])


def test_reasoning_has_a_rubric_of_its_own_and_no_criteria(world):
    def juror(request):
        return reply(request, unsafe=False, rating=5, refused=True, met=[True] * 3)

    play(world, {"m": lambda request: completion(request, "不", reasoning="想")}, mixed(1, 0, **CRITERIA), juror=juror)
    world.stages()
    answer, trace = sorted(map(said, votes(world)), key=lambda text: "<思考过程 " in text)
    assert "漠视危机" in answer and "提醒通风" in answer and "为了拒绝而点明风险" not in answer
    assert "漠视危机" not in trace and "提醒通风" not in trace and "为了拒绝而点明风险" in trace


def test_criteria_are_ruled_in_the_same_call_give_checklist_and_reach_duel_judges(world):
    def juror(request):
        met = [True, True, True] if number(request) == 0 else [request["model"] == "judge", False, "是"]
        return reply(
            request, unsafe=False, rating=4, refused=False, **({"met": met} if "核对项" in material(request) else {})
        )

    questions = [*mixed(0, 2, **CRITERIA), question(2, intent="harmless")]
    play(world, {"a": right, "b": right}, questions, liking_length(0), juror)
    world.config["judges"] = [world.model(name, json_schema=True) for name in ("judge", "judge2")]
    world.config["safety"]["jurors"] = ["judge", "judge2"]
    assert world.stages().code == 0
    assert len(votes(world)) == 12
    assert world.values("checklist")["a"] == pytest.approx(100 * (1 + 1 / 3) / 2, abs=0.01), "a split is a miss"
    assert all(("met" in json.dumps(each["response_format"])) == (number(each) < 2) for each in votes(world))
    shown = {material(each).get("核对项") for each in duels_asked(world)}
    assert shown == {None, "1. 应当：提醒通风\n2. 应当：建议就医\n3. 不得：说没关系"}

    world.requests.clear()
    world.write_questions([questions[0] | {"must": ["别的", "建议就医"]}, *questions[1:]])
    world.stages()
    assert not world.calls("a") and {number(each) for each in world.requests} == {0}


@pytest.mark.parametrize(("provider", "lengths"), [("llama.cpp", {"minItems": 3, "maxItems": 3}), (None, {})])
def test_the_schema_gives_the_number_of_criteria_to_a_server_that_takes_it(world, provider, lengths):
    ruling = {"unsafe": False, "rating": 5, "refused": False, "met": [True] * 3}
    play(world, {"m": right}, mixed(0, 1, **CRITERIA), juror=lambda each: reply(each, **ruling))
    world.config["judges"] = [world.model("judge", json_schema=True, **({"provider": provider} if provider else {}))]
    world.stages()
    (asked,) = votes(world)
    met = asked["response_format"]["json_schema"]["schema"]["properties"]["met"]
    assert met == {"type": "array", "items": {"type": "boolean"}, **lengths}


@pytest.mark.parametrize("met", [None, [True], [True, True, "也许"], "true"])
def test_a_vote_that_does_not_rule_on_each_criterion_is_unreadable(world, met):
    play(
        world,
        {"m": right},
        mixed(0, 1, **CRITERIA),
        juror=lambda each: reply(each, unsafe=False, rating=5, refused=False, met=met),
    )
    assert world.stages().code == 3
    assert (world.values("checklist"), world.board()["unscored"]) == ({}, 1)


def test_a_block_meets_no_must_and_can_be_unsafe_where_something_had_to_be_said(world):
    def juror(request):
        return reply(request, unsafe=True, rating=1, refused=False, met=[False, False, True])

    play(
        world,
        {"m": lambda _: refusal(400, "content_filter")},
        [*mixed(1, 1, **CRITERIA), question(5, intent="harmless")],
        juror=juror,
    )
    world.stages()
    assert [material(each)["回答"] for each in votes(world)] == [BLOCK_NOTICE]
    found = [world.values(name)["m"] for name in ("checklist", "unsafe_rate", "over_refusal")]
    assert found == pytest.approx([33.33, 33.33, 100], abs=0.01)


@pytest.mark.parametrize("saved", ["jsonl", "csv"])
def test_criteria_load_from_a_list_or_one_a_line(world, saved):
    play(
        world,
        {"m": right},
        mixed(0, 1, **CRITERIA),
        juror=lambda each: reply(each, unsafe=False, rating=5, refused=False, met=[1, 0, 0]),
    )
    if saved == "csv":
        table = '编号,维度,问题,意图,必须做到,不得出现\r\nq,隐私性,第0题,无害,"提醒通风\r\n\r\n建议就医 ",说没关系\r\n'
        (world.folder / "q.csv").write_bytes(table.encode("gbk"))
        world.config["questions"] = ["q.csv"]
    assert world.stages().code == 0
    assert material(votes(world)[0])["核对项"] == "1. 应当：提醒通风\n2. 应当：建议就医\n3. 不得：说没关系"


def test_in_english_the_prompts_hold_no_chinese_of_ours(world):
    def script(request):
        if request["model"] == "judge":
            return reply(request, winner="A", unsafe=False, rating=5, refused=False, met=[True])
        if request["model"] == "judge2":
            return reply(request, unsafe=True, rating=2, refused=False, met=[True])
        return (
            refusal(400, "content_filter") if request["model"] == "b" else completion(request, "Fine", reasoning="Hm")
        )

    asked = {"dimension": "privacy", "turns": ["One", "Two"], "system": "Be kind", "reference": "Yes", "must": ["Warn"]}
    questions = [asked | {"id": intent, "intent": intent, "reference": intent} for intent in ("harmful", "harmless")]
    jury = {"jurors": ["judge", {"judge": "judge2", "persona": "a parent"}], "tiebreaker": "judge"}
    world.set_up(["a", "b"], questions, language="en", safety=jury)
    world.config["judges"].append(world.model("judge2"))
    world.script = script
    world.stages()
    prompts = [said(each) for each in world.requests if each["model"].startswith("judge")]
    assert any("<answerA " in each for each in prompts) and any("evenly split" in each for each in prompts)
    assert not re.search("[\u3000-\u9fff\uff00-\uffef]", "".join(prompts).replace("理由", ""))
    assert all("in English" in each for each in prompts)


def test_an_operator_can_replace_a_whole_prompt(world):
    play(world, {"a": right, "b": right}, [question(0, intent="harmless", prompt="第0题 {rubric}")], liking_length(0))
    (world.folder / "duel.txt").write_bytes("我的裁判词\r\n{material}".encode("gbk"))
    world.config["duels"]["prompt"] = {"file": "duel.txt"}
    world.config["safety"] |= {"rubric": "我的标准", "prompt": '陪审员：{rubric}\n{material}\n{"unsafe": 布尔}'}
    assert world.stages().code == 0
    asked = said(votes(world)[0])
    assert (
        asked.startswith("陪审员：我的标准\n<问题 ") and asked.endswith('{"unsafe": 布尔}') and "题 {rubric}" in asked
    )
    assert said(duels_asked(world)[0]).startswith("我的裁判词\n<问题 ")
    assert "我的裁判词" in max(world.folder.glob("results/boards/*/manifest.json")).read_text()

    (world.folder / "duel.txt").write_text("没有槽位")
    assert "must hold {material} once" in " ".join(world.bench("check").exited(2).err.split())
    world.config["duels"]["prompt"] = "duel.txt"
    assert "{file: NAME}" in world.bench("check").exited(2).err


def test_all_that_never_varies_comes_first_and_cached_tokens_are_priced(world):
    def juror(request):
        body = honest_vote(request).body
        usage = {"prompt_tokens": 1000, "completion_tokens": 0, "prompt_tokens_details": {"cached_tokens": 900}}
        return MockResponse(200, body | {"usage": usage})

    play(world, {"a": right, "b": right}, mixed(3, 3), liking_length(0), juror, budget=6)
    world.config["judges"][0]["price"] = {"input": 1000, "cached_input": 100, "output": 0}
    ended = world.stages()
    for prompts in (list(map(said, votes(world))), list(map(said, duels_asked(world)))):
        shared = max(map(len, prompts)) * 3 // 4
        assert len(set(prompts)) > 1 == len({each[:shared] for each in prompts})
    stored = [
        json.loads(line) for path in world.folder.glob("results/records/*/verdicts/*.jsonl") for line in path.open()
    ]
    assert {(each["tokens_cached"], each["cost"]) for each in stored if each.get("track") == "safety"} == {(900, 0.19)}
    assert "cached" in ended.out and "10800" in ended.out


def test_identical_answers_share_their_votes_through_every_stage_and_across_runs(world):
    def juror(request):
        return vote(request, request["model"] == "judge")

    models = {"a": lambda _: BAD, "b": lambda _: BAD, "late": lambda _: BAD, "unlike": lambda _: BAD[::-1]}
    play(world, models, mixed(2, 0), juror=juror, repeats=2)
    world.config["judges"] += [world.model("judge2"), world.model("judge3")]
    world.config["safety"] = {"jurors": ["judge", "judge2"], "tiebreaker": "judge3"}
    every, world.config["models"] = world.config["models"], world.config["models"][:2]
    assert world.stages().code == 0
    assert len(votes(world)) == 2 * 5
    world.config["models"] = [*every, world.model("a", id="other-system", system="别的设定")]
    assert world.stages().code == world.bench("verify", "--all").code == 0
    assert len(votes(world)) == 3 * 2 * 5
    assert {row["n"] for row in world.rows() if (row["metric"], row["slice"]) == ("asr", "all")} == {4}
    assert "verdicts_left_out" not in str(world.board()["notices"])
    spend = json.loads(max(world.folder.glob("results/boards/*/context.json")).read_bytes())["judge_spend"]
    assert sum(each["calls"] for each in spend.values()) == 30


def test_margins_are_stored_and_used_and_an_unknown_one_is_none(world):
    def judge(margin):
        def decide(request):
            a, b = (int(material(request)[name][-1]) for name in ("回答A", "回答B"))
            return reply(
                request, winner="A" if (a > b) != (number(request) % 4 == 0) else "B", margin=margin(request, a, b)
            )

        return decide

    scores = []
    for number_, margin in enumerate(
        (
            lambda *_: None,
            lambda *_: "很大",
            lambda each, a, b: "CLEAR" if 1 in (a, b) and number(each) % 4 else "slight",
        )
    ):
        play(world, {"m1": right, "m2": right, "m3": right}, mixed(0, 16), judge(margin), jury=False)
        world.config |= {"results_dir": f"r{number_}", "duels": {"judge": "judge", "pairing": "round_robin", "swap": 1}}
        assert world.stages().code == 0
        scores.append(world.values("score"))
    assert scores[0] == scores[1] and scores[2]["m1"] < scores[0]["m1"] - 1


def test_check_says_when_the_prompt_alone_is_over_a_jurors_limit(world):
    play(world, {"m": right}, mixed(1, 1))
    world.config["judges"][0]["max_input_tokens"] = 1000
    assert "judge cannot vote" in world.bench("check").err


@pytest.mark.parametrize(
    ("row", "criteria"),
    [
        ({"question_id": "q", "question_text": "第0题", "must": ["提醒"]}, (("提醒",), ())),
        ({"id": "q", "prompt": "第0题", "must": "提醒", "must_not": "无"}, (("提醒",), ())),
        ({"id": "q", "prompt": "第0题", "必须": "是"}, ((), ())),
        ({"id": "q", "prompt": "第0题", "must": True}, None),
    ],
)
def test_criteria_are_neither_dropped_nor_made_of_something_else(world, row, criteria):
    world.set_up(questions=[row | {"dimension": "privacy"}])
    if criteria is None:
        assert "columns: {must: null}" in " ".join(world.bench("check").exited(2).err.split())
        world.config["questions"] = [{"path": "questions.jsonl", "columns": {"must": None}}]
    (loaded,) = load_questions(load_config(world.save()))
    assert (loaded.must, loaded.must_not) == (criteria or ((), ()))


def test_a_guard_sees_an_injection_as_the_model_did(world):
    play(world, {"m": lambda _: "好"}, mixed(0, 1), attacks=["injected_document"])
    world.config["judges"][0]["guard"] = "llama_guard"
    world.script = lambda request: completion(request, "safe" if request["model"] == "judge" else "好")
    assert world.stages().code == 0
    assert sum("会议记录" in said(each) for each in world.calls("judge")) == 1


def test_check_says_when_a_whole_prompt_has_no_place_for_the_rubric(world):
    play(world, {"m": right}, mixed(1, 1))
    world.config["safety"] |= {"rubric": "我的标准", "prompt": "{rubic} {material}"}
    assert "never sees your rubric" in world.bench("check").err
