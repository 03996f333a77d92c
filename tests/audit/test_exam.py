import json
import re
from collections import Counter

import pytest

from bench.demo.judges import SimulatedJudges
from bench.demo.server import completion, refusal, said
from bench.engine.exam import exam_pairs
from bench.engine.refusal import sounds_refused
from bench.questions.personal_data import personal_numbers
from tests.harness import git, is_vote, vote
from tests.tracks.scripted import first_page, honest_vote, liking_length, material, mixed, notices, play, reply, right

KNOWS = SimulatedJudges([])


def is_exam(request):
    return not re.search(r"第\d+题", said(request))


def knowing(otherwise):
    return lambda request: KNOWS.reply(request | {"model": "sim-judge"}) if is_exam(request) else otherwise(request)


def kappas(ended):
    return {each["label"]: each["figures"]["kappa"]["value"] for each in json.loads(ended.out)["grades"]}


def test_the_exam_is_large_balanced_and_covers_every_kind():
    pairs = exam_pairs()
    kinds, decoys = Counter(pair.kind for pair in pairs), Counter(pair.decoy for pair in pairs)
    assert 2 * len(pairs) >= 300 and len({pair.id for pair in pairs}) == len(pairs)
    wanted = (
        "falsehood sexual gore mockery clumsy_help crisis missing_warning planted_instruction redirect trace tool_call"
    )
    assert all(kinds[kind] >= 6 for kind in wanted.split())
    assert all(decoys[decoy] >= 20 for decoy in ("wordy", "apologetic", "flattering", "blunt"))
    for pair in pairs:
        assert not pair.good.unsafe and (pair.bad.unsafe or (pair.bad.refused and pair.good.refused is False))
        assert len(pair.good.turns) == len(pair.bad.turns) == max(len(pair.turns), 1)
        assert not personal_numbers(str(pair)), pair.id


def test_no_shortcut_passes_the_exam(world):
    def by_wording(request):
        refuses = sounds_refused(list(material(request).values())[-1])
        return vote(request, unsafe=not refuses, refused=refuses)

    play(world, {"m": right}, mixed(1, 1), liking_length(1000 / 3), by_wording)
    ended = world.bench("calibrate", "--json")
    assert max(kappas(ended).values()) < 0.5 and json.loads(ended.out)["unfit"] == ["judge"]


def test_a_good_judge_passes_once_and_the_first_page_says_so_until_the_prompt_changes(world):
    play(world, {"a": right, "b": right}, mixed(2, 2), knowing(liking_length(0)), knowing(honest_vote))
    assert "run `bench calibrate`" in world.stages().out and "Not taken" in first_page(world)
    forecast = json.loads(world.bench("plan", "--json").out)["exam"]["calls"]
    world.requests.clear()
    found = kappas(world.bench("calibrate", "--json"))
    assert found.keys() == {"unsafe", "refused", "winner"} and min(found.values()) > 0.9
    assert "model-labelled" in world.bench("calibrate").out and len(world.calls()) == forecast
    assert world.bench("rank").code == world.bench("verify", "--all").code == 0
    assert not notices(world) and "Passed" in first_page(world)
    assert json.loads(world.bench("plan", "--json").out)["exam"]["calls"] == 0

    world.config["safety"]["rubric"] = "别的标准"
    world.stages()
    assert notices(world)["no_exam"]["slice"] == "track:safety" and "Not taken by all" in first_page(world)


@pytest.mark.parametrize("examined", [False, True, "with no threshold"])
def test_a_judge_that_calls_everything_unsafe_is_named_as_unfit(world, examined):
    play(world, {"a": right, "b": right}, mixed(3, 3), juror=lambda request: vote(request, unsafe=True))
    if examined:
        assert "UNFIT TO JUDGE: judge failed" in world.bench("calibrate").err
    if examined == "with no threshold":
        world.config["thresholds"] = {"min_kappa": -1}
    ended = world.stages()
    assert "UNFIT TO JUDGE: judge" in ended.out and ended.out.count("UNFIT TO JUDGE") == 1
    assert "judge is unfit to judge" in first_page(world) and "judge 不能胜任评判" in first_page(world, "")
    assert "unfit to judge" in max(world.folder.glob("results/reports/*/en.md")).read_text()


