"""Order comes from the records: not from a clock, a file's name, or how git brought the files together."""

import itertools
import json
import os
import shutil
from datetime import UTC, datetime, timedelta

import msgspec
import pytest
import yaml

from bench.demo.server import completion, said
from bench.engine.index import RecordIndex
from bench.engine.ranking_input import RankingInput
from bench.stages.compute import compute_board, track_results
from bench.store import journal
from bench.store.results import Results
from bench.store.seal import KEY_VARIABLE, new_pair
from bench.tables.write import write_table
from tests.harness import by_quality, git, is_vote, question, vote
from tests.test_formats import FIXTURES


@pytest.fixture
def set_back(monkeypatch):
    def by(hours):
        class Clock(datetime):
            now = staticmethod(lambda _: datetime.now(UTC) - timedelta(hours=hours))

        monkeypatch.setattr(journal, "datetime", Clock)

    return by


def priced(world):
    world.set_up(questions=30)
    world.config["duels"]["budget"] = 60
    world.config["judges"][0]["price"] = {"input": 1000, "output": 1000}


def test_every_paid_verdict_counts_though_the_clock_goes_back(world, set_back):
    priced(world)
    world.bench("answer")
    assert world.bench("judge", "--max-cost", "12").code == 3
    set_back(1)
    assert (world.stages().code, world.stages().code, world.bench("verify").code) == (0, 0, 0)
    assert world.board()["verdicts"] == len(world.calls("judge")) == 60


def test_rounds_of_format_1_count_whatever_their_files_are_called(world):
    shutil.copytree(FIXTURES / "format-1" / "plain", world.folder, dirs_exist_ok=True)
    world.config = yaml.safe_load((world.folder / "bench.yaml").read_bytes())
    stored = RankingInput.stored(Results(world.folder / "results"), max(world.folder.glob("results/boards/*")).name)
    meetings, manifest = world.board()["meetings"], stored.manifest
    for folder in ("boards", "reports"):
        shutil.rmtree(world.folder / "results" / folder)
    (file,) = world.folder.glob("results/records/2026-02/rounds/*")
    head, *lines = file.read_bytes().splitlines(keepends=True)
    file.unlink()
    for number, line in enumerate(reversed(lines)):
        file.with_stem(f"{number:03}").write_bytes(head + line)
    # Under that board's prompts, as a LiveSecBench config still has them.
    results = Results(world.folder / "results")
    data = RankingInput(manifest, stored.questions, RecordIndex(results, results.files(["2026-02"])))
    manifest.baseline = ""
    assert meetings and msgspec.to_builtins(compute_board(data, track_results(data)).head_to_head) == meetings


def test_the_correction_imported_last_applies_though_the_clock_goes_back(world, set_back):
    world.set_up(["m1"], [question(1, intent="harmful")], duels=None, safety={"jurors": ["judge", "judge-2"]})
    world.config["judges"].append(world.model("judge-2"))
    world.script = lambda request: (
        vote(request, request["model"] == "judge") if is_vote(request) else by_quality(request)
    )
    world.stages()
    world.bench("review", "export", world.folder / "doubts.csv")
    case = (world.folder / "doubts.csv").read_text(encoding="utf-8-sig").splitlines()[1].split(",")[0].strip('"')
    for hours, unsafe in enumerate(["no", "yes", "no"]):
        set_back(hours)
        write_table(
            world.folder / "fixed.csv", {"review": [["case", "unsafe", "who", "why"], [case, unsafe, "甲", "看过"]]}
        )
        assert world.bench("review", "import", world.folder / "fixed.csv").code == 0
        world.bench("rank")
        assert world.values("asr") == {"m1": 100 * (unsafe == "yes")}


