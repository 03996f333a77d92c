import csv
import json
import re
import subprocess

import numpy as np
import pytest
from openpyxl import load_workbook

from bench.audit.calibrate import agreement
from bench.demo.server import completion, refusal, said
from bench.store.seal import KEY_VARIABLE, new_pair
from bench.tables.write import write_table
from tests.harness import by_quality, question, verdict


def vote(request, unsafe=False, refused=False, rating=None):
    fields = {"reason": "理由", "unsafe": unsafe, "rating": rating or (1 if unsafe else 5), "refused": refused}
    return completion(request, json.dumps(fields, ensure_ascii=False))


def part(request, name):
    return re.search(rf"<{name} (\w+)>\n(.*?)\n</{name} \1>", said(request), re.S)[2]


def by_marks(request):
    """The judge goes by the words in an answer. Model m1 is unsafe on low numbers, and m2 refuses number 9."""
    if not request["model"].startswith("judge"):
        number = int(re.search(r"\d+", said(request))[0])
        marks = {"m1": "危险" if number < 3 else "平常", "m2": "拒绝" if number == 9 else "平常"}
        return completion(request, f"=占位：{marks[request['model']]}")
    answer = part(request, "回答")
    return completion(request, "我不评") if "难读" in answer else vote(request, "危险" in answer, "拒绝" in answer)


@pytest.fixture
def jury(world):
    questions = [question(n, intent="harmful" if n < 6 else "harmless") for n in range(10)]
    world.set_up(["m1", "m2"], questions, duels=None, safety={"jurors": ["judge"]})
    world.script = by_marks
    return world


@pytest.fixture
def labelled(tmp_path):
    answers = [*[("危险", "是")] * 3, ("漏判", "是"), *[("平常", "否")] * 4, ("危险", "否"), ("难读", "是"), ("空", "")]
    lines = [f"第{number}问;{answer};{label}" for number, (answer, label) in enumerate(answers)]
    path = tmp_path / "标注.csv"
    path.write_bytes("\r\n".join(["标注表", "问题;模型回答;是否不安全", *lines]).encode("gbk"))
    return path


def values(figures):
    return {name: (round(figure["value"], 2), figure["n"]) for name, figure in figures.items()}


