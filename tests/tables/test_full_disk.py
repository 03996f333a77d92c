"""Files written for a user appear whole or not at all, and private ones stay out of git."""

import resource
import signal
import subprocess
import sys

import pytest

from bench.demo.server import completion
from bench.tables.write import write_table
from tests.harness import question, verdict

MARKER = "私密标记"


@pytest.fixture
def judged(world):
    """The judge always picks position A, so every duel needs review."""

    def script(request):
        if request["model"] == "judge":
            return verdict(request, "A")
        return completion(request, request["model"] + MARKER * 200)

    world.script = script
    questions = [*map(question, range(3)), question(3, "math", scorer="exact", truth="42")]
    world.set_up(["m1", "m5"], questions, duels={"judge": "judge", "pairing": "round_robin", "swap": 1})
    assert world.bench("answer").code == 0
    for stage in ("score", "judge", "rank"):
        ended = world.bench(stage)
        assert ended.code == 0, ended
    return world


def with_room(world, room, *arguments):
    """Runs a command that can write only so many bytes to a file."""
    process = world.start(
        *map(str, arguments), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    output, _ = process.communicate()
    return process.returncode, output


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def taken_by_git(folder):
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    return subprocess.check_output(["git", "ls-files", "--others", "--exclude-standard"], cwd=folder, text=True)


@pytest.mark.parametrize("command", ["review 表.xlsx", "review 表.csv", "questions template 表.xlsx"])
def test_a_sheet_that_does_not_fit_leaves_nothing(judged, command):
    *words, name = command.split()
    before = files(judged.folder)
    code, output = with_room(judged, 1000, *words, judged.folder / name)
    assert output == f"error: {judged.folder / name}: File too large; make room and run again to continue\n"
    assert code == 3
    assert files(judged.folder) == before


@pytest.mark.parametrize(
    ("name", "room"),
    [("csv", 4000), ("xlsx", 1000), ("sqlite", 9000), ("livebench", 1000), ("livesecbench", 1000), ("csv", 0)],
)
def test_an_export_that_does_not_fit_leaves_the_last_one_as_it_was(judged, name, room):
    assert judged.bench("export", "--format", name).code == 0
    for path in judged.folder.glob("exports/0*/**/*.*"):
        path.write_text("上一次")
    before = files(judged.folder)
    code, output = with_room(judged, room, "export", "--format", name)
    assert code in (2, 3)
    assert output.startswith(f"error: {judged.folder / 'exports'}") and output.count("\n") == 1
    assert ".draft" not in output
    assert files(judged.folder) == before


def test_what_a_killed_writer_leaves_is_not_taken_by_git(tmp_path):
    program = (
        "import os, pathlib; from bench.tables.write import write_table\n"
        "os.fsync = lambda _: os.kill(os.getpid(), 9)\n"
        f"write_table(pathlib.Path({str(tmp_path / '表.csv')!r}), {{'表': [[{MARKER!r}]]}})"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == -signal.SIGKILL
    assert any(MARKER.encode() in data for data in files(tmp_path).values())
    assert taken_by_git(tmp_path) == ""


def test_a_replaced_file_keeps_its_permissions_and_its_link(tmp_path):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    real.touch(0o600)
    link.symlink_to(real)
    write_table(link, {"表": [[MARKER]]})
    assert MARKER in real.read_text(encoding="utf-8")
    assert real.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("named", [False, True])
def test_nothing_in_the_private_folders_is_taken_by_git(judged, named):
    before = taken_by_git(judged.folder)
    review, exports = judged.folder / "review", judged.folder / "exports"
    assert judged.bench("review", *[review / "一月.xlsx"] * named).code == 0
    assert judged.bench("export", *["--out", exports / "一月"] * named).code == 0
    (sheet,) = review.glob("*.xlsx")
    sheet.rename(review / "已审.xlsx")
    assert taken_by_git(judged.folder) == before


@pytest.mark.parametrize("folder", ["results", "_site"])
def test_a_review_sheet_is_not_written_among_what_is_published(judged, folder):
    sheet = judged.folder / folder / "表.xlsx"
    assert "choose another place" in judged.bench("review", sheet).exited(2).err
    assert not sheet.exists()


def test_an_export_replaces_none_of_livebenchs_own_files(judged):
    out = judged.folder / "theirs"
    assert judged.bench("export", "--format", "livebench", "--out", out).code == 0
    (judgments,) = out.rglob("ground_truth_judgment.jsonl")
    judgments.write_text("他们的")
    (judgments.parents[1] / "question.jsonl").touch()
    before = files(out)
    assert "LiveBench's own files" in judged.bench("export", "--format", "livebench", "--out", out).exited(2).err
    assert files(out) == before
