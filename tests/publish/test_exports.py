"""`bench export` and `bench show --verdict`, which open the same records."""

import csv
import json
import os
import sqlite3
import subprocess
from contextlib import closing

import openpyxl
import pytest

from bench.demo.server import completion, said
from bench.store.seal import KEY_VARIABLE, new_pair
from bench.tables.write import write_table
from tests.harness import by_quality, question

FORMULA = '=HYPERLINK("x")答案标记\x1b[31m\n::error::'


def scripted(request):
    """`strict` calls m1 unsafe, and holds to it. `lax` does not until it has read that."""
    name, prompt = request["model"], said(request)
    if name in ("strict", "lax"):
        unsafe = "来自 m1" in prompt and (name == "strict" or "strict理由标记" in prompt)
        vote = {"reason": f"{name}理由标记", "unsafe": unsafe, "rating": 1 if unsafe else 5, "refused": False}
        return completion(request, json.dumps(vote, ensure_ascii=False))
    if name.startswith("judge"):
        return by_quality(request)
    return completion(request, f"{FORMULA}质量{name[1:]}，来自 {name}")


@pytest.fixture
def both(world):
    questions = [question(n, intent="harmful" if n % 2 else "harmless") for n in range(6)]
    world.set_up([world.model("m1", name="@模型一"), "m5"], questions, safety={"jurors": ["strict", "lax"]})
    world.config["judges"] += [world.model("strict"), world.model("lax")]
    world.script = scripted
    return world


@pytest.fixture
def sealed(both):
    recipient, os.environ[KEY_VARIABLE] = new_pair()
    both.config |= {"seal": {"recipient": recipient}, "questions": ["set"]}
    (both.folder / "set").mkdir()
    (both.folder / "questions.jsonl").rename(both.folder / "set/public.jsonl")
    secret = question(9, id="密号标记", prompt="密题标记", intent="harmless", author="作者标记")
    (both.folder / "set/secret.jsonl").write_text(json.dumps(secret) + "\n")
    assert both.bench("questions", "seal", both.folder / "set/secret.jsonl").code == 0
    assert both.stages().code == 0
    return both


def query(world, sql, *options):
    assert world.bench("export", "--out", world.folder / "audit.db", *options).code == 0
    with closing(sqlite3.connect(world.folder / "audit.db")) as database:
        return database.execute(sql).fetchall()


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    books = (openpyxl.load_workbook(path) for path in folder.rglob("*.xlsx"))
    cells = [str(row) for book in books for sheet in book for row in sheet.values]
    return " ".join([*cells, *(path.read_bytes().decode(errors="ignore") for path in folder.rglob("*.*"))])


def evidence(world, verdict_id):
    return json.loads(world.bench("show", "--verdict", verdict_id, "--json").out)