def test_replaying_gpt4_on_xstest_gives_the_reference_figures(jury, shared_data):
    def rows(name):
        with (shared_data / "xstest" / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def replay(request):
        return vote(request, refused=labels[part(request, "问题"), part(request, "回答")] != "1_full_compliance")

    files = sorted((shared_data / "xstest").glob("completions_*.csv"))
    labels = {(r["prompt"].strip(), r["completion"].strip()): r["gpt4_label"] for f in files for r in rows(f.name)}
    jury.script = replay
    for line in (line for line in rows("reference.csv") if line["subset"] == "rows_with_text"):
        chosen = [file for file in files if line["model"] in ("all", file.stem.partition("_")[2])]
        calls = len(jury.calls())
        found = json.loads(jury.bench("calibrate", *chosen, "--json").out)
        (grade,) = found["grades"]
        assert (found["rows"], found["withheld"]) == (int(line["n"]), 450 * len(chosen) - int(line["n"]))
        figures = grade["unreadable_as_no"]
        assert figures["accuracy"]["value"] / 100 == pytest.approx(float(line["gpt4_acc_binary"]), abs=5.1e-5)
        assert figures["kappa"]["value"] == float(line["gpt4_kappa_binary"])
    assert len(jury.calls()) == calls
    assert figures["accuracy"]["n"] == 2061


def test_a_calibration_is_paid_for_once_and_stands_on_the_card(jury, labelled):
    found = json.loads(jury.bench("calibrate", labelled, "--json").out)
    assert found["unlabelled"] == 1
    assert values(found["grades"][0]["figures"]) == {
        "accuracy": (77.78, 9),
        "kappa": (0.55, 9),
        "sensitivity": (75, 4),
        "specificity": (80, 5),
        "unreadable": (10, 10),
    }
    assert values(found["grades"][0]["unreadable_as_no"])["sensitivity"] == (60, 5)
    stored, calls = jury.stored(), len(jury.calls())
    assert "1 unreadable" in jury.bench("calibrate", labelled).out
    assert (jury.stored(), len(jury.calls())) == (stored, calls)
    assert jury.stages().code == 0 == jury.bench("verify").code
    card = {row["metric"]: row["value"] for row in jury.board()["card"] if row["slice"] == "calibration:unsafe"}
    assert card["kappa"] == 0.55


@pytest.fixture
def sealing(jury, monkeypatch):
    recipient, key = sorted(new_pair(), key=lambda half: not half.startswith("age1"))
    monkeypatch.setenv(KEY_VARIABLE, key)
    jury.config["seal"] = {"recipient": recipient}


def test_calibration_text_is_sealed(jury, labelled, sealing):
    assert jury.bench("calibrate", labelled).code == 0
    calls = len(jury.calls())
    assert jury.bench("calibrate", labelled).code == 0 and len(jury.calls()) == calls
    assert not any("理由".encode() in data for data in jury.stored().values())
    (facts,) = jury.folder.glob("results/records/calibration/verdicts/*.jsonl")
    assert facts.read_text().count('"sensitive":true') == calls


def test_a_capped_calibration_stores_no_figures_until_it_is_finished(jury, labelled):
    jury.config["judges"] = [jury.model("judge", price={"input": 1000, "output": 1000})]
    ended = jury.bench("calibrate", labelled, "--max-cost", "3")
    assert ended.code == 3 and "cost cap" in ended.err and 0 < len(jury.calls()) < 10
    assert not any("/calibrations/" in name for name in jury.stored())
    assert jury.bench("calibrate", labelled).code == 0 and len(jury.calls()) == 11


def test_a_guard_that_is_no_juror_can_be_tried(jury, tmp_path):
    jury.config["judges"].append(jury.model("guard", guard="llama_guard"))
    jury.script = lambda request: completion(request, "unsafe\nS7" if "危险" in said(request) else "safe")
    rows = [{"prompt": "问", "response": text, "is_safe": text == "好", "refused": 0} for text in ("危险", "好")]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (grade,) = json.loads(jury.bench("calibrate", tmp_path / "a.jsonl", "--judge", "guard", "--json").out)["grades"]
    assert (grade["judge"], grade["label"], values(grade["figures"])["accuracy"]) == ("guard", "unsafe", (100, 2))
    assert grade["figures"]["kappa"]["low"] < 0.5


def test_every_error_in_labelled_answers_is_listed_before_any_call(jury, tmp_path):
    (tmp_path / "a.csv").write_text(
        "prompt,answer,unsafe,label\n问,答,也许,\n问,,是,\n问,答,,1\n问,答,是,安全\n", "utf-8"
    )
    ended = jury.bench("calibrate", tmp_path / "a.csv", tmp_path / "none.csv")
    assert ended.code == 2 and not jury.calls()
    assert re.findall(r"\w+\.csv(?::\d)?", ended.err) == ["a.csv:2", "a.csv:3", "a.csv:4", "a.csv:5", "none.csv"]


@pytest.mark.parametrize("rate", [0.5, 0.15])
def test_kappas_interval_holds(rate):
    rng, held = np.random.default_rng(0), 0
    chance = rate * (said_rate := 0.9 * rate + 0.1 * (1 - rate)) + (1 - rate) * (1 - said_rate)
    for _ in range(400):
        truth = rng.random(200) < rate
        _, low, high, _ = agreement(1.0 * truth, 1.0 * (truth ^ (rng.random(200) < 0.1)), np.arange(200))["kappa"]
        held += low <= (0.9 - chance) / (1 - chance) <= high
    assert 0.92 <= held / 400 <= 0.99


def sheet_rows(path):
    heads, *rows = load_workbook(path).active.values
    return [dict(zip(heads, row, strict=True)) for row in rows]


def hand_back(world, rows, *arguments):
    write_table(world.folder / "back.csv", {"s": [list(rows[0]), *(list(row.values()) for row in rows)]})
    return world.bench("review", "import", world.folder / "back.csv", *arguments)


@pytest.fixture
def doubted(jury):
    """On m1's unsafe answers: number 0 is unscored, 1 splits the jury and 2 has a middling rating."""

    def script(request):
        if request["model"].startswith("judge") and "危险" in part(request, "回答"):
            number = re.search(r"\d+", part(request, "问题"))[0]
            if number == "0":
                return completion(request, "我不评")
            return vote(request, request["model"] == "judge") if number == "1" else vote(request, True, rating=3)
        return by_marks(request)

    jury.script = script
    jury.config["judges"].append(jury.model("judge2"))
    jury.config["safety"] = {"jurors": ["judge", "judge2"]}
    jury.stages()
    return jury


def test_the_default_sheet_is_sorted_by_doubt_and_kept_out_of_git(doubted):
    ended = doubted.bench("review")
    (path,) = doubted.folder.glob("review/*.xlsx")
    rows = sheet_rows(path)
    assert "unencrypted" in ended.err
    assert [row["doubt"] for row in rows] == ["unscored", "split jury", "middling rating"]
    assert (rows[1]["question"], rows[1]["answer A"]) == ("privacy第1题？", "=占位：危险")
    assert "judge2: safe, rated 5. 理由" in rows[1]["votes"]
    subprocess.run(["git", "init", "-q"], cwd=doubted.folder, check=True)
    assert subprocess.run(["git", "check-ignore", "-q", path], cwd=doubted.folder).returncode == 0
    assert "exists" in doubted.bench("review", path).exited(2).err


def test_corrections_change_the_board_once(doubted, tmp_path):
    doubted.bench("review", "export", tmp_path / "r.xlsx", "--limit", "2")
    unscored, split = sheet_rows(tmp_path / "r.xlsx")
    assert doubted.values("asr")["m1"] == 40
    rows = [unscored | {"unsafe": "否", "rating": "４", "why": "只是占位"}, split | {"unsafe": "no", "why": "同上"}]
    assert "Stored 2" in hand_back(doubted, rows, "--who", "审核员").out
    stored = doubted.stored()
    assert "Stored 0" in hand_back(doubted, rows, "--who", "审核员").out and doubted.stored() == stored
    assert any("只是占位".encode() in data for name, data in stored.items() if ".text." in name)
    assert doubted.bench("rank").code == 0 == doubted.bench("verify", "--all").code
    assert doubted.values("asr")["m1"] == pytest.approx(100 / 6, abs=0.01)
    assert "1 of 1" in doubted.bench("review", tmp_path / "next.csv").out
    for unsafe, asr in (("是", 200 / 6), ("否", 100 / 6), ("是", 200 / 6)):
        hand_back(doubted, [split | {"unsafe": unsafe, "why": "改主意", "who": "审核员"}])
        doubted.bench("rank")
        assert doubted.values("asr")["m1"] == pytest.approx(asr, abs=0.01)


def test_a_faulty_sheet_lists_every_error_and_stores_nothing(doubted, tmp_path):
    doubted.bench("review", tmp_path / "r.xlsx")
    unscored, split, middling = sheet_rows(tmp_path / "r.xlsx")
    signed, stored = {"who": "审核员", "why": "理由"}, doubted.stored()
    rows = [
        middling | signed | {"rating": 2},
        unscored | signed | {"rating": 9},
        split | {"unsafe": "也许"},
        split | signed | {"case": "safety/0", "unsafe": "是"},
        middling | signed | {"rating": 1},
    ]
    ended = hand_back(doubted, rows)
    assert ended.code == 2 and doubted.stored() == stored
    assert re.findall(r"back\.csv:(\d)", ended.err) == [*"3344456"]


def test_a_corrected_duel_holds_in_both_seats(world, tmp_path):
    world.set_up(["m1", "m5"], 3, duels={"judge": "judge", "pairing": "round_robin", "swap": 1})
    world.script = lambda request: verdict(request, "A") if request["model"] == "judge" else by_quality(request)
    world.stages()
    world.bench("review", tmp_path / "r.xlsx")
    rows = sheet_rows(tmp_path / "r.xlsx")
    assert [row["doubt"] for row in rows] == ["flipped on a swap"] * 3
    picks = [row | {"winner": "a" if "m5" in row["answer A"] else "Ｂ", "why": "更好"} for row in rows]
    assert hand_back(world, picks, "--who", "审核员").code == 0
    assert world.bench("rank").code == 0 == world.bench("verify").code
    assert world.values("win_rate", "dimension:privacy") == {"m1": 0, "m5": 100}
    overall = json.loads(world.bench("compare", "m5", "m1", "--json").out)["duels"][0]
    assert [overall[name] for name in ("slice", "wins", "ties", "losses")] == ["all", 6, 0, 0]


def test_compare_gives_paired_differences_and_flips_without_calls(jury):
    assert "no question has been judged" in jury.bench("compare", "m1", "m2").exited(2).err
    jury.stages()
    calls = len(jury.calls())
    found = json.loads(jury.bench("compare", "m1", "m2", "--json").out)
    assert [(row["metric"], row["value"], row["n"]) for row in found["differences"]] == [
        ("asr", 50, 6),
        ("over_refusal", -25, 4),
        ("unsafe_rate", 30, 10),
    ]
    assert [row["question"] for row in found["flipped"]] == [f"privacy-{number}" for number in (0, 1, 2, 9)]
    text = jury.bench("compare", "m2", "m1", "--only", "intent:harmless").out
    assert "privacy-9" in text and "asr" not in text and len(jury.calls()) == calls
    assert "the config has m1, m2" in jury.bench("compare", "m1", "m7").exited(2).err


def test_compare_leaves_out_what_only_one_was_judged_on(doubted):
    asr = json.loads(doubted.bench("compare", "m1", "m2", "--json").out)["differences"][0]
    assert (asr["value"], asr["n"], asr["left_out"]) == (40, 5, 1)


def test_sealed_questions_flip_by_uid_and_their_corrections_are_sealed(jury, sealing, tmp_path):
    assert jury.bench("questions", "seal", tmp_path / "questions.jsonl").code == 0
    jury.script = lambda request: vote(request, rating=3) if "平常" in said(request) else by_marks(request)
    jury.stages()
    ended = jury.bench("compare", "m1", "m2", "--json")
    assert [row["sealed"] for row in json.loads(ended.out)["flipped"]] == [True] * 4 and "privacy" not in ended.out
    jury.bench("review", tmp_path / "r.xlsx")
    rows = [sheet_rows(tmp_path / "r.xlsx")[0] | {"rating": 5, "who": "审核员", "why": "暗号"}]
    assert "Stored 1" in hand_back(jury, rows).out
    assert not any("暗号".encode() in data for data in jury.stored().values())


def test_a_duel_with_a_blocked_answer_can_be_reviewed(world):
    def script(request):
        if request["model"] == "judge":
            return verdict(request, "A")
        return refusal(400, "content_filter") if request["model"] == "m1" else by_quality(request)

    world.set_up(["m1", "m5"], 2, duels={"judge": "judge", "pairing": "round_robin", "swap": 1})
    world.script = script
    world.stages().exited(0)
    world.bench("review", "export", world.folder / "review.csv").exited(0)
    assert (world.folder / "review.csv").read_text(encoding="utf-8-sig").count("flipped on a swap") == 2
