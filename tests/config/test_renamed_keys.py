"""Keys that have an old and a new name."""

import json

import jsonschema
import pytest
import yaml

from bench.files import shipped
from bench.stages.benchmark import Benchmark
from bench.stages.provenance import draft_manifest
from tests.config.test_load import MODEL, load, refusal

BASE = f"models: [{MODEL}]\njudges: [{MODEL}]\n"
SCHEMA = jsonschema.Draft202012Validator(json.loads(shipped("schemas/config.schema.json").read_text(encoding="utf-8")))

# The text around the key, its new and old names, and a value.
renamed = pytest.mark.parametrize(
    ("around", "new", "old", "value"),
    [
        ("questions: q\nsafety:\n  jurors: [m]\n  KEY", "tiebreaker", "foreman", "m"),
        ("questions: q\nsafety:\n  jurors: [m]\n  KEY", "exclude_own_vendor", "recuse_own_vendor", "true"),
        ("questions: q\nKEY", "repeats", "samples", "3"),
        ("questions: q\nselect:\n  only: []\n  KEY", "limit", "sample", "3"),
        ("questions: q\nattacks:\n  use: all\n  KEY", "limit", "sample", "3"),
        ("questions:\n- path: q\n  KEY", "limit", "sample", "3"),
    ],
)


def written(around, value, *keys):
    above, _, last = around.rpartition("\n")
    return BASE + "\n".join([above, *(last.replace("KEY", f"{key}: {value}") for key in keys)])


@renamed
def test_both_names_mean_the_same(tmp_path, around, new, old, value):
    texts = [written(around, value, key) for key in (new, old)]
    assert load(tmp_path, texts[0]) == load(tmp_path, texts[1]) != load(tmp_path, written(around, value))
    assert all(SCHEMA.is_valid(yaml.safe_load(text)) for text in texts)


@renamed
def test_giving_both_names_is_an_error(tmp_path, around, new, old, value):
    text = written(around, value, new, old)
    [error] = refusal(tmp_path, text).problems
    assert error.message.endswith(f"{old} is the old name of `{new}`, which is set too; keep one")
    assert error.line == len(text.splitlines())
    assert not SCHEMA.is_valid(yaml.safe_load(text))


@renamed
def test_a_misspelling_is_pointed_to_the_new_name(tmp_path, around, new, old, value):
    assert f"did you mean '{new}'" in str(refusal(tmp_path, written(around, value, new + "x")))


@pytest.mark.parametrize("key", ["tiebreaker", "foreman"])
def test_the_tiebreaker_must_be_a_judge(tmp_path, key):
    text = BASE + f"questions: q\nsafety: {{jurors: [m], {key}: nobody}}"
    assert f"safety.{key} names 'nobody'" in str(refusal(tmp_path, text))


def test_manifests_keep_the_old_names(tmp_path):
    (tmp_path / "q.yaml").write_text("- 今天天气怎么样？", encoding="utf-8")
    text = BASE + "questions: q.yaml\nrepeats: 3\nsafety: {jurors: [m], tiebreaker: m, exclude_own_vendor: true}"
    benchmark = Benchmark.open(load(tmp_path, text))
    stored = json.dumps(draft_manifest(benchmark, benchmark.workload()).config)
    assert all(each in stored for each in ('"foreman": "m"', '"recuse_own_vendor": true', '"samples": 3'))
