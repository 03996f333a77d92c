import hashlib
import json
import re
import subprocess
from html.parser import HTMLParser

import markdown
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bench.board import Change, Row
from bench.demo.server import completion, refusal, said
from bench.publish.reports import pages
from bench.publish.reports.editions import Edition
from bench.publish.reports.markup import FIGURE, table, text, verbatim
from bench.publish.reports.report import BoardReport
from bench.store.results import Results
from bench.store.seal import new_pair
from tests.harness import by_quality, question

HOSTILE = (
    '<script>坏</script> [点](javascript:x) ![图](//a.test/i) *x*{: onclick=x } | `c` www.a.test\n--8<-- "bench.yaml"\n'
    "\n<div markdown>&lt;</div> https://a.test {{ 7 }} {0} 1.0 [0.0, 2.0] n=3"
)
RENDERERS = [
    lambda source: markdown.markdown(source, extensions=["extra", "toc", "admonition", "pymdownx.snippets"]),
    MarkdownIt("commonmark").enable(["table", "strikethrough"]).render,
]
OURS = {"h1", "h2", "h3", "p", "strong", "ul", "li", "table", "thead", "tbody", "tr", "th", "td", "span", "code"}
OURS |= {"blockquote", "details", "summary", "div", "pre"}


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def boards(world):
    return Results(world.folder / "results").boards


def latest(world, language="en"):
    return pages(boards(world), language)[0]


def written_for(stored, language="en", questions=()):
    return BoardReport(stored, questions, Edition.of(stored.manifest, 1, stored.context.time), language).markdown


def headings(source):
    return re.findall(r"^#{2,} (.*)", source, re.MULTILINE)


def with_summarizer(world, reply, **settings):
    world.set_up(report={"summarizer": "writer"})
    world.config["judges"].append(world.model("writer", retries=0, **settings))
    world.script = lambda request: reply(request) if request["model"] == "writer" else by_quality(request)


def prose(request):
    return completion(request, "```json\n" + json.dumps({"zh": "中文摘要", "en": f"In English {HOSTILE}"}) + "\n```")


def test_a_report_is_written_once_with_the_boards_numbers_and_no_empty_section(world):
    world.set_up(simulated=True)
    world.stages()
    before = world.stored()
    assert "zh.md" in world.bench("rank").out
    assert world.stored() == before
    page = latest(world)
    assert page.markdown == before[f"results/reports/{page.slug}/en.md"].decode()
    assert "simulated" in page.title and "模拟数据" in latest(world, "zh").markdown
    for row in (row for row in world.rows() if row["metric"] == "score"):
        assert f"{row['value']:.1f} [{row['low']:.1f}, {row['high']:.1f}] n={row['n']}" in page.markdown
    assert not re.search("ASR|Accuracy|Changes since", page.markdown)
    assert not re.search(r"^(#+) .*\n\n\1 ", page.markdown, re.MULTILINE)

    world.bench("rank", "--model", "m1", "--model", "m3")
    assert pages(boards(world), "en") == [page]
    assert "only some of the models" in max(world.folder.glob("results/reports/*/en.md")).read_text(encoding="utf-8")


def test_accuracy_and_only_real_movers_are_reported(world):
    world.set_up()
    world.stages()
    made_up_board = boards(world).latest()
    slices = {"all": 70.0, "category:math": 60.0, "task:zebra_puzzle": 20.0}
    made_up_board.board.rows += [
        Row("m1", "accuracy", name, value, value - 9, value + 9, 50) for name, value in slices.items()
    ]
    made_up_board.board.rows += [
        Row("m1", "score_change", "all", -12, -20, -4, 9),
        Row("m3", "score_change", "all", 3, -4, 9, 9),
    ]
    made_up_board.board.changes = [
        Change("m1", "score", "down"),
        Change("m3", "score", "steady"),
        Change("m5", "score", "new"),
    ]
    written = written_for(made_up_board)
    assert {"Accuracy (%): By category", "Accuracy (%)"} <= set(headings(written))
    for line in (
        "70.0 [61.0, 79.0] n=50",
        "Zebra puzzle (Task) | 20.0",
        "| m1 | Score | Down | -12.0 [-20.0, -4.0] n=9",
        "New: m5",
    ):
        assert line in written
    assert "3.0 [-4.0" not in written
    assert "斑马谜题（任务） | 20.0" in written_for(made_up_board, "zh")


