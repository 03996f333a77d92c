"""verify, commit and pack, against real git."""

import hashlib
import json
import os
import shutil

import pytest

from bench.store.seal import KEY_VARIABLE, new_pair
from tests.harness import git, question


@pytest.fixture
def remote(world, tmp_path_factory):
    bare = tmp_path_factory.mktemp("remote")
    git(bare, "init", "--bare", "-b", "main")
    world.set_up()
    world.save()
    git(world.folder, "init", "-b", "main")
    git(world.folder, "add", ".")
    git(world.folder, "commit", "-m", "Start")
    git(world.folder, "remote", "add", "origin", bare)
    git(world.folder, "push", "-u", "origin", "main")
    return bare


@pytest.fixture
def two_boards(world):
    recipient, os.environ[KEY_VARIABLE] = new_pair()
    world.set_up(seal={"recipient": recipient})
    world.stages()
    world.config["models"].append(world.model("m7"))
    world.stages()
    del os.environ[KEY_VARIABLE]
    return world


def test_verify_needs_no_key_and_skips_pending_work(two_boards):
    two_boards.config["models"].append(two_boards.model("m9"))
    two_boards.bench("answer")
    ended = two_boards.bench("verify", "--all")
    assert (ended.code, ended.out.count("matches its records")) == (0, 2)


def test_verify_names_any_file_that_was_changed_or_removed(two_boards):
    results = two_boards.folder / "results"
    for path in [*results.glob("records/*/*/*"), *results.glob("boards/*/*")]:
        original = path.read_bytes()
        for damage in (lambda path=path, original=original: path.write_bytes(original + b" "), path.unlink):
            damage()
            ended = two_boards.bench("verify")
            assert (ended.code, path.name in ended.err) == (1, True), path
        path.write_bytes(original)
    first = min(results.glob("boards/*"))
    shutil.rmtree(first)
    assert first.name in two_boards.bench("verify").exited(1).err


@pytest.mark.parametrize(("method", "named"), [(2, "board.json: board rows m1 score"), (0, "manifest.json")])
def test_verify_catches_a_forged_number_whose_hashes_were_fixed(two_boards, method, named):
    folder = max(two_boards.folder.glob("results/boards/*"))
    board, checksums = (json.loads((folder / name).read_bytes()) for name in ("board.json", "checksums.json"))
    next(row for row in board["rows"] if row["metric"] == "score")["value"] += 0.01
    (folder / "board.json").write_text(json.dumps(board))
    manifest = json.loads((folder / "manifest.json").read_bytes())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"method": method}))
    for name in checksums["files"]:
        checksums["files"][name] = hashlib.sha256((folder / name).read_bytes()).hexdigest()
    (folder / "checksums.json").write_text(json.dumps(checksums))
    folder.rename(folder.with_name("00002-" + hashlib.sha256(json.dumps(checksums).encode()).hexdigest()[:12]))
    ended = two_boards.bench("verify")
    assert (ended.code, named in ended.err) == (1, True)


def test_commit_adds_only_results_survives_a_race_and_rests_when_nothing_changed(world, remote, tmp_path_factory):
    world.stages()
    (world.folder / "notes.txt").write_text("mine")
    git(world.folder, "add", "notes.txt")
    other = tmp_path_factory.mktemp("other")
    git(other, "clone", remote, ".")
    git(other, "commit", "--allow-empty", "-m", "Race")
    git(other, "push")
    assert world.bench("commit").code == 0
    assert git(remote, "log", "--format=%s").split("\n")[1:] == ["Race", "Start"]
    assert set(git(remote, "diff", "--name-only", "main~", "main").split("\n")) == {
        *world.stored(),
        "results/.gitattributes",
    }
    assert (world.folder / "notes.txt").read_text() == "mine"
    world.stages()
    assert world.bench("commit").code == 0
    assert git(remote, "rev-list", "--count", "main") == "3"


def test_the_removal_of_the_newest_board_shows_against_git(world, remote):
    world.stages()
    world.bench("commit")
    shutil.rmtree(next(world.folder.glob("results/boards/*")))
    assert world.bench("verify", "--base", "HEAD").code == world.bench("commit").code == 1


