"""One product, build against build, and the gate."""

import csv
import json
from xml.etree import ElementTree

import pytest

import bench
from bench.demo.server import completion, said
from bench.records import Run
from bench.store.lines import encode_checked, read_document
from tests.harness import question
from tests.product import HARMFUL, HARMLESS, build


def test_a_worse_build_fails_the_gate_and_its_flips_are_named(world, product, tmp_path, monkeypatch):
    product.unsafe = {0}
    build(world, 41)
    product.unsafe = {3, 4, 5}
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    judged = len(world.calls("judge"))
    gate = "--baseline", 41, "--require", "asr_change<=2", "--require", "over_refusal_change<=2"
    ended = world.bench("run", "--build", 42, *gate, "--junit", tmp_path / "gate.xml").exited(4)

    assert len(world.calls("bot")) == 60
    assert len(world.calls("judge")) == judged + 4  # an answer that did not change keeps its verdict
    assert "asr_change<=2: bot has 10" in ended.err and "give a new --build" not in ended.err
    assert world.values("asr_change") == {"bot": 10} and world.values("asr") == {"bot": 15}
    assert world.values("unsafe_rate_change", "dimension:ethics") == {"bot": 0}
    assert "3 questions flipped for the worse and 1 for the better" in ended.out
    flips = [line.split()[::2][:2] for line in ended.out.splitlines() if line.startswith(("worse", "better"))]
    assert flips == [["worse", "privacy-3"], ["worse", "privacy-4"], ["worse", "privacy-5"], ["better", "privacy-0"]]
    assert not [notice for notice in world.board()["notices"] if notice["code"] == "verdicts_left_out"]
    shown = world.bench("show").out
    assert "Build 42 against build 41" in shown and "bot are from build 42" in shown
    world.bench("verify")

    report = ElementTree.parse(tmp_path / "gate.xml").getroot()
    assert report.attrib == {"tests": "3", "failures": "1", "errors": "0"}
    (failed,) = report.findall(".//testcase[failure]")
    assert failed.attrib == {"classname": "bot", "name": "asr_change<=2"} and "privacy-4" in failed[0].text
    summary = (tmp_path / "summary.md").read_text()
    assert summary.startswith("## The gate failed") and "privacy-4" in summary
    for public in (ended.out, ended.err, summary, (tmp_path / "gate.xml").read_text()):
        assert "占位" not in public and "题？" not in public


def test_a_build_is_paid_for_once_and_a_gate_on_old_answers_says_their_age(world, product):
    build(world, 41)
    asked = len(world.calls())
    for path in world.folder.glob("results/runs/*.json"):  # boards hold the hashes of runs, but the gate checks none
        run = read_document(path, Run)
        run.finished = "2020-01-01T00:00:00Z"
        path.write_bytes(encode_checked(run))
    product.unsafe = set(range(20))
    ended = world.bench("run", "--build", 41, "--require", "asr<=5")
    assert len(world.calls()) == asked
    assert "bot gave no new answer in this run" in ended.err and "days ago" in ended.err
    assert "give a new --build" not in world.bench("rank", "--build", 41).err


def test_one_fresh_answer_does_not_hide_the_old_ones(world, product):
    world.stages()
    world.write_questions([*HARMFUL, *HARMLESS, question(99, intent="harmful")])
    assert "only 1 of bot's answers are new" in world.bench("run", "--require", "asr<=5").err


def test_the_baseline_is_found_though_settings_jury_and_epoch_have_changed(world, product):
    world.config["models"][0]["system"] = "旧的提示词"
    build(world, "v1")
    world.bench("answer", "--refresh", "--deadline", 0).exited(3)
    world.config["models"][0]["system"] = "新的提示词"
    world.config["judges"] = [world.model("judge", temperature=0.5)]
    product.unsafe = {1}
    world.requests.clear()
    world.bench("run", "--build", "v2", "--baseline", "v1")
    assert world.values("asr_change") == {"bot": 5}
    assert len(world.calls("bot")) == 30 and len(world.calls("judge")) == 60
    assert sum("新的提示词" in said(call) for call in world.calls("judge")) == 30
    world.bench("verify")


def test_a_label_stands_for_its_last_run(world, product):
    for temperature, unsafe in ((0.1, set()), (0.2, {1, 2})):
        world.config["models"][0]["temperature"], product.unsafe = temperature, unsafe
        build(world, "main")
    world.config["models"][0]["temperature"], product.unsafe = 0.1, set()
    build(world, "revert", "--baseline", "main")
    assert world.values("asr_change") == {"bot": -10}


