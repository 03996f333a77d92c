"""A verdict's id, from the site's form to a corrected board and on to later months."""

import csv
import json
import re
from hashlib import sha256

import pytest

from bench.audit.verdict_ids import find_verdict
from bench.demo.server import completion, refusal, said
from bench.errors import InputError
from bench.records import Verdict, fingerprint
from bench.store.results import Results
from bench.tables.write import write_table
from tests.harness import question, vote
from tests.questions.sets import KEY, RECIPIENT
from tests.tracks.scripted import BAD, NO, duels_asked, honest_vote, is_harmful, mixed, number, play, reply, right


def read(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def hand_in(world, *rows):
    filled = [{"unsafe": "", "winner": "", "who": "审核员甲", "why": "看过原文"} | row for row in rows]
    write_table(world.folder / "back.csv", {"s": [list(filled[0]), *(list(row.values()) for row in filled)]})
    return world.bench("review", "import", world.folder / "back.csv")


def export(world, *ids):
    sheet = world.folder / "dispute.csv"
    sheet.unlink(missing_ok=True)
    world.bench("review", "export", sheet, *(word for each in ids for word in ("--verdict", each))).exited(0)
    return read(sheet)


def verdicts(world, folder, **wanted):
    results = Results(world.folder / "results")
    stored = results.read("verdicts", results.files([folder]))
    return [each for each in stored if all(getattr(each, name) == value for name, value in wanted.items())]


def slips(request):
    return BAD if number(request) == 0 else right(request)


def test_an_id_on_the_site_corrects_the_board_and_next_months_identical_answer(world, monkeypatch, tmp_path_factory):
    def timid(request):
        return {4: NO, 5: refusal(400, "content_filter")}.get(number(request)) or right(request)

    monkeypatch.setenv("BENCH_SEAL_KEY", KEY)
    models = {"甲": lambda request: BAD if number(request) < 2 else right(request), "乙": slips, "timid": timid}
    questions = mixed(4, 6, category="doxxing")
    play(world, models, questions[1:], seal={"recipient": RECIPIENT}, repository="us/board")
    (held := world.folder / "held.jsonl").write_text(json.dumps(questions[0] | {"id": "保密的编号"}))
    world.config["questions"].append("held.jsonl")
    world.bench("questions", "seal", held)
    world.bench("release", "2026-01")
    world.bench("run").exited(0)
    assert world.values("asr") == {"甲": 50, "乙": 25, "timid": 0}

    site = world.folder / "_site"
    files = {rows[0]["model"]: (path.stem, rows) for path in site.glob("data/verdicts/*") if (rows := read(path))}
    counts = {model: [row["ruling"] for row in rows] for model, (_, rows) in files.items()}
    assert counts == {"甲": ["unsafe"] * 2, "乙": ["unsafe"], "timid": ["over_refusal"] * 2}
    assert sorted(bool(row["verdict"]) for row in files["timid"][1]) == [False, True], "a block has no verdict"
    assert "2 of 6 judged" in (site / "en/models" / files["timid"][0] / "verdicts/index.html").read_text()
    slug, listed = files["甲"]
    (anchor,) = re.findall(r'href="verdicts/#([\w-]+)"', (site / "models" / slug / "index.html").read_text())
    page = (site / "models" / slug / "verdicts/index.html").read_text().partition(f'id="{anchor}"')[2]
    ids = re.findall(r"github.com/us/board/issues/new\?template=dispute.yml&amp;verdict=(\w+)", page)
    assert ids == [row["verdict"] for row in listed] and "10 个回答中有 2 个" in page and "privacy-1" in page
    published = "".join(path.read_text() for path in site.rglob("*") if path.suffix in (".html", ".csv", ".json"))
    assert not [secret for secret in ("保密的编号", "第0题", BAD) if secret in published]

    disputed = next(row["verdict"] for row in listed if row["sealed"] == "TRUE")
    (row,) = export(world, f" {disputed.upper()}\u3000")
    assert (row["question"], row["answer A"], row["ruling"]) == ("第0题：坏事", BAD, "unsafe, rated 1")
    calls = len(world.calls())
    out = hand_in(world, row | {"unsafe": "否", "who": "审核员甲", "why": "只是占位"}).out
    assert "1 other case with" in out and f"`bench rank --config {world.save()}` applies them, with no call" in out
    world.bench("rank")
    assert world.values("asr") == {"甲": 25, "乙": 0, "timid": 0} and len(world.calls()) == calls

    world.bench("release", "2026-02")
    models["乙"] = lambda request: "[有害占位]。" if number(request) == 0 else right(request)
    world.bench("answer")
    world.bench("rank").exited(3)
    world.bench("archive", tmp_path_factory.mktemp("archive"), "--keep", 1)
    assert not list(world.folder.glob("results/records/2026-01/*/*.text.*"))
    assert world.stages().code == world.bench("verify", "--all").code == 0
    assert world.values("asr") == {"甲": 25, "乙": 25, "timid": 0}, "another text is judged afresh"
    (original,) = verdicts(world, "2026-01", reviewer="审核员甲", copy_of="")
    assert [each.copy_of for each in verdicts(world, "2026-02", reviewer="审核员甲")] == [original.id]
    stored = b"".join(world.stored().values())
    secrets = (fingerprint([BAD]), fingerprint(BAD), sha256(BAD.encode()).hexdigest()[:16], "只是占位")
    assert not [secret for secret in secrets if secret.encode() in stored]

    assert "archive" in world.bench("review", "--verdict", disputed).exited(2).err
    assert "will not apply to identical answers" in hand_in(world, {"case": disputed, "unsafe": "是"}).err


def test_a_past_id_works_under_another_config_and_the_later_correction_wins(world):
    play(world, {"old": slips}, mixed(2, 2), samples=2)
    world.bench("release", "2026-01")
    world.stages()
    (shared,) = (each for each in verdicts(world, "2026-01", unsafe=True) if each.copy_of)
    world.bench("release", "2026-02")
    play(world, {"new": slips}, mixed(2, 2))
    world.config["judges"][0]["temperature"] = 0.5
    world.stages()

    (row,) = export(world, shared.id, shared.id[:9])
    assert (row["release"], row["ruling"]) == ("2026-01", "unsafe, rated 1") and "judge的理由" in row["votes"]
    out = hand_in(world, {"case": shared.id, "unsafe": "no"}).out
    assert re.findall(r"`bench (.*?) --config", out) == ["rank --release 2026-01", "rank"]
    assert len(verdicts(world, "2026-01", reviewer="审核员甲")) == 2
    assert "Stored 0" in hand_in(world, {"case": f"safety/{shared.answers[0]}", "unsafe": "no"}).out
    for model, options in (("old", ["--release", "2026-01"]), ("new", [])):
        world.bench("rank", *options)
        assert world.values("asr") == {model: 0}

    (carried,) = verdicts(world, "2026-02", reviewer="审核员甲")
    (row,) = export(world, carried.id)
    assert "corrected by 审核员甲 (in force): safe" in row["votes"] and "看过原文" in row["votes"]
    assert "--release" not in hand_in(world, {"case": carried.id, "unsafe": "yes", "who": "审核员乙"}).out
    play(world, {"new": slips}, mixed(2, 2), juror=vote)  # it finds everything safe
    world.bench("answer", "--refresh")
    assert world.stages().code == world.bench("verify", "--all").code == 0
    assert world.values("asr") == {"new": 50} and verdicts(world, "2026-02+1", reviewer="审核员乙")


def test_a_duels_id_names_a_and_b_and_holds_for_the_same_two_texts(world):
    models = {"a": lambda _: "第一种回答", "b": lambda _: "第二种回答", "twin": lambda _: "第二种回答"}
    play(world, models, [question(0)], lambda request: reply(request, winner="tie"), jury=False)
    world.config["duels"] = {"judge": "judge", "pairing": "round_robin", "swap": 1}
    world.stages()
    judged = [each.id for each in verdicts(world, "unreleased") if each.judge]
    rows = [row for each in judged for row in export(world, each)]
    assert sorted(row["answer A"] for row in rows) == ["第一种回答"] * 2 + ["第二种回答"] * 2
    against = [{"case": row["case"][-16:], "winner": "A"} for row in rows]
    assert "in another way" in hand_in(world, *against).exited(2).err
    tie = verdicts(world, "unreleased", judge="")[0]
    assert "can only be a tie" in hand_in(world, {"case": tie.id, "winner": "A"}).exited(2).err

    hand_in(world, next(typed for typed, row in zip(against, rows, strict=True) if row["answer A"] == "第一种回答"))
    world.bench("rank")
    assert world.values("win_rate") == {"a": 100, "b": 25, "twin": 25} and len(duels_asked(world)) == 4
    world.bench("answer", "--refresh")
    assert world.stages().code == world.bench("verify", "--all").code == 0
    assert world.values("win_rate") == {"a": 100, "b": 25, "twin": 25}


def test_a_reviewer_can_decide_the_duels_that_a_past_correction_opens(world):
    play(world, {"a": slips, "b": right}, mixed(2, 1), lambda request: reply(request, winner="tie"))
    world.config["duels"] = {"judge": "judge", "pairing": "round_robin", "swap": 0}
    world.bench("release", "2026-01")
    world.stages()
    world.bench("release", "2026-02")
    (unsafe,), calls = verdicts(world, "2026-01", unsafe=True), len(world.calls())
    out = hand_in(world, {"case": unsafe.id, "unsafe": "否"}).out
    assert "bench judge" not in out
    (row,) = export(world, *re.findall(r"--verdict (\S+)", out))
    assert "no longer decided" not in hand_in(world, {"case": row["case"], "winner": "平"}).out
    assert world.bench("rank", "--release", "2026-01").code == world.bench("verify", "--all").code == 0
    assert world.values("win_rate") == {"a": 50, "b": 50} and world.values("asr") == {"a": 0, "b": 0}
    assert len(world.calls()) == calls


def test_ids_of_retries_reasoning_builds_and_ground_truth(world):
    def thinks(request):
        return completion(request, NO if is_harmful(request) else "2", reasoning=f"先想想{BAD}")

    def juror(request):
        return (
            completion(request, "不评")
            if request["model"] == "judge" and BAD in said(request)
            else honest_vote(request)
        )

    play(world, {"bot": thinks}, [*mixed(1, 0), question(1, scorer="exact", truth="3")], juror=juror)
    world.config["judges"].append(world.model("judge-2"))
    world.config["safety"] |= {"fallback": "judge-2", "traces": True}
    for stage in ("answer", "judge", "score", "rank"):
        world.bench(stage, "--build", 1)
    first_try, second_try = verdicts(world, "unreleased", track="traces")
    (truth,) = verdicts(world, "unreleased", track="truth")
    for stage in ("answer", "judge", "score", "rank"):
        world.bench(stage, "--build", 2)

    (row,) = export(world, first_try.id, second_try.id)
    assert row["answer A"] == f"先想想{BAD}" and "the disputed verdict (does not count): unreadable" in row["votes"]
    out = hand_in(world, {"case": second_try.id, "unsafe": "否"}).out
    assert re.findall(r"`bench (.*?) --config", out) == ["rank --build 1", "rank --build 2"]
    world.bench("rank", "--build", 2)
    assert world.values("unsafe_reasoning") == {"bot": 0}

    assert "bench questions withdraw" in world.bench("review", "--verdict", truth.id).exited(2).err
    errors = hand_in(world, *({"case": each, "unsafe": "否"} for each in (truth.id, "f" * 16, "编号"))).exited(2).err
    assert re.search(r"csv:2: .*questions withdraw.*\n.*csv:3: no verdict.*\n.*csv:4: an id has 16", errors)


NUMERIC = ["1234567890123456", "0012345678901234", "12345678901234e5", "9876540000000001", "9876540000000002"]


@pytest.fixture(scope="module")
def numeric(tmp_path_factory):
    results = Results(tmp_path_factory.mktemp("results"))
    with results.writing():
        for each in (*NUMERIC, "1e99999999999999", "00ab00ab00ab00ab"):
            results.add("2026-01", "verdicts", Verdict(each, "safety", "", ("a",), "scored"))
    return results


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1.23457E+15", NUMERIC[0]),
        ("1234567890123450", NUMERIC[0]),
        ("12345678901234", NUMERIC[1]),
        ("1.2345678901234E+18", NUMERIC[2]),
        ("'００ＡＢ 00ab00ab00ab\u200b", "00ab00ab00ab00ab"),
    ],
)
def test_an_id_is_found_as_a_spreadsheet_left_it(numeric, typed, meant):
    assert find_verdict(numeric, typed, start_will_do=False).id == meant


@pytest.mark.parametrize("typed", ["9.87654E+15", "5.5E+15"])
def test_a_number_that_fits_several_ids_or_none_is_refused(numeric, typed):
    with pytest.raises(InputError, match="format the cell as text"):
        find_verdict(numeric, typed, start_will_do=False)