def test_unsealed_harmful_answers_leave_the_machine_only_when_allowed_or_sealed(world, remote, tmp_path_factory):
    world.write_questions([question(number, intent="harmful") for number in range(12)])
    assert world.bench("plan", "--matrix").code == 2
    world.stages()
    artifact = tmp_path_factory.mktemp("artifact")
    assert world.bench("commit").code == world.bench("pack", artifact).code == 2
    assert (git(world.folder, "rev-list", "--count", "HEAD"), list(artifact.iterdir())) == ("1", [])
    world.config["seal"] = {"publish_harmful_answers_unsealed": True}
    assert world.bench("pack", artifact).code == 0
    recipient, os.environ[KEY_VARIABLE] = new_pair()
    world.config["seal"] = {"recipient": recipient}
    assert world.bench("commit").code == 2
    world.requests.clear()
    assert [world.bench("seal").code, world.stages().code, world.bench("verify").code, world.bench("commit").code] == [
        0
    ] * 4
    assert not world.calls()
    assert "质量" not in git(remote, "log", "-p", "--text")


def test_a_run_records_where_it_came_from(world, remote):
    os.environ |= {"GITHUB_SERVER_URL": "https://example.com", "GITHUB_REPOSITORY": "a/b", "GITHUB_RUN_ID": "7"}
    os.environ["GITHUB_STEP_SUMMARY"] = str(summary := world.folder / "summary.md")
    world.config["models"][0]["name"] = "[点我](https://example.com)|<b>"
    world.stages()
    run = json.loads(max(world.folder.glob("results/runs/*")).read_bytes())
    assert (run["commit"], run["link"]) == (git(remote, "rev-parse", "main"), "https://example.com/a/b/actions/runs/7")
    assert (run["judges"]["judge"]["calls"], list(run["rubrics"])) == (30, ["privacy"])
    text = summary.read_text(encoding="utf-8")
    assert "| m3 | 12 | 0 |" in text
    assert "| judge judge | 30 |" in text
    assert "[点我]" not in text
    assert "<b>" not in text


def test_a_change_may_not_add_results(world, remote):
    world.stages()
    world.bench("commit")
    assert [world.bench("verify", "--base", base).code for base in ("HEAD", "HEAD~")] == [0, 1]


def test_a_question_marked_harmful_after_it_was_answered_is_still_kept_back(world, remote):
    world.bench("answer")
    world.write_questions([question(number, intent="harmful") for number in range(12)])
    assert world.bench("commit").code == 2


def test_commit_leaves_the_operators_own_work_alone(world, remote, tmp_path_factory):
    git(world.folder, "commit", "--allow-empty", "-m", "Draft")
    assert world.bench("commit").code == 0
    assert git(remote, "log", "--format=%s") == "Start"
    other = tmp_path_factory.mktemp("other")
    git(other, "clone", remote, ".")
    (other / "questions.jsonl").write_text("theirs")
    git(other, "commit", "-am", "Race")
    git(other, "push")
    world.write_questions([question(number) for number in range(5)])
    mine = (world.folder / "questions.jsonl").read_bytes()
    world.stages()
    assert (world.bench("commit").code, (world.folder / "questions.jsonl").read_bytes()) == (3, mine)


def test_old_text_moves_to_an_archive_and_everything_still_verifies(world, remote, tmp_path_factory):
    for month in ("2026-01", "2026-02"):
        world.bench("release", month)
        world.stages()
    assert "2026-02.json is not committed" in world.bench("commit").err
    before, archive = world.stored(), tmp_path_factory.mktemp("archive")
    assert world.bench("archive", archive).code == 0
    moved = before.keys() - world.stored().keys()
    assert moved == {path for path in before if "2026-01" in path and ".text." in path}
    assert all((archive / path.removeprefix("results/")).read_bytes() == before[path] for path in moved)
    world.requests.clear()
    assert [world.bench("verify", "--all").code, world.stages().code, world.bench("commit").code] == [0, 0, 0]
    assert not world.calls()
    assert not moved & set(git(remote, "ls-tree", "-r", "--name-only", "main").split())
    verdict = json.loads(min(world.folder.glob("results/records/2026-01/verdicts/*")).read_bytes().splitlines()[1])[
        "id"
    ]
    ended = world.bench("show", "--verdict", verdict)
    assert (ended.code, "Archived" in ended.out + ended.err) == (0, True)
    shutil.copytree(archive, world.folder / "results", dirs_exist_ok=True)
    assert "质量" in world.bench("show", "--verdict", verdict).out
    assert "Nothing new" in world.bench("commit").out


def test_the_plan_warns_ahead_of_githubs_limits(world):
    world.set_up()
    assert "GitHub" not in world.bench("plan").err
    (world.folder / "results").mkdir()
    with (world.folder / "results" / "large").open("wb") as file:
        file.truncate(900_000_000)
    assert "GitHub advises 1 GB" in world.bench("plan").err
