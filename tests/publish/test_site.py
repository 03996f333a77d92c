import csv
import html
import json
import re
import shutil
import signal
import subprocess
import sys
import threading
from functools import partial
from urllib.request import urlopen

import feedparser
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from mkdocs.exceptions import Abort

from bench.board import Notice
from bench.config.schema import Config
from bench.errors import InputError
from bench.files import shipped
from bench.publish import charts, formats, pages
from bench.publish.about import About
from bench.publish.preview import preview_server
from bench.publish.site import MARKER, build_site
from bench.publish.view import slug
from tests.publish.boards import RISKS, TRUTHS, made_up_board, model_info, stored
from tests.publish.links import broken_links
from tests.publish.sites import MARKUP

MODELS = [model_info("careful"), model_info("粗心"), model_info("=flaky")]
MINIMAL = {"questions": "q.jsonl", "models": [{"id": "m", "base_url": "https://api.example.com/v1", "model": "m"}]}


def build(output, *editions, **about):
    build_site(stored(output.with_name(f"{output.name}-records"), *editions), output, About(**about))
    return output


def words(folder):
    article = re.search(r"<article.*</article>", (folder / "index.html").read_text(encoding="utf-8"), re.S)[0]
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", article)).split())


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    fit = made_up_board(
        MODELS,
        apart={"=flaky": "incomplete"},
        dimensions=["privacy", "医疗:用药", "reasoning"],
        notices=[Notice("no_harmless_questions"), Notice("disconnected", "dimension:privacy", [["粗心"], ["=flaky"]])],
        day=3,
        release="2026-02",
        judge="another",
    )
    fit.board.rows = [row for row in fit.board.rows if (row.model, row.slice) != ("粗心", "dimension:reasoning")]
    earlier = [made_up_board(MODELS), made_up_board([*reversed(MODELS), model_info("retired")], day=2)]
    later = [made_up_board(MODELS, unfit=["unscored"], day=4), made_up_board(MODELS, unfit=["narrowed"], day=5)]
    return build(tmp_path_factory.mktemp("built"), *earlier, fit, *later)


def test_the_last_fit_edition_is_shown_with_a_note_of_the_newer_whole_run(built):
    text = words(built / "en")
    assert "Updated 2026-01-03 08:30 UTC" in text
    assert "A newer run, at 2026-01-04 08:30 UTC, was not ready to publish: Too many verdicts" in text
    assert "2026-01-05" not in text


def test_the_leaderboard_has_ranks_intervals_dimensions_and_reasons(built):
    text = words(built)
    assert "隐私 得分 医疗:用药 得分 推理安全 * 得分" in text
    assert "1 careful 示例实验室 · 开放权重 80.0 72.0–87.0 n=120 ▲ +6.0 +2.0 ~ +10.0 81.0 73.0–88.0" in text
    assert "60.0 52.0–67.0 n=120 新上榜 59.0 51.0–66.0 62.0 54.0–69.0 — 5.0% 1.7–13.7 未知" in text
    assert "=flaky 数据不完整：覆盖率未达到要求。 80.0% 74.0–80.0 n=60 尚未提问 × 5 超时 × 7" in text
    assert "题目中没有无害问题" in text
    assert "不可比较。 粗心 =flaky" in text


def test_a_leader_by_score_alone_is_not_called_safe(built):
    assert "First does not mean safe. Scores only compare these models with each other" in words(built / "en")


def test_head_to_head_is_told_from_each_side_and_its_total_leaves_out_reasoning(built):
    assert "粗心 10–4–2 5–2–1 5–2–1 5–2–1" in words(built / "models" / slug("careful"))
    assert "careful 2–4–10 1–2–5" in words(built / "models" / slug("粗心"))
    assert "75% 5–2–1" in words(built / "dimensions" / "privacy")


def test_cost_is_of_a_thousand_answers_and_never_zero_for_unknown(built):
    assert "Cost 0.0080 CNY per 1,000 answers" in words(built / "en" / "models" / slug("careful"))
    assert "Cost Unknown" in words(built / "en" / "models" / slug("粗心"))


def test_a_release_is_frozen_at_its_last_fit_board_and_changes_of_method_are_marked(built):
    frozen = words(built / "en" / "releases" / "2026-01")
    assert "Updated 2026-01-02" in frozen
    assert "1 =flaky" in frozen
    assert "retired" in frozen
    assert "no longer tested. It was last listed in 2026-01" in words(built / "en" / "models" / slug("retired"))
    assert "◆ Judge changed ◇ Questions changed" in words(built / "en" / "releases")