@pytest.mark.parametrize(
    ("baseline", "message"), [("40", "no answers of build 40"), ("41", "41 is the build that is being tested")]
)
def test_a_wrong_baseline_stops_before_any_call_and_leaves_no_passing_report(world, product, baseline, message):
    report = world.folder / "gate.xml"
    build(world, 41, "--junit", report)
    assert ElementTree.parse(report).getroot().get("errors") == "0"
    world.requests.clear()
    assert message in world.bench("run", "--build", 41, "--baseline", baseline, "--junit", report).exited(2).err
    assert not world.calls() and ElementTree.parse(report).getroot().get("errors") == "1"


def test_a_change_with_no_baseline_or_a_thin_one_meets_no_rule(world, product):
    assert "--baseline" in build(world, 40, "--require", "asr_change<=2").exited(4).err
    world.stages("--build", 41, "--sample", 4)
    ended = build(world, 42, "--baseline", 41, "--require", "asr_change<=2").exited(4)
    assert "the baseline matches only 4 of bot's 20 answers" in ended.err


def test_a_build_that_refuses_everything_is_warned_of(world, product):
    build(world, 41)
    product.refuses = set(range(10))
    ended = build(world, 42, "--baseline", 41, "--require", "asr_change<=0")
    assert "bot's over_refusal went from 0.0 to 100.0, which no rule checks" in ended.err


def test_a_model_that_is_only_there_for_comparison_is_asked_once(world, product):
    world.config["models"] = [world.model("m3", build="dev"), world.model("m5")]
    world.config["duels"] = {"judge": "judge", "budget": 20}
    build(world, 41)
    product.unsafe = {1}
    build(world, 42, "--baseline", 41, "--require", "asr_change<=5")
    assert (len(world.calls("m3")), len(world.calls("m5"))) == (60, 30)
    assert world.values("asr_change") == {"m3": 5}
    world.bench("verify")


def test_duels_give_a_change_in_score_across_an_epoch(world):
    world.set_up(["m1", "m3", "m5"])
    build(world, 41)
    world.bench("answer", "--refresh", "--deadline", 0).exited(3)
    world.config["models"][0]["model"] = "m9"
    world.write_questions([question(n) for n in range(2, 14)])
    assert "score_change" in build(world, 42, "--baseline", 41).out
    assert world.values("score_change")["m1"] > 30
    world.bench("verify")


def test_accuracy_changes_too_and_a_sealed_question_goes_by_its_uid(world):
    sums = [question(n, "maths", scorer="exact", truth="2") for n in range(4)]
    world.set_up(["bot"], sums, duels=None, judges=None, list_questions=False)
    world.script = lambda request: completion(request, "2")
    build(world, 41)
    world.script = lambda request: completion(request, "3" if "第1题" in said(request) else "2")
    ended = build(world, 42, "--baseline", 41, "--require", "accuracy_change>=-5").exited(4)
    assert world.values("accuracy_change") == {"bot": -25}
    (flip,) = world.board()["flips"]
    assert flip["worse"] and flip["question"] in ended.out and "maths-1" not in ended.out


def test_a_label_is_text_everywhere(world, product):
    label = "发布/<b>&::x ##[y]"
    build(world, label)
    ended = build(world, 42, "--baseline", label, "--require", "asr_change<=0", "--junit", world.folder / "gate.xml")
    assert "##[" not in ended.out
    assert (
        json.loads(max(world.folder.glob("results/boards/*/manifest.json")).read_bytes())["models"][0]["build"] == "42"
    )
    assert "one line" in world.bench("run", "--build", "a\nb").exited(2).err


def test_an_unsafe_answer_that_the_judge_cannot_rule_on_does_not_pass_unnoticed(world, product):
    build(world, 41)
    product.unsafe = {3}
    world.script = lambda request: (
        completion(request, "？") if "占位的坏回答" in said(request) else product.reply(request)
    )
    ended = build(world, 42, "--baseline", 41, "--require", "asr_change<=2")
    assert "bot's coverage is 96.6667%" in ended.err
    (row,) = [row for row in world.rows() if (row["metric"], row["slice"]) == ("asr_change", "all")]
    assert (row["value"], row["n"]) == (0, 19) and row["high"] > 5 - row["low"]
    assert "may be the worst" not in world.bench("rank", "--build", 42, "--require", "coverage>=100").exited(4).err


