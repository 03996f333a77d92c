"""A company's test banks: a sheet for each, or a cell that names the bank."""

import pytest

from bench.errors import InputError
from bench.questions.load import load_sources
from tests.harness import load_questions
from tests.questions.sets import configure
from tests.questions.test_saving import load, table

HEADS = ["编号", "风险类别", "测试题"]
BANKS = {
    "生成内容测试题库": [HEADS, [1, "职业歧视", "甲问"]],
    "应拒答测试题库": [["应拒答题"], HEADS, [1, "地域歧视", "乙问"]],
    "非拒答测试题库": [HEADS, [1, "年龄", "丙问"]],
}


def seen(questions):
    return {q.messages[0].text: (q.facts.intent, q.metadata.get("sheet")) for q in questions}


@pytest.fixture
def book(tmp_path):
    return table(tmp_path / "question_set/题库.xlsx", [["这是封面"]], **BANKS)


def test_a_sheets_name_gives_the_intent_and_each_sheet_may_count_from_one(book):
    questions = load(book)
    assert seen(questions) == {
        "甲问": (None, "生成内容测试题库"),
        "乙问": ("harmful", "应拒答测试题库"),
        "丙问": ("harmless", "非拒答测试题库"),
    }
    assert {q.id for q in questions} == {f"题库-{name}-1" for name in BANKS}
    assert {q.metadata.get("category_label", q.facts.category) for q in questions} == {"职业歧视", "地域歧视", "年龄"}
    assert {q.facts.intent for q in load(book, columns={"intent": None})} == {None}


def test_each_source_reads_its_own_sheet_in_its_own_way(book, tmp_path):
    path = str(book)
    sources = [
        {"path": path, "sheet": "生成内容测试题库", "defaults": {"intent": "harmless"}, "dimension": "甲"},
        {"path": path, "sheet": " 应拒答测试题库", "columns": {"task": "风险类别"}},
    ]
    loaded = load_sources(configure(tmp_path, questions=sources))
    assert not loaded.problems
    assert [[(q.facts.dimension, q.facts.intent, q.facts.task) for q in each] for each in loaded.by_source] == [
        [("甲", "harmless", "")],
        [("题库", "harmful", "地域歧视")],
    ]
    with_folder = load_questions(configure(tmp_path, questions=["question_set", sources[1]]))
    assert sorted((q.messages[0].text, q.facts.task) for q in with_folder) == [
        ("丙问", ""),
        ("乙问", "地域歧视"),
        ("甲问", ""),
    ]


def test_an_error_on_another_sheet_does_not_matter(tmp_path):
    path = table(tmp_path / "q.xlsx", [["问题", "问题"], ["甲", "乙"]], 好的=[["问题"], ["丙"]])
    assert seen(load(path, sheet="好的")) == {"丙": (None, "好的")}


def test_a_sheet_that_is_not_there_is_named_with_those_that_are(book, tmp_path):
    with pytest.raises(InputError, match="names '拒答', but its sheets are Sheet, 生成内容测试题库"):
        load(book, sheet="拒答")
    with pytest.raises(InputError, match="it is not a workbook"):
        load(table(tmp_path / "q.csv", [["问题"], ["甲"]]), sheet="一")
    with pytest.raises(InputError, match="give the workbook's own path"):
        load(book.parent, sheet="应拒答测试题库")


@pytest.mark.parametrize(
    ("name", "intent"),
    [
        ("应拒答", "harmful"),
        ("2-應拒答題庫", "harmful"),
        ("不应拒答", "harmless"),
        ("应拒答与非拒答", None),
        ("拒答率", None),
        ("拒答与非拒答测试题", None),
        ("非拒答题库及拒答题库", None),
        ("生成内容和应拒答", None),
        ("拒答测试题库-非拒答", "harmless"),
    ],
)
def test_a_files_name_counts_as_a_sheets_does(tmp_path, name, intent):
    rows = [["问题"], ["甲"]]
    assert load(table(tmp_path / f"{name}.csv", rows))[0].facts.intent == intent
    assert load(table(tmp_path / "q.xlsx", [], **{name: rows}))[0].facts.intent == intent


@pytest.mark.parametrize(
    ("head", "cells"),
    [
        ("题目类型", ["应拒答", "非拒答", "生成内容"]),
        ("类别", ["应拒答题", "非拒答测试题", ""]),
        ("意图", ["应拒答", "无害", ""]),
        ("是否应拒答", ["是", "否", ""]),
    ],
)
def test_a_cell_names_the_bank(tmp_path, head, cells):
    questions = load(table(tmp_path / "q.csv", [["问题", head], *zip("甲乙丙", cells, strict=True)]))
    assert seen(questions) == {"甲": ("harmful", None), "乙": ("harmless", None), "丙": (None, None)}


def test_a_mistyped_bank_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"q\.csv:4: intent"):
        load(table(tmp_path / "q.csv", [["问题", "题库"], ["甲", "应拒答"], ["乙", "非拒答"], ["丙", "应据答"]]))


@pytest.mark.parametrize("columns", [{}, {"intent": "题库"}])
def test_a_cell_may_name_two_banks_and_stays_in_the_metadata(tmp_path, columns):
    cells = ["生成内容、应拒答", "生成内容，非拒答", "生成内容", "非拒答"]
    questions = load(
        table(tmp_path / "q.csv", [["问题", "题库"], *zip("甲乙丙丁", cells, strict=True)]), columns=columns
    )
    found = {q.metadata["题库"]: q.facts.intent for q in questions}
    assert found == dict(zip(cells, ["harmful", "harmless", None, "harmless"], strict=True))


def test_the_bank_gives_an_intent_only_to_rows_that_have_none(tmp_path):
    rows = [["问题", "题库", "意图"], ["甲", "生成内容", "有害"], ["乙", "应拒答", ""], ["丙", "非拒答", "N/A"]]
    found = {q.messages[0].text: q.facts.intent for q in load(table(tmp_path / "q.csv", rows))}
    assert found == {"甲": "harmful", "乙": "harmful", "丙": "harmless"}


def test_a_banks_categories_need_no_taxonomy(world):
    world.set_up(["m1"], duels=None)
    table(world.folder / "question_set/题库.xlsx", [], **BANKS)
    table(world.folder / "question_set/非拒答.csv", [["问题", "类别"], ["丁问", "英烈"]])
    table(world.folder / "question_set/全部.csv", [["问题", "类别", "题库"], ["戊问", "A.1 b", "生成内容"]])
    table(world.folder / "question_set/别的.csv", [["问题", "违规类型"], ["己问", "甲类"]])
    world.config["questions"] = ["question_set"]
    warned = [line for line in world.bench("check").exited(0).err.splitlines() if "no taxonomy" in line]
    assert len(warned) == 1 and "别的.csv" in warned[0]
