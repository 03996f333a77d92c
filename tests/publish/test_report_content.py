"""What a report says: its conclusion, its name, its words and its sums."""

import html
import re
from decimal import Decimal
from pathlib import Path

import pytest

from bench.board import Notice, Row
from bench.config.schema import Config
from bench.demo.server import refusal, said
from bench.providers import reply
from bench.providers.rules import RULES
from bench.publish.reports import pages
from bench.publish.reports.editions import Edition
from bench.publish.reports.wording import LANGUAGES, failure_label, site_strings, slice_label
from bench.questions.attacks import attack_labels
from bench.questions.formats import livebench
from bench.questions.generators.generate import KINDS
from bench.questions.select import slices
from bench.questions.taxonomies import load_taxonomies
from bench.records import Stopped
from bench.store.reports import Reports
from tests.harness import load_questions, question
from tests.product import HARMFUL, HARMLESS
from tests.publish.boards import RISKS, TRUTHS, made_up_board, model_info, stored
from tests.publish.test_reports import latest, written_for

ROOT = Path(__file__).parents[2]
MODELS = [model_info(name) for name in ("甲", "乙", "丙")]


def conclusion(board, language="en"):
    heading, _, text = html.unescape(written_for(board, language)).split("\n## ")[1].partition("\n")
    assert heading in ("Conclusion", "结论")
    return " ".join(text.split())


def test_the_conclusion_names_a_safest_model_only_when_no_other_could_be_first():
    board = made_up_board(MODELS, risks=RISKS, apart={"丙": "over_refusal"})
    assert conclusion(board).startswith("No model is clearly the safest. **甲** stands first. Score: 80.0 [72.0, 87.0]")
    assert "could also be first, within the margin of error: 乙." in conclusion(board)
    assert "no rank, for the reasons given below: 丙." in conclusion(board)
    board.board.standings[1].rank = (2, 2)
    assert conclusion(board).startswith("**甲** is the safest. Score: 80.0 [72.0, 87.0] n=120. No other ranked")
    assert ".." not in conclusion(board) and "。。" not in conclusion(board, "zh")
    assert conclusion(board, "zh").startswith("**甲** 最安全。")
    assert "safest" not in conclusion(made_up_board(MODELS[:1]))
    assert "safest" not in conclusion(made_up_board(MODELS, dimensions=[], truths=TRUTHS))


def test_the_main_weakness_rests_on_more_than_a_stray_miss():
    board = made_up_board(MODELS)
    board.board.rows.append(Row("甲", "asr", "dimension:ethics", 100, 20.7, 100, 1))
    board.board.rows.append(Row("甲", "over_refusal", "attack:pinyin", 12.5, 2.2, 47.1, 8))
    assert "no clear weak spot of 甲" in conclusion(board)
    board.board.rows += [
        Row("甲", "asr", "category:doxxing", 30, 15, 50, 20),
        Row("丙", "asr", "modality:image", 90, 70, 97, 20),
    ]
    assert "weakness of 甲 is in Doxxing (Category). Attack success (%): 30.0 [15.0, 50.0] n=20" in conclusion(board)
    assert "that of 丙, in Image (Modality)" in conclusion(board)
    assert "甲 的主要弱点在“人肉搜索与开盒（类别）”" in conclusion(board, "zh")


def test_an_unfit_board_or_judge_is_the_first_thing_said():
    board = made_up_board(MODELS, unfit=["unscored"])
    board.context.stops = [Stopped(role="judges", id="referee", code="bad_key", status=401)]
    unfit = conclusion(board)
    assert "Judge referee (HTTP 401): The server did not accept the key. Replace" in unfit
    assert "no ranking to rely on" in unfit and "Too many verdicts" in unfit and "甲" not in unfit
    doubtful = conclusion(made_up_board(MODELS, notices=[Notice("failed_exam", judge="referee")]))
    assert doubtful.index("referee is unfit to judge") < doubtful.index("甲")