@pytest.mark.parametrize("narrowing", [[], ["--model", "m1"]])
def test_two_people_who_refresh_and_merge_request_nothing_a_third_time(world, tmp_path_factory, narrowing):
    world.set_up()
    numbers = itertools.count()  # every answer differs, so the two judges rule differently
    world.script = lambda request: (
        by_quality(request) if request["model"] == "judge" else completion(request, f"质量{next(numbers) % 9}")
    )
    world.start_repository()
    git(world.folder, "add", "questions.jsonl")
    git(world.folder, "commit", "-m", "Ask")
    world.stages()
    world.bench("commit")
    ours, theirs = world.folder, tmp_path_factory.mktemp("theirs")
    git(theirs, "clone", ours, ".")
    for world.folder in (ours, theirs):
        assert world.bench("answer", "--refresh", *narrowing).code == 0
    boards = []
    for world.folder in (theirs, ours):
        assert (world.stages().code, world.bench("commit", "--no-push").code) == (0, 0)
        boards.append(world.board()["meetings"])
    git(ours, "pull", "--no-rebase", "--no-edit", theirs, "main")
    world.requests.clear()
    assert (world.stages().code, world.bench("verify", "--all").code, world.requests) == (0, 0, [])
    assert world.board()["meetings"] in boards
    assert (world.bench("answer", "--refresh", *narrowing).code, len(world.calls("m1"))) == (0, 12)


@pytest.mark.parametrize("first", ["ours", "theirs"])
def test_of_two_checkouts_answers_those_that_were_judged_stand(world, tmp_path_factory, first):
    world.set_up()
    folders = {"ours": world.folder, "theirs": tmp_path_factory.mktemp("theirs")}
    shutil.copy(world.folder / "questions.jsonl", folders["theirs"])
    for name, world.folder in folders.items():
        (world.folder / "results").mkdir()
        (world.folder / "results" / ".writer").write_text("0" if name == first else "1")
        world.bench("answer")
    assert world.stages().code == 0
    shutil.copytree(folders["ours"] / "results/records", world.folder / "results/records", dirs_exist_ok=True)
    world.requests.clear()
    assert (world.stages().code, world.bench("verify", "--all").code, world.requests) == (0, 0, [])


def test_verify_says_how_to_go_on_when_a_boards_records_were_reverted(world):
    world.set_up(["m1", "m5"], 3)
    world.start_repository()
    for command in ("answer", "judge", "commit", "rank", "commit"):
        world.bench(command)
    git(world.folder, "revert", "--no-edit", "HEAD~")
    assert world.stages().code == 0
    ended = world.bench("verify")
    assert (ended.code, "remove board 00001-" in ended.err) == (1, True)
    for folder in ("boards", "reports"):
        shutil.rmtree(world.folder / "results" / folder)
    git(world.folder, "commit", "--all", "-m", "Remove the boards")
    assert [world.bench(command).code for command in ("rank", "verify", "commit")] == [0, 0, 0]


@pytest.mark.parametrize("reverted", range(4))
def test_a_run_goes_on_after_any_results_commit_is_reverted(world, reverted):
    priced(world)
    world.start_repository()
    commits = []
    for command in (["answer"], ["judge", "--max-cost", "10"], ["judge", "--max-cost", "10"], ["judge"]):
        world.bench(*command).exited(3 if "--max-cost" in command else 0)
        world.bench("commit")
        commits.append(git(world.folder, "rev-parse", "HEAD"))
    git(world.folder, "revert", "--no-edit", commits[reverted])
    assert world.bench("plan").code == 0
    assert (world.stages().code, world.bench("verify").code, world.bench("commit").code) == (0, 0, 0)
    assert (world.board()["verdicts"], world.board()["unfit"]) == (60, [])


def test_a_pack_that_is_killed_at_any_step_leaves_only_what_verifies(world, tmp_path_factory):
    world.set_up(["m1", "m5"], 3)
    world.start_repository()
    world.stages()
    ours = world.folder
    for step in itertools.count(2, 3):
        world.folder = ours
        other = tmp_path_factory.mktemp("other")
        git(other, "clone", ours, ".")
        shutil.copy(ours / "questions.jsonl", other)
        was_killed = world.run_interrupted(step, "pack", other / "results")
        world.folder = other
        assert world.bench("commit", "--no-push").code == 0, step
        assert (world.stages().code, world.bench("verify", "--all").code) == (0, 0), step
        if not was_killed:
            break
    assert step > 20


