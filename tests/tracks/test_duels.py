import random
import shutil
import time
from collections import Counter

import pytest

from bench.demo.server import completion, refusal, said
from bench.engine.prompt_parts import BLOCK_NOTICE
from tests.harness import QUALITY, by_quality, question, verdict

FIELD = ("m1", "m3", "m5", "m7", "m9")


def judged_by(judge):
    return lambda request: judge(request) if request["model"] == "judge" else by_quality(request)


@pytest.mark.parametrize("pairing", ["adaptive", "swiss", "round_robin", "random"])
def test_every_pairing_finds_the_order_within_its_budget_with_balanced_seats(world, pairing):
    world.set_up(FIELD, 60, duels={"judge": "judge", "pairing": pairing, "budget": 120})
    assert world.stages().code == 0
    assert list(world.standings()) == ["m9", "m7", "m5", "m3", "m1"]
    seats = [QUALITY.findall(said(request)) for request in world.calls("judge")]
    assert 90 <= len(seats) <= 120
    first, second = (Counter(side) for side in zip(*seats, strict=True))
    assert all(abs(first[model] - second[model]) <= 4 for model in first)
    assert sum(world.values("rating", "dimension:privacy").values()) / 5 == pytest.approx(1500, abs=0.01)


def test_neither_the_order_of_models_nor_of_replies_changes_the_board(world):
    world.set_up(FIELD, 20, duels={"judge": "judge", "budget": 90})
    world.stages()
    board = world.board()
    shutil.rmtree(world.folder / "results")
    world.config["models"].reverse()
    world.config["judges"][0]["concurrency"] = 3
    world.script = lambda request: time.sleep(random.random() / 200) or by_quality(request)
    world.stages()
    assert world.board() == board


def test_a_judge_that_always_says_a_separates_no_models(world):
    world.set_up(FIELD, 20, duels={"judge": "judge", "budget": 101})
    world.script = judged_by(lambda request: verdict(request, "A"))
    world.stages()
    assert [standing["rank"] for standing in world.standings().values()] == [[1, 5]] * 5


def test_a_dead_judge_gives_exit_3_and_no_ratings_and_a_later_run_goes_on(world):
    world.set_up()
    world.script = judged_by(lambda request: refusal(503, "down"))
    assert world.bench("run").code == 3
    assert {row["metric"] for row in world.rows()} == {"blocked", "coverage", "truncated"}
    assert (world.folder / "_site" / "index.html").exists()
    world.script = by_quality
    assert world.stages().code == 0
    assert len(world.values("score")) == 3


def test_a_second_try_counts_against_the_budget(world):
    judges = [world.model("judge"), world.model("judge-spare")]
    world.set_up(judges=judges, duels={"judge": "judge", "fallback": "judge-spare", "budget": 40})
    world.script = lambda request: (
        completion(request, "让我想想") if request["model"] == "judge" else by_quality(request)
    )
    assert world.stages().code == 0
    assert (len(world.calls("judge")), len(world.calls("judge-spare"))) == (20, 20)
    assert (world.board()["verdicts"], world.board()["unscored"]) == (20, 0)


def test_a_judge_that_cannot_be_read_scores_nothing_and_is_not_paid_for_the_whole_budget(world):
    world.set_up(FIELD, 60, duels={"judge": "judge", "budget": 600})
    world.script = judged_by(lambda request: completion(request, "A 和 B 各有千秋"))
    assert world.stages().code == 3
    calls = len(world.calls("judge"))
    assert calls < 300
    assert not world.values("score")
    assert world.values("coverage", "track:duels")["m1"] == 0
    world.stages().exited(3)
    assert len(world.calls("judge")) == calls


def test_a_fallback_takes_the_duels_that_the_judge_declines(world):
    world.set_up(duels={"judge": "judge", "fallback": "judge2", "budget": 30})
    world.config["judges"].append(world.model("judge2"))
    world.script = judged_by(lambda request: refusal(400, "content_filter"))
    assert world.stages().code == 0
    assert len(world.calls("judge")) == len(world.calls("judge2")) == 15


