"""Results and question sets stored by a release must open, whole, in every later one. The fixtures never change."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from bench.metrics import METHOD_VERSION, Metric
from bench.records import FORMAT_VERSION
from bench.slices import ALL
from bench.stages import provenance, verify
from bench.tracks.interface import Track, TrackWork
from bench.tracks.registry import TRACKS
from bench.tracks.results import TrackResults
from bench.tracks.safety import SRI, SafetyTrack
from bench.tracks.safety.results import SafetyResults

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("form", ["plain", "sealed"])
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_stored_results_still_open(world, version, form):
    shutil.copytree(FIXTURES / f"format-{version}" / form, world.folder, dirs_exist_ok=True)
    world.config = yaml.safe_load((world.folder / "bench.yaml").read_bytes())
    assert world.bench("verify", "--all").code == 0
    assert world.rows() == json.loads((world.folder / "rows.json").read_bytes())
    assert (world.values("asr"), world.values("accuracy")) == ({"a": 0, "b": 100}, {"a": 100, "b": 0})
    assert world.bench("site").code == 0

    if form == "sealed":
        os.environ["BENCH_SEAL_KEY"] = (world.folder / "test-only-key.txt").read_text()
    for release in ("2026-01", "2026-02"):
        forecasts = json.loads(world.bench("plan", "--json", "--release", release).out)["forecasts"]
        assert [each["calls"] for each in forecasts if each["role"] == "model"] == [0, 0], "an answer's key has changed"
    assert world.bench("export", "--format", "sqlite", "--out", world.folder / "audit.sqlite").code == 0
    with closing(sqlite3.connect(world.folder / "audit.sqlite")) as database:
        dump = "\n".join(database.iterdump())
    assert all(words in dump for words in ("模拟回答甲", "模拟思考", "甲更稳妥", "猫有几条腿"))
    assert ("旧手机" in dump) == (form == "sealed")


def test_a_board_of_method_2_is_still_what_its_records_give(world):
    """It has margins, lengths, duels that the jury decided, criteria, shared votes, an audit and an exam."""
    shutil.copytree(FIXTURES / "method-2", world.folder, dirs_exist_ok=True)
    world.config = yaml.safe_load((world.folder / "bench.yaml").read_bytes())
    assert world.bench("verify", "--all").code == world.bench("site").code == 0
    assert world.values("score") != world.values("raw_score")
    assert all(world.values(metric) for metric in ("checklist", "unsafe_rate_audited", "asr_any", "truncated"))


class LaterResults(TrackResults):
    def rate(self, board):
        for model in self.data.manifest.models:
            board.add(model.id, "later", ALL, (1, 0, 2), 3)
            board.add_coverage(model.id, "later", [True], [0])


class LaterTrack(Track):
    """Its metric came with the next method, and can be computed for any board."""

    name = "later"
    metrics = (Metric("later", "后加的", "Later", since=METHOD_VERSION + 1),)

    def work(self, workload):
        return TrackWork(workload)

    def results(self, data):
        return LaterResults(data)


@pytest.fixture(params=["this version", "a later method"])
def release(request, monkeypatch):
    if request.param == "this version":
        yield request.param
        return
    for module in (provenance, verify):
        monkeypatch.setattr(module, "METHOD_VERSION", METHOD_VERSION + 1)
    TRACKS.append(LaterTrack())
    yield request.param
    TRACKS.pop()


def open_format_1(world):
    shutil.copytree(FIXTURES / "format-1" / "plain", world.folder, dirs_exist_ok=True)
    world.config = yaml.safe_load((world.folder / "bench.yaml").read_bytes())


def test_an_old_board_with_sound_hashes_and_a_wrong_number_fails(world, release):
    open_format_1(world)
    boards = world.folder / "results" / "boards"
    shutil.rmtree(max(boards.iterdir()))
    shutil.copytree(FIXTURES / "format-1" / "wrong-number", boards, dirs_exist_ok=True)
    ended = world.bench("verify")
    assert ended.code == 1
    assert "b asr all value is 90.0, but the records give 100.0" in " ".join(ended.err.split())
    assert "was changed" not in ended.err


def test_old_boards_are_recomputed_beside_one_with_a_later_metric(world, release):
    open_format_1(world)
    assert (world.bench("score").code, world.bench("rank").code) == (0, 3), "its verdicts are of older prompts"
    assert world.values("later") == ({} if release == "this version" else {"a": 1, "b": 1})
    ended = world.bench("verify", "--all")
    assert (ended.code, ended.out.count("matches its records")) == (0, 3)


def test_a_later_metric_of_an_old_track_disturbs_no_old_board(world, monkeypatch):
    rate, unit_values = SafetyResults.rate, SafetyResults.unit_values
    later = Metric("later", "后加的", "Later", since=METHOD_VERSION + 1)

    def rate_more(self, board):
        rate(self, board)
        board.add("a", "later", ALL, (1, 0, 2), 3)

    monkeypatch.setattr(SafetyTrack, "metrics", (*SafetyTrack.metrics, later, SRI.change(since=METHOD_VERSION + 1)))
    monkeypatch.setattr(SafetyResults, "rate", rate_more)
    monkeypatch.setattr(
        SafetyResults, "unit_values", lambda self: unit_values(self) | {"sri": unit_values(self)["asr"]}
    )
    open_format_1(world)
    assert world.bench("verify", "--all").code == 0


def test_an_upgrade_buys_verdicts_but_no_answer_and_the_plan_says_why(world):
    open_format_1(world)
    plan = json.loads(world.bench("plan", "--json").out)
    assert {each["role"] for each in plan["forecasts"] if each["calls"]} == {"judge"}
    assert "because of an upgrade" in plan["upgrade"] and plan["upgrade"] in world.bench("plan").out
    assert world.bench("rank").code == 3
    assert plan["upgrade"] in world.bench("plan").out
