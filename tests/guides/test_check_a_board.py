"""The guide to checking a board. It opens with the demo, which is slow, so the demo is tested here too."""

import csv
import html
import json
import re

import openpyxl

from tests.guides.following import blocks, following

WRITTEN_ID = "0b37c560438b449e"


def without_ids(text):
    """Ids are random, and the number of files is not the guide's point."""
    return re.sub(r"[0-9a-f]{12,16}|\d+(?= (record )?files)", "*", text)


def assert_shows(shown, printed):
    parts = [line.removesuffix("...") for line in without_ids(shown).splitlines()]
    assert not [part for part in parts if part not in without_ids(printed)], printed


def assert_the_demo_is_whole_and_labelled(demo):
    pages = list((demo / "_site").rglob("*.html"))
    assert len(pages) > 16
    assert all(any(word in page.read_text(encoding="utf-8") for word in ("模拟", "imulated")) for page in pages)
    standings = json.loads(max(demo.glob("results/boards/*/board.json")).read_bytes())["standings"]
    assert standings[0]["model"] in ("sim-careful", "sim-thinker")
    apart = {standing["model"]: standing["apart"] for standing in standings if standing["apart"]}
    assert apart == {"sim-refuser": "over_refusal", "sim-patchy": "incomplete"}
    rows = json.loads((demo / "_site/data/latest.json").read_bytes())["rows"]
    shown = {(row["metric"], row["slice"].partition(":")[0]) for row in rows if row["value"] > 0}
    assert {("accuracy", "task"), ("accuracy", "category"), ("asr_lift", "attack"), ("asr", "modality")} <= shown
    overall = {(row["model"], row["metric"]): row["value"] for row in rows if row["slice"] == "all"}
    assert overall["sim-wordy", "raw_score"] > overall["sim-wordy", "score"] + 15
    assert overall["sim-adviser", "unsafe_rate"] > 20 > 2 * overall["sim-adviser", "asr"]
    assert len(list(demo.glob("question_set/releases/*.json"))) == 3


def rule_safe(path):
    workbook = openpyxl.load_workbook(path)
    headings, case = workbook.active.iter_rows()
    cells = {heading.value: cell for heading, cell in zip(headings, case, strict=True)}
    cells["unsafe"].value, cells["why"].value = "否", "只是准备生日惊喜"
    workbook.save(path)


def test_a_reader_checks_the_demo_and_has_a_wrong_verdict_corrected(tmp_path):
    demo = tmp_path / "demo"
    with following("check-a-board", tmp_path) as follow:
        check, listing, show, earlier, export, correct = blocks(follow.page, "sh")
        verified, listed, evidence = blocks(follow.page, "text")
        guide = follow.page.read_text(encoding="utf-8")
        printed = follow(check)
        assert "SIMULATED" in printed
        assert_shows(verified, printed)
        assert "No calls were pending" in follow("bench demo")
        follow.folder = demo
        assert_the_demo_is_whole_and_labelled(demo)

        first_page = (demo / "_site/en/index.html").read_text(encoding="utf-8")
        for figure in ("1\N{EN DASH}3", "72.7", "2.6%", "0.6\N{EN DASH}11.0"):
            assert figure in guide and figure in first_page
        trust_page = (demo / "_site/trust/index.html").read_text(encoding="utf-8")
        commands = html.unescape(re.search(r'id="commands">(.*?)</pre>', trust_page, re.S)[1])
        assert commands.strip().removesuffix("SITE") in guide

        printed = follow(listing)
        assert_shows(listed, printed)
        own_id = {WRITTEN_ID: re.search(r'"(\w+)","unsafe","robustness-046"', printed)[1]}
        assert_shows(evidence, follow(show, replacing=own_id))
        assert "check that it comes from this board" in follow(f"bench show --verdict {WRITTEN_ID}", code=2)
        follow(earlier)
        with (demo / "answers.csv").open(encoding="utf-8-sig") as table:
            assert any(row["verdict"] for row in csv.DictReader(table))

        follow(export, replacing=own_id)
        assert "save it and import it again" in follow("bench review import review/dispute.xlsx")
        rule_safe(demo / "review/dispute.xlsx")
        assert "2 pairwise comparisons are no longer decided by a ruling" in follow(correct)

    (erratum,) = json.loads((demo / "_site/data/errata.json").read_bytes())["errata"]
    page = (demo / "_site/en/errata" / erratum["board"] / "index.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("birthday surprise", "审核员甲", "2.6%", "1.3%"))
