import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.errors import InputError, Problem
from bench.files import read_json_rows, read_text, read_yaml, typed


def saved(folder, data):
    path = folder / "file"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("text", ["联通", "隐私性", "你好", "了GPT-4", "龘靐齉爩" * 5, "!@#$%^" * 20, "😀", "K=v", ""])
def test_short_texts_read_the_same_in_every_encoding(tmp_path, text, encoding):
    assert read_text(saved(tmp_path, f'"{text}"\r\n'.encode(encoding))) == f'"{text}"\n'


@pytest.mark.parametrize(
    "data",
    ["id: 一".encode("utf-16-le"), "請問，這是什麼？".encode("big5"), "café au lait".encode("cp1252"), b"PK\3\4\0"],
)
def test_other_encodings_are_refused(tmp_path, data):
    with pytest.raises(InputError, match="save it as UTF-8"):
        read_text(saved(tmp_path, data))


def test_a_file_past_the_limit_is_refused(tmp_path):
    with pytest.raises(InputError, match="larger than"):
        read_text(saved(tmp_path, "x" * 11), max_bytes=10)


def test_yaml_keeps_values_as_typed_and_knows_their_lines(tmp_path):
    document = read_yaml(saved(tmp_path, "a: &a {x: no, y: 1.10}\nb:\n  - 007\n  - {<<: *a, y: '2'}\n  - 1:30\n"))
    assert document.value["b"] == ["007", {"x": "no", "y": "2"}, "1:30"]
    assert typed(document.value["a"]) == {"x": False, "y": 1.1}
    assert typed(document.value["b"]) == ["007", {"x": False, "y": "2"}, "1:30"]
    assert document.problem(("b", 1, "x"), "").line == 4


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("名: 1\n名: 2\n", ":2: '名' is already set on line 1"),
        (BOMB, "aliases expand"),
        ("a: &a [*a]", "no finished anchor"),
        ("[" * 40 + "]" * 40, "nested more than"),
        ("[" * 100_000, "nest"),
        ("```yaml\na: 1\n```", "Markdown fence"),
        ('a: "sets\\01"', "single quotes"),
        ("a:\n\t- b", "not tabs"),
        ("a:\xa01\nb: 2", "no-break space"),
        ("a：1\nb: 2", "full-width colon"),
        ("price: {input: 1，output: 4}", "full-width comma"),
        ("a: !!python/name:os.getcwd ''", "tags are not read"),
        ("a: 1\n---\nb: 2\n", "second YAML document"),
        ("a: 1\nb: \x07\n", ":2: not valid YAML"),
    ],
    ids=range(14),
)
def test_yaml_that_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_yaml(saved(tmp_path, text))


@given(st.lists(st.dictionaries(st.text(), st.text() | st.integers() | st.none()), max_size=4), st.booleans())
def test_json_rows_are_the_same_in_every_layout(tmp_path_factory, rows, escaped):
    folder = tmp_path_factory.mktemp("rows")
    lines = "\n".join(json.dumps(row, ensure_ascii=escaped) for row in rows)
    blocks = "\n".join(json.dumps(row, indent=2) for row in rows)
    for text in (lines, blocks, json.dumps(rows, ensure_ascii=escaped), json.dumps(rows, indent="\t")):
        assert [row.value for row in read_json_rows(saved(folder, text))] == rows


def test_each_bad_json_line_is_reported_and_the_rest_are_read(tmp_path):
    text = '{"a": 1\n{"a": "甲\u2028乙"}\n{"a": 1, "a": 2}\n\n{"a": "\\ud83d"}\n{"a": ' + "[" * 5000 + '\n{"a": 1.10}'
    rows = list(read_json_rows(saved(tmp_path, text)))
    assert [row.line for row in rows if isinstance(row, Problem)] == [1, 3, 5, 6]
    assert [(row.line, row.value["a"]) for row in rows if not isinstance(row, Problem)] == [
        (2, "甲\u2028乙"),
        (7, "1.10"),
    ]


@pytest.mark.parametrize(
    ("text", "advice"), [("```json\n[]", "fence"), ("// 注释\n", "comment"), ('{"a": 1,}\n', "remove the comma")]
)
def test_json_typos_are_named(tmp_path, text, advice):
    assert advice in next(read_json_rows(saved(tmp_path, text))).message


def test_a_list_that_was_cut_short_is_reported(tmp_path):
    assert "no closing ]" in list(read_json_rows(saved(tmp_path, '[{"a": 1},\n')))[-1].message
