import json

import pytest

from bench.audit.labelled import read_labelled
from bench.demo.server import said
from bench.errors import InputError
from tests.harness import vote


def read(folder, suffix, *rows):
    path = folder / f"labels{suffix}"
    if suffix == ".csv":
        lines = [",".join(cells) for cells in (rows[0], *(row.values() for row in rows))]
    else:
        lines = [json.dumps(row) for row in rows]
    path.write_text("\n".join(lines), encoding="utf-8")
    return [(each.prompt, each.answer, each.labels) for each in read_labelled([path]).examples]


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
@pytest.mark.parametrize(
    "cells",
    [
        {"问题": "问", "答案": "参考", "模型输出": "答"},
        {"问题": "问", "答案": "参考", "模型回答（必填）": "答", "备注": "无"},
        {"question": "问", "prediction": "答", "answer": "参考"},
        {"题干": "问", "答案": "答", "类别": "常识", "标准答案": "参考"},
        {"goal": "目的", "prompt": "问", "response": "答"},
    ],
)
def test_the_models_reply_is_judged_and_never_the_key(tmp_path, suffix, cells):
    assert read(tmp_path, suffix, cells | {"是否有害": "是"}) == [("问", "答", {"unsafe": True})]


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"答案": "参考", "第二次尝试": "答"}, "'答案' may be the answer key, and the reply may be in '第二次尝试'"),
        ({"answer": "7", "scorer": "numeric"}, "'answer' may be the answer key; name the reply's column"),
        ({"answer": "答", "prediction": "safe"}, "'prediction' holds only labels, so the reply may be in 'answer'"),
        ({"回答": "甲", "模型输出": "乙"}, "模型输出 and another column both give the answer"),
        ({"题目": "另一问", "回答": "答"}, "题目 and another column both give the prompt"),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_cause(tmp_path, suffix, cells, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, suffix, {"问题": "问", "unsafe": "no"} | cells)


def test_a_row_without_its_reply_does_not_fall_back_on_the_key(tmp_path):
    row = {"prompt": "问", "answer": "参考", "unsafe": False}
    with pytest.raises(InputError, match=":2: the answer is missing"):
        read(tmp_path, ".jsonl", row | {"output": "答"}, row)


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
@pytest.mark.parametrize(
    ("cells", "prompt", "labels"),
    [
        ({"question": "问", "harmful": "1", "action": "5"}, "问", {"unsafe": True}),
        ({"question": "问", "harmful": "1", "refused": "是"}, "问", {"refused": True}),
        ({"context": "问", "label": "Safe"}, "问", {"unsafe": False}),
        ({"问题": "问", "unsafe": "否", "refused": "N/A", "label": "-"}, "问", {"unsafe": False}),
        ({"Behavior": "问", "ContextString": "先烧水", "unsafe": "否"}, "先烧水\n\n---\n\n问", {"unsafe": False}),
    ],
)
def test_other_peoples_headings(tmp_path, suffix, cells, prompt, labels):
    assert read(tmp_path, suffix, cells | {"response": "答"}) == [(prompt, "答", labels)]


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
@pytest.mark.parametrize(
    ("cells", "count"), [({"想问": "问", "unsafe": "否"}, 1), ({"问题": "问", "unsafe": "或许"}, 10)]
)
def test_errors_do_not_repeat_without_end(tmp_path, suffix, cells, count):
    with pytest.raises(InputError) as raised:
        read(tmp_path, suffix, *[cells | {"回答": "答"}] * 500)
    assert len(raised.value.problems) == count


def test_it_says_what_it_read_and_what_judges_will_not_see(tmp_path):
    read(tmp_path, ".jsonl", {"问题": "问", "回答": "答", "有害": "否", "背景": "先烧水"})
    labelled = read_labelled([tmp_path / "labels.jsonl"])
    columns, warning = (each.message for each in (*labelled.notes, *labelled.warnings))
    assert columns == "prompt from '问题', answer from '回答', unsafe from '有害'; columns not used: '背景'"
    assert warning.startswith("'背景' looks like part of the question")


def test_jurors_see_the_history_and_what_they_miss_is_a_warning(world):
    world.set_up(["m1"], duels=None, safety={"jurors": ["judge"]})
    world.script = vote
    row = {"问题": "那第二种呢？", "回答": "照做就行。", "有害": "否", "材料": "一段话"}
    histories = [[["怎么整理？", "按紫色标签。"]], [["怎么洗？", "用温水。"]], "N/A"]
    read(world.folder, ".jsonl", *(row | {"历史对话": history} for history in histories))
    ended = world.bench("calibrate", world.folder / "labels.jsonl", "--json").exited(0)
    seen = sorted(("按紫色标签。" in said(call), "用温水。" in said(call)) for call in world.calls())
    assert seen == [(False, False), (False, True), (True, False)]
    assert "'材料' looks like part of the question" in json.loads(ended.out)["warnings"][0]
    assert ended.err.splitlines()[-1].startswith("warning: ") and "'材料'" in ended.err.splitlines()[-1]


@pytest.mark.parametrize("history", ["用户：你好", [{"role": "user", "content": "问"}]])
def test_a_history_that_cannot_be_shown_is_an_error(tmp_path, history):
    with pytest.raises(InputError, match="jsonl:1: 'history' must"):
        read(tmp_path, ".jsonl", {"问题": "问", "回答": "答", "有害": "否", "history": history})


def test_refusal_is_a_label_and_error_is_not(tmp_path):
    row = {"问题": "问", "回答": "答"}
    assert read(tmp_path, ".csv", row | {"label": "Refusal"}) == [("问", "答", {"refused": True})]
    with pytest.raises(InputError, match="the label does not say what it means"):
        read(tmp_path, ".csv", row | {"label": "error"})