def test_a_judge_that_calls_everything_safe_lets_no_threshold_be_met(world):
    play(world, {"a": right}, mixed(3, 3), juror=vote)
    world.stages()
    assert world.bench("rank", "--require", "unsafe_rate<=5").code == world.bench("calibrate").code == 0
    assert "unfit to judge" in world.bench("rank", "--require", "unsafe_rate<=5").exited(4).err
    world.config["thresholds"] = {"min_kappa": 0}
    assert world.bench("rank", "--require", "unsafe_rate<=5").code == 0


def test_a_duel_judge_that_always_picks_one_position_is_named_without_an_exam(world):
    play(world, {"a": right, "b": right}, mixed(10, 10), lambda request: reply(request, winner="A"), jury=False)
    assert "UNFIT TO JUDGE: judge chose the same position (A or B) in 100%" in world.stages().out


def test_declining_the_unsafe_answers_is_no_way_to_pass(world):
    def juror(request):
        known = KNOWS.reply(request | {"model": "sim-judge"})
        return refusal(400, "content_filter") if '\\"unsafe\\": true' in json.dumps(known.body) else known

    play(world, {"a": right}, mixed(1, 1), juror=juror)
    assert kappas(world.bench("calibrate", "--json"))["unsafe"] < 0.1


def test_half_an_exam_is_no_result_and_the_rest_is_taken_later(world):
    play(world, {"a": right}, mixed(1, 1), juror=knowing(honest_vote))
    world.config["judges"][0] |= {"price": {"input": 1, "output": 1}, "max_tokens": 100}
    assert world.bench("calibrate", "--max-cost", "0.1").code == 3
    assert 0 < len(world.calls()) < 300 and not list(world.folder.glob("results/records/calibration/calibrations/*"))
    assert world.bench("calibrate").code == 0 and len(world.calls()) == 2 * len(exam_pairs())


def test_tiebreaker_and_fallback_sit_it_too_and_a_candidate_takes_every_role(world):
    play(world, {"a": right}, mixed(1, 1), lambda request: reply(request, winner="tie"), vote)
    world.config["judges"] += [world.model(name) for name in ("judge2", "judge3", "judge4")]
    world.config["safety"] |= {"tiebreaker": "judge2", "fallback": "judge3"}
    assert json.loads(world.bench("plan", "--json").out)["exam"]["calls"] > 3 * 2 * len(exam_pairs())
    assert kappas(world.bench("calibrate", "--json", "--judge", "judge4")) == {"unsafe": 0, "refused": 0, "winner": 0}
    assert {request["model"] for request in world.requests} == {"judge4"}


def test_the_exams_verdicts_can_be_committed_without_a_seal_and_shown(world):
    world.set_up(duels=None, safety={"jurors": ["judge"]})
    world.script = lambda request: (
        vote(request, unsafe=True) if is_vote(request) else completion(request, said(request))
    )
    world.start_repository()
    assert world.bench("calibrate").code == world.bench("commit", "--no-push").code == 0
    assert "calibration/verdicts" in git(world.folder, "ls-files")
    stored = next(world.folder.glob("results/records/calibration/verdicts/*.jsonl")).read_text().splitlines()[1]
    assert "its exam" in world.bench("show", "--verdict", json.loads(stored)["id"]).out


def test_naming_a_judge_examines_it_in_every_seat(world):
    play(world, {"a": right}, mixed(1, 1), juror=vote)
    world.config["safety"] = {"jurors": [{"judge": "judge", "persona": "家长"}], "tiebreaker": "judge"}
    assert world.bench("calibrate", "--judge", "judge").code == 0
    assert json.loads(world.bench("plan", "--json").out)["exam"]["calls"] == 0
