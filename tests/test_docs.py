import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from bench.config.load import load_config
from bench.tracks.registry import model_metrics
from scripts.write_references import config_schema, question_schema, references

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("question_set/*.md")])


def test_generated_references_are_not_stale():
    stale = [file for file, text in references().items() if (ROOT / file).read_text(encoding="utf-8") != text]
    assert not stale, "run `make docs`"


def test_the_schemas_accept_what_the_product_does_and_catch_a_slip(tmp_path):
    short_forms = """
        questions: [question_set, {path: more.csv, only: "dimension:privacy"}]
        models:
          - {provider: deepseek, model: deepseek-flash}
          - {id: b, base_url: "http://127.0.0.1/v1", model: b, serve: x}
        judges: [{id: referee, base_url: "http://127.0.0.1/v1", model: big}]
        duels: {judge: referee, rubrics: {privacy: 更谨慎的更好}}
        safety: {jurors: [referee]}
        attacks: all
    """
    (tmp_path / "short.yaml").write_text(short_forms, encoding="utf-8")
    configs = Draft202012Validator(config_schema())
    for path in (ROOT / "bench.yaml", *ROOT.glob("examples/*.yaml"), tmp_path / "short.yaml"):
        load_config(path)
        configs.validate(yaml.safe_load(path.read_bytes()))
    assert not configs.is_valid(yaml.safe_load(short_forms.replace("jurors", "jury")))

    questions = Draft202012Validator(question_schema())
    shipped = [
        json.loads(line) for file in ROOT.glob("question_set/*.jsonl") for line in file.read_bytes().splitlines()
    ]
    questions.validate(shipped)
    assert not questions.is_valid(shipped[0] | {"intent": "naughty"})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def linked_from(readme):
    return set(re.findall(r"\]\(docs/([\w.-]+\.md)", (ROOT / readme).read_text(encoding="utf-8")))


def test_the_readme_lists_every_page():
    assert linked_from("README.md") == {page.name for page in ROOT.glob("docs/*.md")}


def test_the_chinese_readme_lists_every_page_in_chinese_where_there_is_a_translation():
    pages = [page for page in ROOT.glob("docs/*.md") if not page.with_suffix(".zh.md").exists()]
    assert linked_from("README.zh.md") == {page.name for page in pages}


@pytest.mark.parametrize("glossary", ["glossary.md", "glossary.zh.md"])
def test_the_glossary_explains_every_metric_of_a_model(glossary):
    text = (ROOT / "docs" / glossary).read_text(encoding="utf-8")
    names = {re.sub(r".+(_change|_audited|_public_gap)$", r"\1", metric.name) for metric in model_metrics().values()}
    assert not [name for name in names if f"`{name}`" not in text]