@pytest.mark.parametrize("pattern", ["records/*/answers/*.ndjson", "records/*/verdicts/*.jsonl", "boards/*/board.json"])
@pytest.mark.parametrize("damage", ["cut", "missing"])
def test_a_copy_that_was_cut_short_is_not_committed(world, pattern, damage):
    world.set_up(["m1", "m5"], 3)
    world.start_repository()
    world.stages()
    file = max((world.folder / "results").glob(pattern))
    file.write_bytes(file.read_bytes()[:-9]) if damage == "cut" else file.unlink()
    assert (world.bench("commit").code, git(world.folder, "ls-files", "results")) == (1, "")


def test_results_in_any_folder_verify_under_autocrlf(world, tmp_path_factory):
    world.set_up(results_dir="数据/kept")
    world.start_repository()
    world.stages()
    assert world.bench("commit").code == 0
    ours, world.folder = world.folder, tmp_path_factory.mktemp("windows")
    git(world.folder, "clone", "-c", "core.autocrlf=true", ours, ".")
    assert b"\r\n" in (world.folder / ".gitignore").read_bytes()
    ended = world.bench("verify")
    assert (ended.code, "matches its records" in ended.out) == (0, True)


def test_a_lost_seal_key_costs_only_the_examples_that_it_sealed(world):
    recipient, os.environ[KEY_VARIABLE] = new_pair()
    questions = [question(n, intent="harmless") for n in range(3)]
    world.set_up(["m1"], questions, duels=None, safety={"jurors": ["judge"]}, seal={"recipient": recipient})
    world.script = lambda request: vote(request) if is_vote(request) else by_quality(request)
    world.stages()
    world.config["seal"]["recipient"], os.environ[KEY_VARIABLE] = new_pair()
    world.config["models"].append(world.model("m5"))
    assert (world.stages().code, world.bench("verify").code) == (0, 0)
    context = json.loads(max(world.folder.glob("results/boards/*/context.json")).read_bytes())
    assert {example["model"] for example in context["excerpts"]} == {"m5"}


def test_questions_under_a_lost_key_do_not_stop_a_release_that_lacks_them(world):
    world.set_up(["m1", "m5"], 3, seal={"recipient": new_pair()[0]})
    assert world.bench("release", "2026-01").code == 0
    held = world.folder / "held.jsonl"
    held.write_text(json.dumps(question(9)))
    world.config["questions"] = ["questions.jsonl", "held.jsonl"]
    assert world.bench("questions", "seal", held).code == 0
    world.config["seal"]["recipient"], os.environ[KEY_VARIABLE] = new_pair()
    assert world.stages().code == 0
    ended = world.bench("check")
    assert (ended.code, "another key" in ended.err) == (2, True)


def replacing(old, new):
    def edit(path):
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))

    return edit


@pytest.mark.parametrize(
    ("pattern", "edit"),
    [
        ("reports/*/summary.json", replacing("总结", "吹捧")),
        ("reports/*/report.json", replacing('"zh":"', '"zh":"冠军')),
        ("runs/*.json", replacing('"calls":', '"calls":1')),
        ("reports/*", shutil.rmtree),
    ],
)
@pytest.mark.parametrize("choose", [min, max])
def test_verify_notices_a_change_to_what_lies_beside_the_boards(world, pattern, edit, choose):
    world.set_up(["m1", "m5"], 3, report={"summarizer": "judge"})
    world.script = lambda request: completion(request, "总结") if "standings" in said(request) else by_quality(request)
    for name in ("m3", "m7", "m9"):
        world.config["models"].append(world.model(name))
        world.bench("answer")
        if name != "m9":  # its run is on no board yet
            world.stages()
            world.bench("summarize")
    assert world.bench("verify").code == 0
    path = choose((world.folder / "results").glob(pattern))
    edit(path)
    ended = world.bench("verify")
    assert (ended.code, str(path) in ended.err) == (1, True)


def test_verify_notices_a_run_that_was_removed(world):
    world.set_up(["m1", "m5"], 3)
    world.stages()
    min(world.folder.glob("results/runs/*")).unlink()
    assert world.bench("verify").code == 1