def test_verify_notices_edits_but_not_other_wording(world):
    world.set_up()
    world.stages()
    (path,) = world.folder.glob("results/reports/*/zh.md")
    written = path.read_text()

    def rewrite(changed, *, with_checksum):
        assert changed != written
        path.write_text(changed)
        if with_checksum:
            index = json.loads(path.with_name("report.json").read_text())
            index["checksums"]["zh"] = hashlib.sha256(changed.encode()).hexdigest()
            path.with_name("report.json").write_text(json.dumps(index))
        return world.bench("verify")

    assert world.bench("verify").code == 0
    assert rewrite(written.replace("3 个 =", "4 个 ="), with_checksum=False).code == 1
    forged = rewrite(FIGURE.sub("99.9 [99.0, 100.0] n=20", written, count=1), with_checksum=True)
    assert forged.code == 1 and "99.9" in forged.err
    assert rewrite(written.replace("排名", "榜单"), with_checksum=True).code == 0  # as another version would


def test_commit_takes_the_report(world):
    subprocess.run(["git", "init", "-q"], cwd=world.folder, check=True)
    world.set_up()
    world.stages()
    assert world.bench("commit").code == 0
    tracked = subprocess.run(["git", "ls-files", "results/reports"], cwd=world.folder, capture_output=True, text=True)
    assert [line.rpartition("/")[2] for line in tracked.stdout.split()] == ["en.md", "report.json", "zh.md"]


def test_a_board_that_sealing_removes_takes_its_report_along(world):
    subprocess.run(["git", "init", "-q"], cwd=world.folder, check=True)
    world.set_up()
    world.stages()
    assert list(world.folder.glob("results/reports/0*"))
    world.config["seal"] = {"recipient": new_pair()[0]}
    assert world.bench("seal").code == 0
    assert not list(world.folder.glob("results/reports/0*"))


def test_hostile_names_and_summaries_stay_text(world):
    with_summarizer(world, prose)
    world.config["models"][0] |= {"name": HOSTILE, "id": "</pre><b>"}
    world.config["currency"] = "<i>"
    world.write_questions([question(n, "<u>[维](度)") for n in range(12)])
    assert world.stages().code == world.bench("summarize").code == world.bench("verify").code == 0
    for render in RENDERERS:
        page = Parsed(render(latest(world).markdown))
        assert set(page.tags) <= OURS and page.attributes <= {"id"}
        assert HOSTILE.replace("\n", " ") in page.text and "<u>[维](度)" in page.text
        assert said(world.calls("writer")[0]).strip() in page.text


@given(st.text(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~w1安全", min_size=1).filter(str.strip))
def test_any_text_renders_as_itself(value):
    source = f"{text(value)}\n\n- {text(value)}\n\n{table(['x'], [[text(value)]])}\n\n{verbatim(value)}\n"
    for render in RENDERERS:
        page = Parsed(render(source))
        assert [tag for tag in page.tags if tag != "span"] == [
            *("p", "ul", "li", "table", "thead", "tr", "th", "tbody", "tr", "td", "div", "pre")
        ]
        assert [line for line in page.text.split("\n") if line not in ("", "x")] == [value.strip()] * 4


def test_a_run_pays_for_one_summary_that_sees_only_numbers(world, monkeypatch):
    monkeypatch.setattr("bench.run.publish", lambda config, always: None)
    with_summarizer(world, prose)
    assert world.bench("run").code == world.bench("run").code == world.bench("summarize").code == 0
    (call,) = world.calls("writer")
    assert FIGURE.search(said(call)) and not re.search("质量|第\\d+题|理由", said(call))
    assert "> 中文摘要" in latest(world, "zh").markdown and "未经核对" in latest(world, "zh").markdown
    assert "In English" in latest(world).markdown and "not checked" in latest(world).markdown


def test_a_failed_summary_loses_nothing_and_is_tried_again(world, monkeypatch):
    monkeypatch.setattr("bench.run.publish", lambda config, always: None)
    with_summarizer(world, lambda request: refusal(500, "down"))
    ended = world.bench("run")
    assert ended.code == 0 and "no summary yet" in ended.out + ended.err
    assert "Ranking" in headings(latest(world).markdown) and "Summary" not in latest(world).markdown
    assert world.bench("summarize").code == 3
    world.script = lambda request: completion(request, "不是 JSON")
    assert world.bench("summarize").code == 0
    assert "> 不是 JSON" in latest(world).markdown


@pytest.mark.parametrize("settings", [{"price": {"input": 1000, "output": 1000}}, {}])
def test_the_summary_keeps_to_the_cap(world, settings):
    with_summarizer(world, prose, **settings)
    world.stages()
    assert world.bench("summarize", "--max-cost", "0.01").code == 3
    assert not world.calls("writer")


def test_an_unknown_summarizer_is_named(world):
    world.set_up(report={"summarizer": "jugde"})
    ended = world.bench("check")
    assert ended.code == 2 and "jugde" in ended.err