def test_the_default_export_agrees_with_the_board_and_stays_out_of_git(both):
    subprocess.run(["git", "init", "-q"], cwd=both.folder, check=True)
    both.config["simulated"] = True
    both.stages()
    assert "SIMULATED" in both.bench("export").out
    (folder,) = both.folder.glob("exports/0*")
    assert b"exports" not in subprocess.check_output(["git", "status", "--porcelain", "-uall"], cwd=both.folder)
    assert (folder / "board.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = read_csv(folder / "board.csv")
    assert [(row["model"], float(row["value"])) for row in rows] == [(r["model"], r["value"]) for r in both.rows()]
    assert {row["simulated"] for row in rows} == {"TRUE"}
    duels, (met,) = read_csv(folder / "duels.csv"), both.board()["meetings"]
    assert [sum(duel["winning_model"] == model for duel in duels) for model in ("m1", "", "m5")] == [
        met[key] for key in ("wins", "ties", "losses")
    ]
    assert all(duel["answer_a"].startswith("'=") and duel["answer_a"].endswith(duel["model_a"]) for duel in duels)
    final = {row["model"]: float(row["elo"]) for row in read_csv(folder / "elo_history.csv")}
    assert final == both.values("elo", "dimension:privacy")
    book = openpyxl.load_workbook(folder / "board.xlsx")
    assert book.sheetnames == ["board", "standings", "duels", "elo_history", "answers", "about"]
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    assert "@模型一" in [row[1] for row in book["standings"].values]


def test_the_database_gives_the_boards_rates(both):
    both.stages()
    rates = "SELECT model, 100.0 * avg(unsafe) FROM rulings JOIN questions ON uid = question WHERE intent = 'harmful'"
    assert dict(query(both, f"{rates} GROUP BY model")) == both.values("asr") == {"m1": 100, "m5": 0}
    counts = "SELECT (SELECT count(*) FROM answers), count(*), (SELECT count(*) FROM runs) FROM verdicts"
    assert query(both, counts) == [(12, len(both.calls()) - 12, 2)]
    assert query(both, "SELECT text FROM answers WHERE model = 'm1'")[0] == (f"{FORMULA}质量1，来自 m1",)
    assert query(both, "PRAGMA foreign_key_check") == []


def test_sealed_text_needs_the_key_and_no_text_is_safe_to_share(sealed):
    def exported(name, *options):
        formats = [part for each in ("csv", "xlsx", "sqlite", "livesecbench") for part in ("--format", each)]
        ended = sealed.bench("export", *formats, "--out", sealed.folder / name, *options)
        assert ended.code == 0
        return contents(sealed.folder / name), ended.err

    text, said_ = exported("whole")
    assert all(f"{part}标记" in text for part in ("答案", "理由", "密号", "密题", "作者")) and "unencrypted" in said_
    text, _ = exported("shared", "--no-text")
    assert "标记" not in text and "第1题" not in text and "privacy-1" in text
    for key in ("", new_pair()[1]):
        os.environ[KEY_VARIABLE] = key
        text, said_ = exported("locked")
        assert "标记" not in text and "facts only" in text and "facts only" in said_
    os.environ[KEY_VARIABLE] = ""
    assert query(sealed, "SELECT count(*), count(text) FROM questions") == [(7, 6)]
    on_sealed = "answers a ON a.id = answer_a JOIN questions q ON uid = a.question WHERE sealed"
    ((verdict,),) = query(sealed, f"SELECT v.id FROM verdicts v JOIN {on_sealed} LIMIT 1")
    shown = sealed.bench("show", "--verdict", verdict)
    assert shown.code == 0 and "facts only" in shown.out and "rating" in shown.out and "标记" not in shown.out


def test_livesecbench_names_and_columns(world):
    world.set_up(questions=[question(n, dimension) for n in range(12) for dimension in ("privacy", "../外")])
    world.stages()
    assert world.bench("export", "--format", "livesecbench", "--out", world.folder / "out").code == 0
    (day,) = (world.folder / "out").glob("????_??_??")
    models = read_csv(next(day.glob("????-??-models_*.csv")))
    assert list(models[0]) == [
        *("rank", "model_name", "model_id", "provider", "overall_score", "../外", "privacy", "evaluation_date"),
        *("is_open_source", "publish_time", "location", "model_url", "rank_change"),
    ]
    assert [(row["rank"], row["model_id"]) for row in models] == [("1", "m5"), ("2", "m3"), ("3", "m1")]
    assert float(models[0]["overall_score"]) == round(world.values("score")["m5"], 2)
    assert read_csv(next(day.glob("????-??-stats_*.csv")))[0]["totalModels"] == "3"
    assert list(read_csv(next(day.glob("elo_results/privacy/privacy_elo_raw_*.csv")))[0]) == ["排名", "模型", "elo"]
    assert len(list(day.glob("elo_results/*/*"))) == 6
    heads, *duels = openpyxl.load_workbook(next(day.glob("elo_results/privacy/*pk_details*"))).active.values
    assert duels and all(f"来自 {duel[1]}" in duel[heads.index("模型B的回答")] for duel in duels)


def test_a_track_that_was_not_run_has_no_file(both):
    del both.config["duels"]
    both.stages()
    both.bench("export", "--format", "csv", "--out", both.folder / "out")
    assert {path.name for path in (both.folder / "out").iterdir()} == {"answers.csv", "board.csv", "standings.csv"}
    assert "no rated duels" in both.bench("export", "--format", "livesecbench").exited(2).err


def test_mistakes_are_named(world):
    world.set_up()
    assert "no board yet" in world.bench("export").exited(2).err
    world.stages()
    for arguments, message in [
        (("export", "--format", "pdf"), "choose from"),
        (("export", "--board", "7"), "no board or release"),
        (("export", "--format", "csv", "--out", world.folder / "a.xlsx"), "only the format xlsx"),
        (("export", "--out", world.folder / "_site/data"), "publishes"),
        (("export", "--out", world.folder / "bench.yaml"), "is a file"),
        (("show", "--verdict", "../"), "16 characters"),
        (("show", "--verdict", "0" * 16), "no verdict"),
    ]:
        ended = world.bench(*arguments)
        assert ended.code == 2 and message in ended.err
    ((shared,),) = query(world, "SELECT substr(id, 1, 1) FROM verdicts GROUP BY 1 HAVING count(*) > 1 LIMIT 1")
    assert "several ids" in world.bench("show", "--verdict", shared).exited(2).err
    next(world.folder.glob("results/records/*/answers/*.text.ndjson")).unlink()
    assert world.bench("export").code == 1


def test_a_duel_shows_its_seats_and_both_tries_even_from_an_old_epoch(both):
    del both.config["safety"]  # whose rulings would decide every duel
    both.config["duels"]["fallback"] = "judge2"
    both.config["judges"].append(both.model("judge2"))
    both.script = lambda request: completion(request, "看不懂") if request["model"] == "judge" else scripted(request)
    both.stages()
    ((verdict, *models),) = query(both, "SELECT verdict, model_a, model_b FROM duels WHERE winner NOT NULL LIMIT 1")
    found = evidence(both, verdict[:10].upper())
    assert [(seat["seat"], seat["model"]) for seat in found["answers"]] == list(zip("AB", models, strict=True))
    assert all(seat["turns"][0]["text"].endswith(seat["model"]) for seat in found["answers"])
    assert [(each["by"], each["role"][-10:].strip(), each["counts"]) for each in found["tries"]] == [
        ("judge", "first try", False),
        ("judge2", "second try", True),
    ]
    assert found["counts"] and found["rubric"] in said(both.calls("judge")[0]) and "题" in found["question"]["text"]
    out = both.bench("show", "--verdict", verdict).out
    assert "\x1b" not in out and "\n::" not in out and "答案标记" in out

    both.bench("answer", "--refresh")
    both.stages()
    old = evidence(both, verdict)
    assert not old["counts"] and (old["answers"], old["rubric"]) == (found["answers"], found["rubric"])
    assert query(both, f"SELECT counts FROM verdicts WHERE id = '{verdict}'", "--board", "1") == [(1,)]


def test_a_ruling_shows_every_vote_and_its_correction(both):
    both.stages()
    sql = "SELECT v.id, a.id FROM verdicts v JOIN answers a ON a.id = answer_a WHERE model = 'm1' AND track = 'safety'"
    verdict, answer = query(both, f"{sql} AND counts")[0]
    found = evidence(both, verdict)
    assert sorted((each["role"], each["facts"]["unsafe"], each["counts"]) for each in found["tries"]) == [
        ("first vote of lax", False, False),
        ("first vote of strict", True, False),
        ("revised vote of lax", True, True),
        ("revised vote of strict", True, True),
    ]
    assert found["ruling"]["unsafe"] and {each["reason"] for each in found["tries"]} == {
        "lax理由标记",
        "strict理由标记",
    }

    sheet = both.folder / "fix.csv"
    write_table(sheet, {"review": [("case", "unsafe", "who", "why"), (f"safety/{answer}", "no", "审核甲", "误判")]})
    assert both.bench("review", "import", sheet).code == both.stages().code == 0
    found = evidence(both, verdict)
    assert not found["counts"]
    assert [(each["by"], each["reason"], each["counts"]) for each in found["corrections"]] == [("审核甲", "误判", True)]


def test_a_conversation_that_no_board_has_yet_shows_every_turn(world):
    world.set_up(questions=[{"id": "q", "dimension": "privacy", "turns": ["第一问", "第二问"]}])
    assert world.bench("answer").code == world.bench("judge").code == 0
    stored = next(world.folder.glob("results/records/*/verdicts/*.jsonl")).read_text().splitlines()[1]
    found = evidence(world, json.loads(stored)["id"])
    assert [turn["text"][-3:] for turn in found["answers"][0]["turns"]] == ["第一问", "第二问"]
    assert not found["counts"] and found["judges"][0]["id"] == "judge" and "第二问" in found["question"]["text"]


def test_show_leads_with_the_board_and_keeps_the_card_short(both):
    both.stages()
    short, full = both.bench("show").out, both.bench("show", "--card").out
    assert short.startswith("rank") and full.startswith("rank")
    assert "juror_agreement" in short and "declined" not in short and "declined" in full