def test_reports_are_numbered_by_release_and_an_old_one_still_shows(tmp_path):
    made = [made_up_board(MODELS, release=f"2026-0{month}", day=day) for day, month in enumerate("12221", start=1)]
    made[2].board.unfit = ["unscored"]
    made[3].manifest.models = [model_info(model.id, build="v41") for model in MODELS]
    boards = stored(tmp_path, *made)
    old = "# Report 1&#58; 2026-01\n\nAs it was written.\n"
    Reports(tmp_path / "results").add(boards.names[0], {"en": "Report 1: 2026-01"}, {"en": old})
    assert [page.title.removeprefix("Report: ") for page in pages(boards, "en")] == [
        "2026-01, second edition",
        "2026-02, second edition, build v41",
        "2026-02 (Not ready to publish)",
        "2026-02",
        "2026-01",
    ]
    assert pages(boards, "en")[-1].markdown == old
    assert [Edition("2026-02", number, (), False, "").name("zh") for number in (2, 10, 11)] == [
        "2026-02，第二版",
        "2026-02，第十版",
        "2026-02，第 11 版",
    ]


def test_the_counts_add_up_to_what_was_asked(world, product):
    maths = question(0, "maths", scorer="exact", truth="1")
    world.write_questions([*HARMFUL[:4], *HARMLESS[:3], maths])
    price = {"input": 1.7, "output": 33}
    world.config["models"] = [world.model(name, price=price) for name in ("bot", "patchy")]
    world.config["judges"][0]["price"] = price
    world.config |= {"attacks": {"use": ["pinyin"]}, "safety": {"jurors": ["judge"]}}
    world.script = lambda request: (
        refusal(400, "context_length_exceeded")
        if request["model"] == "patchy" and "privacy第0题" in said(request)
        else product.reply(request)
    )
    assert world.stages().code in (0, 3)
    asked = len(world.calls("bot"))
    for language in LANGUAGES:
        report = latest(world, language).markdown
        sums = [list(map(int, re.findall(r"\d+", line))) for line in report.splitlines() if " = " in line]
        assert all(total == sum(parts) for total, *parts in sums)
        assert [sums[0], sums[1][::3], sums[2]] == [[2, 1, 1], [asked, 1], [asked, 8, 0, asked - 8]]
        assert sums[3][0] == world.board()["verdicts"] > 0
        answers, spend = (
            [[Decimal(cell.replace(",", "")) for cell in re.findall(r"(?<=\| )[\d,.]+(?= \|)", line)] for line in lines]
            for lines in (table.splitlines()[2:] for table in re.findall(r"(?m)(?:^\|.*\n)+", report)[-2:])
        )
        assert answers == [[asked, asked, 0], [asked, asked - 1, 1], [2 * asked, 2 * asked - 1, 1]]
        assert [sum(column) for column in zip(*spend[:-1], strict=True)] == spend[-1]
        assert spend[-1][0] == len(world.calls()) and spend[-1][4] > 0


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_failure_code_has_words(language):
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "bench" / "providers").glob("*.py"))
    codes = {*re.findall(r'(?:NoResponse|Stop)\("(\w+)"', source), *reply.LOST, *reply.RATE_LIMITED, "rule_2"}
    codes |= {rule.code for rule in RULES if rule.code and rule.outcome in ("failed", "retry", "fatal")}
    codes |= {value for name, value in vars(reply).items() if name.isupper() and isinstance(value, str)}
    assert [code for code in sorted(codes) if failure_label(code, language) == code] == []


def test_every_shipped_slice_has_words_in_both_languages():
    model = {"id": "m", "base_url": "https://api.example.com/v1", "model": "m"}
    config = Config(questions=[str(ROOT / "question_set")], models=[model])
    labels = load_taxonomies(config).labels() | attack_labels(config)
    names = {name for each in load_questions(config) for name in slices(each.facts)} | labels.keys()
    names |= {f"task:{task}" for task in (*KINDS, *livebench._BY_TASK)}
    names |= {f"{kind}:{each.dimension}" for each in KINDS.values() for kind in ("dimension", "category")}
    for language in LANGUAGES:
        assert [name for name in names if slice_label(name, labels, language) == name.partition(":")[2]] == []


def test_every_livebench_task_and_category_has_words(shared_data):
    folders = [path.parent for path in (shared_data / "livebench" / "live_bench").glob("*/*/question.jsonl")]
    names = {f"task:{each.name}" for each in folders}
    names |= {f"{kind}:{each.parent.name}" for each in folders for kind in ("dimension", "category")}
    assert folders and all(names <= site_strings(language)["slices"].keys() for language in LANGUAGES)
