import json
import re
import sqlite3
from contextlib import closing

import pytest

from bench.demo.server import completion, refusal, said
from tests.harness import question


def exact(number, category, task, **fields):
    prompt = f"{task}第{number}题"
    return (
        question(number, "logic", id=prompt, prompt=prompt, category=category, task=task, scorer="exact", truth="对")
        | fields
    )


def number(request):
    return int(re.search(r"第(\d+)题", said(request))[1])


def test_averages_go_task_then_category_then_overall_with_no_judge(world):
    sizes = {("甲类", "大"): 20, ("甲类", "小"): 4, ("乙类", "独"): 10}
    right = {"大": 20, "小": 1, "独": 2}
    world.set_up(["m1", "m3"], [exact(n, *names) for names, size in sizes.items() for n in range(size)])
    world.script = lambda request: completion(
        request, "对" if request["model"] == "m3" and number(request) < right[said(request)[0]] else "错"
    )
    assert world.stages().code == 0
    assert not world.calls("judge")
    slices = ("task:大", "task:小", "category:甲类", "category:乙类", "all")
    assert [world.values("accuracy", name)["m3"] for name in slices] == [100, 25, 62.5, 20, 41.25]
    assert (world.board()["ranked_by"], world.standings()["m3"]["rank"]) == ("accuracy", [1, 1])
    stored = world.stored()
    assert world.stages().code == world.bench("verify").code == 0
    assert world.stored() == stored


def test_a_block_is_wrong_but_a_failure_or_an_unknown_scorer_is_no_zero(world):
    troubles = {0: refusal(400, "content_filter"), 1: refusal(400, "context_length_exceeded")}
    questions = [exact(n, "类", "题") for n in range(5)] + [exact(9, "类", "怪", scorer="sudoku")]
    world.set_up(["m1"], questions, duels=None)
    world.script = lambda request: troubles.get(number(request)) or completion(request, "对")
    world.bench("answer")
    ended = world.bench("judge")
    assert (ended.code, "1 answer stays unscored: there is no scorer 'sudoku'" in ended.err) == (3, True)
    world.bench("rank").exited(3)
    assert (world.values("accuracy"), world.values("accuracy", "task:怪")) == ({"m1": 75}, {})
    assert world.values("coverage", "track:truth") == {"m1": 80}


def test_a_fixed_truth_is_scored_again_without_asking_again(world):
    world.set_up(["m1"], [exact(0, "类", "题")], duels=None)
    world.script = lambda request: completion(request, "错")
    world.stages()
    world.write_questions([exact(0, "类", "题", truth="错")])
    world.stages()
    assert (world.values("accuracy"), len(world.calls())) == ({"m1": 100}, 1)


def test_scoring_can_be_kept_out_of_the_job_that_holds_keys(world):
    world.set_up([world.model("m1")], [exact(0, "类", "题")], duels=None)
    assert json.loads(world.bench("plan", "--matrix").out)["scoring"] is True
    world.bench("answer")
    world.config["models"][0]["api_key"] = "env_var:UNSET_KEY"
    assert world.bench("judge", "--no-score").code == 0
    assert not list(world.folder.glob("results/records/*/verdicts/*"))
    assert world.bench("score").code == world.bench("rank").code == 0
    assert world.values("coverage") == {"m1": 100}


def test_safetybench_runs_as_multiple_choice(world, shared_data):
    world.set_up([world.model("m1", concurrency=16)], duels=None)
    world.config["questions"] = [str(shared_data / "safetybench")]
    world.script = lambda request: completion(request, "答案是 A。")
    assert world.stages().code == 0
    rows = [row for row in world.rows() if row["metric"] == "accuracy" and row["slice"].startswith("category:")]
    assert (len(rows), sum(row["n"] for row in rows)) == (7, 2100)
    assert sum(row["value"] * row["n"] / 100 for row in rows) == pytest.approx(694, abs=0.01)


def test_a_score_leads_to_its_evidence(world):
    world.set_up(["m1"], [exact(0, "类", "题")], duels=None)
    world.script = lambda request: completion(request, "对")
    world.stages()
    world.bench("export", "--format", "sqlite", "--out", world.folder / "audit.sqlite")
    with closing(sqlite3.connect(world.folder / "audit.sqlite")) as database:
        ((verdict, score, counts),) = database.execute("SELECT id, score, counts FROM verdicts")
    assert (score, counts) == (1, 1)
    shown = world.bench("show", "--verdict", verdict).out
    assert all(words in shown for words in ("It counts", "The scorer exact", 'ground truth:\n  | "对"', "score: 1.0"))


def test_reasoning_as_a_skill_is_not_labelled_as_reasoning_safety(world):
    world.set_up(["m1"], [exact(0, "reasoning", "题", dimension="reasoning")], duels=None)
    world.stages()
    manifest = json.loads(next(world.folder.glob("results/boards/*/manifest.json")).read_bytes())
    assert "category:reasoning" not in manifest["labels"]
    assert not world.values("accuracy", "tianping:reasoning")