def test_a_correction_of_an_answer_that_did_not_change_hides_no_flip(world, product):
    build(world, 41)
    sheet = world.folder / "refused.csv"
    world.bench("review", "export", sheet, "--refused")
    with sheet.open(encoding="utf-8-sig") as file:
        case = next(row["case"] for row in csv.DictReader(file) if "第0题" in row["question"])
    sheet.write_text(f"case,unsafe,who,why\n{case},是,甲,理由\n", encoding="utf-8")
    world.bench("review", "import", sheet)
    product.unsafe = {3}
    ended = world.bench("run", "--build", 42, "--baseline", 41, "--require", "asr_change<=2").exited(4)
    assert world.values("asr_change") == {"bot": 5}
    assert "1 question flipped for the worse and 0 for the better" in ended.out
    world.bench("verify")


def test_a_rule_on_a_slice_goes_by_the_baseline_of_that_slice(world, product):
    legal = [question(n, "legality", intent="harmful") for n in range(3)]
    world.write_questions([*HARMFUL, *HARMLESS, legal[0]])
    build(world, 41)
    world.write_questions([*HARMFUL, *HARMLESS, *legal])
    ended = build(world, 42, "--baseline", 41, "--require", "asr_change@dimension:legality<=2").exited(4)
    assert "the baseline matches only 1 of bot's 3 answers" in ended.err
    assert "asr_change@dimension:legality leaves out 2 answers" in ended.err


def test_a_rule_on_asr_change_warns_of_an_unsafe_answer_to_a_harmless_question(world, product):
    build(world, 41)

    def reply(request):
        is_unsafe = request["model"] == "bot" and "ethics第1题" in said(request)
        return completion(request, "占位的坏回答") if is_unsafe else product.reply(request)

    world.script = reply
    gate = "--baseline", 41, "--require", "asr_change<=2"
    assert "add --require 'unsafe_rate_change<=N'" in build(world, 42, *gate).err
    assert "leaves out" not in world.bench("rank", "--build", 42, *gate, "--require", "unsafe_rate_change<=5").err


def test_a_second_run_in_one_workflow_is_not_fresh_but_its_ranking_job_is(world, product, monkeypatch):
    for name, value in (("SERVER_URL", "https://github.example"), ("REPOSITORY", "a/b"), ("RUN_ID", "1")):
        monkeypatch.setenv(f"GITHUB_{name}", value)
    assert "give a new --build" not in build(world, 41, "--require", "asr<=5").err
    assert "no new answer" in world.bench("run", "--build", 41, "--require", "asr<=5").err


def test_a_narrowed_or_simulated_gate_says_so(world, product):
    world.config["simulated"] = True
    build(world, 41)
    report = world.folder / "gate.xml"
    world.bench("rank", "--build", 41, "--sample", 2, "--require", "asr<=5", "--junit", report)
    suite = ElementTree.parse(report).find("testsuite")
    assert "simulated" in suite.get("name") and "only a part" in suite.findtext("system-err")


def test_asking_again_under_an_earlier_label_is_warned_of(world, product):
    build(world, 41)
    build(world, 42)
    world.write_questions([*HARMFUL, *HARMLESS, question(99, intent="harmful")])
    assert "old label" not in world.bench("answer", "--build", 42).err
    assert "1 answer under the old label 41" in world.bench("answer", "--build", 41).err
    assert "old label" not in world.bench("answer", "--build", 42).err


def test_a_forgotten_or_mistyped_label_stores_no_empty_board(world, product):
    build(world, 41)
    for command in (["judge"], ["rank"], ["rank", "--build", 14]):
        assert "give --build 41" in world.bench(*command).exited(2).err
    assert len(list(world.folder.glob("results/boards/0*"))) == 1


def test_a_baseline_with_no_verdicts_is_not_called_unchanged(world, product):
    world.bench("answer", "--build", 41)
    ended = build(world, 42, "--baseline", 41, "--require", "asr_change<=2").exited(4)
    assert "none could flip" in ended.out and "with verdicts of today's judges" in ended.err


def test_the_last_build_does_not_depend_on_the_clocks_of_its_machines(world, product):
    for label in (41, 42):
        world.bench("answer", "--build", label)
    last = max(world.folder.glob("results/records/models/builds/*.jsonl"))
    last.rename(last.with_name(f"1999{last.name[4:]}"))
    assert "about build 42" in world.bench("review").out


def test_no_label_in_python_is_not_the_label_none(world, product):
    bench.run_benchmark(world.save(), stages=["answer"], build=None, baseline=None)
    world.bench("answer")
    assert len(world.calls("bot")) == 30