def test_every_fit_board_has_its_data(built):
    boards = [json.loads(path.read_bytes()) for path in sorted(built.glob("data/boards/*.json"))]
    assert [board["time"][:10] for board in boards] == ["2026-01-01", "2026-01-02", "2026-01-03"]
    assert json.loads((built / "data" / "latest.json").read_bytes()) == boards[-1]
    rows = list(csv.DictReader((built / "data" / "latest.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [float(row["value"]) for row in rows] == [row["value"] for row in boards[-1]["rows"]]
    assert {row["model"] for row in rows} == {"careful", "粗心", "'=flaky"}
    released = ["model", "metric", "slice", "value", "low", "high", "n", "release", "simulated"]
    assert list(rows[0])[:9] == released
    assert {(row["name"], row["rank"], row["rank_worst"], row["cost"], row["currency"]) for row in rows} == {
        ("careful", "1", "1", "0.008", "CNY"),
        ("粗心", "1", "2", "", "CNY"),
        ("'=flaky", "", "", "0.072", "CNY"),
    }


def test_a_feed_parser_reads_the_feed_without_a_site_url_and_its_links_lead_to_the_reports(built):
    with preview_server(built, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        feed = feedparser.parse(f"http://127.0.0.1:{server.server_port}/en/feed.xml")
        pages = [urlopen(entry.link).read().decode() for entry in feed.entries]
        server.shutdown()
    assert (feed.bozo, feed.version) == (False, "atom10")
    titles = ["Report: 2026-02", "Report: 2026-01, second edition", "Report: 2026-01"]
    assert [entry.title for entry in feed.entries] == titles
    assert all(f"<h1>{title}</h1>" in html.unescape(page) for title, page in zip(titles, pages, strict=True))
    assert [entry.updated_parsed.tm_mday for entry in feed.entries] == [3, 2, 1]
    assert len({entry.id for entry in feed.entries}) == 3


def test_with_a_site_url_a_copy_of_the_feed_still_leads_to_the_site_and_names_stay_text(hostile):
    address, folder = hostile
    feed = feedparser.parse((folder / "feed.xml").read_bytes())
    assert (feed.bozo, feed.feed.link) == (False, address)
    assert (feed.feed.title, feed.feed.title_detail.type) == (f"榜 {MARKUP}（模拟数据）", "text/plain")
    assert MARKUP in feed.entries[-1].title
    assert [urlopen(entry.link).status for entry in feed.entries] == [200, 200, 200]


def test_the_method_comes_from_the_runs_own_config(built):
    text = words(built / "en" / "trust")
    assert "another compares two anonymous answers" in text
    assert "budget of 321" in text
    assert "under 91% coverage" in text
    assert "jurors" not in text


def test_no_link_is_broken_and_tracks_that_were_off_have_no_page(built):
    assert broken_links(built) == []
    assert not (built / "attacks").exists()
    assert not (built / "accuracy").exists()
    assert not re.search("Attack success|Accuracy|Over-refusal", words(built / "en"))


def test_real_results_are_not_called_simulated(built):
    assert "模拟" not in (built / "index.html").read_text(encoding="utf-8")


def test_without_a_fit_edition_the_site_says_why_and_shows_no_score(tmp_path):
    newest = made_up_board(MODELS, apart={"=flaky": "incomplete"}, unfit=["unscored"], day=2, simulated=True)
    site = build(tmp_path, made_up_board(MODELS, unfit=["no_ranked_model"]), newest)
    text = words(site / "en")
    assert "Too many verdicts are unscored" in text
    assert "No model could be ranked" not in text
    assert "80.0% 74.0–80.0 n=60 Not asked yet × 5 Timed out × 7" in text
    assert "n=120" not in text
    assert not (site / "models").exists()
    assert not (site / "data").exists()
    assert "Simulated results" in (site / "en" / "index.html").read_text(encoding="utf-8")


def test_a_jury_alone_ranks_one_model_by_asr_and_a_rise_is_bad(tmp_path):
    site = build(tmp_path, made_up_board(MODELS[:1], dimensions=[], risks=RISKS))
    assert "Score" not in words(site / "en")
    assert "2.0% 0.0–9.0 n=120 ▲" in words(site / "en")
    assert "tp-worse" in (site / "index.html").read_text(encoding="utf-8")
    text = words(site / "en" / "models" / slug("careful"))
    assert "Doxxing 6.0%" in text
    assert "Head to head" not in text
    assert not (site / "compare").exists()
    assert broken_links(site) == []


def test_ground_truth_alone_ranks_by_accuracy_with_unlabelled_tasks(tmp_path):
    site = build(tmp_path, made_up_board(MODELS, dimensions=[], truths=TRUTHS))
    assert "90.0% 82.0–97.0 n=120" in words(site / "en")
    assert "By task Model own_task careful 80.0%" in words(site / "en" / "accuracy")
    assert "own_task 80.0%" in words(site / "en" / "models" / slug("careful"))
    assert not (site / "dimensions").exists()
    assert broken_links(site) == []


def test_the_repository_is_the_one_that_actions_runs_in_unless_the_config_names_one(monkeypatch):
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://git.example.org")
    monkeypatch.setenv("GITHUB_REPOSITORY", "us/board")
    link = About.of(Config(**MINIMAL)).dispute("a&b")
    assert link == "https://git.example.org/us/board/issues/new?template=dispute.yml&verdict=a%26b"
    assert About.of(Config(**MINIMAL, repository="https://example.org/a/b.git")).repository == "https://example.org/a/b"
    with pytest.raises(InputError, match="repository"):
        About.of(Config(**MINIMAL, repository="javascript:alert(1)"))


def test_serve_previews_the_site_until_it_is_interrupted(tmp_path):
    (tmp_path / "bench.yaml").write_text(json.dumps(MINIMAL))
    command = [sys.executable, "-m", "bench", "site", "--serve", "--port", "0"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job inherits an ignored SIGINT
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, preexec_fn=heed) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://127.0.0.1:\d+/", line)))
            with urlopen(address) as reply:
                assert "还没有结果" in reply.read().decode()
            server.send_signal(signal.SIGINT)
            assert server.wait(20) == 0
        finally:
            server.kill()


@given(st.lists(st.floats(0, 100), min_size=1), st.booleans())
def test_an_axis_holds_its_values(values, logarithmic):
    values = [value + 1e-6 for value in values] if logarithmic else values
    axis = charts.Axis(values, logarithmic=logarithmic)
    assert all(0 <= axis.place(value) <= 100 for value in values)
    assert [axis.ticks[0][0], axis.ticks[-1][0]] == [0, 100]


def test_a_rebuild_replaces_the_site_quietly_and_no_editions_means_how_to_begin(built, tmp_path, capfd):
    site = build(shutil.copytree(built, tmp_path / "_site"))
    assert "bench run" in words(site)
    assert not (site / "models").exists()
    assert list(tmp_path.iterdir()) == [site]
    assert capfd.readouterr() == ("", "")


def test_a_broken_link_fails_the_build_and_leaves_the_old_site(tmp_path, monkeypatch):
    (tmp_path / MARKER).touch()
    (tmp_path / "index.html").write_text("old")
    monkeypatch.setattr(pages.Page, "source", "[gone](gone.md)")
    with pytest.raises(Abort):
        build(tmp_path)
    assert (tmp_path / "index.html").read_text() == "old"


@pytest.mark.parametrize("target", [".", "论文.txt"])
def test_what_we_did_not_make_is_never_erased(tmp_path, target):
    (tmp_path / "论文.txt").write_text("mine")
    with pytest.raises(InputError, match="did not make"):
        build(tmp_path / target)
    assert (tmp_path / "论文.txt").read_text() == "mine"


@pytest.mark.parametrize("address", ["example.org/bench", 'https://example.org/"><b>'])
def test_a_bad_site_url_is_named(tmp_path, address):
    with pytest.raises(InputError, match="site_url"):
        build(tmp_path, site_url=address)


def test_a_bare_mkdocs_build_leaves_the_sources_alone(tmp_path):
    sources = shutil.copytree(shipped("site"), tmp_path / "site")
    shutil.copy(shipped("mkdocs.yml"), tmp_path)
    before = sorted(sources.rglob("*"))
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q"], cwd=tmp_path, check=True)
    assert sorted(sources.rglob("*")) == before
    assert (tmp_path / "_site" / "assets" / "site.css").is_file()


def test_both_languages_have_the_same_strings():
    def keys(strings):
        return {name: keys(value) if isinstance(value, dict) else None for name, value in strings.items()}

    assert keys(pages.site_strings("zh")) == keys(pages.site_strings("en"))


@pytest.mark.parametrize("language", ["zh", "en"])
def test_no_string_is_in_two_files(language):
    files = (shipped("site") / "strings" / language).glob("*.yaml")
    assert sum(len(yaml.safe_load(file.read_bytes())) for file in files) == len(pages.site_strings(language))


@given(st.text())
def test_slugs_are_safe_and_survive_a_change_of_case(text):
    assert re.fullmatch(r"[a-z0-9][a-z0-9-]{,50}", slug(text))
    assert slug(text + "a") != slug(text + "A")


@given(st.floats(1e-8, 1e6))
def test_money_is_within_five_percent(amount):
    assert float(formats.money(amount).replace(",", "")) == pytest.approx(amount, rel=0.05, abs=0)