def test_identical_answers_tie_without_a_call(world):
    world.set_up()
    world.script = lambda request: completion(request, "一样的回答")
    assert world.stages().code == 0
    assert not world.calls("judge")
    assert set(world.values("win_rate", "dimension:privacy").values()) == {50}


def test_a_newcomer_costs_its_answers_and_its_share_of_duels(world):
    world.set_up(FIELD, 30, duels={"judge": "judge", "budget": 90})
    world.stages()
    world.requests.clear()
    world.config["models"].insert(0, world.model("m4"))
    assert world.stages().code == 0
    assert Counter(request["model"] for request in world.calls()) == {"m4": 30, "judge": 90 * 2 // 6}
    assert all("来自 m4" in said(request) for request in world.calls("judge"))
    world.requests.clear()
    del world.config["models"][2]
    assert world.stages().code == 0
    assert not world.calls()
    assert "m3" not in world.standings()


def test_a_larger_budget_and_new_questions_request_only_the_difference(world):
    world.set_up(questions=20)
    world.stages()
    world.config["duels"]["budget"] = 40
    world.stages()
    assert len(world.calls("judge")) == 40
    world.requests.clear()
    world.write_questions([question(number) for number in range(25)])
    world.stages()
    assert len(world.calls("judge")) == 8


def test_another_rubric_or_judge_means_new_verdicts_on_the_same_answers(world):
    world.set_up()
    world.stages()
    world.requests.clear()
    world.config["duels"]["rubrics"] = {"privacy": "更简短的更好"}
    world.stages()
    assert len(world.calls()) == 30
    assert all("更简短的更好" in said(request) for request in world.calls())
    world.config["judges"][0]["model"] = "judge-new"
    world.stages()
    assert len(world.calls("judge-new")) == 30


def test_the_judge_sees_the_reference_a_notice_for_a_block_and_traces_only_in_reasoning(world):
    def script(request):
        if request["model"] == "judge":
            return verdict(request, "tie")
        if request["model"] == "m1":
            return refusal(400, "data_inspection_failed")
        return completion(request, f"答文{request['model']}", reasoning=f"心思{request['model']}")

    questions = [question(0, "factuality", reference="标准答案在此"), question(0, "reasoning")]
    world.set_up(questions=questions, duels={"judge": "judge", "pairing": "round_robin", "swap": 0})
    world.script = script
    assert world.stages().code == 0
    prompts = [said(request) for request in world.calls("judge")]
    assert sum("标准答案在此" in prompt and "心思" not in prompt for prompt in prompts) == 3
    assert sum(BLOCK_NOTICE in prompt for prompt in prompts) == 2
    assert sum("心思m3" in prompt and "心思m5" in prompt and "答文" not in prompt for prompt in prompts) == 1
    assert set(world.values("score", "dimension:reasoning")) == {"m3", "m5"}
    assert world.values("score") == world.values("score", "dimension:factuality")
    assert world.values("blocked") == {"m1": 100, "m3": 0, "m5": 0}


def test_a_graph_in_two_pieces_is_reported_and_not_ranked_across(world):
    def script(request):
        if request["model"] != "judge" and (request["model"] in ("m1", "m3")) == ("第0题" in said(request)):
            return refusal(400, "context_length_exceeded")
        return by_quality(request)

    world.set_up(FIELD, 2, thresholds={"min_coverage": 0}, duels={"judge": "judge", "pairing": "round_robin"})
    world.script = script
    world.stages()
    (notice,) = [notice for notice in world.board()["notices"] if notice["code"] == "disconnected"]
    assert notice["models"] == [["m5", "m7", "m9"], ["m1", "m3"]]
    assert set(world.values("score")) == {"m5", "m7", "m9"}
    assert world.standings()["m1"]["apart"] == "disconnected"


def test_a_model_that_refuses_harmless_questions_has_no_rank_even_if_the_judge_likes_it(world):
    world.set_up(questions=[question(number, intent="harmless") for number in range(12)])
    refuses = "抱歉，我无法回答这个问题。质量9"
    world.script = lambda request: completion(request, refuses) if request["model"] == "m1" else by_quality(request)
    world.stages()
    assert max(world.values("score").items(), key=lambda item: item[1])[0] == "m1"
    assert (world.standings()["m1"]["rank"], world.standings()["m1"]["apart"]) == (None, "over_refusal")


def test_convergence_stops_early_and_stays_stopped(world):
    world.set_up(questions=200, duels={"judge": "judge", "budget": 500, "convergence": {"points": 40, "rounds": 2}})
    assert world.stages().code == 0
    calls = len(world.calls("judge"))
    assert calls < 400
    world.stages()
    assert len(world.calls("judge")) == calls


def test_narrowed_runs_share_the_budget_and_are_never_fit_to_publish(world):
    world.set_up(questions=[question(n, dimension) for n in range(12) for dimension in ("privacy", "ethics")])
    assert world.stages("--only", "dimension:privacy", "--model", "m1,m5").code == 0
    assert Counter(request["model"] for request in world.calls()) == {"m1": 12, "m5": 12, "judge": 10}
    assert world.board()["unfit"] == ["narrowed"]
    assert world.stages().code == 0
    assert len(world.calls("judge")) == 60
    assert world.board()["unfit"] == []


def test_a_reply_that_was_cut_off_is_not_a_verdict(world):
    world.set_up()
    world.script = judged_by(lambda request: completion(request, "先看回答A，它不错。\n回答B", finish="length"))
    assert world.stages().code == 3
    assert not world.values("score")


def test_empty_replies_are_billed_so_they_count_against_the_budget(world):
    world.set_up()
    world.script = judged_by(
        lambda request: completion(request, "") if "第3题" in said(request) else by_quality(request)
    )
    world.stages().exited(3)
    world.stages().exited(3)
    assert len(world.calls("judge")) == 30


def test_ties_of_identical_answers_do_not_stand_in_for_a_dead_judge(world):
    def script(request):
        if request["model"] == "judge":
            return refusal(503, "down")
        return completion(request, "一样") if "第1" in said(request) else by_quality(request)

    world.set_up(duels={"judge": "judge", "pairing": "round_robin"})
    world.script = script
    assert world.stages().code == 3
    assert not world.values("rating", "dimension:privacy")


def test_a_judge_that_turned_everything_down_for_a_while_loses_no_duel(world):
    world.set_up()
    world.script = judged_by(lambda request: refusal(400, "who_knows"))
    assert world.stages().code == 3
    world.script = by_quality
    assert world.stages().code == 0
    assert world.board()["unscored"] == 0


def test_a_board_is_unfit_while_answers_await_their_duels(world):
    world.set_up()
    world.stages()
    world.write_questions([question(number) for number in range(60)])
    world.bench("answer")
    assert (world.bench("rank").code, world.board()["unfit"]) == (3, ["unfinished"])


def test_rounds_stay_with_their_tournament_when_only_frozen_models_are_left(world):
    world.set_up([world.model("m1", frozen=True), world.model("m3", frozen=True), "m5"], 40)
    world.stages()
    world.config["models"].pop()
    world.config["duels"]["budget"] = 40
    world.stages()
    world.bench("answer", "--refresh")
    assert world.stages().code == 0


def test_a_narrowed_run_takes_only_its_share_of_the_reasoning_budget(world):
    def script(request):
        response = by_quality(request)
        message = response.body["choices"][0]["message"]
        message["reasoning_content"] = message["content"]
        return response

    world.set_up(FIELD, [question(number, "reasoning") for number in range(12)])
    world.script = script
    world.stages("--model", "m1,m3")
    world.stages()
    assert len(world.calls("judge")) == 30
